// Serves one game over the CodeCup protocol, by spelling out the position in the game's notation.
#include <glib.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/process/lines.h"
#include "harness/serve/server.h"

enum { ITEM_TEXT = 48 };

typedef struct {
    const Service *service;
    Player *player;
    Lines input;
    int items_read;
    LiveGame live;
    Rng rng;
    atomic_bool stop; // never raised: the protocol has no way to
    double seconds_used;
} Session;

// False when the game is over for us.
static bool read_item(Session *self, char item[ITEM_TEXT]) {
    const char *line = lines_read(&self->input, self->service->input);
    if (!line || strcmp(line, "Quit") == 0)
        return false;
    self->items_read++;
    g_strlcpy(item, line, ITEM_TEXT);
    return true;
}

static bool deal(LiveGame *live, const char *tile, Error *error) {
    char position[POSITION_TEXT + 1 + ITEM_TEXT];
    if (game_is_over(&live->state))
        return error_input(error, "found \"%s\" after the end of the game; allowed: Quit", tile);
    if (tile[strspn(tile, "0123456789")])
        return error_input(error, "found \"%s\"; allowed: a tile, as 514362", tile);
    live->game->ops->format_position(live->game, &live->state, position);
    sprintf(position + strlen(position), " %s", tile);
    return live->game->ops->parse_position(live->game, position, &live->state, error);
}

static bool hear_move(LiveGame *live, const char *text, Error *error) {
    Move move;
    if (!game_parse_move(live->game, &live->state, text, &move, error))
        return false;
    live_game_play(live, move);
    return true;
}

static bool answer(Session *self, Error *error) {
    const Service *service = self->service;
    double began = clock_seconds();
    Turn turn = live_game_turn(&self->live, &self->rng, &self->stop);
    if (service->clock_seconds > 0)
        turn.limits.clock_ms = fmax(1, 1000 * (service->clock_seconds - self->seconds_used));
    Move move;
    if (self->player->ops->choose(self->player, &turn, &move, error) != TERMINATION_NORMAL)
        return false;
    live_game_play(&self->live, move);
    char text[MOVE_TEXT];
    int length = self->live.game->ops->format_move(self->live.game, move, text);
    for (int i = 0; i < length; i++)
        if (!g_ascii_isdigit(text[i])) // a placement is a move without its tile
            fputc(text[i], service->output);
    fputc('\n', service->output);
    fflush(service->output);
    self->seconds_used += clock_seconds() - began;
    return true;
}

static bool set_up(LiveGame *live, const char *colour, const char *start, bool first,
                   char position[POSITION_TEXT], Error *error) {
    snprintf(position, POSITION_TEXT, "%s %s %s", first ? colour : "?", first ? "?" : colour,
             start);
    return live_game_start_at(live, live->game, position, error) ||
           error_at(error, "the colour and the start tile");
}

static bool play_game(Session *self, Error *error) {
    char colour[ITEM_TEXT], start[ITEM_TEXT], item[ITEM_TEXT], position[POSITION_TEXT];
    if (!read_item(self, colour))
        return true;
    if (!g_ascii_isdigit(*colour) || colour[1])
        return error_input(error, "found \"%s\"; allowed: a colour, as 6", colour);
    if (!read_item(self, start))
        return true;
    if (strpbrk(start, " \t\r,"))
        return error_input(error, "found \"%s\"; allowed: a start tile, as Hh231645h", start);
    // The seat is not known yet, but a fault in these two lines must not be blamed on the next.
    if (!set_up(&self->live, colour, start, true, position, error))
        return false;
    if (!read_item(self, item))
        return true;
    bool first = strcmp(item, "Start") == 0;
    if (!set_up(&self->live, colour, start, first, position, error))
        return false;
    // Each game is a process of its own, so the deal is all that tells games apart.
    uint64_t seed = hash_bytes(self->service->seed, position, strlen(position));
    self->rng = rng_stream(seed, 0, 0);
    if (!player_begin(self->player, !first, seed, &self->stop, error))
        return false;
    bool ok = first || hear_move(&self->live, item, error);
    for (bool is_tile = true; ok && read_item(self, item); is_tile = !is_tile)
        ok = is_tile ? deal(&self->live, item, error) && answer(self, error)
                     : hear_move(&self->live, item, error);
    player_end(self->player);
    return ok;
}

static bool serve(const Service *service, Error *error) {
    Session *self = g_new0(Session, 1);
    self->service = service;
    const Game *game = self->live.game = game_open_from(service->games, service->game, NULL, error);
    if (game)
        self->player = player_open(service->players, game, service->player, error);
    bool ok = self->player && (play_game(self, error) ||
                               error_at(error, "standard input, line %d", self->items_read));
    player_close(self->player);
    game_close(game);
    g_free(self);
    return ok;
}

const Server codecup_server = {"codecup", serve};
