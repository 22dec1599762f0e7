// Serves a player over UGI. A bad command is answered with `info string`, and serving goes on.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/process/lines.h"
#include "harness/serve/search_thread.h"
#include "harness/serve/server.h"
#include "harness/support/seed.h"
#include "harness/support/version.h"

typedef struct {
    const Service *service;
    Lines input;
    SearchThread search;
    char *game;    // as it was asked for
    bool has_game; // false after a Game that we cannot play
    bool resized;  // by a position, where `game` leaves the size open
    bool has_position;
    History history;
} Server;

static bool set_position(Server *server, char *rest, Error *error) {
    SearchThread *search = &server->search;
    History *history = &server->history;
    const char *player = server->service->player, *kind = line_word(&rest);
    const char *position = line_until(&rest, "moves");
    search_thread_finish(search, false);
    server->has_position = false;
    if (!server->has_game)
        return error_input(error, "the option Game was refused; set another");
    if (strcmp(kind, "startpos") == 0 && !*position) {
        if (server->resized && !search_thread_load(search, server->game, NULL, player, error))
            return false;
        server->resized = false;
        Rng rng = rng_stream(server->service->seed, 0, 0);
        search->game->ops->start(search->game, &history->start, &rng);
    } else if (strcmp(kind, "fen") != 0) {
        return error_input(error, "write startpos or fen POSITION, and then any moves M M ...");
    } else if (!search->game->ops->parse_position(search->game, position, &history->start, error)) {
        if (!search_thread_load(search, server->game, position, player, error))
            return false;
        server->resized = true;
        if (!search->game->ops->parse_position(search->game, position, &history->start, error))
            return false;
    }
    game_copy(search->game, &history->state, &history->start);
    history->line.count = 0;
    server->has_position =
        game_play_text(search->game, &history->state, rest, &history->line, error);
    return server->has_position;
}

static bool new_game(Server *server, char *rest, Error *error) {
    (void)rest;
    search_thread_forget(&server->search);
    return set_position(server, (char[]){"startpos"}, error);
}

static bool set_game(Server *server, const char *game, Error *error) {
    server->has_position = false;
    free(server->game);
    server->game = duplicate(game, error);
    server->has_game = server->game && search_thread_load(&server->search, game, NULL,
                                                          server->service->player, error);
    if (!server->has_game)
        return false;
    server->resized = false;
    return new_game(server, NULL, error);
}

static bool set_option(Server *server, char *rest, Error *error) {
    line_until(&rest, "name");
    const char *name = line_until(&rest, "value");
    if (strcasecmp(name, "Game") == 0)
        return set_game(server, rest, error);
    if (strcasecmp(name, "Seed") != 0)
        return true;
    uint64_t seed;
    if (!seed_parse(rest, &seed, error))
        return false;
    search_thread_finish(&server->search, false);
    server->search.rng = rng_stream(seed, 0, 1);
    return true;
}

static bool read_limits(char *rest, int seat, Limits *limits, Error *error) {
    // A clock that has run out may be negative, and a limit of 0 would read as no limit.
    static const Param number = {"number", PARAM_REAL, NULL, -1e15, 1e15};
    static const char *const times[] = {"p1time", "p2time"}, *const gains[] = {"p1inc", "p2inc"};
    const char *const names[] = {"depth", "nodes", "movetime", times[seat], gains[seat]};
    double found[COUNT_OF(names)] = {0};
    bool infinite = false;
    while (*rest) {
        const char *word = line_word(&rest);
        infinite |= strcmp(word, "infinite") == 0;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (strcmp(word, names[i]) == 0) {
                ParamValue value = {0};
                if (!param_parse(&number, line_word(&rest), &value, error))
                    return error_at(error, "%s", word);
                found[i] = fmax(value.real, names[i] != gains[seat]);
            }
    }
    *limits = (Limits){.depth = (int)fmin(found[0], MAX_PLIES),
                       .nodes = (uint64_t)found[1],
                       .move_ms = found[2],
                       .clock_ms = found[3],
                       .increment_ms = found[4],
                       .infinite = infinite};
    return true;
}

