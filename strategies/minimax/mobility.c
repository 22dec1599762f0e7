#include "strategies/minimax/mobility.h"

#include "strategies/game_hooks.h"

enum { OWN, OPP, DEPTH, SWITCH };

static const Param params[] = {
    [OWN] = {"own", PARAM_INTEGER, "2", 0, MOBILITY_MAX_WEIGHT, .always_shown = true,
             .help = "what each of its own ways on is worth"},
    [OPP] = {"opp", PARAM_INTEGER, "1", 0, MOBILITY_MAX_WEIGHT, .always_shown = true,
             .help = "what each of the opponent's costs"},
    [DEPTH] = {"depth", PARAM_INTEGER, "1", 1, MOBILITY_MAX_DEPTH, .always_shown = true,
               .help = "plies to look ahead"},
    [SWITCH] = {"switch", PARAM_INTEGER, NULL, 0, MAX_PLIES,
                .help = "the ply from which own and opp trade places"},
};

static bool plays(const Game *game) {
    return !game->ops->deal && !game->ops->conceal && game->ops->ply;
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    MobilitySettings settings = {
        .own = (int)values[OWN].integer,
        .opp = (int)values[OPP].integer,
        .depth = (int)values[DEPTH].integer,
        .switch_ply = values[SWITCH].set ? (int)values[SWITCH].integer : MOBILITY_NO_SWITCH,
    };
    MobilityCreate *own = game_hooks(game).mobility;
    return (own ? own : mobility_general_create)(game, &settings, error);
}

const Strategy mobility_strategy = {
    .schema = {"mobility", "looks a fixed depth ahead for the most freedom to move", params,
               COUNT_OF(params)},
    .plays = plays,
    .create = create,
};
