// What every C test includes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "strategies/strategy.h"

#define TEST(name) static void name(__attribute__((unused)) void **fixture)

// Fails with a message. Unlike cmocka's own checks, analysers can see that it does not return.
#define require(condition, ...)    \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

// cmocka's assert_float_equal passes on NaN and rounds to float.
#define assert_near(seen, wanted, tolerance) \
    testing_near(seen, wanted, tolerance, __FILE__, __LINE__)
void testing_near(double seen, double wanted, double tolerance, const char *file, int line);
#define assert_contains(text, part) require(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

// Less work under a sanitizer, which looks for other faults than a large sample does.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SAMPLES(count) (((count) + 9) / 10)
#else
#define SAMPLES(count) (count)
#endif

// These fail the test on bad input. With a NULL position, the state is the game's start for seed 1.
Game *testing_game(const char *spec, const char *position, State *state);
Player *testing_player(const Game *game, const char *spec);
// A random unfinished position, at most `plies` from the start, with its chance dealt.
void testing_random_position(const Game *game, int plies, Rng *rng, State *state);

// These treat the position as the start of a new game.
Move testing_choose(Player *player, const State *state, Rng *rng);
void testing_analyze(Player *player, const State *state, Analysis *analysis);
// Plays a game between players given by seat, and checks that each move is legal.
Outcome testing_play(const Game *game, Player *const *players, uint64_t seed, Line *line);

// The rows of a tab-separated file in tests/data, without the comments.
typedef struct {
    FILE *file;
    char *line;
    size_t capacity;
    char *fields[16];
    int field_count;
} DataRows;

DataRows rows_open(const char *name);
// Closes the file after the last row.
bool rows_next(DataRows *rows);
double rows_number(const DataRows *rows, int field);
