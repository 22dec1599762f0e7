#include "harness/identity/contents.h"

#include <fnmatch.h>
#include <inttypes.h>

#include "harness/process/watch.h"
#include "harness/support/files.h"
#include "harness/support/program.h"

enum { BLOCK = 1 << 14, LONGEST_NAME = 128, LONGEST_LISTING = 1 << 16 };
enum { LARGEST_SEARCHED = 64 << 20 }; // of files that are no programs

// These tell of the terminal, the machine or the job, and many a library spells them.
static const char session_variables[] =
    "_ *PWD SHLVL PATH HOME USER LOGNAME SHELL HOST* MAIL EDITOR PAGER *TERM TERM_* TERMINFO* "
    "*COLOR* COLUMNS LINES *DISPLAY WINDOW* LANG LANGUAGE LC_* TZ TMP TMPDIR TEMP TMUX* STY "
    "SSH_* XDG_* DBUS_* VSCODE_* *SESSION* SLURM* PBS_* LSB_* SGE_* JOB_* *_VISIBLE_DEVICES "
    "CI CI_* GITHUB_* GITLAB_* RUNNER_* BUILD_ID BUILD_NUMBER BUILDKITE* CIRCLE* WINRATE_WATCH";

static bool matches_any(GStrv patterns, const char *name) {
    for (char **pattern = patterns; *pattern; pattern++)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_variables(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) all = g_listenv();
    g_auto(GStrv) of_the_session = g_strsplit(session_variables, " ", 0);
    for (char **name = all; *name; name++)
        if (**name && !matches_any(of_the_session, *name))
            g_ptr_array_add(names, g_strdup(*name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool is_in_name(const char *at, const char *start, const char *end) {
    return at >= start && at < end && (g_ascii_isalnum(*at) || *at == '_');
}

// Go and Rust store their strings end to end, so in a binary a telling name needs no gap around it.
static void search(const GPtrArray *names, bool *spelled, const char *start, const char *end) {
    bool is_binary = memchr(start, 0, (size_t)(end - start));
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t length = strlen(name);
        for (const char *at = start;
             !spelled[i] && (at = memmem(at, (size_t)(end - at), name, length)); at++)
            spelled[i] = (is_binary && length > 4) ||
                         !(is_in_name(at - 1, start, end) || is_in_name(at + length, start, end));
    }
}

static const char *hash_variables(const GPtrArray *names, const bool *spelled) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i], *value = g_getenv(name);
        if (spelled[i] && value)
            g_string_append_printf(text, " %s=%016" PRIx64, name,
                                   hash_bytes(0, value, strlen(value)));
    }
    return g_intern_string(text->str);
}

const char *variables_of_command(const char *command) {
    g_autofree char *text =
        g_strconcat(command, " PYTHONPATH CLASSPATH JAVA_TOOL_OPTIONS NODE_PATH",
                    " RUBYLIB PERL5LIB LUA_PATH LD_LIBRARY_PATH", NULL);
    g_autoptr(GPtrArray) names = list_variables();
    g_autofree bool *spelled = g_new0(bool, names->len);
    search(names, spelled, text, text + strlen(text));
    return hash_variables(names, spelled);
}

static PlanFile read_file(const char *path, const struct stat *status) {
    PlanFile row = {.size = (uint64_t)status->st_size, .modified = MAX(status->st_mtime, 1)};
    g_autoptr(GPtrArray) names = list_variables();
    g_autofree bool *spelled = g_new0(bool, names->len);
    bool searches =
        !is_system_path(path) && (row.size <= LARGEST_SEARCHED || status->st_mode & S_IXUSR);
    FILE *file = fopen(path, "rbe");
    char bytes[LONGEST_NAME + BLOCK], *block = memset(bytes, ' ', sizeof bytes);
    block += LONGEST_NAME;
    for (size_t length; file && (length = fread(block, 1, BLOCK, file));) {
        row.content = hash_bytes(hash_add(row.content, length), block, length);
        if (searches)
            search(names, spelled, bytes, block + length);
        memcpy(bytes, bytes + BLOCK, LONGEST_NAME);
    }
    if (!file || ferror(file))
        row.content = errno == EACCES ? CONTENT_OTHER : CONTENT_UNKNOWN;
    if (file)
        fclose(file);
    row.variables = hash_variables(names, spelled);
    return row;
}

// A folder behind a link counts by where that leads.
static uint64_t hash_links(const char *path) {
    g_autofree char *real = real_path(path);
    size_t common = 0;
    while (path[common] && path[common] == real[common])
        common++;
    return path[common] == real[common] ? CONTENT_OTHER
                                        : hash_bytes(0, real + common, strlen(real + common));
}

GHashTable *contents_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

PlanFile contents_look(GHashTable *known, const char *path, uint64_t stamp) {
    char program[PATH_MAX];
    if (g_str_has_prefix(path, ON_PATH)) {
        if (program_find("/", path + strlen(ON_PATH), program) != 0)
            return (PlanFile){.content = CONTENT_MISSING};
        return is_system_path(program) ? (PlanFile){.content = CONTENT_OTHER}
                                       : contents_look(known, program, stamp);
    }
    struct stat status = {0};
    uint64_t now = file_stamp(path, &status);
    stamp = stamp ? stamp : now;
    if (stamp == STAMP_MISSING)
        return (PlanFile){.content = CONTENT_MISSING};
    if (stamp == STAMP_NO_FILE) // a pipe or a socket holds only what is written to it
        return (PlanFile){.content = S_ISDIR(status.st_mode) ? hash_links(path) : CONTENT_WRITTEN};
    if (stamp == now && !g_hash_table_contains(known, GSIZE_TO_POINTER(stamp))) {
        PlanFile row = read_file(path, &status);
        if (file_stamp(path, &status) == stamp)
            g_hash_table_insert(known, GSIZE_TO_POINTER(stamp), g_memdup2(&row, sizeof row));
    }
    const PlanFile *row = g_hash_table_lookup(known, GSIZE_TO_POINTER(stamp));
    return row ? *row : (PlanFile){.content = CONTENT_UNKNOWN};
}

const char *contents_list(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GString) names = g_string_new("/");
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_string_append_printf(names, "%s/", name);
    return entries && names->len <= LONGEST_LISTING ? g_intern_string(names->str) : NULL;
}
