#include "harness/identity/inputs.h"

#include <errno.h>
#include <glib.h>
#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/base/rng.h"
#include "harness/support/files.h"

// Of the first `size` bytes. Sets errno.
static bool hash_file(const char *path, off_t size, uint64_t *hash) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char block[1 << 14];
    *hash = 0;
    for (size_t length = 1; length && size > 0; size -= (off_t)length) {
        length = fread(block, 1, size < (off_t)sizeof block ? (size_t)size : sizeof block, file);
        *hash = hash_bytes(hash_add(*hash, length), block, length);
    }
    bool ok = !ferror(file);
    fclose(file);
    return ok;
}

bool inputs_add(Inputs *inputs, const char *path, bool may_be_log, uint64_t *hash, Error *error) {
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->files[i].path, path) == 0) {
            inputs->files[i].may_be_log &= may_be_log;
            *hash = inputs->files[i].hash;
            return true;
        }
    Input input = {.may_be_log = may_be_log};
    if (stat(path, &input.status) != 0 || !hash_file(path, input.status.st_size, &input.hash))
        return error_input(error, "cannot read %s: %s", path, strerror(errno));
    input.path = g_strdup(path);
    inputs->files = g_renew(Input, inputs->files, inputs->count + 1);
    inputs->files[inputs->count++] = input;
    *hash = input.hash;
    return true;
}

static glob_t find_in_process(long process, const char *pattern) {
    char path[64];
    glob_t found = {0};
    snprintf(path, sizeof path, "/proc/%ld/%s", process, pattern);
    glob(path, GLOB_NOSORT, NULL, &found);
    return found;
}

// Whether this process, or one that it started, has the file open for writing.
static bool is_written_under(long process, const struct stat *file) {
    bool writes = false;
    glob_t found = find_in_process(process, "fd/*");
    for (size_t i = 0; !writes && i < found.gl_pathc; i++) {
        struct stat link, target;
        writes = lstat(found.gl_pathv[i], &link) == 0 && link.st_mode & S_IWUSR &&
                 stat(found.gl_pathv[i], &target) == 0 && is_same_inode(&target, file);
    }
    globfree(&found);
    found = find_in_process(process, "task/*/children");
    for (size_t i = 0; !writes && i < found.gl_pathc; i++) {
        FILE *children = fopen(found.gl_pathv[i], "re");
        for (char child[16]; children && !writes && fscanf(children, "%15s", child) == 1;)
            writes = is_written_under(strtol(child, NULL, 10), file);
        if (children)
            fclose(children);
    }
    globfree(&found);
    return writes;
}

static bool is_unchanged(Input *input) {
    struct stat now, *before = &input->status;
    if (stat(input->path, &now) != 0)
        return false;
    if (is_same_inode(&now, before) && now.st_size == before->st_size &&
        memcmp(&now.st_ctim, &before->st_ctim, sizeof now.st_ctim) == 0)
        return true;
    uint64_t hash;
    bool starts_alike = hash_file(input->path, before->st_size, &hash) && hash == input->hash;
    if (starts_alike && now.st_size == before->st_size) {
        *before = now;
        return true;
    }
    input->is_log = input->may_be_log && ((starts_alike && is_same_inode(&now, before)) ||
                                          is_written_under(getpid(), &now));
    if (input->is_log)
        fprintf(stderr,
                "winrate: %s is being written, so it is taken for an engine's log; list it under "
                "writes if it is one, or else under files\n",
                input->path);
    return input->is_log;
}

bool inputs_unchanged(Inputs *inputs, Error *error) {
    for (size_t i = 0; i < inputs->count; i++) {
        Input *input = &inputs->files[i];
        if (!input->is_log && !is_unchanged(input))
            return error_broken(
                error, "%s changed during the run%s", input->path,
                input->may_be_log ? " (if the engine itself writes it, list it under writes)" : "");
    }
    return true;
}

void inputs_destroy(Inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++)
        g_free(inputs->files[i].path);
    g_free(inputs->files);
    *inputs = (Inputs){0};
}
