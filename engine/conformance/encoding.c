// Checks of what a game offers to `train`.
#include <stdlib.h>

#include "engine/conformance/checks.h"

static bool check_slots(const Trial *trial) {
    const Game *game = trial->game;
    Move keys[MAX_MOVES];
    for (int i = 0; game->ops->move_slots && !game->has_abstract_slots && i < trial->count; i++) {
        int slots[2] = {0, 0}, used = game->ops->move_slots(game, trial->moves[i], slots);
        unsigned end = (unsigned)(game->policy_planes * game->cells);
        keys[i] = (Move)(slots[0] + (used == 2 ? (slots[1] + 1) << 16 : 0));
        if (used < 1 || used > 2 || (unsigned)slots[0] >= end || (unsigned)slots[1] >= end ||
            trial_index_of(keys, i, keys[i]) >= 0)
            return error_input(trial->error, "%s has no slots of its own in the policy",
                               trial_move_text(trial, trial->moves[i]).text);
    }
    return true;
}

// Spare planes catch what is written past the last.
static bool count_features(const Trial *trial, const State *state, int *count) {
    enum { SPARE_PLANES = 64 };
    const Game *game = trial->game;
    *count = 0;
    if (!game->ops->features)
        return true;
    int size = game->feature_planes * game->cells, room = size + SPARE_PLANES * game->cells;
    uint8_t *planes = allocate((size_t)room, 1, trial->error);
    bool ok = planes != NULL;
    if (ok)
        game->ops->features(game, state, planes);
    for (int i = 0; ok && i < room; i++) {
        *count += planes[i];
        ok = trial_require(trial, planes[i] <= (i < size),
                           "`features` writes %d in plane %d; allowed: 1 in the planes 0 to %d",
                           planes[i], i / game->cells, game->feature_planes - 1);
    }
    free(planes);
    return ok;
}

bool check_encoding(const Trial *trial) {
    int count;
    return game_is_over(trial->state) || game_is_chance(trial->state) ||
           (check_slots(trial) && count_features(trial, trial->state, &count));
}

static bool has_same_outcome(const Game *game, const State *state, const State *image) {
    Outcome a = game->ops->outcome(game, state), b = game->ops->outcome(game, image);
    size_t size = sizeof(int) * (size_t)game->players;
    return (!game->has_scores || memcmp(a.scores, b.scores, size) == 0) &&
           (!game_is_over(state) ||
            (a.winner == b.winner && (!game->has_points || memcmp(a.points, b.points, size) == 0)));
}

static bool has_same_features(const Trial *trial, const State *image) {
    int before, after;
    return game_is_over(image) ||
           (count_features(trial, trial->state, &before) && count_features(trial, image, &after) &&
            trial_require(trial, before == after, "a mirror image has other features"));
}

// A symmetry gives a true position, maps the moves one to one, and commutes with playing.
bool check_symmetry(const Trial *trial) {
    const Game *game = trial->game;
    if (!game->ops->transform || game_has_chance(game))
        return true;
    int count = trial->count;
    Move images[MAX_MOVES], legal[MAX_MOVES];
    memcpy(images, trial->moves, sizeof(Move) * (size_t)count);
    State image = *trial->state, next = *trial->state;
    Rng same = *trial->rng;
    game->ops->transform(game, &image, images, count, trial->rng);
    bool alike = has_same_outcome(game, trial->state, &image) &&
                 game->ops->moves(game, &image, legal) == count;
    for (int i = 0; alike && i < count; i++)
        alike = trial_index_of(images, count, legal[i]) >= 0;
    if (!trial_require(trial, alike,
                       "a mirror image has other moves or another result; correct `symmetry`") ||
        !trial_reread(trial, &image) || !has_same_features(trial, &image))
        return false;
    if (count == 0)
        return true;
    int chosen = rng_below(trial->rng, count);
    game->ops->play(game, &next, trial->moves[chosen]);
    game->ops->transform(game, &next, images, 0, &same);
    game->ops->play(game, &image, images[chosen]);
    return trial_require(trial, memcmp(&image, &next, game->state_size) == 0,
                         "%s does something else in a mirror image; correct `symmetry`",
                         trial_move_text(trial, trial->moves[chosen]).text);
}
