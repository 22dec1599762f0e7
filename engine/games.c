// The table of games: a new game is one module and one line here.
#include "engine/game.h"

extern const GameType isola_type, hip_type, squares_type, trianon_type, triples_type, dujoku_type,
    box_type;

static const GameType *const types[] = {
    &isola_type, &hip_type, &squares_type, &trianon_type, &triples_type, &dujoku_type, &box_type,
};

static const Schema *schema_at(int index) {
    return index < (int)COUNT_OF(types) ? &types[index]->schema : NULL;
}

const Catalog game_catalog = {"game", schema_at};
