// Checks of moves, results, terms and secrets.
#include <math.h>
#include <stdlib.h>

#include "engine/conformance/checks.h"
#include "engine/terms.h"

static int compare_moves(const void *a, const void *b) {
    return (*(const Move *)a > *(const Move *)b) - (*(const Move *)a < *(const Move *)b);
}

static bool check_play(const Trial *trial, Move move) {
    const Game *game = trial->game;
    State after[2], untouched[2];
    for (int i = 0; i < 2; i++) {
        memset(&untouched[i], 0x55 << i, sizeof(State));
        after[i] = untouched[i];
        game_copy(game, &after[i], trial->state);
        game->ops->play(game, &after[i], move);
        game_copy(game, &untouched[i], &after[i]);
        if (memcmp(after[i].room, untouched[i].room, sizeof(State)) != 0)
            return error_input(trial->error,
                               "%s writes past the state's %zu bytes; correct its size",
                               trial_move_text(trial, move).text, game->state_size);
    }
    return trial_require(trial, memcmp(&after[0], &after[1], game->state_size) == 0,
                         "%s, played twice, gives two different states; keep all that a move "
                         "depends on within the state",
                         trial_move_text(trial, move).text);
}

static bool check_promising(const Trial *trial) {
    Move promising[MAX_MOVES];
    if (!trial->game->ops->promising_moves)
        return true;
    for (int i = trial->game->ops->promising_moves(trial->game, trial->state, promising); i-- > 0;)
        if (trial_index_of(trial->moves, trial->count, promising[i]) < 0 ||
            trial_index_of(promising, i, promising[i]) >= 0)
            return error_input(trial->error,
                               "`promising_moves` lists %s, which is illegal or there twice",
                               trial_move_text(trial, promising[i]).text);
    return true;
}

bool check_moves(const Trial *trial) {
    const Game *game = trial->game;
    Move again[MAX_MOVES];
    size_t count = (size_t)trial->count;
    if (!trial_require(trial, (count == 0) == game_is_over(trial->state),
                       "there are %zu moves, but the game is %s", count,
                       count ? "over" : "not over") ||
        !trial_require(trial,
                       game->ops->moves(game, trial->state, again) == trial->count &&
                           memcmp(again, trial->moves, count * sizeof(Move)) == 0,
                       "the moves, listed twice, differ; list them from the state alone"))
        return false;
    qsort(again, count, sizeof(Move), compare_moves);
    for (size_t i = 1; i < count && !game_is_chance(trial->state); i++)
        if (again[i] == again[i - 1])
            return error_input(trial->error, "%s is listed twice; list each move once",
                               trial_move_text(trial, again[i]).text);
    return count == 0 || ((game_is_chance(trial->state) || check_promising(trial)) &&
                          check_play(trial, trial->moves[rng_below(trial->rng, trial->count)]));
}

bool check_outcome(const Trial *trial) {
    const Game *game = trial->game;
    if (!game_is_over(trial->state) || !game->has_scores || game_is_cut_off(game, trial->state))
        return true;
    Outcome outcome = game->ops->outcome(game, trial->state);
    int leader = 0, leaders = 0;
    for (int seat = 0; seat < game->players; seat++)
        leader = outcome.scores[seat] > outcome.scores[leader] ? seat : leader;
    for (int seat = 0; seat < game->players; seat++)
        leaders += outcome.scores[seat] == outcome.scores[leader];
    return trial_require(trial, outcome.winner == (leaders == 1 ? leader : NOBODY),
                         "seat %d has the top score of %d%s, but the winner is %s; let the highest "
                         "score win, or keep no score",
                         leader + 1, outcome.scores[leader], leaders > 1 ? " with another" : "",
                         outcome.winner == NOBODY ? "nobody" : game->seat_names[outcome.winner]);
}

bool check_terms(const Trial *trial) {
    const Game *game = trial->game;
    Term terms[MAX_TERMS];
    for (int i = trial->state->to_move < 0 ? 0 : terms_list(game, terms); i-- > 0;)
        for (int seat = 0; seat < game->players; seat++) {
            double value = term_value(&terms[i], game, trial->state, seat);
            if (!isfinite(value))
                return error_input(trial->error, "%s is %g for seat %d; give a finite number",
                                   terms[i].name, value, seat + 1);
        }
    return true;
}

// What a seat is shown does not depend on what is hidden from it, and a guess is a whole position.
bool check_secrets(const Trial *trial) {
    const Game *game = trial->game;
    State dealt = *trial->state;
    game_deal(game, &dealt, trial->rng);
    bool ok = trial_require(trial, memcmp(&dealt, trial->state, game->state_size) == 0,
                            "a second deal changes the position");
    for (int seat = 0; ok && seat < game->players && game->ops->conceal; seat++) {
        State seen = *trial->state;
        game->ops->conceal(game, &seen, seat);
        State guessed = seen;
        game->ops->guess(game, &guessed, trial->rng);
        ok = trial_require(trial, memcmp(&seen, trial->state, game->state_size) != 0,
                           "nothing is hidden from seat %d", seat + 1) &&
             trial_reread(trial, &guessed);
        game->ops->conceal(game, &guessed, seat);
        ok = ok && trial_require(trial, memcmp(&seen, &guessed, game->state_size) == 0,
                                 "what seat %d sees depends on a secret", seat + 1);
    }
    return ok;
}
