#include "harness/results/tally.h"

#include <math.h>

#include "harness/plan/seating.h"

// A bin is a key above a count. The bins are sorted, and keys below these are lengths.
enum { COUNT_BITS = 40, ROUND_SCORE_KEYS = 1 << 23, FORFEIT_KEYS = 3 << 22, KEYS_A_PLAYER = 64 };
// With three players or more: each one's sum of places in a round; and for each two, a round's
// comparisons and half points, then all the half points by who had the first seat and who won them.
enum { PLACE_KEYS = 5 << 21, PAIR_KEYS = 11 << 20, KEYS_A_PAIR = 512, SEATING_KEYS = 320 };
enum { KEYS_A_COUNT = 32, CROWDING_KEYS = PAIR_KEYS - 2 };
#define COUNT_MASK ((UINT64_C(1) << COUNT_BITS) - 1)

// The first bin with this key or a higher one. The search has no branch to mispredict.
static int find_bin(const Tally *tally, int key) {
    uint64_t least = (uint64_t)key << COUNT_BITS;
    int at = 0;
    for (int left = tally->bin_count; left > 1; left -= left / 2)
        at += tally->bins[at + left / 2 - 1] < least ? left / 2 : 0;
    return at + (at < tally->bin_count && tally->bins[at] < least);
}

static int key_at(const Tally *tally, int at) {
    return at < tally->bin_count ? (int)(tally->bins[at] >> COUNT_BITS) : INT32_MAX;
}

static uint64_t count_of(const Tally *tally, int key) {
    int at = find_bin(tally, key);
    return key_at(tally, at) == key ? tally->bins[at] & COUNT_MASK : 0;
}

static void add_to_bin(Tally *tally, int key, uint64_t count) {
    int at = find_bin(tally, key);
    if (key_at(tally, at) != key) {
        tally->bins = g_renew(uint64_t, tally->bins, tally->bin_count + 1);
        memmove(&tally->bins[at + 1], &tally->bins[at],
                (size_t)(tally->bin_count++ - at) * sizeof *tally->bins);
        tally->bins[at] = (uint64_t)key << COUNT_BITS;
    }
    tally->bins[at] += count;
}

Tally tally_begin(int players, int round_games) {
    return (Tally){(uint8_t)players, (uint8_t)round_games,
                   .by_player = g_new0(PlayerTally, players)};
}

void tally_destroy(Tally *tally) {
    if (tally->judged)
        g_free(tally->judged->path);
    g_free(tally->judged);
    g_free(tally->bins);
    g_free(tally->by_player);
    g_free(tally->stripes.items);
    g_free(tally->marks);
}

static void note_first(uint64_t *first, const GameRecord *record) {
    if (!*first)
        *first = record->number;
}

static void count_result(Tally *tally, Round *round, const GameRecord *record, int order) {
    int parts[MAX_SEATS], winner = record->result.winner;
    result_split_point(&record->result, tally->players, parts);
    for (int seat = 0; seat < tally->players; seat++) {
        const SeatResult *own = &record->result.seats[seat];
        int player = seating_in_order(tally->players, order, seat);
        tally->by_player[player].wins += winner == seat;
        tally->by_player[player].losses += parts[seat] == 0;
        tally->by_player[player].parts += (uint64_t)parts[seat];
        tally->by_player[seat].seat_wins += winner == seat;
        round->places[order][player] = (uint8_t)own->place;
        round->players[player].parts += parts[seat];
        round->players[player].score += own->score;
        round->players[player].points += own->points;
        if (own->forfeit) {
            tally->forfeits++;
            add_to_bin(tally, FORFEIT_KEYS + player * KEYS_A_PLAYER + (int)own->forfeit, 1);
        }
        if (player == 0)
            note_first(winner == seat ? &tally->first_win
                       : parts[seat]  ? &tally->first_draw
                                      : &tally->first_loss,
                       record);
    }
    tally->draws += winner == NOBODY;
    tally->first_seat_parts += (uint64_t)parts[0];
    round->first_seat_parts += parts[0];
    round->is_random |= record->randomised;
    round->games++;
}

