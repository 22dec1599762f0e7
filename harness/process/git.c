#include "harness/process/git.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#include "harness/process/process.h"
#include "harness/support/files.h"

enum { MOST_ARGUMENTS = 6 }; // of a script

// Part of a build's name. Raise it when older checkouts may be wrong, so that none is used again.
enum { CHECKOUT_VERSION = 1 };

extern const char embedded_checkout_sh[];

static void add_line(void *output, const char *line) {
    g_string_append_printf(output, "%s\n", line);
}

// Runs a script to its end and returns what it printed. `arguments` ends in NULL.
static char *run_script(const char *folder, const char *script, const char *const *arguments,
                        Error *error) {
    // These, which git's hooks set, would turn every command on the user's own repository.
    g_autofree char *whole = g_strconcat("unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE "
                                         "GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_CONFIG\n",
                                         script, NULL);
    char *command[4 + MOST_ARGUMENTS + 1] = {"/bin/sh", "-ec", whole, "sh"};
    memcpy(command + 4, arguments, g_strv_length((char **)arguments) * sizeof *command);
    g_autofree Process *process = g_new0(Process, 1);
    GString *output = g_string_new("");
    bool ok = process_run(process, &(Launch){folder, command}, INFINITY, add_line, output, error);
    if (!ok)
        process_explain(process, error);
    return g_string_free(output, !ok);
}

// A blank line would be dropped, so the prefix comes after "./".
bool git_find(const char *folder, const char *reference, Commit *commit, Error *error) {
    static const char script[] =
        "git rev-parse --absolute-git-dir; (cd -P \"./$(git rev-parse --show-cdup)\"; pwd); "
        "echo \"./$(git rev-parse --show-prefix)\"; "
        "git rev-parse -q --verify \"$1^{commit}\" || echo -";
    if (*reference == '-' || *reference == '^')
        return error_input(error, "found \"%.200s\"; allowed: a branch, a tag or a commit",
                           reference);
    g_autofree char *output =
        run_script(folder, script, (const char *const[]){reference, NULL}, error);
    if (!output)
        return error_at(error, "cannot read a git repository in %s; set dir to one", folder);
    *commit = (Commit){0};
    return sscanf(output, "%4095[^\n] %4095[^\n] %4095[^\n] %64[0-9a-f]", commit->repository,
                  commit->top, commit->prefix, commit->hash) == 4 ||
           error_input(error,
                       "the repository in %s has no commit \"%.200s\"; check the name, or fetch "
                       "it, since a clone made for CI often holds only one",
                       folder, reference);
}

char *git_list(const char *folder, const char *range, Error *error) {
    static const char script[] = "git rev-list --first-parent --reverse --abbrev-commit --abbrev=8 "
                                 "--end-of-options \"$1\" --";
    char *list = run_script(folder, script, (const char *const[]){range, NULL}, error);
    if (!list)
        error_write_before(error, "cannot list the commits %.200s in %s", range, folder);
    return list;
}

// To compare a file, Git LFS stores it, which must not happen in the user's repository.
bool git_has_edits(const char *folder, const Commit *commit) {
    static const char script[] =
        "[ \"$(git rev-parse HEAD)\" = \"$1\" ]; scratch=$(mktemp -d); "
        "git -c lfs.storage=\"$scratch\" -c core.hooksPath=\"$scratch\" --no-optional-locks "
        "status --porcelain --untracked-files=no . || true; rm -r \"$scratch\"";
    g_autofree char *edits =
        run_script(folder, script, (const char *const[]){commit->hash, NULL}, &(Error){0});
    return edits && *edits;
}

static void append_log(const char *tree, Error *error) {
    g_autofree char *path = g_strconcat(tree, ".log", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return;
    Log log = {0};
    log_add(&log, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    error_append(error, "; its log is %s", path);
    log_explain(&log, "output", sizeof log.bytes, error);
}

static bool build(const Commit *commit, const char *command, const char *tree, Error *error) {
    const char *arguments[] = {
        tree, commit->repository, commit->top, commit->hash, commit->prefix, command, NULL};
    g_autofree char *output = run_script("/", embedded_checkout_sh, arguments, error);
    if (output)
        return true;
    error->kind = ERROR_BROKEN;
    error_write_before(error, "the build of %.8s failed", commit->hash);
    append_log(tree, error);
    return false;
}

static bool is_built(const char *tree) {
    g_autofree char *mark = g_strconcat(tree, ".built", NULL);
    return access(mark, F_OK) == 0 && access(tree, F_OK) == 0;
}

static bool build_once(const Commit *commit, const char *command, const char *tree,
                       const char *name, Error *error) {
    g_autofree char *path = g_strconcat(tree, ".lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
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
    uint64_t recipe = hash_bytes(CHECKOUT_VERSION, commit->prefix, strlen(commit->prefix) + 1);
    recipe = hash_bytes(recipe, command, strlen(command));
    g_autofree char *cache = cache_folder("git", error);
    if (!cache)
        return NULL;
    g_autofree char *tree = g_strdup_printf("%s%s-%016" PRIx64, cache, commit->hash, recipe);
    return build_once(commit, command, tree, name, error)
               ? g_strconcat(tree, commit->prefix + 1, NULL)
               : NULL;
}
