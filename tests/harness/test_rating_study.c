// The study of ratings in results/error-rates.md: matches between players of known strength are
// counted and ranked as a report's are. One argument multiplies the trials, and a second names a
// test.
#include "tests/support/testing.h"

#include <math.h>

#include "harness/plan/seating.h"
#include "harness/results/overall.h"
#include "harness/results/stopping.h"

enum { MOST_PLAYERS = 40, MOST_MATCHES = 600, MOST_BOARDS = 6 };

typedef struct World World;

typedef struct {
    const char *name;
    void (*schedule)(World *);
    int trials, players, games;
    double step; // in Elo, from each player to the next
    int seats, boards;
    double edge, draws; // the first seat's Elo; how close two seats must be to tie
    double suiting;     // the deviation of a player's Elo from board to board
    bool fixed, names_winner;
    // Otherwise a player has the same luck in every match on a seed, game by game and seat by seat.
    bool separate_luck;
    bool own_seeds;
    bool errs_wide; // margins may hold the truth more than 98% of the time
    Tournament kind;
    bool from_first; // only the last player counts, by its distance to the first
} Scene;

struct World {
    const Scene *scene;
    Rng rng;
    Game game;
    Plan plan;
    double elo[MOST_PLAYERS];
    int board, count;
    Series series[MOST_MATCHES];
    Result results[MOST_MATCHES];
};

static double normal(Rng *rng) {
    return sqrt(-2 * log(1 - rng_unit(rng))) * cos(2 * M_PI * rng_unit(rng));
}

// Gumbel's noise makes any two seats obey Bradley-Terry.
static void play_game(World *world, const Match *match, GameRecord *record) {
    const Scene *scene = world->scene;
    double marks[MAX_SEATS];
    for (int seat = 0; seat < world->game.players; seat++) {
        int player = match->players[seating_player(match, record->number, seat)];
        Rng own =
            rng_stream(match_seed(match), record->number, (uint64_t)player * MAX_SEATS + seat);
        double luck = -log(-log(rng_unit(scene->separate_luck ? &world->rng : &own) + 1e-18));
        marks[seat] = world->elo[player] + (seat ? 0 : scene->edge) + luck * 400 / M_LN10;
    }
    record->result.winner = NOBODY;
    for (int seat = 0; seat < world->game.players; seat++) {
        int ahead = 0, behind = 0;
        for (int other = 0; other < world->game.players; other++) {
            ahead += marks[other] > marks[seat] + scene->draws;
            behind += marks[other] < marks[seat] - scene->draws;
        }
        record->result.seats[seat].place = 1 + (scene->names_winner ? ahead > 0 : ahead);
        if (behind == world->game.players - 1)
            record->result.winner = seat;
    }
}

static void play_on(World *world, Result *result, uint64_t games) {
    Tally *tally = &result->tally;
    Counter counter = counter_begin(0);
    for (uint64_t end = tally->games + games; tally->games < end && !tally->stop;) {
        GameRecord record = {tally->games + 1, .randomised = true};
        play_game(world, &result->match, &record);
        assert_true(counter_add(&counter, tally, &record, &(Error){0}));
        if (result->match.series->has_sprt && tally->games % tally->round_games == 0)
            stopping_judge(result->match.series, tally);
    }
    counter_end(&counter, tally);
}

// With no games, it is an SPRT of 0 against 40.
static void play(World *world, const int *players, int games, bool rotate) {
    require(world->count < MOST_MATCHES, "too many matches");
    int seats = world->game.players;
    Series *series = &world->series[world->count];
    Result *result = &world->results[world->count++];
    *series = (Series){.games = (uint64_t)games,
                       rotate,
                       .has_sprt = !games,
                       {0, 40, 0.05, 0.05},
                       .seed_offset = world->scene->own_seeds ? rng_next(&world->rng) : 0,
                       .plan = &world->plan,
                       .round_games = seating_orders(seats, rotate)};
    *result =
        (Result){{series, &world->game, world->count}, tally_begin(seats, series->round_games)};
    for (int i = 0; i < seats; i++)
        result->match.players[i] = (uint16_t)players[i];
    play_on(world, result, series_limit(series));
}

static void round_robin(World *world) {
    for (unsigned set = 0; set < 1U << world->scene->players; set++) {
        int players[MOST_PLAYERS] = {0}, count = 0;
        for (int i = 0; i < world->scene->players; i++)
            if (set >> i & 1)
                players[count++] = i;
        if (count == world->game.players)
            play(world, players, world->scene->games, !world->scene->fixed);
    }
}

static void partly_fixed(World *world) {
    for (int i = 1; i < world->scene->players; i++) {
        play(world, (int[MAX_SEATS]){i, i - 1}, world->scene->games, false);
        if (i % 2)
            play(world, (int[MAX_SEATS]){i, 0}, 20, true);
    }
}

