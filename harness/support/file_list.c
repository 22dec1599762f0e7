#include "harness/support/file_list.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/base/text.h"
#include "harness/support/files.h"

const FileUse file_read = {.written = false}, file_written = {.written = true};
const FileUse file_database = {true, true, (const char *const[]){"-wal", "-shm", "-journal", NULL}};

typedef struct ListedFile {
    const char *role;
    const FileUse *use;
    bool is_companion;
    char *path;         // real
    struct stat status; // zeroed if it does not exist
    struct ListedFile *next;
} ListedFile;

// Whether writing `outer` would replace `inner`, or the folder that `inner` needs.
static bool covers(const ListedFile *outer, const ListedFile *inner) {
    size_t length = strlen(outer->path);
    if (!outer->use->written || strncmp(outer->path, inner->path, length) != 0 ||
        inner->path[length] != '/')
        return false;
    if (outer->use->contents)
        return fnmatch(outer->use->contents, inner->path + length + 1, FNM_PATHNAME) == 0;
    return !S_ISDIR(outer->status.st_mode);
}

static bool clash(const ListedFile *a, const ListedFile *b) {
    if (a->use == b->use && a->use->shared && a->is_companion == b->is_companion)
        return false;
    bool linked = a->status.st_nlink && is_same_inode(&a->status, &b->status);
    return linked || strcmp(a->path, b->path) == 0 || covers(a, b) || covers(b, a);
}

static bool check_against(const ListedFile *file, const ListedFile *others, Error *error) {
    for (const ListedFile *other = others; other; other = other->next)
        if (clash(file, other))
            return error_input(error,
                               "%s and %s both use %s, so one would overwrite the other; give "
                               "each a file of its own",
                               other->role, file->role, file->path);
    return true;
}

// Takes over `path`, which may be NULL after an error.
static bool add(FileList *list, ListedFile entry, char *path, Error *error) {
    ListedFile *file = path ? allocate(1, sizeof *file, error) : NULL;
    if (!file) {
        free(path);
        return false;
    }
    *file = entry;
    file->path = path;
    mode_t kind = stat(path, &file->status) == 0 ? file->status.st_mode : S_IFREG;
    // A terminal, a pipe or /dev/null holds nothing that could be lost.
    bool ok = !(S_ISREG(kind) || S_ISDIR(kind)) ||
              (check_against(file, list->written, error) &&
               (!file->use->written || check_against(file, list->read, error)));
    ListedFile **first = file->use->written ? &list->written : &list->read;
    file->next = *first;
    *first = file;
    return ok;
}

bool file_list_add(FileList *list, const char *role, const char *path, const FileUse *use,
                   Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return true;
    char *real = real_path(path, error);
    bool ok = add(list, (ListedFile){role, use}, real, error);
    // SQLite puts its files beside the real database, and a training beside the name given.
    for (const char *const *suffix = use->companions; ok && suffix && *suffix; suffix++) {
        char *companion = text_printf(error, "%s%s", use->shared ? real : path, *suffix);
        ok = companion &&
             add(list, (ListedFile){role, use, true}, real_path(companion, error), error);
        free(companion);
    }
    return ok;
}

bool file_list_add_streams(FileList *list, Error *error) {
    static const FileUse stream = {.written = true, .shared = true};
    return file_list_add(list, "standard output", "/proc/self/fd/1", &stream, error) &&
           file_list_add(list, "standard error", "/proc/self/fd/2", &stream, error);
}

static void free_files(ListedFile *file) {
    for (ListedFile *next; file; file = next) {
        next = file->next;
        free(file->path);
        free(file);
    }
}

void file_list_destroy(FileList *list) {
    free_files(list->read);
    free_files(list->written);
}
