#include "harness/plan/stored_games.h"

static bool describe_stand_in(Plan *plan, const GameVariant *variant, Error *error) {
    Game *game = variant->game;
    char *names = plan_copy(plan, variant->seat_names);
    for (game->players = 0; names && game->players < MAX_SEATS; game->players++)
        game->seat_names[game->players] = strsep(&names, "\n");
    game->has_scores = variant->has_scores;
    game->has_random_start = variant->has_random_start;
    free(game->spec);
    game->spec = g_strdup(variant->name);
    return game->players >= 2 || error_broken(error, "it has no seats");
}

static bool take_rules(GameVariant *variant, const Plugins *loaded, Error *error) {
    Game *stored = variant->game;
    const Schema *schema = catalog_find(&loaded->games, stored->type->schema.name, error);
    if (!schema || schema->is_unloaded)
        return true;
    Game *game = game_open_from(&loaded->games, variant->spec, NULL, error);
    bool fits =
        game && ((game->players == stored->players && game->has_scores == stored->has_scores) ||
                 error_input(error, "its seats or its scores have changed"));
    game_close(fits ? stored : game);
    if (fits)
        variant->game = game;
    else
        error_append(error, "; load the plug-in that played the run, or none");
    return fits;
}

bool plan_open_games(Plan *plan, const Plugins *loaded, Error *error) {
    for (guint i = 0; i < plan->plugin_files->len; i++)
        if (!plugins_add(plan->plugins, g_array_index(plan->plugin_files, PlanFile, i).path, error))
            return false;
    for (guint i = 0; i < plan->variants->len; i++) {
        GameVariant *variant = plan_variant(plan, (int)i);
        variant->game = game_open_from(&plan->plugins->match_games, variant->spec, NULL, error);
        if (!variant->game || (variant->game->type->schema.is_unloaded &&
                               !(describe_stand_in(plan, variant, error) &&
                                 (!loaded || take_rules(variant, loaded, error)))))
            return error_at(error, "the stored game %s", variant->name);
    }
    return true;
}
