#include "strategies/plugin/strategy.h"

#include <math.h>
#include <stdlib.h>

#include "engine/plugin/game.h"
#include "engine/plugin/schema.h"
#include "strategies/plugin/host.h"

typedef struct {
    Player base;
    const WinrateStrategy *source;
    WinrateBoard board;
    WinrateValue params[WINRATE_MAX_PARAMS];
    Host host;
    _Alignas(max_align_t) unsigned char memory[];
} PluginPlayer;

static bool begin(Player *base, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seed, (void)stop, (void)error;
    PluginPlayer *player = (PluginPlayer *)base;
    if (player->source->begin)
        player->source->begin(player->memory, seat);
    else if (!player->source->setup)
        memset(player->memory, 0, player->source->memory_size);
    return true;
}

static bool check_choice(const Game *game, const State *state, Move move, Error *error) {
    if (game_is_legal(game, state, move))
        return true;
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    return error_input(error,
                       "in the position \"%s\" it returns %u, which is no legal move; return one "
                       "of those that turn->moves lists",
                       position, move);
}

// A strategy's mistake is no forfeit, but breaks the run: it is code to mend, as ours would be.
static Termination choose(Player *base, const Turn *turn, Move *move, Error *error) {
    PluginPlayer *player = (PluginPlayer *)base;
    Host *host = &player->host;
    host_begin_turn(host, turn);
    *move = player->source->choose(&host->turn);
    if (turn->info) {
        turn->info->has_score = isfinite(host->turn.value);
        turn->info->score = turn->info->has_score ? host->turn.value : 0;
        turn->info->depth = host->turn.depth;
        turn->info->nodes = host->turn.nodes;
    }
    if (host->failed)
        *error = host->failure;
    else if (check_choice(host->game, &host->position, *move, error))
        return TERMINATION_NORMAL;
    error->kind = ERROR_BROKEN;
    error_at(error, "the strategy %s", player->source->name);
    return TERMINATION_CRASH;
}

static void destroy(Player *base) {
    PluginPlayer *player = (PluginPlayer *)base;
    if (player->source->destroy)
        player->source->destroy(player->memory);
    free(player);
}

static const PlayerOps ops = {.begin = begin, .choose = choose, .destroy = destroy};

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const WinrateStrategy *source = ((const PluginStrategy *)spec->schema)->source;
    PluginPlayer *player = allocate(1, sizeof *player + source->memory_size, error);
    if (!player)
        return NULL;
    player->base.ops = &ops;
    player->source = source;
    player->board = plugin_game_board(game);
    plugin_get_values(spec, 0, player->params);
    host_init(&player->host, game);
    player->host.turn.board = &player->board;
    player->host.turn.params = player->params;
    player->host.turn.memory = player->memory;
    const char *refusal =
        source->setup ? source->setup(&player->board, player->params, player->memory) : NULL;
    for (int i = 0; i < WINRATE_MAX_PARAMS; i++)
        player->params[i].text = NULL;
    if (!refusal)
        return &player->base;
    error_input(error, "%s cannot play %s: %s", source->name, game->spec, refusal);
    free(player);
    return NULL;
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    const WinrateStrategy *source = ((const PluginStrategy *)spec->schema)->source;
    if (source->game && strcasecmp(source->game, game->type->schema.name) != 0)
        return error_input(error, "%s cannot play %s; it plays only %s", source->name, game->spec,
                           source->game);
    if (!source->setup)
        return true;
    Player *player = create(game, spec, error);
    if (!player)
        return false;
    destroy(player);
    return true;
}

bool plugin_strategy_init(PluginStrategy *strategy, const WinrateStrategy *source, Error *error) {
    const size_t most_memory = (size_t)1 << 40;
    if (!plugin_check_name("a strategy", source->name, "-", error))
        return false;
    *strategy = (PluginStrategy){{.schema = {source->name, source->summary ? source->summary : ""},
                                  .plays = strategy_plays_all,
                                  .check = check,
                                  .create = create},
                                 source};
    bool ok =
        (source->choose || error_input(error, "the function `choose` is missing; set it")) &&
        (source->memory_size <= most_memory ||
         error_input(error, "memory_size is %zu; allowed: up to %zu", source->memory_size,
                     most_memory)) &&
        plugin_add_params(&strategy->strategy.schema, strategy->params, source->params, error);
    Schema *schema = &strategy->strategy.schema;
    if (ok && spec_index(&(Spec){schema}, epsilon_param.name) < 0) // else its own comes first
        schema->shared = &epsilon_param;
    return ok || error_at(error, "the strategy %s", source->name);
}
