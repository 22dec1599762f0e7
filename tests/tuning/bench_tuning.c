// Prints the Elo that each tuning method loses on simulated problems, as a Markdown table.
//     bench_tuning [GAMES [PROBLEMS [FIRST_SEED]]]
// The product's constants were chosen on seeds from 1,000,000 up.
#include <stdio.h>
#include <stdlib.h>

#include "tests/tuning/rivals.h"

enum { START, WINRATE, SPSA_USUAL, SPSA_MIDDLE, SPSA_WIDE, CROSS_ENTROPY, QUADRATIC, METHODS };

static double loss_of(int method, const ProblemKind *kind, uint64_t seed, uint64_t rounds) {
    Problem problem;
    problem_init(&problem, kind, seed);
    double best[MAX_TUNED];
    for (int i = 0; i < problem.count; i++)
        best[i] = problem.ranges[i].start;
    if (method == WINRATE)
        problem_tune(&problem, rounds, best);
    else if (method == CROSS_ENTROPY)
        rival_cross_entropy(&problem, rounds, best);
    else if (method == QUADRATIC)
        rival_quadratic(&problem, rounds, best);
    else if (method != START)
        rival_spsa(&problem, rounds, method - SPSA_USUAL, best);
    return problem_loss(&problem, best);
}

static void print_row(const char *name, const double losses[METHODS], int count) {
    printf("| %s |", name);
    for (int method = 0; method < METHODS; method++)
        printf(" %.1f |", losses[method] / count);
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv) {
    uint64_t games = argc > 1 ? strtoull(argv[1], NULL, 10) : 20000;
    int problems = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 40;
    uint64_t first_seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1;
    if (games < 2 || problems < 1) {
        fputs("usage: bench_tuning [GAMES [PROBLEMS [FIRST_SEED]]]\n", stderr);
        return 2;
    }
    puts("| Problem | At the start | winrate | SPSA 5% | SPSA 12% | SPSA 20% | Cross-entropy | "
         "Quadratic |\n|---|--:|--:|--:|--:|--:|--:|--:|");
    double totals[METHODS] = {0};
    for (int kind = 0; kind < problem_kind_count; kind++) {
        double losses[METHODS] = {0};
        for (int method = 0; method < METHODS; method++) {
            for (int i = 0; i < problems; i++)
                losses[method] +=
                    loss_of(method, &problem_kinds[kind], first_seed + (uint64_t)i, games / 2);
            totals[method] += losses[method];
        }
        print_row(problem_kinds[kind].name, losses, problems);
        if (kind + 1 == USUAL_PROBLEMS)
            print_row("**Mean of these four**", totals, USUAL_PROBLEMS * problems);
    }
    print_row("**Mean of all**", totals, problem_kind_count * problems);
    return 0;
}
