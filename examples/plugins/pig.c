// A winrate plug-in with dice: the game Pig, and three players for it.
//
//     winrate match pig hold:at=20 optimal --plugin pig.c
//
// A player rolls until a 1 wipes out the turn's total, or holds and banks it. A turn's first roll
// is forced, and whoever reaches 100 with the turn's total has won.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <winrate.h>

enum { GOAL = 100, FACES = 6 };
enum { ROLL = FACES + 1, HOLD }; // a player's moves; those of chance are 1 to 6

typedef struct {
    WinrateState base;
    uint8_t banked[2], total;
    uint8_t roller; // whose turn it is, also while chance is to move
} Pig;

// --- The game

static void start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)board, (void)random;
    ((Pig *)state)->base.to_move = WINRATE_CHANCE;
}

static void moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)board;
    bool is_die = ((const Pig *)state)->base.to_move == WINRATE_CHANCE;
    for (WinrateMove move = is_die ? 1 : ROLL; move <= (is_die ? FACES : HOLD); move++)
        winrate_add_move(list, move);
}

static void end_turn(Pig *pig, int gain) {
    pig->banked[pig->roller] += gain;
    pig->total = 0;
    if (pig->banked[pig->roller] >= GOAL)
        winrate_end(&pig->base, pig->roller);
    else
        pig->roller = !pig->roller;
}

static void play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)board;
    Pig *pig = state;
    pig->base.to_move = WINRATE_CHANCE;
    if (move == 1 || move == HOLD) {
        end_turn(pig, move == HOLD ? pig->total : 0);
    } else if (move != ROLL) {
        pig->total += move;
        pig->base.to_move = (int8_t)pig->roller;
        if (pig->banked[pig->roller] + pig->total >= GOAL)
            end_turn(pig, pig->total);
    }
}

static int score(const WinrateBoard *board, const void *state, int seat) {
    (void)board;
    return ((const Pig *)state)->banked[seat];
}

enum { POINTS, TURN };

static double term(const WinrateBoard *board, const void *state, int seat, int index) {
    const Pig *pig = state;
    bool rolls = pig->roller == seat;
    return index == TURN ? rolls : score(board, state, seat) + rolls * pig->total;
}

static void write_move(const WinrateBoard *board, WinrateMove move, char text[WINRATE_MOVE_TEXT]) {
    static const char names[][WINRATE_MOVE_TEXT] = {"1", "2", "3", "4", "5", "6", "roll", "hold"};
    (void)board;
    memcpy(text, names[move - 1], WINRATE_MOVE_TEXT);
}

static void describe(const WinrateBoard *board, const void *state, char text[WINRATE_LINE_TEXT]) {
    (void)board;
    const Pig *pig = state;
    int length = snprintf(text, WINRATE_LINE_TEXT, "banked %d-%d", pig->banked[0], pig->banked[1]);
    if (pig->base.to_move != WINRATE_NOBODY)
        snprintf(text + length, WINRATE_LINE_TEXT - length, ", and %s has %d at stake",
                 pig->roller ? "second" : "first", pig->total);
}

static const WinrateGame game = {
    .name = "pig",
    .summary = "roll a die for 100 points, and hold before a 1 comes",
    .notation = WINRATE_OWN_NOTATION,
    .rules = {sizeof(Pig), moves, play, .start = start, .score = score, .term = term,
              .write_move = write_move, .describe = describe},
    .terms =
        {
            [POINTS] = {"points", "the score, with the turn's total", 0.04},
            [TURN] = {"turn", "1 for the side whose turn it is"},
        },
};

// --- The players

static WinrateMove hold_at(WinrateTurn *turn) {
    return ((const Pig *)turn->position)->total >= turn->params[0].number ? HOLD : ROLL;
}

static WinrateMove keep_pace(WinrateTurn *turn) {
    const Pig *pig = (const Pig *)turn->position;
    int own = pig->banked[pig->roller], other = pig->banked[!pig->roller];
    if (own >= 71 || other >= 71)
        return ROLL;
    return pig->total >= 21 + round((other - own) / 8.0) ? HOLD : ROLL;
}

typedef struct {
    double wins[GOAL][GOAL]; // by own and other score: the chance of the side that starts a turn
    bool holds[GOAL][GOAL][GOAL]; // by those and the turn's total
} Policy;

// One step of value iteration for the turn that starts at these scores. Returns the change.
static double improve(Policy *policy, int own, int other) {
    double wins[GOAL + FACES], wiped_out = 1 - policy->wins[other][own];
    for (int total = GOAL - own; total < GOAL - own + FACES; total++)
        wins[total] = 1;
    for (int total = GOAL - own - 1; total >= 0; total--) {
        double rolled = wiped_out, held = total ? 1 - policy->wins[other][own + total] : 0;
        for (int face = FACES; face >= 2; face--)
            rolled += wins[total + face];
        rolled /= FACES;
        policy->holds[own][other][total] = held > rolled;
        wins[total] = held > rolled ? held : rolled;
    }
    double change = fabs(wins[0] - policy->wins[own][other]);
    policy->wins[own][other] = wins[0];
    return change;
}

// Scores never fall, so the highest are settled first, each pair of them with its mirror image.
static const char *solve(const WinrateBoard *board, const WinrateValue *params, void *memory) {
    (void)board, (void)params;
    for (int own = GOAL - 1; own >= 0; own--)
        for (int other = GOAL - 1; other >= own; other--)
            for (double change = 1; change > 1e-9;) {
                change = improve(memory, own, other);
                change += improve(memory, other, own);
            }
    return NULL;
}

static WinrateMove play_optimally(WinrateTurn *turn) {
    const Pig *pig = (const Pig *)turn->position;
    const Policy *policy = turn->memory;
    int own = pig->banked[pig->roller], other = pig->banked[!pig->roller];
    return policy->holds[own][other][pig->total] ? HOLD : ROLL;
}

static const WinrateStrategy hold = {
    "hold", "holds once the turn's total is high enough", hold_at, "pig",
    .params = {{"at", WINRATE_WHOLE, "20", 1, GOAL, "the total at which it holds"}}};
static const WinrateStrategy pace = {
    "keep-pace", "risks more when behind, and races to the end from 71", keep_pace, "pig"};
static const WinrateStrategy optimal = {"optimal",
                                        "has the best chance against itself, by value iteration",
                                        play_optimally,
                                        "pig",
                                        .memory_size = sizeof(Policy),
                                        .setup = solve};

const WinratePlugin winrate_plugin = {
    .version = 2, .games = {&game}, .strategies = {&hold, &pace, &optimal}};
