#include "strategies/solver/insight.h"

#include "engine/dujoku/dujoku.h"
#include "engine/hip/hip.h"
#include "engine/isola/isola.h"

static void look(const Insight *insight, const State *state, Outlook *outlook) {
    const Game *game = insight->game;
    int most = game->has_scores ? SOLVER_MOST : 1;
    *outlook = (Outlook){.low = -most, .high = most};
    for (int i = 0; i < 2; i++)
        outlook->key.words[i] = hash_bytes((uint64_t)i, state, game->state_size);
}

static int candidates(const Insight *insight, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    Move legal[MAX_MOVES];
    int count = insight->game->ops->moves(insight->game, state, legal);
    for (int i = 0; i < count; i++)
        moves[i] = (RankedMove){legal[i]};
    return count;
}

Insight *insight_create(const Game *game, Error *error) {
    if (game->type == &isola_type)
        return BITS_PICK(isola_insight_create, game->cells)(game, error);
    if (hip_is_family(game))
        return BITS_PICK(hip_insight_create, game->cells)(game, error);
    if (game->type == &dujoku_type)
        return BITS_PICK(dujoku_insight_create, game->cells)(game, error);
    Insight *insight = allocate(1, sizeof *insight, error);
    if (insight)
        *insight = (Insight){game, look, candidates};
    return insight;
}
