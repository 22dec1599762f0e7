// Drives an engine over GTP. It keeps a board of its own, so it is told each move once. The colours
// take turns, black first, and a seat that the rules skip passes.
#include <math.h>

#include "harness/engines/games.h"
#include "harness/engines/judge.h"
#include "strategies/live_game.h"

typedef struct {
    Judge base;
    int plies, passes; // on its board: in all, and in a row at the end
    size_t answered;   // the blank lines that it had written before its last answer
    Line way;          // to the position that a game with rules starts from
} GtpClient;

static GtpClient *gtp_of(Client *client) {
    return (GtpClient *)client;
}

// Returns the first line of the answer, without its sign and id. A refusal fails as illegal.
PRINTF_LIKE(3) static char *converse(Client *client, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Process *process = &client->process;
    process->fault = TERMINATION_NORMAL;
    process_discard(process, false);
    if (!process_send(process, error, "%s\n", command))
        return NULL;
    for (char *line; (line = process_receive(process, error));) {
        char *text = line + 1 + strspn(line + 1, "0123456789");
        // A blank line ends an answer, though some engines never write one.
        size_t blank_lines = process->output.blank_lines;
        if (!strchr("=?", *line) || !strchr(" \t", *text) ||
            (blank_lines && blank_lines == gtp_of(client)->answered)) {
            if (client_is_baffled(client, line, error))
                return NULL;
            continue;
        }
        gtp_of(client)->answered = blank_lines;
        if (*line == '=')
            return g_strchug(text);
        process_fault(process, TERMINATION_ILLEGAL, error, "answers \"%.80s\" to \"%s\"", line,
                      command);
        return NULL;
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " after \"%s\"", command);
    return NULL;
}

static bool has_refused(const Client *client) {
    return client->process.fault == TERMINATION_ILLEGAL;
}

static bool is_unknown(const Client *client, const Error *error) {
    return has_refused(client) && strcasestr(error->message, "unknown command");
}

static bool greet(Client *client, Error *error) {
    gtp_of(client)->answered = 0;
    return converse(client, error, "protocol_version") || has_refused(client);
}

// GTP has whole seconds and no increment. A limit for each move is byo-yomi with one stone.
static double seconds_for(const GameClock *clock) {
    double left = clock->control.game > 0 ? floor(clock->left) : INFINITY;
    return clock->control.move > 0 ? fmax(1, fmin(left, floor(clock->control.move))) : left;
}

// An engine need not know of komi, seeds or clocks.
static bool announce(Client *client, G_GNUC_UNUSED bool is_new, Error *error) {
    const Game *game = client->game;
    const EngineGame *unruled = game_has_rules(game) ? NULL : (const EngineGame *)game;
    GameClock clock = game_clock_start(&client->settings.time);
    double seconds = fmax(1, seconds_for(&clock));
    bool is_byo_yomi = clock.control.move > 0;
    gtp_of(client)->plies = gtp_of(client)->passes = 0;
    judge_of(client)->is_fit = true;
    judge_of(client)->islegal = ISLEGAL_ANSWERED;
    judge_of(client)->has_allowed_move[0] = judge_of(client)->has_allowed_move[1] = true;
    bool ok =
        converse(client, error, game->rows == game->columns ? "boardsize %d" : "boardsize %d %d",
                 unruled ? unruled->size : game->columns, game->rows) &&
        converse(client, error, "clear_board") &&
        (!unruled || converse(client, error, "komi %g", unruled->komi) ||
         is_unknown(client, error)) &&
        (converse(client, error, "set_random_seed %d", (int)(client->seed % INT32_MAX)) ||
         has_refused(client)) &&
        (isinf(seconds) ||
         converse(client, error, "time_settings %.0f %.0f %d", is_byo_yomi ? 0 : seconds,
                  is_byo_yomi ? seconds : 0, is_byo_yomi) ||
         has_refused(client));
    for (char **option = client->settings.options; ok && *option; option++) {
        const char *value = strchr(*option, '=') + 1;
        ok = converse(client, error, "%.*s %s", (int)(value - 1 - *option), *option, value);
    }
    return ok;
}

static char colour(Client *client) {
    return "bw"[gtp_of(client)->plies % 2];
}

static void count_move(Client *client, const char *move) {
    gtp_of(client)->plies++;
    gtp_of(client)->passes = strcasecmp(move, "pass") == 0 ? gtp_of(client)->passes + 1 : 0;
}

// An engine that skips a side by itself may refuse its pass. That counts only if it calls the pass
// illegal, and no rules here say otherwise.
static bool play(Client *client, const char *move, Error *error) {
    process_allow(&client->process, client->timeout);
    bool ok = converse(client, error, "play %c %s", colour(client), move);
    count_move(client, move);
    return ok || (gtp_of(client)->passes && has_refused(client) &&
                  (game_has_rules(client->game) || !strcasestr(error->message, "illegal")));
}

