#include "harness/results/comparison.h"

#include <inttypes.h>

#include "harness/identity/likeness.h"

// How alike two matches must be, from the most.
typedef enum { SAME_ORDER, SAME_LABELS, SAME_SPECS, SAME_GAME, LIKENESSES } Likeness;

static bool is_same_player(const Entrant *a, const Entrant *b, Likeness likeness) {
    return (likeness == SAME_SPECS ? strcmp(a->spec, b->spec) : strcmp(a->label, b->label)) == 0;
}

// Where `b` has a's first player, or NOBODY if they are not the same match.
static int find_side(const Result *before, const Result *after, Likeness likeness) {
    const Match *a = &before->match, *b = &after->match;
    if (a->series->book->any_order != b->series->book->any_order ||
        a->series->opening_plies != b->series->opening_plies ||
        a->series->rotate != b->series->rotate || strcmp(a->game->spec, b->game->spec) != 0)
        return NOBODY;
    if (likeness == SAME_GAME)
        return 0;
    int players = a->game->players, first = NOBODY, taken = 0;
    bool any_order = a->series->rotate && likeness != SAME_ORDER;
    for (int player = 0; player < players; player++) {
        int side = 0;
        while (side < players &&
               (taken >> side & 1 || (!any_order && side != player) ||
                !is_same_player(match_player(a, player), match_player(b, side), likeness)))
            side++;
        if (side == players)
            return NOBODY;
        taken |= 1 << side;
        first = player == 0 ? side : first;
    }
    return first;
}

// Sets by_match[i] for each match i of the first run that has a partner.
static void pair_matches(const Report *before, const Report *after, ComparedMatch *by_match) {
    bool *taken = g_new0(bool, after->result_count);
    // Two runs of one match each are what the user means to compare, whoever plays in them.
    bool lone = before->result_count == 1 && after->result_count == 1;
    for (Likeness likeness = 0; likeness < (lone ? LIKENESSES : SAME_GAME); likeness++)
        for (int i = 0, next = 0; i < before->result_count; i++)
            for (int tried = 0; !by_match[i].after && tried < after->result_count; tried++) {
                const Result *other = &after->results[next];
                int side = taken[next] ? NOBODY : find_side(&before->results[i], other, likeness);
                if (side != NOBODY) {
                    by_match[i] = (ComparedMatch){&before->results[i], other, side};
                    taken[next] = true;
                }
                next = (next + 1) % after->result_count;
            }
    g_free(taken);
}

static bool is_thin(const Result *result) {
    const Tally *tally = &result->tally;
    return !result_is_whole(result) || tally->rounds == 0 ||
           2 * tally_repeated_games(&result->tally) >= tally->games;
}

static Change classify(const ComparedMatch *compared) {
    const Tally *before = &compared->before->tally, *after = &compared->after->tally;
    Sample old = tally_sample(before, 0), new = tally_sample(after, compared->side);
    if (significance_is_clear(&compared->test))
        return sample_score(&new).value > sample_score(&old).value ? CHANGE_BETTER : CHANGE_WORSE;
    if (result_is_whole(compared->before) && result_is_whole(compared->after) &&
        before->signature == after->signature && compared->difference.value == 0)
        return CHANGE_IDENTICAL;
    return is_thin(compared->before) || is_thin(compared->after) ? CHANGE_UNKNOWN : CHANGE_NONE;
}

static void test_changes(Comparison *comparison) {
    g_autofree Significance **tests = g_new(Significance *, comparison->count);
    for (int i = 0; i < comparison->count; i++) {
        ComparedMatch *compared = &comparison->matches[i];
        Sample before = tally_sample(&compared->before->tally, 0);
        Sample after = tally_sample(&compared->after->tally, compared->side);
        compared->test.p = significance_of_difference(&before, &after);
        compared->difference = estimate_difference(result_score(compared->after, compared->side),
                                                   result_score(compared->before, 0));
        tests[i] = &compared->test;
    }
    significance_adjust(tests, (size_t)comparison->count);
    for (int i = 0; i < comparison->count; i++) {
        comparison->matches[i].change = classify(&comparison->matches[i]);
        comparison->changes[comparison->matches[i].change]++;
    }
}

static uint64_t rules_of(const Result *result) {
    return plan_variant(result->match.series->plan, result->match.series->variant)->identity;
}

static void compare_rules(Comparison *comparison) {
    g_autoptr(Cast) cast = cast_new();
    cast_add(cast, comparison->before->run.plan, comparison->before->run.started);
    cast_add(cast, comparison->after->run.plan, comparison->after->run.started);
    for (int i = 0; i < comparison->count; i++) {
        ComparedMatch *compared = &comparison->matches[i];
        compared->rules_changed = rules_of(compared->before) != rules_of(compared->after);
        if (compared->rules_changed && comparison->rules_changed++ == 0)
            comparison->changed_game = compared->before->match.game->spec;
    }
}

bool comparison_build(Comparison *comparison, const Report *before, const Report *after,
                      bool better_passes, Error *error) {
    *comparison = (Comparison){before, after, g_new0(ComparedMatch, before->result_count)};
    pair_matches(before, after, comparison->matches);
    for (int i = 0; i < before->result_count; i++)
        if (comparison->matches[i].after)
            comparison->matches[comparison->count++] = comparison->matches[i];
    if (comparison->count == 0)
        return error_input(
            error,
            "runs %" PRId64 " and %" PRId64 " have no match in common; a match "
            "needs the same game, seats, openings, opening_plies and players in both",
            before->run.id, after->run.id);
    test_changes(comparison);
    compare_rules(comparison);
    const int *changes = comparison->changes;
    comparison->verdict = changes[CHANGE_WORSE] || (changes[CHANGE_BETTER] && !better_passes)
                              ? VERDICT_FAIL
                          : changes[CHANGE_UNKNOWN] ? VERDICT_INCONCLUSIVE
                                                    : VERDICT_PASS;
    return true;
}

void comparison_clear(Comparison *comparison) {
    g_free(comparison->matches);
}
