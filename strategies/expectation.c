#include "strategies/expectation.h"

enum { MOST_OUTCOMES = 8192, BATCH = 64 };

// Keeps the whole list out of the frames of the recursion. Returns the count of all outcomes.
static __attribute__((noinline)) int list_from(const Game *game, const State *state, int first,
                                               Move batch[BATCH]) {
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = first; i < count && i < first + BATCH; i++)
        batch[i - first] = moves[i];
    return count;
}

// `paths` multiplies the outcomes of the turns of chance that led here.
static double mean_over(const Game *game, const State *state, int paths, OutcomeValue *value,
                        void *context) {
    Move batch[BATCH];
    int count = list_from(game, state, 0, batch);
    State next;
    if (paths > 1 && paths * count > MOST_OUTCOMES) {
        game_copy(game, &next, state);
        game_roll(game, &next, &(Rng){hash_bytes(0, state, game->state_size)});
        return value(context, &next);
    }
    double sum = 0, last = 0;
    bool are_alike = true;
    for (int i = 0; i < count; i++) {
        if (i > 0 && i % BATCH == 0)
            list_from(game, state, i, batch);
        if (i % BATCH == 0 || batch[i % BATCH] != batch[i % BATCH - 1]) {
            game_copy(game, &next, state);
            game->ops->play(game, &next, batch[i % BATCH]);
            double found =
                game_is_chance(&next)
                    ? mean_over(game, &next, paths * (count + (count == 1)), value, context)
                    : value(context, &next);
            are_alike &= i == 0 || found == last;
            last = found;
        }
        sum += last;
    }
    return are_alike ? last : sum / count;
}

double expectation(const Game *game, const State *state, OutcomeValue *value, void *context) {
    return mean_over(game, state, 1, value, context);
}
