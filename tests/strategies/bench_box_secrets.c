// How soon a Box player gives its colour away. The watcher sits second and rules out its own
// colour; it names the colour with the highest score, or the likeliest by its inference.
#include "strategies/games/box/belief.h"
#include "tests/support/testing.h"

enum { GAMES = 300, ROUNDS = 11 };

typedef struct {
    double by_score[ROUNDS], by_moves[ROUNDS], scored[ROUNDS];
    double overlaps[BOX_MAX_OVERLAP + 1], moves;
} Tally;

// The chance that a highest value is the secret colour's, ties drawn by lot.
static double hit(const float *values, const BoxState *state) {
    int equal = 0, secret = state->colours[0];
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        if (colour != state->colours[1] && values[colour] > values[secret])
            return 0;
        equal += colour != state->colours[1] && values[colour] == values[secret];
    }
    return 1.0 / equal;
}

static void watch(const Game *game, const BoxModel *model, const Line *line, uint64_t seed,
                  Tally *tally) {
    Rng chance = rng_stream(seed, 0, 0);
    State state;
    const BoxState *now = (const BoxState *)&state;
    game->ops->start(game, &state, &chance);
    BoxBelief belief = {0};
    for (int ply = 0; ply < line->count; ply++) {
        if (ply % 2 == 0) {
            tally->overlaps[box_overlap(&now->filled, box_placement(line->moves[ply]))]++;
            tally->moves++;
        }
        game->ops->play(game, &state, line->moves[ply]);
        if (ply % 2 || ply / 2 >= ROUNDS)
            continue;
        float scores[BOX_COLOURS + 1];
        for (int colour = 1; colour <= BOX_COLOURS; colour++) {
            BoxCells cells = box_colour_cells((const Box *)game, now, now->plies, colour);
            scores[colour] = (float)box_squares(&cells, 4).points;
        }
        BoxState seen = *now;
        seen.to_move = 1; // even if the game is over
        game->ops->conceal(game, (State *)&seen, 1);
        box_belief_update(&belief, (const Box *)game, model, &seen);
        tally->by_score[ply / 2] += hit(scores, now);
        tally->by_moves[ply / 2] += hit(belief.chances, now);
        tally->scored[ply / 2] += scores[now->colours[0]] > 0;
    }
}

static void print_row(const char *spec, const char *title, const double *sums) {
    printf("| `%s` | %s |", spec, title);
    for (int round = 0; round < ROUNDS; round++)
        printf(" %.0f |", 100 * sums[round] / GAMES);
    putchar('\n');
}

int main(void) {
    const char *const specs[] = {"random", "tiles", "tiles:style=prepare", "alphabeta:depth=1"};
    Tally tallies[COUNT_OF(specs)] = {0};
    Game *game = testing_game("box", NULL, NULL);
    BoxModel *model = malloc(sizeof *model);
    require(model, "out of memory");
    box_model_build(model, &box_weights);
    puts("Percent of games, after each of the first player's moves:");
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Player *players[] = {testing_player(game, specs[i]), testing_player(game, specs[i])};
        for (uint64_t seed = 0; seed < GAMES; seed++) {
            Line line;
            testing_play(game, players, seed, &line);
            watch(game, model, &line, seed, &tallies[i]);
        }
        print_row(specs[i], "has scored", tallies[i].scored);
        print_row(specs[i], "named by the scores", tallies[i].by_score);
        print_row(specs[i], "named by its moves", tallies[i].by_moves);
        player_close(players[0]);
        player_close(players[1]);
    }
    puts("Percent of moves that cover 0 to 4 filled cells:");
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        printf("| `%s` |", specs[i]);
        for (int overlap = 0; overlap <= BOX_MAX_OVERLAP; overlap++)
            printf(" %.0f |", 100 * tallies[i].overlaps[overlap] / tallies[i].moves);
        putchar('\n');
    }
    free(model);
    game_close(game);
    return 0;
}
