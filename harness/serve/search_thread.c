#include "harness/serve/search_thread.h"

#include <poll.h>

#include "engine/base/clock.h"
#include "harness/engines/ugi/ugi_info.h"

void search_thread_finish(SearchThread *search, bool hurry) {
    if (!search->thread)
        return;
    if (hurry || search->limits.infinite)
        atomic_store(&search->stop, true);
    worker_pool_finish(search->thread);
    search->thread = NULL;
    atomic_store(&search->stop, false);
}

void search_thread_forget(SearchThread *search) {
    search_thread_finish(search, false);
    if (search->in_game)
        player_end(search->player);
    search->in_game = false;
}

void search_thread_destroy(SearchThread *search) {
    search_thread_forget(search);
    player_close(search->player);
    game_close(search->game);
}

bool search_thread_load(SearchThread *search, const char *game, const char *position,
                        const char *player, Error *error) {
    Game *new_game = game_open_from(search->games, game, position, error);
    Player *new_player = NULL;
    if (new_game && !game_is_pure_duel(new_game))
        error_input(error, "ugi cannot carry %s; it needs two players and no chance",
                    new_game->spec);
    else if (new_game)
        new_player = player_open(search->players, new_game, player, error);
    if (!new_player) {
        game_close(new_game);
        return false;
    }
    search_thread_destroy(search);
    search->game = new_game;
    search->player = new_player;
    return true;
}

static void think(void *context, int index) {
    (void)index;
    SearchThread *search = context;
    const History *now = &search->history;
    Line expected = {0};
    SearchInfo info = {.line = &expected};
    Turn turn = {&now->state,   &now->start,    &now->line, &search->rng,
                 &search->stop, search->limits, &info};
    double started = clock_seconds();
    Move move;
    Error unused; // only outside engines forfeit
    char text[MOVE_TEXT] = "none";
    if (search->player->ops->choose(search->player, &turn, &move, &unused) == TERMINATION_NORMAL)
        search->game->ops->format_move(search->game, move, text);
    while (turn.limits.infinite && !turn_is_stopped(&turn))
        poll(NULL, 0, 5);
    flockfile(search->output); // the server may be answering isready
    ugi_info_print(search->game, &info, clock_seconds() - started, search->output);
    fprintf(search->output, "bestmove %s\n", text);
    fflush(search->output);
    funlockfile(search->output);
}

// Players keep trees and tables from turn to turn, but a client may jump to any position.
static bool is_later_turn(const Game *game, const History *before, const History *now) {
    return now->state.to_move == before->state.to_move && now->line.count > before->line.count &&
           memcmp(&now->start, &before->start, game->state_size) == 0 &&
           memcmp(now->line.moves, before->line.moves, before->line.count * sizeof(Move)) == 0;
}

bool search_thread_go(SearchThread *search, const History *history, const Limits *limits,
                      Error *error) {
    search_thread_finish(search, false);
    if (!search->in_game || !is_later_turn(search->game, &search->history, history)) {
        search_thread_forget(search);
        search->in_game = player_begin(search->player, history->state.to_move,
                                       rng_next(&search->rng), &search->stop, error);
        if (!search->in_game)
            return false;
    }
    search->history = *history;
    search->limits = *limits;
    search->thread = worker_pool_start(1, think, search, error);
    return search->thread != NULL;
}
