// The cost of one move by an outside engine, from `position` to a checked `bestmove`:
//
//     bench_round_trip [COMMAND]
//
// By default the engine is this program, which answers each `go` at once with a move that it has
// worked out beforehand. The moves are those of whole games on the usual Isola board.
#include <sys/resource.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/engines/players.h"
#include "harness/process/lines.h"
#include "tests/support/testing.h"

enum { MOVES = 20000 };

static void answer_at_once(const Game *game, State state) {
    char replies[MAX_PLIES][MOVE_TEXT] = {{0}};
    int plies = 0, ply = 0;
    for (Rng rng = {1}; !game_is_over(&state); plies++) {
        Move move = game_random_move(game, &state, &rng);
        game->ops->format_move(game, move, replies[plies]);
        game->ops->play(game, &state, move);
    }
    Lines input = {0};
    for (const char *line; (line = lines_read(&input, STDIN_FILENO)); fflush(stdout))
        if (strcmp(line, "ugi") == 0)
            puts("ugiok");
        else if (strcmp(line, "isready") == 0)
            puts("readyok");
        else if (strcmp(line, "uginewgame") == 0)
            ply = 0;
        else if (strcmp(line, "go") == 0 && ply < plies)
            printf("bestmove %s\n", replies[ply++]);
}

static double cpu_seconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_moves(const Game *game, const State *start, Player *player, double *seconds,
                       Error *error) {
    atomic_bool stop = false;
    for (int count = 0; count < MOVES; player_end(player)) {
        State state = *start;
        Line line = {0};
        Turn turn = {&state, start, &line, &(Rng){0}, &stop};
        if (!player_begin(player, 0, (uint64_t)count, &stop, error))
            return false;
        for (Move move; count < MOVES && !game_is_over(&state); line.moves[line.count++] = move) {
            double began = clock_seconds();
            if (player->ops->choose(player, &turn, &move, error) != TERMINATION_NORMAL)
                return false;
            seconds[count++] = clock_seconds() - began;
            game->ops->play(game, &state, move);
        }
    }
    return true;
}

static bool measure(const Game *game, const State *start, const char *spec, Error *error) {
    double seconds[MOVES];
    Player *player = player_open(&player_catalog, game, spec, error);
    bool ok = player && time_moves(game, start, player, seconds, error);
    player_close(player);
    if (!ok)
        return false;
    qsort(seconds, MOVES, sizeof *seconds, compare);
    printf("%d moves; microseconds a move:\n", MOVES);
    printf("  on the clock: median %.1f, 99th percentile %.1f\n", seconds[MOVES / 2] * 1e6,
           seconds[MOVES * 99 / 100] * 1e6);
    printf("  CPU time: harness %.1f, engine %.1f\n", cpu_seconds(RUSAGE_SELF) / MOVES * 1e6,
           cpu_seconds(RUSAGE_CHILDREN) / MOVES * 1e6);
    return true;
}

int main(int count, char **arguments) {
    State start;
    Error error;
    Game *game = testing_game("isola", NULL, &start);
    bool ok = true;
    if (count > 1 && strcmp(arguments[1], "--serve") == 0) {
        answer_at_once(game, start);
    } else {
        char *spec = count > 1 ? g_strdup_printf("engine:cmd=\"%s\"", arguments[1])
                               : g_strdup_printf("engine:cmd='%s' --serve", *arguments);
        ok = measure(game, &start, spec, &error);
        free(spec);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    game_close(game);
    return !ok;
}
