// The matches of a large run, in the few bytes each that the page needs; see page/packed.js.
#include <search.h>
#include <stdlib.h>

#include "harness/output/json_shapes.h"

// A game or a player, which the rows name by its place in a list.
typedef struct {
    const void *key; // the Game, or the label, which matches share
    int number;
} Party;

typedef struct {
    void *tree; // of tsearch()
    int count;
} Parties;

static int by_key(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Party *)left)->key, b = (uintptr_t)((const Party *)right)->key;
    return (a > b) - (a < b);
}

// `side` is a player of the match, or NOBODY for its game.
static const void *key_of(const Match *match, int side) {
    return side == NOBODY ? (const void *)match->game : match_label(match, side);
}

static const Party *find_party(const Parties *parties, const Match *match, int side) {
    Party *const *found = tfind(&(Party){key_of(match, side)}, &parties->tree, by_key);
    return found ? *found : NULL;
}

// What the page shows of all the matches on a game together.
static void write_totals(Json *json, const Result *results, int count, const Game *game) {
    Tally total = {0};
    Estimate seat = {0};
    for (const Result *result = results; result < results + count; result++) {
        const Tally *tally = &result->tally;
        if (result->match.game != game || tally->games == tally->disputed)
            continue;
        // Matches share their luck, so their bounds are averaged too: that errs on the wide side.
        Estimate own = result_score(result, FIRST_SEAT);
        total.games += tally->games;
        double share = (double)tally->games / (double)total.games;
        seat.value += share * (own.value - seat.value);
        seat.interval.low += share * (own.interval.low - seat.interval.low);
        seat.interval.high += share * (own.interval.high - seat.interval.high);
        tally_pool_lengths(&total, tally);
    }
    json_unsigned(json, "games", total.games);
    report_json_estimate(json, "first_seat", seat);
    report_json_lengths(json, &total);
    tally_destroy(&total);
}

static bool write_party(Json *json, Parties *parties, const Result *results, int count, int side,
                        Error *error) {
    const Match *match = &results->match;
    Party *party = allocate(1, sizeof *party, error);
    if (party)
        *party = (Party){key_of(match, side), parties->count++};
    if (!party || !tsearch(party, &parties->tree, by_key)) {
        free(party);
        return error_memory(error);
    }
    json_object(json, NULL);
    json_string(json, "name", side == NOBODY ? match->game->spec : match_label(match, side));
    json_array(json, "swept");
    report_json_swept(json, match, side);
    json_end(json);
    if (side == NOBODY)
        write_totals(json, results, count, match->game);
    json_end(json);
    return true;
}

// "GAME VERDICT FIXED DRAWS", then "PLAYER WINS LOSSES" for each player, and then the scores.
static void write_row(Json *json, const Parties *parties, const Result *result) {
    const Tally *tally = &result->tally;
    char row[256];
    int length = snprintf(
        row, sizeof row, "%d %d %d %.0f", find_party(parties, &result->match, NOBODY)->number,
        (int)result_verdict(result), !result->match.series->rotate, (double)tally->draws);
    for (int player = 0; player < tally->players; player++)
        length += snprintf(row + length, sizeof row - (size_t)length, " %d %.0f %.0f",
                           find_party(parties, &result->match, player)->number,
                           (double)tally->by_player[player].wins,
                           (double)tally->by_player[player].losses);
    for (int player = 0; player < (tally->players == 2 ? 1 : tally->players); player++)
        length += snprintf(row + length, sizeof row - (size_t)length, "%s",
                           report_json_packed(result_score(result, player)).text);
    json_string(json, NULL, row);
}

bool report_json_packed_matches(Json *json, const Result *results, int count, Error *error) {
    Parties parties = {0};
    bool ok = true;
    json_array(json, "parties");
    for (int i = 0; ok && i < count; i++)
        for (int side = NOBODY; ok && side < results[i].tally.players; side++)
            ok = find_party(&parties, &results[i].match, side) ||
                 write_party(json, &parties, &results[i], count - i, side, error);
    json_end(json);
    json_array(json, "packed_matches");
    for (int i = 0; ok && i < count; i++)
        write_row(json, &parties, &results[i]);
    json_end(json);
    tdestroy(parties.tree, free);
    return ok;
}
