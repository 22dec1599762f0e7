#include "harness/training/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/support/files.h"
#include "strategies/learner/weights.h"

static bool check_is_ours(Workspace *workspace, WorkspaceFile file, Error *error) {
    const char *path = workspace->paths[file];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return errno == ENOENT ||
               error_input(error, "%s: %s; choose another --out", path, strerror(errno));
    char magic[WEIGHTS_MAGIC_SIZE];
    bool is_ours =
        pread(descriptor, magic, sizeof magic, 0) == sizeof magic &&
        memcmp(magic, file == FILE_WEIGHTS ? WEIGHTS_MAGIC : CHECKPOINT_MAGIC, sizeof magic) == 0;
    close(descriptor);
    workspace->found[file] = true;
    return is_ours ||
           error_input(error,
                       "%s is not a %s file, so it is never overwritten; move it or choose "
                       "another --out",
                       path, file == FILE_WEIGHTS ? "weights" : "checkpoint");
}

static bool check_is_writable(const Workspace *workspace, Error *error) {
    return is_writable(workspace->partial) ||
           error_input(error,
                       "--out: cannot write the checkpoint's folder %s: %s; move what is in the "
                       "way, or choose another --out",
                       workspace->folder, strerror(errno));
}

// Does nothing while there is no folder. A file system without locks is trusted.
static bool lock_folder(Workspace *workspace, Error *error) {
    workspace->lock = open(workspace->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (workspace->lock < 0)
        return errno == ENOENT ||
               error_input(error,
                           "%s, the checkpoint's folder: %s; move it or choose another --out",
                           workspace->folder, strerror(errno));
    return flock(workspace->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_input(error, "another training is writing %s; wait for it or choose another --out",
                       workspace->paths[FILE_WEIGHTS]);
}

bool workspace_open(Workspace *workspace, const char *out, Error *error) {
    *workspace = (Workspace){.lock = -1};
    if (!*out || out[strlen(out) - 1] == '/')
        return error_input(error, "--out: found \"%s\"; allowed: the name of a file", out);
    return (workspace->paths[FILE_WEIGHTS] = duplicate(out, error)) &&
           (workspace->folder = text_printf(error, "%s.training", out)) &&
           (workspace->paths[FILE_CHECKPOINT] =
                text_printf(error, "%s.training/checkpoint", out)) &&
           (workspace->partial = text_printf(error, "%s.training/winrate.partial", out)) &&
           check_is_ours(workspace, FILE_WEIGHTS, error) && check_is_writable(workspace, error) &&
           lock_folder(workspace, error) && check_is_ours(workspace, FILE_CHECKPOINT, error);
}

void workspace_close(Workspace *workspace) {
    if (workspace->lock >= 0)
        close(workspace->lock);
    for (int file = 0; file < WORKSPACE_FILES; file++)
        free(workspace->paths[file]);
    free(workspace->folder);
    free(workspace->partial);
}

// Returns 0 once the bytes are on the disk, or else an errno.
static int write_pieces(const char *path, const Piece *pieces, int count) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return errno;
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = fwrite(pieces[i].bytes, 1, pieces[i].size, file) == pieces[i].size;
    int failure = ok && fflush(file) == 0 && fsync(fileno(file)) == 0 ? 0 : errno;
    return fclose(file) == 0 || failure ? failure : errno;
}

bool workspace_write(Workspace *workspace, WorkspaceFile file, const Piece *pieces, int count,
                     Error *error) {
    if (workspace->lock < 0 &&
        !(create_folders_for(workspace->partial, error) && lock_folder(workspace, error)))
        return false;
    if (!check_is_ours(workspace, file, error))
        return false;
    const char *path = workspace->paths[file];
    int failure = write_pieces(workspace->partial, pieces, count);
    if (!failure && rename(workspace->partial, path) == 0)
        return true;
    error_write(error, ERROR_BROKEN,
                "cannot write %s: %s; mend that, and the same command resumes from the last "
                "checkpoint",
                path, strerror(failure ? failure : errno));
    unlink(workspace->partial);
    return false;
}
