#include "strategies/strategy.h"

#include <stdlib.h>

bool strategy_plays_all(const Game *game) {
    (void)game;
    return true;
}

bool player_check(const Catalog *catalog, const Game *game, const Spec *spec, Error *error) {
    const Strategy *strategy = (const Strategy *)spec->schema;
    if (strategy_plays(strategy, game))
        return !strategy->check || strategy->check(game, spec, error);
    error_input(error, "%s cannot play %s; these can:", spec->schema->name, game->spec);
    const char *separator = "";
    for (int i = 0; catalog_at(catalog, i); i++)
        if (strategy_plays((const Strategy *)catalog_at(catalog, i), game)) {
            error_append(error, "%s %s", separator, catalog_at(catalog, i)->name);
            separator = ",";
        }
    return false;
}

const char *player_unlabelled(const char *text) {
    const char *end = text + strcspn(text, ":,=");
    return *end == '=' ? end + 1 : text;
}

Player *player_open(const Catalog *catalog, const Game *game, const char *spec, Error *error) {
    Spec parsed;
    if (!spec_parse(&parsed, catalog, player_unlabelled(spec), error))
        return NULL;
    Player *player = NULL;
    if (player_check(catalog, game, &parsed, error))
        player = ((const Strategy *)parsed.schema)->create(game, &parsed, error);
    spec_destroy(&parsed);
    return player;
}

void player_close(Player *player) {
    if (player && player->ops->destroy)
        player->ops->destroy(player);
    else
        free(player);
}
