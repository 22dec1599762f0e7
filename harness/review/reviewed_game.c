#include "harness/review/reviewed_game.h"

// A stored move tells what was dealt for it, since no other deal makes it legal.
static void deal_again(const Game *game, State *state, Move played) {
    Move moves[MAX_MOVES];
    State before = *state;
    for (Rng rng = {0};; *state = before) {
        game_deal(game, state, &rng);
        for (int i = game->ops->moves(game, state, moves); i-- > 0;)
            if (moves[i] == played)
                return;
    }
}

LiveGame reviewed_game_at(const Game *game, const ReviewedGame *reviewed, int ply) {
    LiveGame live = {game, reviewed->start, reviewed->start, reviewed->line};
    for (live_game_rewind(&live); live.line.count < ply;)
        live_game_step(&live);
    if (game->ops->deal && ply < reviewed->line.count)
        deal_again(game, &live.state, reviewed->line.moves[ply]);
    return live;
}