static void count_game(Tally *tally, Round *round, const GameRecord *record) {
    uint64_t index = (record->number - 1) / tally->round_games;
    int order = (int)((record->number - 1) % tally->round_games);
    if (index != round->index)
        *round = (Round){.index = index};
    tally->games++;
    tally->seconds += (double)record->nanoseconds * 1e-9;
    tally->signature =
        hash_add(tally->signature, record->fingerprint + (uint64_t)record->result.winner);
    for (int seat = 0; seat < tally->players; seat++)
        if (record->result.seats[seat].think)
            moments_add(&tally->by_player[seating_in_order(tally->players, order, seat)].think,
                        (double)record->result.seats[seat].think * 1e-9);
    if (record->termination != TERMINATION_NORMAL)
        note_first(&tally->first_forfeit, record);
    if (record->termination == TERMINATION_DISPUTED) {
        tally->disputed++;
        tally->forfeits++;
        tally->failed += record->course == COURSE_OF_A_FAILURE;
    } else {
        tally->forfeited += record->termination != TERMINATION_NORMAL;
        count_result(tally, round, record, order);
    }
    add_to_bin(tally, MIN(record->plies, ROUND_SCORE_KEYS - 1), 1);
}

// A sample's steps in one game.
static int steps_of_a_game(const Tally *tally) {
    return tally->players == 2 ? 2 : MIN(6, (MAX_SCORE_STEPS - 1) / tally->players);
}

// From four players up, a shared point may lie between two steps. What one round loses to that,
// later ones get, so the mean stays true. `total` has the parts of all rounds, this one included.
static void count_round_score(Tally *tally, int player, int parts, uint64_t total) {
    int whole = parts_of_a_point(tally->players), steps = steps_of_a_game(tally), step = parts;
    if (steps != whole)
        step =
            (parts * steps + (int)((total - (uint64_t)parts) * (uint64_t)steps % (uint64_t)whole)) /
            whole;
    add_to_bin(tally, ROUND_SCORE_KEYS + player * KEYS_A_PLAYER + step, 1);
}

static void add_mark(Tally *tally, int index, double sum) {
    if (sum == 0)
        return;
    if (!tally->marks)
        tally->marks = g_new0(Moments, 2 * (size_t)tally->players);
    moments_add(&tally->marks[index], sum / tally->round_games);
}

static int pair_key(int a, int b) {
    return PAIR_KEYS + (MIN(a, b) * MAX_SEATS + MAX(a, b)) * KEYS_A_PAIR;
}

static int half_points(const uint8_t *places, int a, int b) {
    return 1 + (places[a] < places[b]) - (places[a] > places[b]);
}

// Where a game names only its winner, the others' tie tells nothing about them.
static void count_pair(Tally *tally, const Round *round, const int *worst, int a, int b) {
    int games = 0, points = 0, by_seating[2 * SEATINGS] = {0};
    for (int game = 0; game < tally->round_games; game++) {
        int own = half_points(round->places[game], a, b);
        if (own == 1 && round->places[game][a] == 2 && worst[game] == 2)
            continue;
        int first = seating_in_order(tally->players, game, 0);
        int seating = first == a ? FIRST_IS_A : first == b ? FIRST_IS_B : FIRST_IS_OTHER;
        games++;
        points += own;
        by_seating[seating] += own;
        by_seating[SEATINGS + seating] += 2 - own;
    }
    add_to_bin(tally, pair_key(a, b) + games * KEYS_A_COUNT + points, 1);
    for (int i = 0; i < 2 * SEATINGS; i++)
        if (by_seating[i])
            add_to_bin(tally, pair_key(a, b) + SEATING_KEYS + i, (uint64_t)by_seating[i]);
}

