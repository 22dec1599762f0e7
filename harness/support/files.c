#include "harness/support/files.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/base/text.h"

enum { LINKS_FOLLOWED = 40 }; // as many as Linux follows

bool create_folders_for(const char *path, Error *error) {
    char *folder = duplicate(path, error);
    bool ok = folder != NULL;
    for (char *slash = folder; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            ok = error_broken(error, "%s: cannot create the folder (%s); choose another place",
                              folder, strerror(errno));
        *slash = '/';
    }
    free(folder);
    return ok;
}

static char *follow(const char *path, int links_left, Error *error);

// `name` is an entry of the real folder `folder`, and may not exist.
static char *follow_entry(char *folder, const char *name, int links_left, Error *error) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return duplicate(name[1] ? dirname(folder) : folder, error);
    char *path = text_printf(error, "%s/%s", folder[1] ? folder : "", name), target[PATH_MAX] = "";
    if (!path || !links_left || readlink(path, target, sizeof target - 1) < 0)
        return path;
    free(path);
    path = text_printf(error, "%s/%s", *target == '/' ? "" : folder, target);
    char *real = path ? follow(path, links_left - 1, error) : NULL;
    free(path);
    return real;
}

static char *follow(const char *path, int links_left, Error *error) {
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT || strcmp(path, ".") == 0)
        return real ? real : duplicate(path, error);
    char *head = duplicate(path, error), *tail = duplicate(path, error);
    char *folder = head && tail ? follow(dirname(head), links_left, error) : NULL;
    real = folder ? follow_entry(folder, basename(tail), links_left, error) : NULL;
    free(folder);
    free(head);
    free(tail);
    return real;
}

char *real_path(const char *path, Error *error) {
    return follow(path, LINKS_FOLLOWED, error);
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
    char copy[PATH_MAX + 1], *nearest = copy; // one more, so that a cut path is still too long
    snprintf(copy, sizeof copy, "%s", path);
    while (access(nearest, F_OK) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return access(nearest, W_OK) == 0;
}

static bool refuse_output(const char *path, Error *error) {
    return error_broken(error, "cannot write %s (%s); name a file in a writable folder", path,
                        strerror(errno));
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
