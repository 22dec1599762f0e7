#include "harness/config/programs.h"

#include <errno.h>
#include <unistd.h>

#include "harness/config/files.h"
#include "harness/engines/games.h"
#include "harness/engines/players.h"
#include "harness/identity/dependencies.h"
#include "harness/process/git.h"
#include "harness/support/program.h"
#include "harness/support/words.h"

static bool visit_spec(const Catalog *catalog, const char *label, const char *text,
                       ProgramVisitor *visit, void *context, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, catalog, text, error))
        return false;
    bool ok = !spec_text(&spec, "cmd") || !spec_text(&spec, "dir") ||
              visit(context, label ? label : spec.schema->name, &spec, error);
    spec_destroy(&spec);
    return ok;
}

bool programs_visit(const Plan *plan, ProgramVisitor *visit, void *context, Error *error) {
    bool ok = true;
    for (guint i = 0; ok && i < plan->variants->len; i++)
        ok = visit_spec(&plan->plugins->match_games, NULL, plan_variant(plan, (int)i)->spec, visit,
                        context, error);
    for (guint i = 0; ok && i < plan->entrants->len; i++) {
        const Entrant *entrant = plan_entrant(plan, (int)i);
        ok = visit_spec(&plan->plugins->players, entrant->label, entrant->spec, visit, context,
                        error);
    }
    return ok;
}

// The kernel's "No such file" for a missing interpreter seems to speak of the script.
static bool check_interpreter(const char *folder, const char *script, Error *error) {
    char line[256], path[PATH_MAX], *place; // Linux reads no more of the line
    FILE *file = fopen(script, "re");
    bool has_line = file && fgets(line, sizeof line, file) && g_str_has_prefix(line, "#!");
    if (file)
        fclose(file);
    const char *name = has_line ? strtok_r(line + 2, " \t\n", &place) : NULL;
    const char *next = name ? strtok_r(NULL, " \t\n", &place) : NULL;
    if (next && strcmp(name, "/usr/bin/env") == 0 && *next != '-')
        name = next;
    if (!name || program_find(folder, name, path) == 0)
        return true;
    return strchr(name, '\r')
               ? error_broken(error, "its #! line ends in CRLF; save it with Unix line endings")
               : error_broken(error, "its #! line names %s, which is not there; install it", name);
}

static bool check_command(const char *folder, char *const *words, Error *error) {
    char path[PATH_MAX];
    int cause = program_find(folder, *words, path);
    if (cause) {
        program_refuse(cause, *words, error);
        if (cause == ENOENT && words[1])
            error_append(error, "; a path with a blank needs single quotes, as in cmd='./my bot'");
        return false;
    }
    g_autofree char *start = g_strjoin(" ", basename(*words), words[1], NULL);
    if (!g_regex_match_simple(
            "^(python|pypy|(ba|da|z)?sh|node|ruby|lua|perl|php|julia|Rscript|java)"
            "[0-9.]* [^-].*\\.(py|sh|[cm]?js|rb|lua|pl|php|jl|R|java)$",
            start, G_REGEX_RAW, 0))
        return check_interpreter(folder, path, error);
    g_autofree char *script = paths_join(folder, words[1]);
    return access(script, R_OK) == 0 ||
           error_broken(error, "cannot read %s: %m; check cmd and dir", script);
}

static bool check_in(const char *folder, const char *owner, const Spec *spec, Error *error) {
    g_autofree char **words = words_split(spec_text(spec, "cmd"), error);
    return words &&
           (check_command(folder, words, error) ||
            error_at(error, "%.200s: cannot start \"%.200s\" in %s", owner, *words, folder));
}

static bool check_program(__attribute__((unused)) void *context, const char *owner,
                          const Spec *spec, Error *error) {
    if (spec->schema == &referee_game_type.schema && !strstr(spec_text(spec, "cmd"), "{players}") &&
        !(strstr(spec_text(spec, "cmd"), "{1}") && strstr(spec_text(spec, "cmd"), "{2}")))
        fputs("winrate: the referee's cmd lacks {1} or {2}, so it is not told who plays\n", stderr);
    return spec_text(spec, "git") || check_in(spec_text(spec, "dir"), owner, spec, error);
}

bool programs_check(const Plan *plan, Error *error) {
    return programs_visit(plan, check_program, NULL, error);
}

static bool build_program(void *context, const char *owner, const Spec *spec, Error *error) {
    const char *reference = spec_text(spec, "git"), *dir = spec_text(spec, "dir");
    bool quiet = *(bool *)context;
    Commit commit;
    if (!reference)
        return true;
    g_autofree char *folder = engine_folder(spec, quiet ? NULL : owner, error);
    if (!folder)
        return error_at(error, "%.200s", owner);
    if (!quiet && git_find(dir, reference, &commit, error) && git_has_edits(dir, &commit))
        fprintf(stderr, "winrate: %s plays the commit %.8s, without the edits in %s\n", owner,
                commit.hash, dir);
    return check_in(folder, owner, spec, error);
}

bool programs_prepare(const Plan *plan, bool quiet, Error *error) {
    return programs_check(plan, error) && programs_visit(plan, build_program, &quiet, error);
}
