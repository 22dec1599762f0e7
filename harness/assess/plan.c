#include "harness/assess/plan.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/assess/variants.h"
#include "harness/plan/seating.h"
#include "harness/support/json.h"

static const char experiment_name[] = "assess";

// A whole number of rounds for two players and for three.
enum { USUAL_GAMES = 240 };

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
    Spec spec;
    int index = spec_parse(&spec, players, player, error) ? find_budget(&spec, error) : -1;
    for (size_t i = 0; index >= 0 && i < COUNT_OF(units); i++) {
        const ParamValue *value = &spec.values[index]; // text, if its plug-in is not loaded
        if (strcasecmp(units[i], spec_param(&spec, index).name) == 0)
            *effort = (Effort){units[i], value->text ? strtod(value->text, NULL)
                                                     : (double)value->integer + value->real};
    }
    spec_destroy(&spec);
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

// Fills `rungs` from the weakest to the thinker itself.
static bool build_ladder(const AssessRequest *request, char **rungs, Error *error) {
    Spec spec;
    bool ok = spec_parse(&spec, &request->plugins->strategies, request->thinker, error);
    for (int rung = request->doublings; ok && rung >= 0; rung--) {
        rungs[rung] = spec_format(&spec, SPEC_SHORT, error);
        ok = rungs[rung] && (rung == 0 || halve_budget(&spec, error));
    }
    spec_destroy(&spec);
    return ok || error_at(error, "--player");
}

static void write_match(Json *json, const Game *game, const char *first, const char *others,
                        const char *seats) {
    json_object(json, NULL);
    json_string(json, "game", game->spec);
    json_array(json, "players");
    for (int player = 0; player < game->players; player++)
        json_string(json, NULL, player ? others : first);
    json_end(json);
    json_string(json, "seats", seats);
    json_end(json);
}

static char *write_config(const AssessRequest *request, const Variants *variants,
                          char *const *rungs, Error *error) {
    int doublings = request->doublings;
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    Json json = {.out = text.out};
    json_object(&json, NULL);
    json_string(&json, "name", experiment_name);
    json_integer(&json, "games_per_match", USUAL_GAMES);
    json_integer(&json, "opening_plies", request->opening_plies);
    json_array(&json, "matches");
    for (int i = 0; i < variants->count; i++) {
        const Game *game = variants->games[i];
        write_match(&json, game, "random", "random", "fixed");
        write_match(&json, game, rungs[doublings], rungs[doublings], "fixed");
        write_match(&json, game, rungs[doublings], "random", "rotate");
        for (int rung = 0; rung < doublings; rung++)
            write_match(&json, game, rungs[rung + 1], rungs[rung], "rotate");
    }
    json_end(&json);
    json_end(&json);
    return text_finish(&text, error);
}

// The experiment would refuse these too, but in terms of a config that the user never wrote.
static bool check_variant(const AssessRequest *request, const Game *game, Error *error) {
    uint64_t round = (uint64_t)seating_orders(game->players, true);
    if (request->overrides.games % round)
        return error_input(error,
                           "--games: %s is played in rounds of %d seat orders; pass a "
                           "multiple of that",
                           game->spec, (int)round);
    Spec spec;
    bool ok = spec_parse(&spec, &request->plugins->strategies, request->thinker, error) &&
              player_check(&request->plugins->strategies, game, &spec, error);
    spec_destroy(&spec);
    return ok || error_at(error, "--player");
}

Plan *assess_plan(const AssessRequest *request, Error *error) {
    Variants variants = {&request->plugins->games};
    char *rungs[MAX_DOUBLINGS + 1] = {0};
    bool ok = build_ladder(request, rungs, error);
    for (int i = 0; ok && i < request->game_count; i++)
        ok = variants_add(&variants, request->games[i], error);
    for (int i = 0; ok && i < variants.count; i++)
        ok = check_variant(request, variants.games[i], error);
    char *config = ok ? write_config(request, &variants, rungs, error) : NULL;
    Plan *plan = config ? plan_from_text(experiment_name, config, request->plugins,
                                         &request->overrides, error)
                        : NULL;
    free(config);
    for (int rung = 0; rung <= request->doublings; rung++)
        free(rungs[rung]);
    variants_destroy(&variants);
    return plan;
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
