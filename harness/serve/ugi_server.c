// Serves a player over UGI. It thinks on a thread of its own, so that the server goes on listening.
// A bad command is answered with `info string`, and serving goes on.
#include <inttypes.h>
#include <math.h>
#include <poll.h>

#include "engine/base/clock.h"
#include "engine/base/worker_pool.h"
#include "harness/engines/ugi/ugi_text.h"
#include "harness/process/lines.h"
#include "harness/serve/server.h"
#include "harness/support/version.h"
#include "harness/support/words.h"

typedef struct {
    const Service *service;
    Lines input;
    char *game;   // as it was asked for; NULL if we cannot play that
    bool resized; // by a position, where `game` leaves the size open
    bool has_position;
    LiveGame live;
    Player *player;
    Rng rng;
    bool in_game; // the player has begun a game, in which `searched` was its last turn
    LiveGame searched;
    Limits limits;
    WorkerPool *thread; // or NULL
    atomic_bool stop;
} Session;

// Returns once the move is printed. A search is cut short if `hurry` is set or it has no limit.
static void finish_search(Session *self, bool hurry) {
    atomic_store(&self->stop, hurry || self->limits.infinite);
    g_clear_pointer(&self->thread, worker_pool_finish);
    atomic_store(&self->stop, false);
}

