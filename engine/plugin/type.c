// Checks what a plug-in says of its game, before any of its code runs.
#include "engine/plugin/type.h"

#include <ctype.h>
#include <math.h>

#include "engine/plugin/adapter.h"
#include "engine/plugin/game.h"
#include "engine/plugin/schema.h"

enum { MOST_PIECES = 64 };

static bool check_size(const WinrateGame *game, Error *error) {
    if (!game->columns && !game->rows && !game->min_side && !game->max_side)
        return true;
    int least = game->max_side ? game->min_side : 1;
    int most = game->max_side ? game->max_side : MAX_SIDE;
    if (least < 1 || least > most || most > MAX_SIDE || (game->min_side && !game->max_side))
        return error_input(error, "min_side is %d and max_side is %d; allowed: 1 to %d, in order",
                           game->min_side, game->max_side, MAX_SIDE);
    return (game->columns >= least && game->columns <= most && game->rows >= least &&
            game->rows <= most) ||
           error_input(error, "`columns` is %d and `rows` is %d; allowed: %d to %d", game->columns,
                       game->rows, least, most);
}

static bool check_pieces(const WinrateGame *game, Error *error) {
    const char *pieces = game->pieces;
    bool ok = !pieces || strlen(pieces) <= MOST_PIECES;
    for (const char *at = pieces; ok && at && *at; at++)
        ok = isgraph((unsigned char)*at) && !strchr("./|,;\"", *at) && !strchr(at + 1, *at);
    if (!ok)
        return error_input(error,
                           "`pieces` is \"%.80s\"; allowed: up to %d different letters and signs, "
                           "and none of . / | , ; \"",
                           pieces, MOST_PIECES);
    if (game->owners && (!pieces || strlen(game->owners) != strlen(pieces) ||
                         game->owners[strspn(game->owners, "123.")]))
        return error_input(error,
                           "`owners` is \"%.80s\"; allowed: 1, 2, 3 or . for each of `pieces`",
                           game->owners);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        if ((unsigned)game->colours[seat] > WINRATE_BLACK)
            return error_input(error, "a colour is %d; allowed: a WinrateColour",
                               (int)game->colours[seat]);
    return true;
}

static bool check_kinds(const WinrateGame *game, Error *error) {
    if ((unsigned)game->notation > WINRATE_OWN_NOTATION ||
        (unsigned)game->symmetry > WINRATE_ALL_SYMMETRIES)
        return error_input(error, "`notation` or `symmetry` is none of those in winrate.h");
    bool maps_moves = game->notation == WINRATE_COLUMN ? game->symmetry != WINRATE_ALL_SYMMETRIES
                      : game->notation == WINRATE_OWN_NOTATION
                          ? game->symmetry == WINRATE_NO_SYMMETRY
                          : true;
    return maps_moves ||
           error_input(error, "its `notation` does not say where that `symmetry` takes a move; "
                              "claim less symmetry");
}

static bool check_terms(const WinrateGame *game, Error *error) {
    for (int i = 0; i < WINRATE_MAX_TERMS && game->terms[i].name; i++) {
        const char *name = game->terms[i].name;
        if (!plugin_check_name("a term", name, "", error))
            return false;
        for (int k = 0; k < i; k++)
            if (strcasecmp(name, game->terms[k].name) == 0)
                return error_input(error, "the term %s is there twice; keep one", name);
        if (!isfinite(game->terms[i].weight))
            return error_input(error, "the weight of %s is no finite number", name);
    }
    return true;
}

static Game *create(const Spec *spec, Error *error) {
    const PluginGameType *type = (const PluginGameType *)spec->schema;
    Adapter *adapter = (Adapter *)plugin_game_create(type->source, spec, error);
    if (adapter && type->is_large)
        adapter->max_cells = MAX_CELLS;
    if (adapter && !type->source->has_chance)
        adapter->chance = CHANCE_UNKNOWN;
    return (Game *)adapter;
}

bool plugin_game_type_init(PluginGameType *type, const WinrateGame *source, Error *error) {
    if (!plugin_check_name("a game", source->name, "-", error))
        return false;
    *type =
        (PluginGameType){{{source->name, source->summary ? source->summary : ""}, create}, source};
    Schema *schema = &type->type.schema;
    if (source->max_side) {
        snprintf(type->size, sizeof type->size, "%dx%d", source->columns & 0xff,
                 source->rows & 0xff);
        type->params[schema->param_count++] =
            (Param)PLUGIN_SIZE_PARAM(type->size, source->min_side, source->max_side, "the board");
    }
    bool ok = check_size(source, error) && check_pieces(source, error) &&
              check_kinds(source, error) && check_terms(source, error) &&
              (source->setup || plugin_check_rules(source, &source->rules, error)) &&
              plugin_add_params(schema, type->params, source->params, error);
    for (int i = 0; ok && i < schema->param_count; i++)
        if (type->params[i].required || type->params[i].type == PARAM_FILE)
            ok = error_input(error,
                             "parameter %s: a game's parameter needs a default, and is no file",
                             type->params[i].name);
    return ok || error_at(error, "the game %s", source->name);
}
