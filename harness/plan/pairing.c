#include "harness/plan/pairing.h"

#include "harness/plan/seating.h"
#include "harness/support/version.h"

static uint64_t own_identity(const Match *match) {
    const Series *series = match->series;
    uint64_t hash = plan_variant(series->plan, series->variant)->identity;
    for (int i = 0; i < match->game->players; i++)
        hash = hash_add(hash, match_player(match, i)->identity);
    hash = hash_add(hash_add(hash, series->plan->seed + match_luck(match)), series->rotate);
    return hash_add(hash_add(hash, (uint64_t)series->opening_plies), series->book->in_order);
}

// A tuning's games depend on its whole search, and those of the check on its length too.
static uint64_t add_search(uint64_t hash, const Match *match) {
    const Plan *plan = match->series->plan;
    for (int number = plan_check_matches(plan) + 1; number <= plan->match_count; number++) {
        Match other = plan_match(plan, number);
        hash = hash_add(hash, own_identity(&other));
    }
    for (const TunedRange *range = plan_range(plan, 0);
         range < plan_range(plan, (int)plan->ranges->len); range++) {
        double numbers[] = {range->low, range->high, range->start, range->whole};
        hash =
            hash_bytes(hash_bytes(hash, numbers, sizeof numbers), range->name, strlen(range->name));
    }
    hash = hash_add(hash_add(hash, plan->tuning.self_play), (uint64_t)match->number);
    return hash_add(hash, match->number <= plan_check_matches(plan) ? plan->budget : 0);
}

// Databases keep these hashes: a new setting must add nothing while it has its default.
uint64_t pairing_identity(const Match *match) {
    return match->series->plan->tuning.player ? add_search(own_identity(match), match)
                                              : own_identity(match);
}

uint64_t pairing_code(const Match *match) {
    const Plan *plan = match->series->plan;
    uint64_t code = plan_variant(plan, match->series->variant)->code;
    for (int i = 0; i < match->game->players; i++)
        code = hash_add(code, match_player(match, i)->code);
    if (plan->tuning.player) // another build may tune by another method
        code = hash_bytes(code, winrate_build, strlen(winrate_build));
    return plan->is_reusable ? code : 0;
}

// A match with a round for every shard goes by its pairing alone, so that a shard has the same
// rounds when the run is extended. The others are dealt on in turn, which keeps the shards equal.
static int deal(const Pairing *pairing, const Match *match, uint64_t shards, uint64_t *dealt) {
    uint64_t rounds = seating_round(match, series_limit(match->series)) + 1;
    if (match->number > 1 && rounds >= shards && match->series->plan->is_reusable)
        return (int)(hash_add(pairing->identity, (uint64_t)pairing->copy) % shards);
    *dealt += rounds;
    return (int)((*dealt - rounds) % shards);
}

Pairing *pairings_list(const Plan *plan, int shards) {
    Pairing *pairings = g_new0(Pairing, plan_most_matches(plan));
    g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
    uint64_t dealt = 0;
    for (int i = 0; i < plan->match_count; i++) {
        Match match = plan_match(plan, i + 1);
        pairings[i].identity = pairing_identity(&match);
        const Pairing *earlier = g_hash_table_lookup(latest, &pairings[i]);
        pairings[i].copy = earlier ? earlier->copy + 1 : 0;
        pairings[i].first_shard = shards ? deal(&pairings[i], &match, (uint64_t)shards, &dealt) : 0;
        g_hash_table_add(latest, &pairings[i]);
    }
    return pairings;
}

Share pairing_share(const Pairing *pairing, const Series *series, Shard shard) {
    int stride = MAX(shard.count, 1);
    return (Share){(uint32_t)series->round_games, (uint32_t)stride,
                   (uint32_t)((shard.index - 1 - pairing->first_shard + stride) % stride)};
}
