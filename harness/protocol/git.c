#include "harness/protocol/git.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/cache.h"
#include "harness/protocol/process.h"

enum { MOST_ARGUMENTS = 16, LOG_END_BYTES = 1000 };

// A hook of git's sets these, and they would turn every command on the user's own repository.
#define FORGET_REPOSITORY \
    "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY; "

// Runs a script to its end and returns what it printed. `arguments` ends in NULL.
static char *run_script(const char *folder, const char *script, const char *const *arguments,
                        Error *error) {
    const char *command[MOST_ARGUMENTS] = {"/bin/sh", "-ec", script, "sh"};
    for (int i = 0; arguments[i]; i++)
        command[4 + i] = arguments[i];
    Process *process = allocate(1, sizeof *process, error);
    Text text;
    if (!process || !text_begin(&text, error)) {
        free(process);
        return NULL;
    }
    process->may_finish = true;
    bool ok = process_start(process, &(Launch){folder, (char *const *)command}, error);
    if (ok) {
        process_allow(process, INFINITY);
        for (const char *line; (line = process_receive(process, error));)
            fprintf(text.out, "%s\n", line);
        ok = error->kind == ERROR_INPUT && process->fault == TERMINATION_NORMAL;
        process_stop(process, 0);
        if (!ok)
            process_explain(process, error);
    }
    free(process);
    char *output = text_finish(&text, ok ? error : &(Error){0});
    if (!ok)
        free(output);
    return ok ? output : NULL;
}

// A blank line would be dropped, so the prefix comes after "./".
bool git_find(const char *folder, const char *reference, Commit *commit, Error *error) {
    static const char script[] =
        FORGET_REPOSITORY "git rev-parse --absolute-git-dir; echo \"./$(git rev-parse "
                          "--show-prefix)\"; git rev-parse -q --verify \"$1^{commit}\" || echo -";
    if (*reference == '-' || *reference == '^')
        return error_input(error, "found \"%.200s\"; allowed: a branch, a tag or a commit",
                           reference);
    char *output = run_script(folder, script, (const char *const[]){reference, NULL}, error);
    if (!output)
        return error_at(error, "cannot read a git repository in %s; set dir to one", folder);
    *commit = (Commit){0};
    bool ok = (sscanf(output, "%4095[^\n] %4095[^\n] %64[0-9a-f]", commit->repository,
                      commit->prefix, commit->hash) == 3 &&
               !strstr(output, "\n-\n")) ||
              error_input(error,
                          "the repository in %s has no commit \"%.200s\"; check the name, or fetch "
                          "it, since a clone made for CI often holds only one",
                          folder, reference);
    free(output);
    return ok;
}

char *git_list(const char *folder, const char *range, Error *error) {
    static const char script[] =
        FORGET_REPOSITORY "git rev-list --first-parent --reverse --abbrev-commit --abbrev=8 "
                          "--end-of-options \"$1\" --";
    char *list = run_script(folder, script, (const char *const[]){range, NULL}, error);
    if (!list)
        error_write_before(error, "cannot list the commits %.200s in %s", range, folder);
    return list;
}

bool git_has_edits(const char *folder, const Commit *commit) {
    static const char script[] = FORGET_REPOSITORY
        "[ \"$(git rev-parse HEAD)\" != \"$1\" ] || "
        "git --no-optional-locks status --porcelain --untracked-files=no . || true";
    char *edits =
        run_script(folder, script, (const char *const[]){commit->hash, NULL}, &(Error){0});
    bool has_edits = edits && *edits;
    free(edits);
    return has_edits;
}

static void append_log(const char *tree, Error *error) {
    char path[PATH_MAX], end[LOG_END_BYTES];
    snprintf(path, sizeof path, "%s.log", tree);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fseek(file, -LOG_END_BYTES, SEEK_END) != 0)
        rewind(file);
    Log log = {0};
    log_add(&log, end, fread(end, 1, sizeof end, file));
    fclose(file);
    error_append(error, "; its log is %s", path);
    log_explain(&log, "output", sizeof log.bytes, error);
    make_printable(error->message);
}

// The tree is built where it stays, since programs remember their paths. TREE.built comes last, so
// a build that failed or was killed is begun again.
static bool build(const Commit *commit, const char *command, const char *tree, Error *error) {
    static const char script[] = FORGET_REPOSITORY
        "exec < /dev/null > \"$1.log\" 2>&1; rm -rf \"$1.built\" \"$1\";"
        " git init -q \"$1\"; cd \"$1\"; "
        "git -c protocol.version=2 fetch -q --depth 1 \"$2\" \"$3\"; git checkout -q \"$3\"; "
        "cd \"$4\"; sh -c \"$5\"; : > \"$1.built\"";
    const char *arguments[] = {tree, commit->repository, commit->hash, commit->prefix, command,
                               NULL};
    char *output = run_script("/", script, arguments, error);
    bool ok = output != NULL;
    free(output);
    if (ok)
        return true;
    error->kind = ERROR_BROKEN;
    error_write_before(error, "the build of %.8s failed", commit->hash);
    append_log(tree, error);
    return false;
}

static bool is_built(const char *tree) {
    char mark[PATH_MAX];
    snprintf(mark, sizeof mark, "%s.built", tree);
    return access(mark, F_OK) == 0 && access(tree, F_OK) == 0;
}

static bool build_once(const Commit *commit, const char *command, const char *tree,
                       const char *name, Error *error) {
    char path[PATH_MAX];
    int lock = snprintf(path, sizeof path, "%s.lock", tree) < PATH_MAX - 1
                   ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)
                   : -1;
    bool ok = lock >= 0;
    if (ok && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (name && !is_built(tree))
            fprintf(stderr, "winrate: waiting for another build of %.8s\n", commit->hash);
        ok = flock(lock, LOCK_EX) == 0;
    }
    if (!ok && errno == EINTR)
        error_interrupted(error);
    else if (!ok)
        error_broken(error, "cannot lock %s: %m; set XDG_CACHE_HOME to another folder", path);
    else if (!is_built(tree)) {
        if (name)
            fprintf(stderr, "winrate: building %.8s for %s\n", commit->hash, name);
        ok = build(commit, command, tree, error);
    }
    if (lock >= 0)
        close(lock);
    return ok;
}

char *git_build(const Commit *commit, const char *command, const char *name, Error *error) {
    command = command ? command : "";
    uint64_t recipe = hash_bytes(0, commit->prefix, strlen(commit->prefix) + 1);
    recipe = hash_bytes(recipe, command, strlen(command));
    char *cache = cache_folder("git", error);
    char *tree = cache ? text_printf(error, "%s%s-%016" PRIx64, cache, commit->hash, recipe) : NULL;
    char *folder = tree && build_once(commit, command, tree, name, error)
                       ? text_printf(error, "%s%s", tree, commit->prefix + 1)
                       : NULL;
    free(tree);
    free(cache);
    return folder;
}
