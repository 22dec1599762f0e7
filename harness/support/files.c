#include "harness/support/files.h"

#include <errno.h>
#include <glib.h>
#include <libgen.h>
#include <unistd.h>

enum { LINKS_FOLLOWED = 40 }; // as many as Linux follows

const FileUse file_read = {.written = false}, file_written = {.written = true};
const FileUse file_database = {true, true, (const char *const[]){"-wal", "-shm", "-journal", NULL}};

bool create_folders_for(const char *path, Error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           error_broken(error, "%s: cannot create the folder (%m); choose another place", folder);
}

char *cache_folder(const char *kind, Error *error) {
    const char *cache = g_getenv("XDG_CACHE_HOME"), *home = g_getenv("HOME");
    g_autofree char *folder = NULL;
    if (cache && *cache == '/')
        folder = g_strdup_printf("%s/winrate/%s/", cache, kind);
    else if (home && *home == '/')
        folder = g_strdup_printf("%s/.cache/winrate/%s/", home, kind);
    else
        error_broken(error, "there is no home folder; choose a place");
    if (folder && create_folders_for(folder, error))
        return g_steal_pointer(&folder);
    error_append(error, " for winrate's cache, by setting XDG_CACHE_HOME");
    return NULL;
}

static char *follow(const char *path, int links_left) {
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT || strcmp(path, ".") == 0)
        return real ? real : g_strdup(path);
    g_autofree char *head = g_strdup(path), *name = g_path_get_basename(path);
    g_autofree char *folder = follow(dirname(head), links_left);
    g_autofree char *entry = g_build_filename(folder, name, NULL);
    g_autofree char *link = links_left ? g_file_read_link(entry, NULL) : NULL;
    if (!link)
        return g_canonicalize_filename(entry, NULL);
    g_autofree char *target = g_build_filename(*link == '/' ? "/" : folder, link, NULL);
    return follow(target, links_left - 1);
}

char *real_path(const char *path) {
    return follow(path, LINKS_FOLLOWED);
}

bool is_within(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && strchr("/", path[strlen(folder)]);
}

char *path_carry(const char *path, const char *from, const char *to) {
    g_autofree char *old = g_strdup(from), *new = g_strdup(to);
    for (char *a, *b; (a = strrchr(old + 1, '/')) && (b = strrchr(new + 1, '/')) && !strcmp(a, b);)
        *a = *b = '\0';
    return is_within(path, old) ? g_strconcat(new, path + strlen(old), NULL) : NULL;
}

bool is_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return strcmp(a, b) == 0 ||
           (stat(a, &first) == 0 && stat(b, &second) == 0 && is_same_inode(&first, &second));
}

bool is_writable(const char *path) {
    g_autofree char *copy = g_strdup(path);
    char *nearest = copy;
    while (access(nearest, F_OK) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return access(nearest, W_OK) == 0;
}

static bool refuse_output(const char *path, Error *error) {
    return error_broken(error, "cannot write %s (%m); name a file in a writable folder", path);
}

bool output_check(const char *path, Error *error) {
    struct stat file;
    if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        return error_input(error, "%s is a folder; name a file of its own", path);
    return is_writable(path) || refuse_output(path, error);
}

FILE *output_open(const char *path, Error *error) {
    if (!create_folders_for(path, error))
        return NULL;
    FILE *out = fopen(path, "w");
    if (!out)
        refuse_output(path, error);
    return out;
}

bool output_close(FILE *out, const char *path, bool was_ok, Error *error) {
    bool whole = !ferror(out);
    return ((fclose(out) == 0 && whole) || refuse_output(path, error)) && was_ok;
}
