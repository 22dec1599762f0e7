#include "harness/protocol/thinker.h"

#include <poll.h>

void thinker_finish(Thinker *thinker, bool hurry) {
    if (!thinker->has_thread)
        return;
    if (hurry || thinker->limits.infinite)
        atomic_store(&thinker->stop, true);
    pthread_join(thinker->thread, NULL);
    thinker->has_thread = false;
    atomic_store(&thinker->stop, false);
}

void thinker_forget(Thinker *thinker) {
    thinker_finish(thinker, false);
    if (thinker->in_game)
        player_end(thinker->player);
    thinker->in_game = false;
}

void thinker_destroy(Thinker *thinker) {
    thinker_forget(thinker);
    player_close(thinker->player);
    game_close(thinker->game);
}

bool thinker_load(Thinker *thinker, const char *game, const char *position, const char *player,
                  Error *error) {
    Game *new_game = game_open(game, position, error);
    Player *new_player = NULL;
    if (new_game && !game_is_pure_duel(new_game))
        error_input(error, "ugi cannot carry %s; it needs two players and no chance",
                    new_game->spec);
    else if (new_game)
        new_player = player_open(&strategy_catalog, new_game, player, error);
    if (!new_player) {
        game_close(new_game);
        return false;
    }
    thinker_destroy(thinker);
    thinker->game = new_game;
    thinker->player = new_player;
    return true;
}

static void *think(void *argument) {
    Thinker *thinker = argument;
    const History *now = &thinker->history;
    Turn turn = {&now->state,   &now->start,    &now->line,
                 &thinker->rng, &thinker->stop, thinker->limits};
    Move move;
    Error unused; // only outside engines forfeit
    char text[MOVE_TEXT] = "none";
    if (thinker->player->ops->choose(thinker->player, &turn, &move, &unused) == TERMINATION_NORMAL)
        text[thinker->game->ops->format_move(thinker->game, move, text)] = '\0';
    while (turn.limits.infinite && !turn_is_stopped(&turn))
        poll(NULL, 0, 5);
    fprintf(thinker->output, "bestmove %s\n", text);
    fflush(thinker->output);
    return NULL;
}

// Players keep trees and tables from turn to turn, but a client may jump to any position.
static bool is_later_turn(const Game *game, const History *before, const History *now) {
    return now->state.to_move == before->state.to_move && now->line.count > before->line.count &&
           memcmp(&now->start, &before->start, game->state_size) == 0 &&
           memcmp(now->line.moves, before->line.moves, before->line.count * sizeof(Move)) == 0;
}

bool thinker_go(Thinker *thinker, const History *history, const Limits *limits, Error *error) {
    thinker_finish(thinker, false);
    if (!thinker->in_game || !is_later_turn(thinker->game, &thinker->history, history)) {
        thinker_forget(thinker);
        thinker->in_game = player_begin(thinker->player, history->state.to_move,
                                        rng_next(&thinker->rng), &thinker->stop, error);
        if (!thinker->in_game)
            return false;
    }
    thinker->history = *history;
    thinker->limits = *limits;
    int cause = pthread_create(&thinker->thread, NULL, think, thinker);
    thinker->has_thread = !cause;
    return !cause || error_broken(error, "cannot start a thread: %s", strerror(cause));
}