static bool check_position(const Server *server, Error *error) {
    return server->has_position || error_input(error, "the last position was refused; set another");
}

static bool go(Server *server, char *rest, Error *error) {
    const State *state = &server->history.state;
    Limits limits;
    search_thread_finish(&server->search, false);
    return check_position(server, error) &&
           (!game_is_over(state) || error_input(error, "the game is over")) &&
           read_limits(rest, state->to_move, &limits, error) &&
           search_thread_go(&server->search, &server->history, &limits, error);
}

static bool query(Server *server, char *rest, Error *error) {
    static const char *const results[] = {"draw", "p1win", "p2win"};
    if (!check_position(server, error))
        return false;
    const Game *game = server->search.game;
    const State *state = &server->history.state;
    const char *response;
    if (strcmp(rest, "p1turn") == 0)
        response = state->to_move == 0 ? "true" : "false";
    else if (strcmp(rest, "gameover") == 0)
        response = game_is_over(state) ? "true" : "false";
    else if (strcmp(rest, "result") == 0)
        response =
            game_is_over(state) ? results[game->ops->outcome(game, state).winner + 1] : "none";
    else if (strncmp(rest, "islegal ", strlen("islegal ")) == 0)
        response = !game_is_over(state) && game_parse_move(game, state, rest + strlen("islegal "),
                                                           &(Move){0}, &(Error){0})
                       ? "true"
                       : "false";
    else
        return error_input(
            error, "found \"%.40s\"; allowed: p1turn, gameover, result, islegal MOVE", rest);
    fprintf(server->service->output, "response %s\n", response);
    return true;
}

static void introduce(const Server *server) {
    const Service *service = server->service;
    fprintf(service->output,
            "id name winrate %s %.*s\nid author the winrate project\n"
            "option name Game type string default %s\n"
            "option name Seed type string default %" PRIu64 "\nugiok\n",
            winrate_version, (int)strcspn(service->player, "\r\n"), service->player,
            server->search.game->spec, service->seed);
}

static bool check_length(Server *server, Error *error) {
    server->has_position &= !server->input.is_cut;
    return !server->input.is_cut || error_input(error, "the line is over %d bytes", LONGEST_LINE);
}

static void obey(Server *server, const char *word, char *rest) {
    static const struct {
        const char *name;
        bool (*run)(Server *server, char *rest, Error *error);
        const char *refusal; // where the client waits for an answer
    } commands[] = {{"position", set_position, ""},
                    {"go", go, "bestmove none\n"},
                    {"uginewgame", new_game, ""},
                    {"setoption", set_option, ""},
                    {"query", query, "response none\n"}};
    FILE *output = server->service->output;
    Error error;
    if (strcmp(word, "ugi") == 0)
        introduce(server);
    else if (strcmp(word, "isready") == 0)
        fputs("readyok\n", output);
    else if (strcmp(word, "stop") == 0)
        search_thread_finish(&server->search, true);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].name) == 0 &&
            !(check_length(server, &error) && commands[i].run(server, rest, &error))) {
            fprintf(server->service->log, "%s: %s\n", word, error.message);
            fprintf(output, "info string %s: %s\n%s", word, error.message, commands[i].refusal);
        }
    fflush(output);
}

bool serve_ugi(const Service *service, Error *error) {
    Server *server = allocate(1, sizeof *server, error);
    if (!server)
        return false;
    server->service = service;
    server->search.games = service->games;
    server->search.players = service->players;
    server->search.output = service->output;
    server->search.rng = rng_stream(service->seed, 0, 1);
    bool ok = set_game(server, service->game, error);
    for (char *line; ok && (line = lines_read(&server->input, service->input));) {
        const char *word = line_word(&line);
        if (strcmp(word, "quit") == 0) {
            search_thread_finish(&server->search, true);
            break;
        }
        obey(server, word, line);
    }
    search_thread_destroy(&server->search);
    free(server->game);
    free(server);
    return ok;
}
