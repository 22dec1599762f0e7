#include "strategies/bench_suite.h"

const char *const bench_games[] = {"isola",   "hip",    "squares", "trianon",
                                   "triples", "dujoku", "box",     NULL};
const char *const bench_players[] = {"mobility:depth=1",
                                     "mobility:depth=3",
                                     "danger-map:level=2",
                                     "tiles",
                                     "mcts:playouts=100",
                                     "alphabeta:nodes=1000",
                                     NULL};

bool bench_has_row(const Game *game, const char *player) {
    const char *name = game->type->schema.name;
    return !strstr(player, "mobility") ||
           (strcmp(name, "squares") != 0 && strcmp(name, "triples") != 0);
}
