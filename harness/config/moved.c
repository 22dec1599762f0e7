#include "harness/config/moved.h"

#include "harness/identity/manifest.h"
#include "harness/support/files.h"
#include "harness/support/words.h"

static size_t common_ending(const char *a, const char *b) {
    size_t count = 0, ends[] = {strlen(a), b ? strlen(b) : 0};
    while (count < MIN(ends[0], ends[1]) && a[ends[0] - 1 - count] == b[ends[1] - 1 - count])
        count++;
    return count;
}

// Of several copies, the one whose path ends most like the old one. Formats 1 and 2 have no sizes.
static void search(const char *path, const GPtrArray *lost, GHashTable *disk, GHashTable *moves) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    for (guint i = 0; !S_ISDIR(status.st_mode) && i < lost->len; i++) {
        const PlanFile *row = lost->pdata[i];
        const char *best = g_hash_table_lookup(moves, row->path);
        if ((row->size == (uint64_t)status.st_size ||
             g_str_equal(basename(row->path), basename(path))) &&
            contents_look(disk, path, 0).content == row->content &&
            (!best || common_ending(row->path, path) > common_ending(row->path, best)))
            g_hash_table_insert(moves, (char *)row->path, g_strdup(path));
    }
    g_autoptr(GDir) entries = S_ISDIR(status.st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (*name != '.')
            search(inner, lost, disk, moves);
    }
}

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

GHashTable *moves_find(const Plan *stored) {
    GHashTable *moves = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) disk = contents_new();
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (guint i = 0; i < stored->files->len; i++) {
        PlanFile *row = &g_array_index(stored->files, PlanFile, i);
        if ((row->size || !row->reader) && *row->path == '/' && !exists(row->path))
            g_ptr_array_add(lost, row);
    }
    g_autofree char *here = real_path(".");
    if (lost->len)
        search(here, lost, disk, moves);
    return moves;
}

static char *follow(GHashTable *moves, const char *folder, const char *file) {
    const char *moved = file ? g_hash_table_lookup(moves, file) : NULL;
    g_autofree char *path = moved ? path_carry(folder, file, moved) : NULL;
    return path && exists(path) ? g_steal_pointer(&path) : NULL;
}

// A folder has gone where the spec's own files went, or else any others, or else here.
static char *find_folder(GHashTable *moves, const Spec *spec, const char *folder) {
    g_autoptr(GArray) words = dependencies_list(spec);
    g_autoptr(GList) files = g_hash_table_get_keys(moves);
    char *found = exists(folder) ? g_strdup(folder) : NULL;
    for (guint i = 0; !found && i < words->len; i++)
        found = follow(moves, folder, g_array_index(words, Word, i).path);
    for (GList *file = files; !found && file; file = file->next)
        found = follow(moves, folder, file->data);
    return found ? found : real_path(".");
}

// A word keeps its spelling if that still leads to its file.
static char *move_words(GHashTable *moves, const Spec *spec, const char *text, const char *old,
                        const char *new) {
    g_autofree char **words = words_split(text, &(Error){0});
    g_autoptr(GString) moved = g_string_new(NULL);
    bool has_changed = false;
    for (int i = 0; words && words[i]; i++) {
        WordRole role = i == 0 && text == spec_text(spec, "cmd") ? WORD_PROGRAM : WORD_ARGUMENT;
        Word was = word_of(role, words[i], old), is = word_of(role, words[i], new);
        g_autofree char *path = NULL;
        if (was.path && !exists(is.path) &&
            !(path = g_strdup(g_hash_table_lookup(moves, was.path))))
            path = text == spec_text(spec, "files") ? find_folder(moves, spec, was.path) : NULL;
        g_autofree char *word =
            path ? g_strdup_printf("%.*s%s", (int)was.prefix, words[i], path) : NULL;
        words_append(moved, (char *[]){word ? word : words[i], NULL});
        has_changed |= word != NULL;
    }
    return g_strdup(has_changed ? moved->str : text);
}

bool moves_apply(GHashTable *moves, Spec *spec) {
    g_autofree char *old = g_strdup(spec_text(spec, "dir"));
    g_autofree char *new = old ? find_folder(moves, spec, old) : NULL;
    bool has_changed = false;
    for (int i = 0; i < spec->schema->param_count; i++) {
        ParamType type = spec->schema->params[i].type;
        char **text = &spec->values[i].text;
        if (type < PARAM_FILE || !*text || *text == spec_text(spec, "build"))
            continue;
        char *moved = type == PARAM_FILE     ? g_strdup(g_hash_table_lookup(moves, *text))
                      : type == PARAM_FOLDER ? g_strdup(new)
                                             : move_words(moves, spec, *text, old, new);
        if (moved) {
            has_changed |= strcmp(moved, *text) != 0;
            g_free(*text);
            *text = moved;
        }
    }
    return has_changed;
}
