#include "harness/training/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "harness/support/files.h"
#include "harness/support/version.h"
#include "strategies/learner/weights.h"

#define CHECKPOINT_MAGIC "winrate training" // as long as WEIGHTS_MAGIC
enum { CHECKPOINT_VERSION = 1 };            // of everything before the replay buffer

typedef struct {
    char magic[WEIGHTS_MAGIC_SIZE];
    uint64_t version, settings_hash, checksum, replay_checksum;
    char build[64];
    char settings[1024]; // as much as fits, to show to the user
} Header;

typedef struct {
    void *bytes;
    size_t size;
} Piece;

// A checkpoint is the header, these pieces, and the replay buffer.
enum { PIECES = 4 + NET_GRADIENT };

static bool check_is_ours(Workspace *workspace, WorkspaceFile file, Error *error) {
    const char *path = workspace->paths[file];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return errno == ENOENT || error_input(error, "%s: %m; choose another --out", path);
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

// Does nothing while there is no folder. A file system without locks is trusted.
static bool lock_folder(Workspace *workspace, Error *error) {
    workspace->lock = open(workspace->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (workspace->lock < 0)
        return errno == ENOENT ||
               error_input(error,
                           "%s, the checkpoint's folder: %m; move it or choose another --out",
                           workspace->folder);
    return flock(workspace->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_input(error, "another training is writing %s; wait for it or choose another --out",
                       workspace->paths[FILE_WEIGHTS]);
}

bool workspace_open(Workspace *workspace, const char *out, Error *error) {
    workspace->lock = -1;
    if (!*out || g_str_has_suffix(out, "/"))
        return error_input(error, "--out: found \"%s\"; allowed: the name of a file", out);
    workspace->folder = g_strconcat(out, ".training", NULL);
    workspace->partial = g_strconcat(workspace->folder, "/winrate.partial", NULL);
    workspace->paths[FILE_CHECKPOINT] = g_strconcat(workspace->folder, "/checkpoint", NULL);
    workspace->paths[FILE_WEIGHTS] = g_strdup(out);
    if (!check_is_ours(workspace, FILE_WEIGHTS, error))
        return false;
    if (!is_writable(workspace->partial))
        return error_input(error,
                           "--out: cannot write the checkpoint's folder %s: %m; move what is in "
                           "the way, or choose another --out",
                           workspace->folder);
    return lock_folder(workspace, error) && check_is_ours(workspace, FILE_CHECKPOINT, error);
}

void workspace_close(Workspace *workspace) {
    if (workspace->lock >= 0)
        close(workspace->lock);
    for (int file = 0; file < WORKSPACE_FILES; file++)
        g_free(workspace->paths[file]);
    g_free(workspace->folder);
    g_free(workspace->partial);
    g_free(workspace->settings);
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

static bool replace(Workspace *workspace, WorkspaceFile file, const Piece *pieces, int count,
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

bool workspace_save_weights(Workspace *workspace, const Learner *learner, Error *error) {
    size_t size;
    g_autofree void *bytes =
        weights_encode(&learner->nets[NET_PLAYING], learner->game, &size, error);
    return bytes && replace(workspace, FILE_WEIGHTS, &(Piece){bytes, size}, 1, error);
}

static void list_pieces(TrainingState *state, Learner *learner, Piece *piece) {
    *piece++ = (Piece){state, sizeof *state};
    *piece++ = (Piece){&learner->counts, sizeof learner->counts};
    *piece++ = (Piece){&learner->replay.added, sizeof learner->replay.added};
    *piece++ = (Piece){&learner->steps, sizeof learner->steps};
    for (const Network *net = learner->nets; net < learner->nets + NET_GRADIENT; net++)
        *piece++ = (Piece){net->weights, shape_weights(&net->shape) * sizeof(float)};
}

static Piece replay_piece(const Examples *replay) {
    return (Piece){replay->bytes, examples_held(replay) * replay->stride};
}

static uint64_t checksum(const Piece *pieces, int count) {
    uint64_t hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash_bytes(hash, pieces[i].bytes, pieces[i].size);
    return hash;
}

static Header header_for(const char *settings) {
    Header header = {.version = CHECKPOINT_VERSION,
                     .settings_hash = hash_bytes(0, settings, strlen(settings))};
    memcpy(header.magic, CHECKPOINT_MAGIC, sizeof header.magic);
    snprintf(header.build, sizeof header.build, "%s", winrate_build);
    snprintf(header.settings, sizeof header.settings, "%s", settings);
    return header;
}

bool workspace_save(Workspace *workspace, TrainingState *state, Learner *learner, Error *error) {
    Header header = header_for(workspace->settings);
    Piece pieces[1 + PIECES + 1] = {{&header, sizeof header}}, *replay = pieces + 1 + PIECES;
    list_pieces(state, learner, pieces + 1);
    *replay = replay_piece(&learner->replay);
    header.checksum = checksum(pieces + 1, PIECES);
    header.replay_checksum = checksum(replay, 1);
    return replace(workspace, FILE_CHECKPOINT, pieces, COUNT_OF(pieces), error);
}

static bool damaged(Error *error) {
    return error_input(error, "the checkpoint is damaged; start again with --fresh, or choose "
                              "another --out to keep the weights");
}

static bool read_pieces(FILE *file, const Piece *pieces, int count, uint64_t sum, Error *error) {
    for (int i = 0; i < count; i++)
        if (fread(pieces[i].bytes, 1, pieces[i].size, file) != pieces[i].size)
            return damaged(error);
    return checksum(pieces, count) == sum || damaged(error);
}

static bool read_checkpoint(FILE *file, const char *settings, TrainingState *state,
                            Learner *learner, Error *error) {
    Header header, ours = header_for(settings);
    if (fread(&header, sizeof header, 1, file) != 1)
        return damaged(error);
    if (header.version != ours.version)
        return error_input(error, "another version of winrate wrote this checkpoint; resume with "
                                  "that one, or start again with --fresh");
    if (header.settings_hash != ours.settings_hash)
        return error_input(error,
                           "this training began as `winrate train %.*s`; use those settings to "
                           "resume it, --fresh to replace it, or another --out",
                           (int)sizeof header.settings, header.settings);
    Piece pieces[PIECES];
    list_pieces(state, learner, pieces);
    if (!read_pieces(file, pieces, PIECES, header.checksum, error))
        return false;
    if (memcmp(header.build, ours.build, sizeof ours.build) != 0)
        learner->replay.added = learner->counts.examples_due = 0;
    Piece replay = replay_piece(&learner->replay);
    return !replay.size || read_pieces(file, &replay, 1, header.replay_checksum, error);
}

bool workspace_load(const Workspace *workspace, TrainingState *state, Learner *learner,
                    Error *error) {
    const char *path = workspace->paths[FILE_CHECKPOINT];
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_input(error, "cannot read %s: %m", path);
    bool ok = read_checkpoint(file, workspace->settings, state, learner, error);
    fclose(file);
    return ok || error_at(error, "%s", path);
}