// Crowding is the squares of the players' net wins in a game, over those of its comparisons.
static void count_places(Tally *tally, const Round *round, uint32_t *stripe) {
    int players = tally->players, worst[MAX_SEATS] = {0}, squares = 0, decided = 0;
    for (int a = 0; a < players; a++) {
        int places = 0;
        for (int game = 0; game < tally->round_games; game++) {
            int net = 0;
            for (int b = 0; b < players; b++) {
                net += half_points(round->places[game], a, b) - 1;
                decided += round->places[game][a] != round->places[game][b];
            }
            squares += net * net;
            places += round->places[game][a];
            worst[game] = MAX(worst[game], round->places[game][a]);
            stripe[a] += (uint32_t)(players - 1 + net);
            stripe[players] +=
                a == seating_in_order(players, game, 0) ? (uint32_t)(players - 1 + net) : 0;
        }
        add_to_bin(tally, PLACE_KEYS + a * KEYS_A_PLAYER + places - tally->round_games, 1);
    }
    add_to_bin(tally, CROWDING_KEYS, (uint64_t)squares);
    add_to_bin(tally, CROWDING_KEYS + 1, (uint64_t)decided);
    for (int b = 1; b < players; b++)
        for (int a = 0; a < b; a++)
            count_pair(tally, round, worst, a, b);
}

void tally_add_round(Tally *tally, const Round *round, bool is_repeat) {
    tally->rounds++;
    tally->repeats += is_repeat;
    tally->repeats_in_a_row = is_repeat ? tally->repeats_in_a_row + 1 : 0;
    count_round_score(tally, FIRST_SEAT, round->first_seat_parts, tally->first_seat_parts);
    uint32_t stripe[2 * (MAX_SEATS + 1)] = {0};
    stripe[tally->players] = (uint32_t)round->first_seat_parts;
    if (tally->players > 2)
        count_places(tally, round, stripe + stripes_compared(tally->players, 0));
    for (int player = 0; player < tally->players; player++) {
        count_round_score(tally, player, round->players[player].parts,
                          tally->by_player[player].parts);
        stripe[player] = (uint32_t)round->players[player].parts;
        add_mark(tally, 2 * player, round->players[player].score);
        add_mark(tally, 2 * player + 1, round->players[player].points);
    }
    stripes_add_round(&tally->stripes, round->index, tally->players, stripe);
}

Counter counter_begin(uint64_t most_games) {
    return (Counter){.games.most = most_games, .rounds.most = MAX_GAMES};
}

// A referee's games go by their logs, until one shows that those do not tell them apart. That holds
// for the earlier ones too.
static bool goes_by_seeds(const Counter *counter) {
    return counter->has_courses && counter->has_chance;
}

// Chance repeats between players that drew a random choice are honest samples.
bool counter_add(Counter *counter, Tally *tally, const GameRecord *record, Error *error) {
    Round *round = &counter->round;
    uint64_t course = record->course ? record->course : record->fingerprint;
    count_game(tally, round, record);
    counter->has_courses |= record->course > COURSE_OF_A_FAILURE;
    counter->has_chance |= record->randomised;
    if (goes_by_seeds(counter)) {
        tally->repeats = tally->repeats_in_a_row = 0;
        round->is_random = true;
    }
    round->course = hash_add(round->course, course + (uint64_t)record->result.winner);
    if (tally->games > counter->games.most)
        g_clear_pointer(&counter->games.slots, g_free);
    else if (key_set_make_room(&counter->games, error))
        key_set_offer(&counter->games, course);
    else
        return false;
    if (round->games < tally->round_games)
        return true;
    if (!round->is_random && !key_set_make_room(&counter->rounds, error))
        return false;
    bool is_repeat = !round->is_random && !key_set_add(&counter->rounds, round->course);
    tally_add_round(tally, round, is_repeat);
    return true;
}

bool counter_end(Counter *counter, Tally *tally) {
    bool has_counted = tally->games <= counter->games.most;
    if (goes_by_seeds(counter))
        tally->distinct_games = tally->games;
    else if (has_counted && counter->games.slots)
        tally->distinct_games = key_set_count(&counter->games);
    g_clear_pointer(&counter->games.slots, g_free);
    g_clear_pointer(&counter->rounds.slots, g_free);
    return has_counted || goes_by_seeds(counter);
}

double tally_weight(const Tally *tally) {
    return tally->repeats ? (double)(tally->rounds - tally->repeats) / (double)tally->rounds : 1;
}

