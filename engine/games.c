// The table of games: a new game is one module and one line here.
#include "engine/game.h"

extern const GameType isola_type, hip_type, squares_type, trianon_type, triples_type, dujoku_type,
    box_type;
#pragma weak hip_type
#pragma weak squares_type
#pragma weak trianon_type
#pragma weak triples_type
#pragma weak dujoku_type
#pragma weak box_type

static const GameType *const types[] = {
    &isola_type, &hip_type, &squares_type, &trianon_type, &triples_type, &dujoku_type, &box_type,
};

static const Schema *schema_at(int index) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i] && index-- == 0)
            return &types[i]->schema;
    return NULL;
}

const Catalog game_catalog = {"game", schema_at};
