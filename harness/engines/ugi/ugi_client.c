#include "harness/engines/ugi/ugi_client.h"

#include <inttypes.h>
#include <math.h>

#include "harness/engines/ugi/ugi_info.h"

enum { GO_TEXT = 192 };

char *ugi_await(Client *client, const char *keyword, Error *error) {
    bool wants_info = strcmp(keyword, "bestmove") == 0;
    for (char *line; (line = process_receive(&client->process, error));) {
        const char *word = line_word(&line);
        if (strcmp(word, keyword) == 0)
            return line;
        if (wants_info && strcmp(word, "info") == 0 &&
            !ugi_info_read(line, &client->info, &client->line, error))
            return NULL;
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " when %s was due", keyword);
    return NULL;
}

static long whole_ms(double seconds, long least) {
    return lround(fmax((double)least, 1000 * seconds));
}

static void format_limits(const Client *client, char *text) {
    const ClientSettings *settings = &client->settings;
    *text = '\0';
    if (settings->time.game > 0) {
        GameClock clocks[2];
        for (int seat = 0; seat < 2; seat++) {
            clocks[seat] = client_clock(client, seat);
            if (clocks[seat].control.game == 0) // UGI has no way to say that a seat has no clock
                clocks[seat] = client_clock(client, client->seat);
        }
        text +=
            sprintf(text, " p1time %ld p2time %ld p1inc %ld p2inc %ld", whole_ms(clocks[0].left, 1),
                    whole_ms(clocks[1].left, 1), whole_ms(clocks[0].control.increment, 0),
                    whole_ms(clocks[1].control.increment, 0));
    }
    if (settings->time.move > 0)
        text += sprintf(text, " movetime %ld", whole_ms(settings->time.move, 1));
    if (settings->depth)
        text += sprintf(text, " depth %d", settings->depth);
    if (settings->nodes)
        sprintf(text, " nodes %" PRIu64, settings->nodes);
}

char *ugi_search(Client *client, const char *position, Error *error) {
    Process *process = &client->process;
    char limits[GO_TEXT];
    format_limits(client, limits);
    process_discard(process, false);
    client_begin_search(client);
    bool asked =
        position ? process_send(process, error, "isready\nposition %s\ngo%s\n", position, limits) &&
                       ugi_await(client, "readyok", error)
                 : process_send(process, error, "go%s\n", limits);
    char *rest = asked ? ugi_await(client, "bestmove", error) : NULL;
    if (rest)
        return line_word(&rest);
    if (error->kind == ERROR_INPUT)
        error_append(error, ", after \"go%s\"", limits);
    if (error->kind == ERROR_INPUT && !*limits)
        error_append(error, "; most engines need a search limit, so set depth, nodes, ms or clock");
    return NULL;
}

static bool is_usual_start(const Game *game, const State *state) {
    if (game->has_random_start)
        return false;
    State usual;
    game->ops->start(game, &usual, &(Rng){0});
    return memcmp(&usual, state, game->state_size) == 0;
}

static void format_position(const Game *game, const Turn *turn, char *text) {
    if (is_usual_start(game, turn->start)) {
        text = stpcpy(text, "startpos");
    } else {
        game->ops->format_position(game, turn->start, stpcpy(text, "fen "));
        text += strlen(text);
    }
    for (int i = 0; i < turn->line->count; i++) {
        text = stpcpy(text, i ? " " : " moves ");
        text += game->ops->format_move(game, turn->line->moves[i], text);
    }
    *text = '\0';
}

static const char *ask(Client *client, const Turn *turn, Error *error) {
    char position[POSITION_TEXT + (MAX_PLIES + 1) * MOVE_TEXT];
    format_position(client->game, turn, position);
    return ugi_search(client, position, error);
}

const Dialect ugi_dialect = {ugi_begin, ask, "quit", "stop\nquit"};
