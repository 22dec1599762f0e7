// Serves one game over the CodeCup protocol, by spelling out the position in the game's notation.
#include <glib.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/serve/server.h"

enum { ITEM_TEXT = 48 };

typedef struct {
    Session base;
    int items;     // read so far
    bool is_first; // of the seats
    char colour[ITEM_TEXT], start[ITEM_TEXT];
    double seconds_used;
} Codecup;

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

static bool answer(Codecup *self, Error *error) {
    Session *session = &self->base;
    const Service *service = session->service;
    double began = clock_seconds();
    if (service->clock_seconds > 0)
        session->limits.clock_ms = fmax(1, 1000 * (service->clock_seconds - self->seconds_used));
    char text[MOVE_TEXT];
    session->searched = session->live;
    session_search(session, NULL, text);
    for (const char *sign = text; *sign; sign++)
        if (!g_ascii_isdigit(*sign)) // a placement is a move without its tile
            fputc(*sign, service->output);
    fputc('\n', service->output);
    self->seconds_used += clock_seconds() - began;
    return hear_move(&session->live, text, error);
}

static bool set_up(Codecup *self, char position[POSITION_TEXT], Error *error) {
    snprintf(position, POSITION_TEXT, "%s %s %s", self->is_first ? self->colour : "?",
             self->is_first ? "?" : self->colour, self->start);
    return live_game_start_at(&self->base.live, self->base.live.game, position, error) ||
           error_at(error, "the colour and the start tile");
}

static bool take_item(Codecup *self, const char *item, Error *error) {
    Session *session = &self->base;
    char position[POSITION_TEXT];
    if (++self->items > 3)
        return (self->items % 2 ? hear_move(&session->live, item, error)
                                : deal(&session->live, item, error) && answer(self, error));
    if (self->items == 1) {
        g_strlcpy(self->colour, item, ITEM_TEXT);
        return (g_ascii_isdigit(*item) && !item[1]) ||
               error_input(error, "found \"%s\"; allowed: a colour, as 6", item);
    }
    // The seat is not known before the third line, which must not be blamed for the first two.
    self->is_first = self->items == 2 || strcmp(item, "Start") == 0;
    if (self->items == 2) {
        g_strlcpy(self->start, item, ITEM_TEXT);
        return strpbrk(item, " \t\r,")
                   ? error_input(error, "found \"%s\"; allowed: a start tile, as Hh231645h", item)
                   : set_up(self, position, error);
    }
    if (!set_up(self, position, error))
        return false;
    // Each game is a process of its own, so the deal is all that tells games apart.
    uint64_t seed = hash_bytes(session->service->seed, position, strlen(position));
    session->rng = rng_stream(seed, 0, 0);
    session->in_game = player_begin(session->player, !self->is_first, seed, &session->stop, error);
    return session->in_game && (self->is_first || hear_move(&session->live, item, error));
}

static bool obey(Session *session, char *line, Error *error) {
    Codecup *self = (Codecup *)session;
    line[strnlen(line, ITEM_TEXT - 1)] = '\0';
    session->has_quit = strcmp(line, "Quit") == 0;
    return session->has_quit || take_item(self, line, error) ||
           error_at(error, "standard input, line %d", self->items);
}

const Server codecup_server = {"codecup", sizeof(Codecup), obey, .takes_clock = true};
