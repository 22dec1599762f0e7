#include "harness/engines/games.h"

#include "harness/engines/referee_game.h"
#include "harness/engines/ugi_game.h"

static const GameType *const without_rules[] = {&ugi_game_type, &referee_game_type};

static const Schema *schema_at(int index) {
    int built_in = 0;
    while (game_catalog.at(built_in))
        built_in++;
    if (index < built_in)
        return game_catalog.at(index);
    return index - built_in < (int)COUNT_OF(without_rules)
               ? &without_rules[index - built_in]->schema
               : NULL;
}

const Catalog match_game_catalog = {"game", schema_at};