Sample tally_sample(const Tally *tally, int player) {
    Sample sample = {.steps = steps_of_a_game(tally) * tally->round_games + 1};
    int first = ROUND_SCORE_KEYS + player * KEYS_A_PLAYER;
    for (int at = find_bin(tally, first); key_at(tally, at) < first + sample.steps; at++)
        sample.counts[key_at(tally, at) - first] = tally->bins[at] & COUNT_MASK;
    if (tally->repeats)
        sample_discount(&sample, 1 / tally_weight(tally));
    return sample;
}

Sample tally_ahead(const Tally *tally, int a, int b) {
    if (tally->players == 2)
        return tally_sample(tally, a);
    Sample sample = {.steps = 2 * tally->round_games + 1};
    int first = pair_key(a, b);
    for (int at = find_bin(tally, first); key_at(tally, at) < first + SEATING_KEYS; at++) {
        int key = key_at(tally, at) - first, lead = key % KEYS_A_COUNT - key / KEYS_A_COUNT;
        sample.counts[tally->round_games + (a < b ? lead : -lead)] += tally->bins[at] & COUNT_MASK;
    }
    if (tally->repeats)
        sample_discount(&sample, 1 / tally_weight(tally));
    return sample;
}

static Moments sum_up(const Tally *tally, int key, int count) {
    Moments moments = {0};
    for (int at = find_bin(tally, key); key_at(tally, at) < key + count; at++) {
        double value = key_at(tally, at) - key, rounds = (double)(tally->bins[at] & COUNT_MASK);
        moments_pool(&moments,
                     &(Moments){rounds * value, rounds * value * value, (uint64_t)rounds});
    }
    return moments;
}

// Between two, the first player's points and the first seat's tell the points of each seating.
static void count_duel(const Tally *tally, double halves[2][SEATINGS], Moments *by_games) {
    Moments own = sum_up(tally, ROUND_SCORE_KEYS, KEYS_A_PLAYER);
    double seat = sum_up(tally, ROUND_SCORE_KEYS + FIRST_SEAT * KEYS_A_PLAYER, KEYS_A_PLAYER).sum;
    double all[2] = {2 * (double)own.count, 2 * (double)own.count * (tally->round_games - 1)};
    halves[0][FIRST_IS_A] = (own.sum + seat - all[FIRST_IS_B]) / 2;
    halves[0][FIRST_IS_B] = own.sum - halves[0][FIRST_IS_A];
    for (int seating = 0; seating < 2; seating++)
        halves[1][seating] = all[seating] - halves[0][seating];
    by_games[tally->round_games] = own;
}

Meeting tally_meeting(const Tally *tally, int a, int b) {
    double halves[2][SEATINGS] = {0}, weight = tally_weight(tally);
    Moments by_games[MAX_SEATS + 1] = {0}; // the lower player's half points in a round
    Meeting meeting = {.columns = {(uint8_t)stripes_compared(tally->players, a),
                                   (uint8_t)stripes_compared(tally->players, b)},
                       .crowding = (float)(tally->players + 1) / 3,
                       .weight = (float)weight,
                       &tally->stripes};
    if (tally->players == 2) {
        count_duel(tally, halves, by_games);
    } else {
        for (int i = 0; i < 2 * SEATINGS; i++)
            halves[i / SEATINGS][i % SEATINGS] =
                (double)count_of(tally, pair_key(a, b) + SEATING_KEYS + i);
        for (int games = 1; games <= tally->round_games; games++)
            by_games[games] = sum_up(tally, pair_key(a, b) + games * KEYS_A_COUNT, KEYS_A_COUNT);
        if (count_of(tally, CROWDING_KEYS + 1))
            meeting.crowding =
                (float)count_of(tally, CROWDING_KEYS) / (float)count_of(tally, CROWDING_KEYS + 1);
    }
    for (int seating = 0; seating < SEATINGS; seating++) {
        int own = a < b || seating == FIRST_IS_OTHER ? seating : 1 - seating;
        meeting.won[own] = (float)(weight * halves[a > b][seating] / 2);
        meeting.lost[own] = (float)(weight * halves[a < b][seating] / 2);
    }
    double all = meeting_games(&meeting), spread = 0;
    double mean = all > 0 ? 2 * (a < b ? meeting_won : meeting_lost)(&meeting) / all : 0;
    for (int games = 1; games <= tally->round_games; games++) {
        const Moments *own = &by_games[games];
        spread += own->squares - games * mean * (2 * own->sum - games * mean * (double)own->count);
        meeting.rounds += (float)(weight * (double)own->count);
    }
    meeting.spread = (float)(weight * fmax(0, spread) / 4);
    return meeting;
}

