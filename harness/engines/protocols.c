#include "harness/engines/protocols.h"

extern const Protocol ugi_protocol, codecup_protocol, gtp_protocol;

const char *const protocol_names[] = {"ugi", "codecup", "gtp", NULL};
static const Protocol *const protocols[] = {&ugi_protocol, &codecup_protocol, &gtp_protocol};

static bool carries(const Protocol *protocol, const Game *game) {
    const char *own = game->type->protocol;
    return g_strcmp0(own, protocol->name) == 0 ||
           ((!own || game_has_rules(game)) && protocol->suits && protocol->suits(game));
}

const Protocol *protocol_find(const Game *game) {
    for (size_t i = 0; i < COUNT_OF(protocols); i++)
        if (carries(protocols[i], game))
            return protocols[i];
    return NULL;
}

const Protocol *protocol_choose(const Game *game, const ParamValue *choice, Error *error) {
    const Protocol *usual = protocol_find(game);
    if (!usual) {
        error_input(error, "no protocol carries %s; %s needs %s", game->spec, ugi_protocol.name,
                    ugi_protocol.needs);
        return NULL;
    }
    if (!choice->set || carries(protocols[choice->integer], game))
        return choice->set ? protocols[choice->integer] : usual;
    error_input(error, "the protocol %s cannot carry %s; use %s", protocol_names[choice->integer],
                game->spec, usual->name);
    return NULL;
}
