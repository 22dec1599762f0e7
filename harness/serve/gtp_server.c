// Serves a player over GTP. A side that is not to move may pass, which changes nothing.
#include <glib.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/serve/server.h"
#include "harness/support/version.h"

typedef struct {
    Session base;
    Limits settings, left[2]; // at the start of a game, and now by seat
    char answer[32];
} Gtp;

static bool read_colour(char **rest, int *seat, Error *error) {
    const char *word = line_word(rest);
    *seat = strcasecmp(word, "w") == 0 || strcasecmp(word, "white") == 0;
    return *seat || strcasecmp(word, "b") == 0 || strcasecmp(word, "black") == 0 ||
           error_input(error, "syntax error: write the colour as b or w");
}

static bool read_numbers(char *rest, double *numbers, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!line_number(line_word(&rest), &numbers[i]) || fabs(numbers[i]) > 1e9)
            return error_input(error, "syntax error: a number is due");
    return true;
}

static bool clear_board(Gtp *self, G_GNUC_UNUSED char *rest, G_GNUC_UNUSED Error *error) {
    session_new_game(&self->base);
    self->left[0] = self->left[1] = self->settings;
    return true;
}

static bool boardsize(Gtp *self, char *rest, Error *error) {
    double sides[2];
    int count = strpbrk(rest, " \t") ? 2 : 1;
    if (!read_numbers(rest, sides, count, error))
        return false;
    g_autofree char *row = g_strnfill((gsize)CLAMP(sides[0], 0, MAX_CELLS), '.');
    g_autoptr(GString) board = g_string_new(row);
    for (int i = 1; i < MIN(sides[count - 1], MAX_CELLS); i++)
        g_string_append_printf(board, "/%s", row);
    return session_load_game(&self->base, self->base.game, board->str, error)
               ? clear_board(self, rest, error)
               : error_input(error, "unacceptable size");
}

static bool play(Gtp *self, char *rest, Error *error) {
    LiveGame *live = &self->base.live;
    int seat;
    Move move;
    if (!read_colour(&rest, &seat, error))
        return false;
    bool is_due = seat == live->state.to_move;
    if (is_due ? !game_parse_move(live->game, &live->state, rest, &move, error)
               : strcasecmp(rest, "pass") != 0)
        return error_input(error, "illegal move");
    if (is_due)
        live_game_play(live, move);
    return true;
}

// Where a game has no score, its engines expect the loser to resign.
static bool genmove(Gtp *self, char *rest, Error *error) {
    LiveGame *live = &self->base.live;
    int seat;
    if (!read_colour(&rest, &seat, error))
        return false;
    if (seat != live->state.to_move) {
        bool resigns = game_is_over(&live->state) && !live->game->has_scores &&
                       live->game->ops->outcome(live->game, &live->state).winner == 1 - seat;
        return stpcpy(self->answer, resigns ? "resign" : "pass");
    }
    double began = clock_seconds();
    Limits *left = &self->left[seat];
    self->base.limits = *left;
    if (!session_begin_turn(&self->base, error))
        return false;
    session_search(&self->base, NULL, self->answer);
    if (left->clock_ms > 0)
        left->clock_ms = fmax(1, left->clock_ms - 1000 * (clock_seconds() - began));
    return live_game_play_text(live, self->answer, error);
}

static Limits time_for(double seconds, double stones) {
    return stones > 0 ? (Limits){.move_ms = fmax(1, 1000 * seconds / stones)}
                      : (Limits){.clock_ms = fmax(1, 1000 * seconds)};
}

static bool time_settings(Gtp *self, char *rest, Error *error) {
    enum { MAIN, PERIOD, STONES };
    double given[3];
    if (!read_numbers(rest, given, 3, error))
        return false;
    bool is_unlimited = given[PERIOD] > 0 ? given[STONES] <= 0 : given[MAIN] <= 0;
    self->left[0] = self->left[1] = self->settings = is_unlimited ? (Limits){0}
                                                     : given[MAIN] > 0
                                                         ? time_for(given[MAIN], 0)
                                                         : time_for(given[PERIOD], given[STONES]);
    return true;
}

static bool time_left(Gtp *self, char *rest, Error *error) {
    int seat;
    double given[2];
    if (!read_colour(&rest, &seat, error) || !read_numbers(rest, given, 2, error))
        return false;
    self->left[seat] = time_for(given[0], given[1]);
    return true;
}

static bool final_score(Gtp *self, G_GNUC_UNUSED char *rest, Error *error) {
    const Game *game = self->base.live.game;
    if (!game_is_over(&self->base.live.state))
        return error_input(error, "cannot score");
    Outcome end = game->ops->outcome(game, &self->base.live.state);
    if (end.winner == NOBODY)
        return stpcpy(self->answer, "0");
    int lost = end.scores[1 - end.winner],
        won = game->type->winner_gets_empty_cells ? game->cells - lost : end.scores[end.winner];
    return sprintf(self->answer, game->has_scores ? "%c+%d" : "%c+", "BW"[end.winner], won - lost);
}

static bool set_random_seed(Gtp *self, char *rest, Error *error) {
    return session_seed(&self->base, rest, error);
}

static bool obey(Session *session, char *line, Error *error) {
    const struct {
        const char *name;
        bool (*run)(Gtp *self, char *rest, Error *error);
        const char *answer;
    } commands[] = {{"protocol_version", NULL, "2"},
                    {"name", NULL, "winrate"},
                    {"version", NULL, winrate_version},
                    {"known_command"},
                    {"list_commands"},
                    {"quit"},
                    {"komi"},
                    {"boardsize", boardsize},
                    {"clear_board", clear_board},
                    {"play", play},
                    {"genmove", genmove},
                    {"time_settings", time_settings},
                    {"time_left", time_left},
                    {"final_score", final_score},
                    {"set_random_seed", set_random_seed}};
    Gtp *self = (Gtp *)session;
    line[strcspn(line, "#")] = '\0';
    if (!*g_strchomp(line))
        return true;
    const char *id = g_ascii_isdigit(*line) ? line_word(&line) : "", *word = line_word(&line);
    bool ok = error_input(error, "unknown command"), is_known = false;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        g_string_append_printf(names, "%s%s", i ? "\n" : "", commands[i].name);
        is_known |= strcmp(line, commands[i].name) == 0;
        if (strcmp(word, commands[i].name) == 0) {
            stpcpy(self->answer, commands[i].answer ? commands[i].answer : "");
            ok = !commands[i].run || commands[i].run(self, line, error);
        }
    }
    session->has_quit = strcmp(word, "quit") == 0;
    fprintf(session->service->output, "%c%s %s\n\n", ok ? '=' : '?', id,
            !ok                                  ? error->message
            : strcmp(word, "list_commands") == 0 ? names->str
            : strcmp(word, "known_command") == 0 ? (is_known ? "true" : "false")
                                                 : self->answer);
    return true;
}

const Server gtp_server = {"gtp", sizeof(Gtp), obey};
