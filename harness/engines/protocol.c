#include "harness/engines/protocol.h"

const char *const protocol_names[] = {"ugi", "codecup", NULL};

bool protocol_find(const Game *game, Protocol *protocol) {
    const char *own = game->type->protocol;
    bool codecup = own && strcmp(own, protocol_names[PROTOCOL_CODECUP]) == 0;
    *protocol = codecup ? PROTOCOL_CODECUP : PROTOCOL_UGI;
    return codecup || game_is_pure_duel(game);
}

bool protocol_choose(const Game *game, const ParamValue *choice, Protocol *protocol, Error *error) {
    if (!protocol_find(game, protocol))
        return error_input(error, "no protocol carries %s; ugi needs two players and no chance",
                           game->spec);
    if (choice->set && choice->integer != *protocol)
        return error_input(error, "the protocol %s cannot carry %s; use %s",
                           protocol_names[choice->integer], game->spec, protocol_names[*protocol]);
    return true;
}