static void gauntlet(World *world) {
    for (int i = 1; i < world->scene->players; i++)
        play(world, (int[MAX_SEATS]){0, i}, world->scene->games, true);
}

static void chain(World *world) {
    for (int i = 1; i < world->scene->players; i++)
        play(world, (int[MAX_SEATS]){i, i - 1}, 0, true);
}

static void double_chain(World *world) {
    chain(world);
    for (int i = 2; i < world->scene->players; i++)
        play(world, (int[MAX_SEATS]){i, i - 2}, 0, true);
}

// A random tree and as many matches again, of 2 to 400 games.
static void uneven(World *world) {
    for (int i = 2; i < 2 * world->scene->players; i++) {
        int other = (int)rng_below(&world->rng, (uint32_t)(i / 2));
        play(world, (int[MAX_SEATS]){i / 2, other}, 2 * (int)pow(200, rng_unit(&world->rng)), true);
    }
}

// The first board gets ten times the games.
static void boards(World *world) {
    for (int b = 1; b < world->scene->players; b++)
        for (int a = 0; a < b; a++)
            play(world, (int[MAX_SEATS]){a, b}, world->scene->games * (world->board ? 1 : 10),
                 true);
}

static void grant_round(World *world, const uint16_t *lineup) {
    int seats = world->game.players, players[MAX_SEATS] = {0}, games = seating_orders(seats, true);
    for (Result *own = world->results; own < world->results + world->count; own++)
        if (memcmp(own->match.players, lineup, (size_t)seats * sizeof *lineup) == 0) {
            play_on(world, own, (uint64_t)games);
            return;
        }
    for (int seat = 0; seat < seats; seat++)
        players[seat] = lineup[seat];
    play(world, players, games, true);
}

// A race or a league, whose matchmaker has the scene's games for its budget.
static void chosen(World *world) {
    Belief beliefs[MOST_PLAYERS] = {0};
    int seats = world->game.players, players = world->scene->players;
    Matchmaker maker = {beliefs, players, players, seats, world->scene->kind == TOURNAMENT_RACE};
    int rounds = world->scene->games / seats;
    g_autoptr(GArray) duels = g_array_new(false, false, sizeof(Duel));
    uint64_t batch = matchmaker_batch_rounds((uint64_t)rounds, seats);
    uint16_t lineup[MAX_SEATS];
    for (int round = 0; round < rounds; round++) {
        if (round % batch == 0) {
            g_array_set_size(duels, 0);
            for (const Result *own = world->results; own < world->results + world->count; own++)
                for (int b = 1; b < seats; b++)
                    for (int a = 0; a < b; a++) {
                        Meeting met = tally_meeting(&own->tally, a, b);
                        Duel duel = {own->match.players[a], own->match.players[b],
                                     meeting_games(&met) / met.crowding,
                                     meeting_won(&met) / met.crowding};
                        g_array_append_val(duels, duel);
                    }
            matchmaker_learn(&maker, (Duel *)(void *)duels->data, (int)duels->len, false);
        }
        if (round % batch % matchmaker_lineup_rounds(&maker, batch) == 0)
            matchmaker_choose(&maker, &world->rng, lineup);
        matchmaker_expect(&maker, lineup, seats);
        grant_round(world, lineup);
    }
}

static void rank_board(World *world, const GArray *field, Ranking *ranking) {
    world->count = 0;
    world->scene->schedule(world);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    for (int i = 0; i < world->count; i++) {
        Entry entry = {&world->results[i]};
        memcpy(entry.players, entry.result->match.players, sizeof entry.players);
        g_array_append_val(entries, entry);
    }
    *ranking = (Ranking){&world->game, "board"};
    assert_true(
        ranking_fill(ranking, field, entries, world->scene->from_first ? "0" : NULL, &(Error){0}));
    for (int i = 0; i < world->count; i++)
        tally_destroy(&world->results[i].tally);
}

// Shares of the trials, and the mean error and margin in Elo.
typedef struct {
    double held, seat_held, best_left_out, cycles, reversals, error, margin;
} Rates;

static void judge(const Scene *scene, const Ranking *ranking, double share, Rates *rates) {
    int last = scene->players - 1;
    for (const Standing *own = ranking->standings; own < ranking->standings + ranking->count;
         own++) {
        double miss =
            own->rating.elo - scene->step * (own->index - (scene->from_first ? 0 : last / 2.0));
        double weight = scene->from_first ? share * (own->index == last) : share / scene->players;
        rates->held += weight * (fabs(miss) <= own->rating.margin);
        rates->error += weight * miss;
        rates->margin += weight * own->rating.margin;
        rates->best_left_out += share * (own->index == last && !own->may_be_best);
    }
}

