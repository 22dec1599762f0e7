// The table of games: a new game is one module and one line here.
#include "engine/base/variant.h"
#include "engine/plugin/game.h"

extern const GameType isola_type, isolation_type, hip_type, squares_type, trianon_type,
    triples_type, dujoku_type, box_type;
BUILT_IN_PLUGIN(connect4, "drop discs into columns, and get four in a line", "7x6", 4, 16);
BUILT_IN_PLUGIN(othello, "enclose discs to turn them over, and end with the most", "8x8", 4, 16);

static const GameType *const types[] = {
    &isola_type,   &isolation_type, &hip_type, &squares_type,  &trianon_type,
    &triples_type, &dujoku_type,    &box_type, &connect4_type, &othello_type,
};

static const Schema *schema_at(int index) {
    return index < (int)COUNT_OF(types) ? &types[index]->schema : NULL;
}

const Catalog game_catalog = {"game", schema_at};