Estimate tally_place(const Tally *tally, int player) {
    if (tally->players == 2) {
        Estimate lost = tally_share(tally, tally->by_player[player].losses);
        return (Estimate){1 + lost.value, {1 + lost.interval.low, 1 + lost.interval.high}};
    }
    Moments behind = sum_up(tally, PLACE_KEYS + player * KEYS_A_PLAYER, KEYS_A_PLAYER);
    double games = tally->round_games, last = tally->players;
    Estimate mean = tally_mean(tally, &behind);
    // Equal rounds show no spread, yet a rare one may be unseen: as with a clean sweep's score.
    if (behind.squares * (double)behind.count == behind.sum * behind.sum) {
        double unseen = -expm1(-Z_95 * Z_95 / 2 / (double)tally_independent(tally, behind.count));
        mean.interval = (Interval){mean.value * (1 - unseen),
                                   mean.value + unseen * (games * (last - 1) - mean.value)};
    }
    return (Estimate){
        1 + mean.value / games,
        {fmax(1, 1 + mean.interval.low / games), fmin(last, 1 + mean.interval.high / games)}};
}

Estimate tally_score(const Tally *tally, int player) {
    Sample sample = tally_sample(tally, player);
    uint64_t all = (tally->games - tally->disputed) * (uint64_t)parts_of_a_point(tally->players);
    uint64_t own = player == FIRST_SEAT ? tally->first_seat_parts : tally->by_player[player].parts;
    return estimate_around(all ? (double)own / (double)all : NAN, sample_score(&sample).interval);
}

uint64_t tally_independent(const Tally *tally, uint64_t count) {
    return (uint64_t)llround((double)count * tally_weight(tally));
}

Estimate tally_share(const Tally *tally, uint64_t games) {
    Sample sample = {3, {tally->games - tally->disputed - games, 0, games}};
    sample_discount(&sample, 1 / tally_weight(tally));
    return sample_score(&sample);
}

Estimate tally_mean(const Tally *tally, const Moments *moments) {
    uint64_t count = tally_independent(tally, moments->count);
    double scale = count == moments->count ? 1 : (double)count / (double)moments->count;
    return moments_mean(&(Moments){moments->sum * scale, moments->squares * scale, count});
}

static Estimate mean_mark(const Tally *tally, int index) {
    Moments moments = tally->marks ? tally->marks[index] : (Moments){0};
    moments.count = tally->rounds;
    return tally_mean(tally, &moments);
}

Estimate tally_game_score(const Tally *tally, int player) {
    return mean_mark(tally, 2 * player);
}

Estimate tally_points(const Tally *tally, int player) {
    return mean_mark(tally, 2 * player + 1);
}

Length tally_length(const Tally *tally, int index) {
    return key_at(tally, index) < ROUND_SCORE_KEYS
               ? (Length){key_at(tally, index), tally->bins[index] & COUNT_MASK}
               : (Length){0};
}

void tally_pool_lengths(Tally *pool, const Tally *tally) {
    Length length;
    for (int i = 0; (length = tally_length(tally, i)).games; i++)
        add_to_bin(pool, length.plies, length.games);
}

Estimate tally_plies(const Tally *tally) {
    Moments plies = {.count = tally->games};
    Length length;
    for (int i = 0; (length = tally_length(tally, i)).games; i++) {
        plies.sum += (double)length.games * length.plies;
        plies.squares += (double)length.games * length.plies * length.plies;
    }
    return estimate_not_negative(tally_mean(tally, &plies));
}

uint64_t tally_forfeits(const Tally *tally, int player, Termination kind) {
    return count_of(tally, FORFEIT_KEYS + player * KEYS_A_PLAYER + (int)kind);
}
