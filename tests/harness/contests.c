#include "tests/harness/contests.h"

#include <math.h>

static double normal(Rng *rng) {
    double length = sqrt(-2 * log(1 - rng_unit(rng)));
    return length * cos(2 * M_PI * rng_unit(rng));
}

Contest *contest_new(int players, double spread, double cycle, uint64_t seed) {
    Contest *contest = g_new0(Contest, 1);
    contest->players = players;
    contest->cycle = cycle;
    contest->rng = rng_stream(seed, 0, 0);
    contest->meetings = g_array_new(false, false, sizeof(Meeting));
    contest->duels = g_array_new(false, false, sizeof(Duel));
    for (int i = 0; i < players; i++) {
        contest->elo[i] = spread * normal(&contest->rng);
        contest->style[i] = rng_below(&contest->rng, 3);
    }
    return contest;
}

void contest_free(Contest *contest) {
    g_array_unref(contest->meetings);
    g_array_unref(contest->duels);
    g_free(contest);
}

static double lead(const Contest *contest, int a, int b) {
    int turn = (contest->style[a] - contest->style[b] + 4) % 3 - 1;
    return contest->elo[a] - contest->elo[b] + turn * contest->cycle;
}

void contest_play_round(Contest *contest, int a, int b) {
    int *index = &contest->indices[a][b];
    if (!*index) {
        g_array_append_vals(contest->duels, &(Duel){a, b}, 1);
        Meeting first = {(uint16_t)a, (uint16_t)b};
        *index = (int)g_array_append_val(contest->meetings, first)->len;
    }
    Meeting round = {.rounds = 1, .crowding = contest->is_choosing ? CHOSEN_VARIANCE : 1};
    Duel *duel = &g_array_index(contest->duels, Duel, *index - 1);
    double chance = elo_to_score(lead(contest, a, b));
    int points = 0;
    for (int seating = FIRST_IS_A; seating <= FIRST_IS_B; seating++) {
        bool wins = rng_unit(&contest->rng) < chance;
        (wins ? round.won : round.lost)[seating]++;
        points += wins;
    }
    meeting_add(&g_array_index(contest->meetings, Meeting, *index - 1), &round);
    duel->games += 2;
    duel->points += points;
}

void contest_rate(Contest *contest) {
    bool contends[MOST_CONTESTANTS];
    double raced[MOST_CONTESTANTS];
    for (int i = 0; i < MOST_CONTESTANTS; i++) {
        contends[i] = true;
        raced[i] = contest->has_raced;
    }
    Field field = {&g_array_index(contest->meetings, Meeting, 0), (int)contest->meetings->len,
                   contest->players, contends, .raced = raced};
    if (!ratings_fit(&field, contest->ratings, &(Error){0}))
        abort();
}

// Pairs that are a step apart, then two, and so on, so that an unfinished turn is even too.
int contest_round_robin(Contest *contest, int games) {
    int players = contest->players, best = 0;
    for (int round = 0; round < games / 2; round++) {
        int a = round % players, b = (a + 1 + round / players % (players - 1)) % players;
        contest_play_round(contest, MIN(a, b), MAX(a, b));
    }
    contest_rate(contest);
    for (int i = 0; i < players; i++)
        best = contest->ratings[i].elo > contest->ratings[best].elo ? i : best;
    return best;
}

int contest_choose(Contest *contest, bool is_race, int active, int games) {
    contest->has_raced = is_race;
    contest->is_choosing = true;
    Belief beliefs[MOST_CONTESTANTS] = {0};
    Matchmaker matchmaker = {beliefs, contest->players, active, 2, is_race};
    int left = games / 2, size = (int)matchmaker_batch_rounds((uint64_t)left, 2), counts[2] = {0};
    g_autofree uint16_t *batches = g_new(uint16_t, 4 * size);
    for (int step = 0; left || counts[0] || counts[1]; step++) {
        uint16_t *own = &batches[step % 2 ? 2 * size : 0],
                 *last = &batches[step % 2 ? 0 : 2 * size];
        int *count = &counts[step % 2], pending = counts[1 - step % 2];
        for (int i = 0; i < 2 * *count; i += 2)
            contest_play_round(contest, own[i], own[i + 1]);
        matchmaker_learn(&matchmaker, &g_array_index(contest->duels, Duel, 0),
                         (int)contest->duels->len, step == 0 || left + pending == 0);
        for (int i = 0; i < 2 * pending; i += 2)
            matchmaker_expect(&matchmaker, &last[i], 2);
        *count = MIN(size, left);
        left -= *count;
        for (int i = 0; i < 2 * *count; i += 2) {
            if (i / 2 % matchmaker_lineup_rounds(&matchmaker, (uint64_t)size) == 0)
                matchmaker_choose(&matchmaker, &contest->rng, &own[i]);
            else
                memcpy(&own[i], &own[i - 2], 2 * sizeof *own);
            matchmaker_expect(&matchmaker, &own[i], 2);
        }
    }
    contest->is_choosing = false;
    uint16_t best;
    matchmaker_leaders(&matchmaker, 1, &best);
    return best;
}

double contest_truth(const Contest *contest, int player) {
    double sum = 0;
    for (int other = 0; other < contest->players; other++)
        sum += lead(contest, player, other);
    return sum / contest->players;
}

int contest_best(const Contest *contest) {
    int best = 0;
    for (int i = 1; i < contest->players; i++)
        best = contest_truth(contest, i) > contest_truth(contest, best) ? i : best;
    return best;
}

int newcomer_games(uint64_t seed, double spread, double margin, bool in_league) {
    enum { OTHERS = 20, EARLIER_GAMES = 20000, STEP = 2 * OTHERS };
    g_autoptr(Contest) contest = contest_new(OTHERS, spread, 0, seed);
    contest_choose(contest, false, OTHERS, EARLIER_GAMES);
    contest->elo[OTHERS] = contest->elo[contest_best(contest)] + 50 * normal(&contest->rng);
    contest->players++;
    int games = 0;
    do {
        if (in_league)
            contest_choose(contest, false, OTHERS + 1, STEP);
        for (int other = 0; !in_league && other < OTHERS; other++)
            contest_play_round(contest, other, OTHERS);
        contest_rate(contest);
        games += STEP;
    } while (contest->ratings[OTHERS].margin > margin);
    return games;
}