static void run_trial(World *world, const GArray *field, double share, Rates *rates) {
    const Scene *scene = world->scene;
    Ranking rankings[MOST_BOARDS], overall = {0};
    int count = MAX(scene->boards, 1);
    world->plan.tournament = scene->kind;
    world->plan.seed = rng_next(&world->rng);
    for (world->board = 0; world->board < count; world->board++) {
        for (int i = 0; i < scene->players; i++)
            world->elo[i] = scene->step * i + scene->suiting * normal(&world->rng);
        Ranking *own = &rankings[world->board];
        rank_board(world, field, own);
        rates->seat_held +=
            share / count * (fabs(own->first_seat.elo - scene->edge) <= own->first_seat.margin);
        rates->cycles += share / count * (own->cycles->len > 0);
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    assert_true(overall_fill(&overall, rankings, count, &(Error){0}));
    overall_add_notes(&overall, rankings, count, notes);
    rates->reversals +=
        share * (notes->len && strstr(notes->pdata[notes->len - 1], "order differs"));
    judge(scene, count > 1 ? &overall : rankings, share, rates);
    ranking_destroy(&overall);
    for (int i = 0; i < count; i++)
        ranking_destroy(&rankings[i]);
}

static bool is_near(double rate, double low, double high, int trials) {
    double slack = 2.5 * sqrt(0.05 * 0.95 / trials) + 1.0 / trials;
    return rate >= low - slack && rate <= high + slack;
}

static void study(const Scene *scenes, size_t count, const int *scale) {
    g_autoptr(GArray) field = g_array_new(false, false, sizeof(Entrant));
    for (int i = 0; i < MOST_PLAYERS; i++)
        g_array_append_vals(field, &(Entrant){i ? "other" : "0", "player"}, 1);
    int wrong = 0;
    for (const Scene *scene = scenes; scene < scenes + count; scene++) {
        g_autofree World *world = g_new0(World, 1);
        world->scene = scene;
        world->rng = (Rng){hash_bytes(0, scene->name, strlen(scene->name))};
        world->game.players = MAX(scene->seats, 2);
        Rates rates = {0};
        int trials = SAMPLES(scene->trials) * *scale;
        for (int trial = 0; trial < trials; trial++)
            run_trial(world, field, 1.0 / trials, &rates);
        bool is_right = is_near(rates.held, 0.93, scene->errs_wide ? 1 : 0.98,
                                trials * (scene->from_first ? 1 : 2)) &&
                        is_near(rates.seat_held, 0.93, 1, trials) &&
                        is_near(rates.best_left_out, 0, 0.05, trials) &&
                        is_near(rates.cycles, 0, 0.05, trials) &&
                        (scene->suiting > 0 || is_near(rates.reversals, 0, 0.05, trials));
        is_right &= fabs(rates.error) < 3 * rates.margin / Z_95 / sqrt(trials);
        print_message(
            "%-44s %5d trials: held %.1f%%, seat %.1f%%, best left out %.1f%%, cycles %.1f%%, "
            "reversals %.1f%%, error %+.0f, margin %.0f%s\n",
            scene->name, trials, 100 * rates.held, 100 * rates.seat_held, 100 * rates.best_left_out,
            100 * rates.cycles, 100 * rates.reversals, rates.error, rates.margin,
            is_right ? "" : " WRONG");
        wrong += !is_right;
    }
    assert_int_equal(wrong, 0);
}

TEST(few_rounds) {
    static const Scene scenes[] = {
        {"2 games", round_robin, 200, 8, 2, 50},
        {"4 games", round_robin, 200, 8, 4, 50},
        {"10 games", round_robin, 200, 8, 10, 50},
        {"100 games", round_robin, 100, 8, 100, 50},
        {"2 games, own seeds", round_robin, 200, 8, 2, 50, .own_seeds = true},
        {"4 games, separate luck", round_robin, 200, 8, 4, 50, .separate_luck = true},
        {"10 games, separate luck", round_robin, 200, 8, 10, 50, .separate_luck = true},
        {"100 games, separate luck", round_robin, 100, 8, 100, 50, .separate_luck = true},
        {"2 games, equals", round_robin, 200, 8, 2},
        {"4 games, equals", round_robin, 200, 8, 4},
        {"10 games, equals", round_robin, 200, 8, 10},
        {"100 games, equals", round_robin, 100, 8, 100},
        {"10 games, equals, draws", round_robin, 200, 8, 10, .draws = 200},
        {"10 games, two players", round_robin, 400, 2, 10, 50, .errs_wide = true},
        {"100 games, two players", round_robin, 200, 2, 100, 50},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(seat_advantage) {
    static const Scene scenes[] = {
        {"fixed seats", round_robin, 100, 8, 40, 50, .edge = 100, .fixed = true},
        {"fixed seats, separate luck", round_robin, 100, 8, 40, 50, .edge = 100, .fixed = true,
         .separate_luck = true},
        {"fixed and rotating seats", partly_fixed, 100, 6, 200, 50, .edge = 150,
         .separate_luck = true},
        {"rotating seats, advantage 300", round_robin, 100, 6, 100, 50, .edge = 300},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(stopped_matches) {
    static const Scene scenes[] = {
        {"1 SPRT, gain 0", chain, 100, 2, 0, 0, .own_seeds = true, .from_first = true},
        {"8 SPRTs, gain 0", chain, 20, 9, 0, 0, .own_seeds = true, .from_first = true},
        {"8 SPRTs, gain 20", chain, 20, 9, 0, 20, .own_seeds = true, .from_first = true},
        {"8 SPRTs, gain 40", chain, 20, 9, 0, 40, .from_first = true},
        {"30 SPRTs, gain 0", chain, 10, 31, 0, 0, .from_first = true},
        {"30 SPRTs, gain 20", chain, 10, 31, 0, 20, .own_seeds = true, .from_first = true},
        {"30 SPRTs, gain 40", chain, 10, 31, 0, 40, .own_seeds = true, .from_first = true},
        {"SPRTs against the last two, gain 0", double_chain, 10, 16, 0, 0, .own_seeds = true,
         .from_first = true},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(many_seats) {
    static const Scene scenes[] = {
        {"3 seats", round_robin, 100, 6, 30, 50, 3, .edge = 50},
        {"3 seats, winner only", round_robin, 100, 6, 30, 50, 3, .names_winner = true},
        {"3 seats, fixed", round_robin, 100, 6, 30, 50, 3, .edge = 100, .fixed = true},
        {"4 seats", round_robin, 100, 6, 20, 50, 4, .edge = 50},
        {"4 seats, one round", round_robin, 100, 6, 4, 50, 4},
        {"4 seats, separate luck", round_robin, 100, 6, 20, 50, 4, .separate_luck = true},
        {"8 seats", round_robin, 100, 8, 80, 50, 8, .edge = 50},
        {"8 seats, winner only", round_robin, 100, 8, 200, 50, 8, .names_winner = true},
        {"8 seats of 9 players", round_robin, 50, 9, 16, 50, 8},
        {"8 seats, equals", round_robin, 100, 8, 80, 0, 8},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(uneven_schedules) {
    static const Scene scenes[] = {
        {"random matches of 2 to 400 games", uneven, 100, 10, 0, 30},
        {"the same, separate luck", uneven, 100, 10, 0, 30, .separate_luck = true},
        {"gauntlet", gauntlet, 100, 10, 20, 20, .errs_wide = true},
        {"gauntlet, separate luck", gauntlet, 100, 10, 20, 20, .separate_luck = true},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(chosen_matches) {
    static const Scene scenes[] = {
        {"league", chosen, 20, 20, 800, 15, .kind = TOURNAMENT_LEAGUE},
        {"long league", chosen, 10, 20, 8000, 15, .kind = TOURNAMENT_LEAGUE},
        {"league, equals", chosen, 20, 20, 800, .kind = TOURNAMENT_LEAGUE},
        {"league, 4 seats", chosen, 10, 20, 600, 15, 4, .kind = TOURNAMENT_LEAGUE},
        {"race", chosen, 20, 20, 2000, 15, .kind = TOURNAMENT_RACE},
        {"race, far apart", chosen, 20, 20, 2000, 40, .kind = TOURNAMENT_RACE},
        {"race, equals", chosen, 20, 20, 2000, .kind = TOURNAMENT_RACE},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

TEST(several_boards) {
    static const Scene scenes[] = {
        {"6 like boards", boards, 50, 5, 20, 50, .boards = 6},
        {"6 like boards, separate luck", boards, 50, 5, 20, 50, .boards = 6, .separate_luck = true},
        {"6 unlike boards", boards, 50, 5, 20, 50, .boards = 6, .suiting = 80},
        {"6 unlike boards, equals", boards, 50, 5, 20, .boards = 6, .suiting = 80,
         .separate_luck = true},
        {"2 unlike boards", boards, 100, 5, 20, 50, .boards = 2, .suiting = 80,
         .separate_luck = true},
    };
    study(scenes, COUNT_OF(scenes), *fixture);
}

int main(int count, char **arguments) {
    int scale = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 1;
    if (count > 2)
        cmocka_set_test_filter(arguments[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(few_rounds, &scale),
        cmocka_unit_test_prestate(seat_advantage, &scale),
        cmocka_unit_test_prestate(stopped_matches, &scale),
        cmocka_unit_test_prestate(many_seats, &scale),
        cmocka_unit_test_prestate(uneven_schedules, &scale),
        cmocka_unit_test_prestate(chosen_matches, &scale),
        cmocka_unit_test_prestate(several_boards, &scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
