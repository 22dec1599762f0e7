// Drives an engine over the CodeCup protocol, whose items are the words of the game's own notation:
//
//     2 ? Hh426531h Ij162354v 634521
//     the colours by seat, the start tile, the moves so far, the tile in hand
#include "harness/engines/client.h"

// There is no handshake, so the engine's clock starts when it first reads.
static bool open_game(Client *client, const char *colour, const char *start, const char *moves,
                      Error *error) {
    Process *process = &client->process;
    process_allow(process, client->startup);
    if (process_send(process, error, "%s\n%s\n%s", colour, start, moves) &&
        process_await_life(process, error))
        return true;
    if (error->kind == ERROR_INPUT)
        error_append(error, ", and never read its input");
    return process->fault == TERMINATION_CRASH && client_cannot_start(client, error);
}

static const char *ask(Client *client, const Turn *turn, Error *error) {
    Process *process = &client->process;
    char position[POSITION_TEXT], *rest = position, news[POSITION_TEXT];
    client->game->ops->format_position(client->game, turn->state, position);
    const char *colours[2], *last_move = "Start";
    colours[0] = line_word(&rest);
    colours[1] = line_word(&rest);
    const char *start = line_word(&rest), *tile = line_word(&rest);
    int seat = turn->state->to_move == 1, plies = 0;
    for (; *rest; plies++) {
        last_move = tile;
        tile = line_word(&rest);
    }
    if (plies != 2 * client->moves_made + seat) {
        error_broken(error,
                     "the codecup protocol cannot send an opening; start from the first move");
        return NULL;
    }
    snprintf(news, sizeof news, "%s\n%s\n", last_move, tile);
    if (!client->moves_made && !open_game(client, colours[seat], start, news, error))
        return NULL;
    if (client->moves_made)
        process_discard(process, true); // it cannot have answered what it has not been told
    client_begin_search(client);
    bool sent = !client->moves_made || process_send(process, error, "%s", news);
    const char *answer = sent ? process_receive(process, error) : NULL;
    if (!answer && error->kind == ERROR_INPUT && process->fault == TERMINATION_TIMEOUT)
        error_input(error, "ran out of its %g s for the game", client->settings.time.game);
    if (!answer || !strpbrk(answer, "0123456789"))
        return answer;
    process_fault(process, TERMINATION_ILLEGAL, error,
                  "illegal move \"%.40s\": answer with a placement alone, as Hnv", answer);
    return NULL;
}

const Protocol codecup_protocol = {
    .name = "codecup",
    .clock = 30,
    .grace = 0.3,
    .plays_one_game = true,
    .unsent = {"depth", "nodes", "ms", "increment", "options"},
    .client_size = sizeof(Client),
    .ask = ask,
    .farewell = "Quit",
    .farewell_in_search = "Quit",
};