static void end_game(Session *self) {
    finish_search(self, false);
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

// Changes the game, or leaves everything as it was. A `position` sets the size of the board.
static bool load_game(Session *self, const char *spec, const char *position, Error *error) {
    Game *game = game_open_from(self->service->games, spec, position, error);
    Player *player = NULL;
    if (game && !game_is_pure_duel(game))
        error_input(error, "ugi cannot carry %s; it needs two players and no chance", game->spec);
    else if (game)
        player = player_open(self->service->players, game, self->service->player, error);
    if (!player) {
        game_close(game);
        return false;
    }
    replace_game(self, game, player);
    self->resized = position != NULL;
    return true;
}

static bool set_position(Session *self, char *rest, Error *error) {
    LiveGame *live = &self->live;
    const char *kind = line_word(&rest), *position = line_until(&rest, "moves");
    finish_search(self, false);
    self->has_position = false;
    if (!self->game)
        return error_input(error, "the option Game was refused; set another");
    if (strcmp(kind, "startpos") == 0 && !*position) {
        if (self->resized && !load_game(self, self->game, NULL, error))
            return false;
        Rng rng = rng_stream(self->service->seed, 0, 0);
        live_game_start(live, live->game, &rng);
    } else if (strcmp(kind, "fen") != 0) {
        return error_input(error, "write startpos or fen POSITION, and then any moves M M ...");
    } else if (!live_game_start_at(live, live->game, position, error) &&
               !(load_game(self, self->game, position, error) &&
                 live_game_start_at(live, live->game, position, error))) {
        return false;
    }
    return self->has_position = live_game_play_text(live, rest, error);
}

static bool new_game(Session *self, G_GNUC_UNUSED char *rest, Error *error) {
    end_game(self);
    return set_position(self, (char[]){"startpos"}, error);
}

static bool set_game(Session *self, const char *game, Error *error) {
    self->has_position = false;
    g_free(self->game);
    self->game = load_game(self, game, NULL, error) ? g_strdup(game) : NULL;
    return self->game && new_game(self, NULL, error);
}

static bool set_option(Session *self, char *rest, Error *error) {
    line_until(&rest, "name");
    const char *name = line_until(&rest, "value");
    if (strcasecmp(name, "Game") == 0)
        return set_game(self, rest, error);
    if (strcasecmp(name, "Seed") != 0)
        return true;
    uint64_t seed;
    if (!seed_parse(rest, &seed, error))
        return false;
    finish_search(self, false);
    self->rng = rng_stream(seed, 0, 1);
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

static bool check_position(const Session *self, Error *error) {
    return self->has_position || error_input(error, "the last position was refused; set another");
}

static void think(void *context, G_GNUC_UNUSED int index) {
    Session *self = context;
    const Game *game = self->searched.game;
    FILE *output = self->service->output;
    SearchInfo info = {.line = &(Line){.count = 0}};
    Turn turn = live_game_turn(&self->searched, &self->rng, &self->stop);
    turn.limits = self->limits;
    turn.info = &info;
    double started = clock_seconds();
    Move move;
    Error unused; // only outside engines forfeit
    char text[MOVE_TEXT] = "none";
    if (self->player->ops->choose(self->player, &turn, &move, &unused) == TERMINATION_NORMAL)
        game->ops->format_move(game, move, text);
    while (turn.limits.infinite && !turn_is_stopped(&turn))
        poll(NULL, 0, 5);
    flockfile(output); // the server may be answering isready
    ugi_info_print(game, &info, clock_seconds() - started, output);
    fprintf(output, "bestmove %s\n", text);
    fflush(output);
    funlockfile(output);
}

// Players keep trees and tables from turn to turn, but a client may jump to any position.
static bool is_later_turn(const LiveGame *before, const LiveGame *now) {
    return now->state.to_move == before->state.to_move && now->line.count > before->line.count &&
           memcmp(&now->start, &before->start, now->game->state_size) == 0 &&
           memcmp(now->line.moves, before->line.moves, before->line.count * sizeof(Move)) == 0;
}

static bool go(Session *self, char *rest, Error *error) {
    int seat = (int)self->live.state.to_move;
    finish_search(self, false);
    if (!check_position(self, error))
        return false;
    if (seat == NOBODY)
        return error_input(error, "the game is over");
    if (!read_limits(rest, seat, &self->limits, error))
        return false;
    if (!self->in_game || !is_later_turn(&self->searched, &self->live)) {
        end_game(self);
        self->in_game = player_begin(self->player, seat, rng_next(&self->rng), &self->stop, error);
        if (!self->in_game)
            return false;
    }
    live_game_view(&self->live, seat, &self->searched);
    self->thread = worker_pool_start(1, think, self, error);
    return self->thread;
}

static bool query(Session *self, char *rest, Error *error) {
    static const char *const results[] = {"draw", "p1win", "p2win"}, *const truths[] = {"false",
                                                                                        "true"};
    if (!check_position(self, error))
        return false;
    const Game *game = self->live.game;
    const State *state = &self->live.state;
    bool is_over = game_is_over(state);
    const char *response;
    if (strcmp(rest, "p1turn") == 0)
        response = truths[state->to_move == 0];
    else if (strcmp(rest, "gameover") == 0)
        response = truths[is_over];
    else if (strcmp(rest, "result") == 0)
        response = is_over ? results[game->ops->outcome(game, state).winner + 1] : "none";
    else if (g_str_has_prefix(rest, "islegal ") && line_skip_word(&rest, "islegal"))
        response = truths[!is_over && game_parse_move(game, state, rest, &(Move){0}, error)];
    else
        return error_input(
            error, "found \"%.40s\"; allowed: p1turn, gameover, result, islegal MOVE", rest);
    fprintf(self->service->output, "response %s\n", response);
    return true;
}

static void introduce(const Session *self) {
    const Service *service = self->service;
    fprintf(service->output,
            "id name winrate %s %.*s\nid author the winrate project\n"
            "option name Game type string default %s\n"
            "option name Seed type string default %" PRIu64 "\nugiok\n",
            winrate_version, (int)strcspn(service->player, "\r\n"), service->player,
            self->live.game->spec, service->seed);
}

static bool check_length(Session *self, Error *error) {
    self->has_position &= !self->input.is_cut;
    return !self->input.is_cut || error_input(error, "the line is over %d bytes", LONGEST_LINE);
}

static void obey(Session *self, const char *word, char *rest) {
    static const struct {
        const char *name;
        bool (*run)(Session *self, char *rest, Error *error);
        const char *refusal; // where the client waits for an answer
    } commands[] = {{"position", set_position, ""},
                    {"go", go, "bestmove none\n"},
                    {"uginewgame", new_game, ""},
                    {"setoption", set_option, ""},
                    {"query", query, "response none\n"}};
    FILE *output = self->service->output;
    Error error;
    if (strcmp(word, "ugi") == 0)
        introduce(self);
    else if (strcmp(word, "isready") == 0)
        fputs("readyok\n", output);
    else if (strcmp(word, "stop") == 0)
        finish_search(self, true);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].name) == 0 &&
            !(check_length(self, &error) && commands[i].run(self, rest, &error))) {
            fprintf(self->service->log, "%s: %s\n", word, error.message);
            fprintf(output, "info string %s: %s\n%s", word, error.message, commands[i].refusal);
        }
    fflush(output);
}

static bool serve(const Service *service, Error *error) {
    if (service->clock_seconds > 0)
        return error_input(error, "--clock is for codecup; under ugi, `go` brings the clock");
    g_autofree Session *self = g_new0(Session, 1);
    self->service = service;
    self->rng = rng_stream(service->seed, 0, 1);
    bool ok = set_game(self, service->game, error);
    for (char *line; ok && (line = lines_read(&self->input, service->input));) {
        const char *word = line_word(&line);
        if (strcmp(word, "quit") == 0) {
            finish_search(self, true);
            break;
        }
        obey(self, word, line);
    }
    replace_game(self, NULL, NULL);
    g_free(self->game);
    return ok;
}

const Server ugi_server = {"ugi", serve};
