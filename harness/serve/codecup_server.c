// Serves one game over the CodeCup protocol, by spelling out the position in the game's notation.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "engine/base/clock.h"
#include "harness/process/lines.h"
#include "harness/serve/server.h"

enum { ITEM_TEXT = 48 };

typedef struct {
    const Service *service;
    Game *game;
    Player *player;
    Lines input;
    int items_read;
    State start, state;
    Line line;
    Rng rng;
    atomic_bool stop; // never raised: the protocol has no way to
    double seconds_used;
} Server;

// False when the game is over for us.
static bool read_item(Server *server, char item[ITEM_TEXT]) {
    const char *line = lines_read(&server->input, server->service->input);
    if (!line || strcmp(line, "Quit") == 0)
        return false;
    server->items_read++;
    snprintf(item, ITEM_TEXT, "%s", line);
    return true;
}

static bool deal(Server *server, const char *tile, Error *error) {
    const Game *game = server->game;
    char position[POSITION_TEXT + 1 + ITEM_TEXT];
    if (game_is_over(&server->state))
        return error_input(error, "found \"%s\" after the end of the game; allowed: Quit", tile);
    if (tile[strspn(tile, "0123456789")])
        return error_input(error, "found \"%s\"; allowed: a tile, as 514362", tile);
    game->ops->format_position(game, &server->state, position);
    sprintf(position + strlen(position), " %s", tile);
    return game->ops->parse_position(game, position, &server->state, error);
}

static void play(Server *server, Move move) {
    server->game->ops->play(server->game, &server->state, move);
    server->line.moves[server->line.count++] = move;
}

static bool hear_move(Server *server, const char *text, Error *error) {
    Move move;
    if (!game_parse_move(server->game, &server->state, text, &move, error))
        return false;
    play(server, move);
    return true;
}

static bool answer(Server *server, Error *error) {
    const Service *service = server->service;
    double began = clock_seconds();
    Turn turn = {&server->state, &server->start, &server->line, &server->rng, &server->stop};
    if (service->clock_seconds > 0)
        turn.limits.clock_ms = fmax(1, 1000 * (service->clock_seconds - server->seconds_used));
    Move move;
    if (server->player->ops->choose(server->player, &turn, &move, error) != TERMINATION_NORMAL)
        return false;
    play(server, move);
    char text[MOVE_TEXT];
    int length = server->game->ops->format_move(server->game, move, text);
    for (int i = 0; i < length; i++)
        if (!isdigit((unsigned char)text[i])) // a placement is a move without its tile
            fputc(text[i], service->output);
    fputc('\n', service->output);
    fflush(service->output);
    server->seconds_used += clock_seconds() - began;
    return true;
}

static bool play_turns(Server *server, char item[ITEM_TEXT], bool first, Error *error) {
    do {
        if (!first && !hear_move(server, item, error))
            return false;
        first = false;
        if (!read_item(server, item))
            break;
        if (!deal(server, item, error) || !answer(server, error))
            return false;
    } while (read_item(server, item));
    return true;
}

static bool set_up(Server *server, const char *colour, const char *start, bool first,
                   char position[POSITION_TEXT], Error *error) {
    snprintf(position, POSITION_TEXT, "%s %s %s", first ? colour : "?", first ? "?" : colour,
             start);
    return server->game->ops->parse_position(server->game, position, &server->start, error) ||
           error_at(error, "the colour and the start tile");
}

static bool play_game(Server *server, Error *error) {
    char colour[ITEM_TEXT], start[ITEM_TEXT], item[ITEM_TEXT], position[POSITION_TEXT];
    if (!read_item(server, colour))
        return true;
    if (!isdigit((unsigned char)*colour) || colour[1])
        return error_input(error, "found \"%s\"; allowed: a colour, as 6", colour);
    if (!read_item(server, start))
        return true;
    if (strpbrk(start, " \t\r,"))
        return error_input(error, "found \"%s\"; allowed: a start tile, as Hh231645h", start);
    // The seat is not known yet, but a fault in these two lines must not be blamed on the next.
    if (!set_up(server, colour, start, true, position, error))
        return false;
    if (!read_item(server, item))
        return true;
    bool first = strcmp(item, "Start") == 0;
    if (!set_up(server, colour, start, first, position, error))
        return false;
    server->state = server->start;
    // Each game is a process of its own, so the deal is all that tells games apart.
    uint64_t seed = hash_bytes(server->service->seed, position, strlen(position));
    server->rng = rng_stream(seed, 0, 0);
    if (!player_begin(server->player, !first, seed, &server->stop, error))
        return false;
    bool ok = play_turns(server, item, first, error);
    player_end(server->player);
    return ok;
}

bool serve_codecup(const Service *service, Error *error) {
    Server *server = allocate(1, sizeof *server, error);
    if (!server)
        return false;
    server->service = service;
    server->game = game_open_from(service->games, service->game, NULL, error);
    if (server->game)
        server->player = player_open(service->players, server->game, service->player, error);
    bool ok = server->player && (play_game(server, error) ||
                                 error_at(error, "standard input, line %d", server->items_read));
    player_close(server->player);
    game_close(server->game);
    free(server);
    return ok;
}
