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
    error_input(error, "%s cannot play %s%s; these can:", spec->schema->name, game->spec,
                game_has_chance(game) ? ", which has chance" : "");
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

const Param epsilon_param = {
    "epsilon", PARAM_REAL, "0",
    0,         1,          .help = "the chance of a uniformly random move in place of its own"};

typedef struct {
    Player base;
    PlayerOps ops;
    Player *inner;
    const Game *game;
    double epsilon;
} Erratic;

static bool erratic_begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop,
                          Error *error) {
    return player_begin(((Erratic *)player)->inner, seat, seed, stop, error);
}

static Termination erratic_choose(Player *player, const Turn *turn, Move *move, Error *error) {
    const Erratic *self = (Erratic *)player;
    if (rng_unit(turn->rng) >= self->epsilon)
        return self->inner->ops->choose(self->inner, turn, move, error);
    *move = game_random_move(self->game, turn->state, turn->rng);
    return TERMINATION_NORMAL;
}

static void erratic_analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Player *inner = ((Erratic *)player)->inner;
    inner->ops->analyze(inner, turn, analysis);
}

static void erratic_end(Player *player) {
    player_end(((Erratic *)player)->inner);
}

static void erratic_destroy(Player *player) {
    player_close(((Erratic *)player)->inner);
    free(player);
}

// Takes `inner`, whatever it returns.
static Player *make_erratic(Player *inner, const Game *game, double epsilon, Error *error) {
    Erratic *self = allocate(1, sizeof *self, error);
    if (!self) {
        player_close(inner);
        return NULL;
    }
    PlayerOps ops = {erratic_begin, erratic_choose, inner->ops->analyze ? erratic_analyze : NULL,
                     erratic_end, erratic_destroy};
    *self = (Erratic){{&self->ops}, ops, inner, game, epsilon};
    return &self->base;
}

Player *player_open(const Catalog *catalog, const Game *game, const char *spec, Error *error) {
    Spec parsed;
    if (!spec_parse(&parsed, catalog, player_unlabelled(spec), error))
        return NULL;
    Player *player = NULL;
    if (player_check(catalog, game, &parsed, error))
        player = ((const Strategy *)parsed.schema)->create(game, &parsed, error);
    double epsilon = spec_shared_value(&parsed);
    spec_destroy(&parsed);
    return player && epsilon > 0 ? make_erratic(player, game, epsilon, error) : player;
}

void player_close(Player *player) {
    if (player && player->ops->destroy)
        player->ops->destroy(player);
    else
        free(player);
}
