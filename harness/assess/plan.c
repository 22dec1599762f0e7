#include "harness/assess/plan.h"

#include "harness/config/sweep.h"
#include "harness/plan/seating.h"

static const char experiment_name[] = "assess";
static const char usual_games[] = "240"; // whole rounds for up to six players, and for eight

static const char *const units[] = {"playouts", "nodes", "ms"};

// The index of the parameter to double, or -1.
static int find_budget(const Spec *spec, Error *error) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        int index = spec_find(spec, units[i], error);
        if (index >= 0 && spec->values[index].set)
            return index;
    }
    error_input(error, "%s has no playouts, nodes or ms to double; set one, or pass --doublings 0",
                spec->schema->name);
    return -1;
}

bool plan_effort(const Catalog *players, const char *player, Effort *effort, Error *error) {
    g_auto(Spec) spec = {0};
    int index = spec_parse(&spec, players, player, error) ? find_budget(&spec, error) : -1;
    for (size_t i = 0; index >= 0 && i < COUNT_OF(units); i++) {
        const ParamValue *value = &spec.values[index]; // text, if its plug-in is not loaded
        if (strcasecmp(units[i], spec_param(&spec, index).name) == 0)
            *effort = (Effort){units[i], value->text ? strtod(value->text, NULL)
                                                     : (double)value->integer + value->real};
    }
    return index >= 0;
}

static bool halve_budget(Spec *spec, Error *error) {
    int index = find_budget(spec, error);
    if (index < 0)
        return false;
    const Param *param = &spec->schema->params[index];
    ParamValue *value = &spec->values[index];
    value->integer /= 2;
    value->real /= 2;
    value->given = true;
    return (param->type == PARAM_INTEGER ? value->integer >= 1 : value->real >= param->min) ||
           error_input(error, "%s cannot be halved that often; raise it, or lower --doublings",
                       param->name);
}

// Fills `rungs` from the thinker itself down to the weakest.
static bool build_ladder(const AssessRequest *request, GPtrArray *rungs, Error *error) {
    g_auto(Spec) spec = {0};
    bool ok = spec_parse(&spec, &request->plugins->strategies, request->thinker, error);
    for (int rung = 0; ok && rung <= request->doublings; rung++) {
        g_ptr_array_add(rungs, spec_format(&spec, SPEC_SHORT, error));
        ok = rung == request->doublings || halve_budget(&spec, error);
    }
    return ok || error_at(error, "--player");
}

// The config, while the variants are added.
typedef struct {
    const AssessRequest *request;
    GPtrArray *rungs;
    GHashTable *variants; // their short specs
    cJSON *config;
} Draft;

static void add_match(const Draft *draft, const Game *game, const char *first, const char *others,
                      const char *seats) {
    const char *players[MAX_SEATS];
    for (int i = 0; i < game->players; i++)
        players[i] = i ? others : first;
    key_set(config_add_match(draft->config, game->spec, players, game->players), KEY_SEATS, seats);
}

static bool add_row(const Draft *draft, const Game *game, Error *error) {
    const AssessRequest *request = draft->request;
    char **rungs = (char **)draft->rungs->pdata;
    if (!g_hash_table_add(draft->variants, g_strdup(game->spec)))
        return true;
    if (g_hash_table_size(draft->variants) > MAX_GAME_VARIANTS)
        return error_input(error, "found more than %d variants; list fewer", MAX_GAME_VARIANTS);
    uint64_t round = (uint64_t)seating_orders(game->players, true);
    if (request->overrides.games % round)
        return error_input(
            error, "--games: %s is played in rounds of %d seat orders; pass a multiple of that",
            game->spec, (int)round);
    add_match(draft, game, "random", "random", "fixed");
    add_match(draft, game, *rungs, *rungs, "fixed");
    add_match(draft, game, *rungs, "random", "rotate");
    for (int rung = request->doublings; rung > 0; rung--)
        add_match(draft, game, rungs[rung - 1], rungs[rung], "rotate");
    return true;
}

// `dujoku:size=5/6,reach=queen/rook` is four games.
static bool add_variants(const Draft *draft, const char *text, Error *error) {
    g_auto(Sweep) sweep = {.has_slashes = true};
    if (!sweep_read_text(&sweep, &draft->request->plugins->games, text, error))
        return error_at(error, "%.200s", text);
    bool ok = true;
    for (int i = 0; ok && i < sweep.count; i++) {
        g_auto(Spec) spec = sweep_spec(&sweep, i);
        g_autoptr(Game) game = spec_finish(&spec, error) ? game_create(&spec, error) : NULL;
        for (int axis = sweep.axis_count - 1; !game && axis >= 0; axis--)
            error_write_before(error, "with %s=%.200s",
                               spec_param(&spec, sweep.axes[axis].parameter).name,
                               sweep_value(&sweep, axis, i));
        ok = game ? add_row(draft, game, error) : error_at(error, "%.200s", text);
    }
    return ok;
}

Plan *assess_plan(const AssessRequest *request, Error *error) {
    g_autoptr(GPtrArray) rungs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) variants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(cJSON) config = config_new(experiment_name);
    g_autofree char *plies = g_strdup_printf("%d", request->opening_plies);
    key_set(config, KEY_OPENING_PLIES, plies);
    key_set(config, KEY_GAMES_PER_MATCH, usual_games);
    bool ok = build_ladder(request, rungs, error);
    for (int i = 0; ok && i < request->game_count; i++)
        ok = add_variants(&(Draft){request, rungs, variants, config}, request->games[i], error);
    return ok ? plan_from_config(config, request->plugins, &request->overrides, error) : NULL;
}

int plan_doublings(const Plan *plan) {
    int row = 0;
    while (row < plan->match_count && plan_match(plan, row + 1).game == plan_match(plan, 1).game)
        row++;
    int doublings = row - MATCH_FIRST_DOUBLING;
    if (strcmp(plan->name, experiment_name) != 0 || doublings < 0 || doublings > MAX_DOUBLINGS ||
        plan->match_count % row)
        return -1;
    for (int i = 0; i < plan->match_count; i++) {
        Match match = plan_match(plan, i + 1);
        if (match.game != plan_match(plan, i + 1 - i % row).game ||
            match.series->rotate != (i % row >= MATCH_AGAINST_RANDOM))
            return -1;
    }
    return doublings;
}
