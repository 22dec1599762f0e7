// Drives an engine over UGI.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/protocol/client.h"

enum { MOST_OPTIONS = 256, OPTION_TEXT = 128, GO_TEXT = 192 };

// The options that an engine lists.
typedef struct {
    char names[MOST_OPTIONS][OPTION_TEXT];
    size_t count;
} Menu;

// Skips lines up to one that starts with `keyword`, and returns its rest.
static char *await_line(Process *process, const char *keyword, Menu *menu, Error *error) {
    for (char *line; (line = process_receive(process, error));) {
        const char *word = line_word(&line);
        if (strcmp(word, keyword) == 0)
            return line;
        if (menu && menu->count < MOST_OPTIONS && strcmp(word, "option") == 0 &&
            strcmp(line_word(&line), "name") == 0)
            snprintf(menu->names[menu->count++], OPTION_TEXT, "%s", line_until(&line, "type"));
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " when %s was due", keyword);
    return NULL;
}

// `text` is NAME or NAME=VALUE.
static bool is_option(const char *text, const char *name) {
    size_t length = strcspn(text, "=");
    return strlen(name) == length && strncasecmp(text, name, length) == 0;
}

// The engine's own spelling of an option, or NULL.
static const char *menu_find(const Menu *menu, const char *text) {
    for (size_t i = 0; i < menu->count; i++)
        if (is_option(text, menu->names[i]))
            return menu->names[i];
    return NULL;
}

static bool is_left_to_us(const Client *client, const Menu *menu, const char *name) {
    for (char **option = client->options; *option; option++)
        if (is_option(*option, name))
            return false;
    return menu_find(menu, name);
}

// An engine would ignore a misspelt option, and the experiment would measure something else.
static bool refuse_option(const Menu *menu, const char *option, Error *error) {
    char name[OPTION_TEXT];
    const char *names[MOST_OPTIONS];
    for (size_t i = 0; i < menu->count; i++)
        names[i] = menu->names[i];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(option, "="), option);
    error_broken(error, "it lists no option \"%s\"", name);
    error_suggest(error, name, names, menu->count);
    return false;
}

static bool greet(Client *client, Error *error) {
    Process *process = &client->process;
    Menu menu = {0};
    if (!process_send(process, error, "ugi\n") || !await_line(process, "ugiok", &menu, error))
        return false;
    client->wants_seed = is_left_to_us(client, &menu, "Seed");
    if (is_left_to_us(client, &menu, "Game") &&
        !process_send(process, error, "setoption name Game value %s\n", client->game->spec))
        return false;
    for (char **option = client->options; *option; option++) {
        const char *name = menu_find(&menu, *option), *value = strchr(*option, '=') + 1;
        if (!name)
            return refuse_option(&menu, *option, error);
        if (!process_send(process, error, "setoption name %s%s%s\n", name, *value ? " value " : "",
                          value))
            return false;
    }
    return true;
}

static bool announce_game(Client *client, uint64_t seed, Error *error) {
    Process *process = &client->process;
    process_allow(process, client->startup);
    int small_seed = (int)(seed % INT32_MAX); // fits the integers of any language
    return (!client->wants_seed ||
            process_send(process, error, "setoption name Seed value %d\n", small_seed)) &&
           process_send(process, error, "uginewgame\nisready\n") &&
           await_line(process, "readyok", NULL, error);
}

static bool begin(Client *client, uint64_t seed, Error *error) {
    Process *process = &client->process;
    if (process->supervisor) {
        if (announce_game(client, seed, error))
            return true;
        if (error->kind != ERROR_INPUT)
            return false;
        process_stop(process, 0); // it broke down between two games, and so has lost neither
    }
    if (!client_start(client, error))
        return false;
    if (!greet(client, error))
        return client_cannot_start(client, error);
    return announce_game(client, seed, error) ||
           (process->fault != TERMINATION_TIMEOUT && client_cannot_start(client, error));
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

static void format_limits(const Client *client, char *text) {
    const Limits *limits = &client->limits;
    *text = '\0';
    if (limits->clock_ms > 0) {
        // The opponent need not have a clock, so the engine is told its own for both.
        long left = lround(fmax(1, client->clock_left_ms)), added = lround(limits->increment_ms);
        text +=
            sprintf(text, " p1time %ld p2time %ld p1inc %ld p2inc %ld", left, left, added, added);
    }
    if (limits->move_ms > 0)
        text += sprintf(text, " movetime %ld", lround(limits->move_ms));
    if (limits->depth)
        text += sprintf(text, " depth %d", limits->depth);
    if (limits->nodes)
        sprintf(text, " nodes %" PRIu64, limits->nodes);
}

static const char *ask(Client *client, const Turn *turn, Error *error) {
    char position[POSITION_TEXT + (MAX_PLIES + 1) * MOVE_TEXT], limits[GO_TEXT];
    format_position(client->game, turn, position);
    format_limits(client, limits);
    client_allow_move(client);
    if (!process_send(&client->process, error, "position %s\ngo%s\n", position, limits))
        return NULL;
    char *rest = await_line(&client->process, "bestmove", NULL, error);
    if (!rest && error->kind == ERROR_INPUT)
        error_append(error, ", after \"go%s\"", limits);
    return rest ? line_word(&rest) : NULL;
}

const Dialect ugi_dialect = {begin, ask, "quit", .reuses_process = true};
