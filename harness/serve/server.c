#include "harness/serve/server.h"

#include "harness/support/words.h"

static void wait_for(sem_t *event) {
    while (sem_wait(event) != 0)
        continue;
}

static void search_when_asked(void *context, G_GNUC_UNUSED int index) {
    Session *self = context;
    for (wait_for(&self->asked); self->search; wait_for(&self->asked)) {
        self->search(self);
        sem_post(&self->answered);
    }
}

bool session_start_search(Session *self, void (*search)(Session *), Error *error) {
    if (!self->thread && !(self->thread = worker_pool_start(1, search_when_asked, self, error)))
        return false;
    self->search = search;
    sem_post(&self->asked);
    return true;
}

void session_finish_search(Session *self, bool hurry) {
    atomic_store(&self->stop, hurry || self->limits.infinite);
    if (self->search)
        wait_for(&self->answered);
    self->search = NULL;
    atomic_store(&self->stop, false);
}

static void end_game(Session *self) {
    session_finish_search(self, false);
    if (self->in_game)
        player_end(self->player);
    self->in_game = false;
}

static void replace_game(Session *self, const Game *game, Player *player) {
    end_game(self);
    player_close(self->player);
    game_close(self->live.game);
    self->live.game = game;
    self->player = player;
}

void session_new_game(Session *self) {
    end_game(self);
    Rng rng = rng_stream(self->service->seed, 0, 0);
    live_game_start(&self->live, self->live.game, &rng);
}

bool session_load_game(Session *self, const char *spec, const char *position, Error *error) {
    Game *game = game_open_from(self->service->games, spec, position, error);
    Player *player = NULL;
    if (game && self->player && !game_is_pure_duel(game))
        error_input(error, "ugi cannot carry %s; it needs two players and no chance", game->spec);
    else if (game)
        player = player_open(self->service->players, game, self->service->player, error);
    if (!player) {
        game_close(game);
        return false;
    }
    replace_game(self, game, player);
    self->resized = position != NULL;
    session_new_game(self);
    return true;
}

bool session_seed(Session *self, const char *text, Error *error) {
    uint64_t seed;
    if (!seed_parse(text, &seed, error))
        return false;
    session_finish_search(self, false);
    self->rng = rng_stream(seed, 0, 1);
    return true;
}

// Players keep trees and tables from turn to turn, but a client may jump to any position.
static bool is_later_turn(const LiveGame *before, const LiveGame *now) {
    return now->state.to_move == before->state.to_move && now->line.count > before->line.count &&
           memcmp(&now->start, &before->start, now->game->state_size) == 0 &&
           memcmp(now->line.moves, before->line.moves, before->line.count * sizeof(Move)) == 0;
}

bool session_begin_turn(Session *self, Error *error) {
    int seat = (int)self->live.state.to_move;
    if (!self->in_game || !is_later_turn(&self->searched, &self->live)) {
        end_game(self);
        self->in_game = player_begin(self->player, seat, rng_next(&self->rng), &self->stop, error);
    }
    live_game_view(&self->live, seat, &self->searched);
    return self->in_game;
}

void session_search(Session *self, SearchInfo *info, char text[MOVE_TEXT]) {
    Turn turn = live_game_turn(&self->searched, &self->rng, &self->stop);
    turn.limits = self->limits;
    turn.info = info;
    Move move;
    Error unused; // only outside engines forfeit
    g_strlcpy(text, "none", MOVE_TEXT);
    if (self->player->ops->choose(self->player, &turn, &move, &unused) == TERMINATION_NORMAL)
        self->searched.game->ops->format_move(self->searched.game, move, text);
}

bool serve(const Server *server, const Service *service, Error *error) {
    if (service->clock_seconds > 0 && !server->takes_clock)
        return error_input(error, "--clock is for codecup; %s sends the clock itself",
                           server->protocol);
    g_autofree Session *self = g_malloc0(server->size);
    self->service = service;
    self->game = g_strdup(service->game);
    self->rng = rng_stream(service->seed, 0, 1);
    sem_init(&self->asked, 0, 0);
    sem_init(&self->answered, 0, 0);
    bool ok = session_load_game(self, self->game, NULL, error);
    for (char *line; ok && !self->has_quit && (line = lines_read(&self->input, service->input));) {
        ok = server->obey(self, line, error);
        fflush(service->output);
    }
    replace_game(self, NULL, NULL);
    sem_post(&self->asked);
    g_clear_pointer(&self->thread, worker_pool_finish);
    g_free(self->game);
    return ok;
}
