#include "harness/training/checkpoint.h"

#include <errno.h>

#include "harness/support/version.h"

enum { CHECKPOINT_VERSION = 1 }; // of everything before the replay buffer

typedef struct {
    char magic[sizeof CHECKPOINT_MAGIC - 1];
    uint64_t version, settings_hash, checksum, replay_checksum;
    char build[64];
    char settings[1024]; // as much as fits, to show to the user
} Header;

// The file is the header, these pieces, and the replay buffer.
enum { PIECES = 9 };

static void list_pieces(TrainingState *state, Learner *learner, Piece pieces[PIECES]) {
    Optimiser *optimiser = &learner->optimiser;
    size_t size = shape_weights(&learner->network.shape) * sizeof(float);
    const Piece list[PIECES] = {
        {state, sizeof *state},
        {&learner->counts, sizeof learner->counts},
        {&learner->replay.added, sizeof learner->replay.added},
        {&optimiser->steps, sizeof optimiser->steps},
        {learner->network.weights, size},
        {optimiser->current.weights, size},
        {optimiser->average.weights, size},
        {optimiser->mean.weights, size},
        {optimiser->square.weights, size},
    };
    memcpy(pieces, list, sizeof list);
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

bool checkpoint_save(Workspace *workspace, const char *settings, TrainingState *state,
                     Learner *learner, Error *error) {
    Header header = header_for(settings);
    Piece pieces[1 + PIECES + 1] = {{&header, sizeof header}}, *replay = pieces + 1 + PIECES;
    list_pieces(state, learner, pieces + 1);
    *replay = replay_piece(&learner->replay);
    header.checksum = checksum(pieces + 1, PIECES);
    header.replay_checksum = checksum(replay, 1);
    return workspace_write(workspace, FILE_CHECKPOINT, pieces, COUNT_OF(pieces), error);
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

bool checkpoint_load(const Workspace *workspace, const char *settings, TrainingState *state,
                     Learner *learner, Error *error) {
    const char *path = workspace->paths[FILE_CHECKPOINT];
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_input(error, "cannot read %s: %s", path, strerror(errno));
    bool ok = read_checkpoint(file, settings, state, learner, error);
    fclose(file);
    return ok || error_at(error, "%s", path);
}
