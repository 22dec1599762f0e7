// Prints what races and leagues gain on simulated players, as Markdown tables.
//     bench_races [TRIALS]
#include <math.h>
#include <stdio.h>

#include "tests/harness/contests.h"

typedef struct {
    int players;
    double spread, cycle;
    int games;
} Problem;

typedef enum { ROUND_ROBIN, RACE, LEAGUE } Method;

static Contest *play(Problem problem, Method method, int trial, int *chosen) {
    Contest *contest = contest_new(problem.players, problem.spread, problem.cycle, (uint64_t)trial);
    *chosen = method == ROUND_ROBIN
                  ? contest_round_robin(contest, problem.games)
                  : contest_choose(contest, method == RACE, problem.players, problem.games);
    return contest;
}

static void print_shortfall(Problem problem, Method method, int trials) {
    Moments lost = {0};
    for (int trial = 0, chosen; trial < trials; trial++) {
        g_autoptr(Contest) contest = play(problem, method, trial, &chosen);
        moments_add(&lost,
                    contest_truth(contest, contest_best(contest)) - contest_truth(contest, chosen));
    }
    Estimate mean = moments_mean(&lost);
    printf(" %.2f ±%.2f |", mean.value, mean.interval.high - mean.value);
}

static void print_honesty(Problem problem, Method method, int trials) {
    double covered = 0, winner_covered = 0, left_out = 0;
    for (int trial = 0, chosen; trial < trials; trial++) {
        g_autoptr(Contest) contest = play(problem, method, trial, &chosen);
        contest_rate(contest);
        for (int i = 0; i < problem.players; i++) {
            bool holds = fabs(contest->ratings[i].elo - contest_truth(contest, i)) <=
                         contest->ratings[i].margin;
            covered += holds / (double)problem.players;
            winner_covered += holds && i == chosen;
        }
        left_out += contest->ratings[contest_best(contest)].is_behind;
    }
    printf("| %s | %d | %g | %d | %.1f%% | %.1f%% | %.1f%% |\n", method == RACE ? "Race" : "League",
           problem.players, problem.spread, problem.games, 100 * covered / trials,
           100 * winner_covered / trials, 100 * left_out / trials);
}

int main(int count, char **words) {
    static const Problem problems[] = {
        {40, 60, 0, 8000}, {40, 150, 0, 8000}, {40, 60, 50, 8000}, {200, 60, 0, 40000}};
    static const Problem checked[] = {{8, 30, 0, 400}, {40, 60, 0, 8000}, {40, 150, 0, 8000}};
    int trials = count > 1 ? (int)strtol(words[1], NULL, 10) : 1000;
    if (trials < 20)
        return 2;
    puts("| Players | Spread | Cycle | Games | Race | Round-robin | With ten times the games "
         "|\n|--:|--:|--:|--:|--:|--:|--:|");
    for (const Problem *own = problems; own < problems + G_N_ELEMENTS(problems); own++) {
        int fewer = own->players > 40 ? trials / 10 : trials;
        printf("| %d | %g | %g | %d |", own->players, own->spread, own->cycle, own->games);
        print_shortfall(*own, RACE, fewer);
        print_shortfall(*own, ROUND_ROBIN, fewer);
        print_shortfall((Problem){own->players, own->spread, own->cycle, 10 * own->games},
                        ROUND_ROBIN, fewer);
        putchar('\n');
    }
    puts("\n| Spread | League | Gauntlet |\n|--:|--:|--:|");
    for (int spread = 60; spread <= 240; spread *= 2) {
        double games[2] = {0};
        for (int trial = 0; trial < trials / 20 * 2; trial++)
            games[trial % 2] += newcomer_games((uint64_t)trial / 2, spread, 30, trial % 2 == 0);
        printf("| %d | %.0f | %.0f |\n", spread, games[0] / floor(trials / 20.0),
               games[1] / floor(trials / 20.0));
    }
    puts("\n| Kind | Players | Spread | Games | Margins hold | The winner's holds | The best is "
         "left out |\n|---|--:|--:|--:|--:|--:|--:|");
    for (Method method = RACE; method <= LEAGUE; method++)
        for (size_t i = 0; i < G_N_ELEMENTS(checked); i++)
            print_honesty(checked[i], method, trials / 2);
    return 0;
}