// Plays those moves of the position that the engine has not had yet. Returns how many it has, or
// -1.
static int catch_up(Client *client, const char *position, Error *error) {
    g_autofree char *copy = g_strdup(position);
    char *rest = g_strdelimit(copy, ",", ' ');
    line_until(&rest, "moves");
    int ply = 0;
    for (; *rest; ply++) {
        const char *move = line_word(&rest);
        if (ply == gtp_of(client)->plies && !play(client, move, error))
            return -1;
    }
    return ply;
}

static char *search(Client *client, const char *position, bool is_known, Error *error) {
    if (!is_known && catch_up(client, position, error) < 0)
        return NULL;
    GameClock clock = client_clock(client, client->seat);
    process_allow(&client->process, client->timeout);
    if (isfinite(seconds_for(&clock)) &&
        !converse(client, error, "time_left %c %.0f %d", colour(client), seconds_for(&clock),
                  clock.control.move > 0) &&
        !has_refused(client))
        return NULL;
    client_begin_search(client);
    char *rest = converse(client, error, "genmove %c", colour(client));
    if (!rest)
        return NULL;
    char *move = line_word(&rest);
    for (char *letter = move; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    count_move(client, move);
    return move;
}

static const char *ask(Client *client, const Turn *turn, Error *error) {
    const Game *game = client->game;
    Line *way = &gtp_of(client)->way;
    if (!client->moves_made && !line_find(game, turn->start, way)) {
        char text[POSITION_TEXT];
        game->ops->format_position(game, turn->start, text);
        error_broken(error,
                     "gtp can send only moves, and none were found that lead to \"%s\"; use "
                     "shorter openings, or opening_plies",
                     text);
        return NULL;
    }
    g_autoptr(GString) position = g_string_new("moves");
    State state;
    game->ops->start(game, &state, &(Rng){0});
    for (int ply = 0; ply < way->count + turn->line->count; ply++) {
        Move move = ply < way->count ? way->moves[ply] : turn->line->moves[ply - way->count];
        char text[MOVE_TEXT];
        int8_t mover = state.to_move;
        game->ops->format_move(game, move, text);
        game->ops->play(game, &state, move);
        g_string_append_printf(position, " %s%s", text, state.to_move == mover ? " pass" : "");
    }
    const char *move = search(client, position->str, false, error);
    client->has_resigned = g_strcmp0(move, "resign") == 0;
    return move;
}

// Only an opening, or a game so far after a restart, has moves that the engine has not judged.
static bool ask_views(Client *client, const char *position, G_GNUC_UNUSED size_t earlier,
                      Error *error) {
    bool ok = catch_up(client, position, error) >= 0;
    judge_of(client)->is_fit = ok || !has_refused(client);
    return ok;
}

static bool read_view(Client *client, View *view, G_GNUC_UNUSED Error *error) {
    *view = (View){gtp_of(client)->passes >= 2, gtp_of(client)->plies % 2};
    return true;
}

static int ask_legality(Client *client, const char *position, const char *move, View *view,
                        Error *error) {
    read_view(client, view, error);
    if (catch_up(client, position, error) < gtp_of(client)->plies) // it made the move itself
        return JUDGE_UNSURE;
    if (play(client, move, error))
        return true;
    if (!is_unknown(client, error))
        return has_refused(client) ? false : JUDGE_FAILED;
    client_cannot_start(client, error);
    return JUDGE_FAILED;
}

static bool ask_result(Client *client, FinalResult *result, Error *error) {
    process_allow(&client->process, client->timeout);
    char *rest = converse(client, error, "final_score");
    const char *score = rest ? line_word(&rest) : "?";
    *result = (FinalResult){JUDGE_UNSURE};
    g_strlcpy(result->text, score, sizeof result->text);
    double number;
    if (*score && strchr("BbWw", *score) && score[1] == '+') {
        result->winner = g_ascii_tolower(*score) == 'w';
        score += 2;
    }
    if (line_number(score, &number)) {
        result->winner = number == 0 ? NOBODY : result->winner;
        result->lead = number;
    }
    return rest || has_refused(client);
}

const Protocol gtp_protocol = {
    .name = "gtp",
    .margin = 1,
    .grace = 5,
    .takes_openings = true,
    .unsent = {"depth", "nodes"},
    .client_size = sizeof(GtpClient),
    .greet = greet,
    .announce = announce,
    .ask = ask,
    .queries = &(const Queries){"final_score", "correct or remove that opening", search, ask_views,
                                read_view, ask_legality, ask_result},
    .farewell = "quit",
    .farewell_in_search = "quit",
};
