// Uniformly random games a second of CPU time, by a game's playout and by its slow twin.
//     bench_playouts [GAME...]
#include <time.h>

#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

typedef void Playout(const Game *game, const State *start, Rng *rng);

static void fast_playout(const Game *game, const State *start, Rng *rng) {
    game_playout(game, start, rng);
}

static void twin_playout(const Game *game, const State *start, Rng *rng) {
    const Twin *twin = twin_of(game);
    char position[POSITION_TEXT];
    TwinView view;
    game->ops->format_position(game, start, position);
    for (twin->look(game, position, &view); view.count; twin->look(game, position, &view))
        twin->play(game, position, view.moves[rng_below(rng, view.count)]);
}

// Doubles the number of games until they take a tenth of a second.
static double rate_of(Playout *playout, const Game *game, const State *start) {
    Rng rng = rng_stream(1, 0, 0);
    for (long games = 1;; games *= 2) {
        clock_t began = clock();
        for (long i = 0; i < games; i++)
            playout(game, start, &rng);
        double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
        if (seconds >= 0.1)
            return (double)games / seconds;
    }
}

int main(int argc, char **argv) {
    static const char *const usual[] = {"isola", "hip", "squares", "trianon", "triples", "dujoku"};
    const char *const *specs = argc > 1 ? (const char *const *)argv + 1 : usual;
    printf("%-40s %12s %10s %8s\n", "game", "playouts/s", "twin", "ratio");
    for (int i = 0; i < (argc > 1 ? argc - 1 : (int)COUNT_OF(usual)); i++) {
        Error error;
        Game *game = game_open(specs[i], NULL, &error);
        if (!game || game->ops->deal) {
            fprintf(stderr, "%s: %s\n", specs[i], game ? "a twin cannot deal" : error.message);
            game_close(game);
            return 2;
        }
        State start;
        game->ops->start(game, &start, &(Rng){1});
        double fast = rate_of(fast_playout, game, &start),
               slow = rate_of(twin_playout, game, &start);
        printf("%-40s %12.0f %10.0f %7.0fx\n", game->spec, fast, slow, fast / slow);
        game_close(game);
    }
    return 0;
}
