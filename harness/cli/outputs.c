#include "harness/cli/outputs.h"

#include <fnmatch.h>

#include "harness/cli/flags.h"
#include "harness/identity/dependencies.h"

// Files are compared by where their paths lead: through links, and whether or not they exist yet.
typedef struct {
    char *role; // names it in an error, as "--junit" does
    char *path; // real
    const FileUse *use;
    bool is_companion;
    struct stat status; // zeroed if it does not exist
} UsedFile;

static void used_file_clear(void *file) {
    g_free(((UsedFile *)file)->role);
    g_free(((UsedFile *)file)->path);
}

static void add_file(GArray *files, const char *role, const char *path, const FileUse *use) {
    struct stat status = {0};
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return; // a terminal, a pipe or /dev/null holds nothing that could be lost
    UsedFile file = {g_strdup(role), real_path(path), use, false, status};
    g_array_append_val(files, file);
    // SQLite puts its files beside the real database, and a training beside the name given.
    for (const char *const *suffix = use->companions; suffix && *suffix; suffix++) {
        g_autofree char *name = g_strconcat(use->shared ? file.path : path, *suffix, NULL);
        UsedFile companion = {g_strdup(role), real_path(name), use, true};
        stat(name, &companion.status);
        g_array_append_val(files, companion);
    }
}

// Text that is no spec adds nothing, and what is wrong with a spec is said where it is used.
static void add_spec(GArray *files, const Catalog *catalog, const char *text) {
    Spec spec;
    if (!spec_parse(&spec, catalog, player_unlabelled(text), &(Error){0}))
        return;
    g_autoptr(GArray) words = dependencies_list(&spec);
    for (guint i = 0; i < words->len; i++) {
        const char *path = g_array_index(words, Word, i).path;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            add_file(files, "a player or referee", path, &file_read);
    }
    spec_destroy(&spec);
}

static void add_call(GArray *files, const Call *call) {
    static const FileUse stream = {.written = true, .shared = true};
    const Command *command = call->command;
    add_file(files, "standard output", "/proc/self/fd/1", &stream);
    add_file(files, "standard error", "/proc/self/fd/2", &stream);
    for (int i = 0; i < MAX_FLAGS && command->flags[i]; i++) {
        const Flag *flag = command->flags[i];
        const char *text = call->values[i].text;
        g_autofree char *role = g_strconcat("--", flag->param.name, NULL);
        if (text && (flag->use || flag->param.type == PARAM_FILE))
            add_file(files, role, text, flag->use ? flag->use : &file_read);
        else if (text)
            add_spec(files, &call->plugins->players, text);
    }
    for (int i = 0; i < call->argument_count; i++)
        if (command->argument_use)
            add_file(files, "an argument", call->arguments[i], command->argument_use);
        else
            add_spec(files, &call->plugins->players, call->arguments[i]);
    for (int i = 0; i < call->plugins->count; i++)
        add_file(files, "a plug-in", call->plugins->files[i].path, &file_read);
}

static void add_plan(GArray *files, const Call *call, const Plan *plan) {
    if (plan->logs && !call_value(call, &flag_logs)->given)
        add_file(files, "logs", plan->logs, flag_logs.use);
    if (plan->config_path)
        add_file(files, "the config", plan->config_path, &file_read);
    for (guint i = 0; i < plan->variants->len; i++) // a referee is a program too
        add_spec(files, &plan->plugins->match_games, plan_variant(plan, (int)i)->spec);
    for (guint i = 0; i < plan->book_paths->len; i++)
        add_file(files, "the openings", plan->book_paths->pdata[i], &file_read);
    for (guint i = 0; i < plan->entrants->len; i++)
        add_spec(files, &plan->plugins->players, plan_entrant(plan, (int)i)->spec);
}

// Whether writing `outer` would replace `inner`, or the folder that `inner` needs.
static bool covers(const UsedFile *outer, const UsedFile *inner) {
    size_t length = strlen(outer->path);
    if (!g_str_has_prefix(inner->path, outer->path) || inner->path[length] != '/')
        return false;
    if (outer->use->contents)
        return fnmatch(outer->use->contents, inner->path + length + 1, FNM_PATHNAME) == 0;
    return !S_ISDIR(outer->status.st_mode);
}

static bool overwrites(const UsedFile *a, const UsedFile *b) {
    if (a == b || (a->use == b->use && a->use->shared && a->is_companion == b->is_companion))
        return false;
    bool linked = a->status.st_nlink && is_same_inode(&a->status, &b->status);
    return linked || strcmp(a->path, b->path) == 0 || covers(a, b);
}

bool outputs_check(const Call *call, const Plan *plan, Error *error) {
    if (call_table(call) && (call_format(call) == FORMAT_JSON || call_format(call) == FORMAT_HTML))
        return error_input(
            error,
            "--table goes with --format text, md, latex or csv; choose one, or leave it out");
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(UsedFile));
    g_array_set_clear_func(files, used_file_clear);
    add_call(files, call);
    if (plan)
        add_plan(files, call, plan);
    const UsedFile *first = (const UsedFile *)files->data;
    for (guint i = 0; i < files->len; i++)
        for (guint j = 0; first[i].use->written && j < files->len; j++)
            if (overwrites(&first[i], &first[j]))
                return error_input(error,
                                   "%s and %s both use %s, so one would overwrite the other; give "
                                   "each a file of its own",
                                   first[MIN(i, j)].role, first[MAX(i, j)].role,
                                   first[MAX(i, j)].path);
    return true;
}
