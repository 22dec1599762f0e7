// The handshake with a UGI engine, its options, and the start of each game.
#include <math.h>

#include "harness/engines/ugi/ugi_client.h"

static bool read_options(Client *client, Error *error) {
    Process *process = &client->process;
    ugi_options_destroy(&client->listed);
    for (char *line; (line = process_receive(process, error));) {
        const char *word = line_word(&line);
        if (strcmp(word, "ugiok") == 0)
            return true;
        if (strcmp(word, "option") != 0)
            continue;
        if (process->output.is_cut)
            return error_broken(error, "it lists an option in a line of over %d bytes",
                                LONGEST_LINE);
        if (!ugi_options_add(&client->listed, line, error))
            return false;
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " when ugiok was due");
    return false;
}

// An option that the engine lists and the user has not set.
static const UgiOption *left_to_us(const Client *client, const char *name) {
    for (char **setting = client->settings.options; *setting; setting++)
        if (ugi_setting_has_name(*setting, name))
            return NULL;
    return ugi_options_find(client->listed, name);
}

static bool send_options(Client *client, Error *error) {
    for (char **setting = client->settings.options; *setting; setting++) {
        const char *value;
        const UgiOption *option = ugi_options_check(client->listed, *setting, &value, error);
        if (!option || !process_send(&client->process, error, "setoption name %s%s%s\n",
                                     option->name, *value ? " value " : "", value))
            return false;
    }
    return true;
}

static bool greet(Client *client, Error *error) {
    Process *process = &client->process;
    return process_send(process, error, "ugi\n") && read_options(client, error) &&
           (!game_has_rules(client->game) || !left_to_us(client, "Game") ||
            process_send(process, error, "setoption name Game value %s\n", client->game->spec)) &&
           send_options(client, error);
}

static bool send_seed(Client *client, uint64_t seed, Error *error) {
    const UgiOption *option = left_to_us(client, "Seed");
    if (!option)
        return true;
    double value = (double)(seed % INT32_MAX); // fits the integers of any language
    double low = fmax(option->min, 0), span = option->max - low + 1;
    if ((value < low || value > option->max) && span >= 1)
        value = low + fmod(value, span);
    return process_send(&client->process, error, "setoption name Seed value %.0f\n", value);
}

// An engine may put off the work that its options cause until `isready`.
static bool announce_game(Client *client, uint64_t seed, bool after_options, Error *error) {
    Process *process = &client->process;
    process_allow(process, client->startup);
    client->has_new_options = false;
    return send_seed(client, seed, error) &&
           (!after_options ||
            (process_send(process, error, "isready\n") && ugi_await(client, "readyok", error))) &&
           process_send(process, error, "uginewgame\nisready\n") &&
           ugi_await(client, "readyok", error);
}

bool ugi_begin(Client *client, uint64_t seed, Error *error) {
    Process *process = &client->process;
    if (process->supervisor) {
        bool is_changed = client->has_new_options;
        process_allow(process, client->startup);
        process_discard(process, false);
        if ((!is_changed || send_options(client, error)) &&
            announce_game(client, seed, is_changed, error))
            return true;
        if (error->kind != ERROR_INPUT)
            return false;
        process_stop(process, 0); // it broke down between two games, and so has lost neither
    }
    if (!client_start(client, error))
        return false;
    bool greeted = greet(client, error);
    if (greeted && announce_game(client, seed, true, error))
        return true;
    bool is_forfeit =
        error->kind == ERROR_INPUT && (process->fault == TERMINATION_MEMORY ||
                                       (greeted && process->fault == TERMINATION_TIMEOUT));
    return !is_forfeit && client_cannot_start(client, error);
}
