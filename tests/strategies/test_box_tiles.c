#include "engine/games/box/board.h"
#include "tests/engine/twin.h"
#include "tests/support/testing.h"

// What a move leads to, by the slow twin.
typedef struct {
    int scores[BOX_COLOURS + 1];
    bool over;
} Result;

static Result result_of(const Game *game, const State *state, const Move *move) {
    char position[POSITION_TEXT], text[MOVE_TEXT];
    game->ops->format_position(game, state, position);
    if (move) {
        game->ops->format_move(game, *move, text);
        box_twin.play(game, position, text);
    }
    Result result;
    for (int colour = 1; colour <= BOX_COLOURS; colour += 2) {
        TwinView view;
        position[0] = (char)('0' + colour);
        position[2] = (char)('1' + colour);
        box_twin.look(game, position, &view);
        result.scores[colour] = view.outcome.scores[0];
        result.scores[colour + 1] = view.outcome.scores[1];
        result.over = view.count == 0;
    }
    return result;
}

static int plain_value(const Result *before, const Result *after, int own) {
    int value = 3 * (after->scores[own] - before->scores[own]), rival = 0;
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        if (colour != own) {
            value += 2 * (before->scores[colour] - after->scores[colour]);
            rival = after->scores[colour] > rival ? after->scores[colour] : rival;
        }
    return value + 50 * after->over * ((after->scores[own] > rival) - (after->scores[own] < rival));
}

TEST(the_best_moves_are_those_with_the_highest_weighted_sum) {
    Game *game = testing_game("box", NULL, NULL);
    Player *player = testing_player(game, "tiles:style=block,score=3,block=2,spoil=0,end=50");
    Rng rng = rng_stream(1, 0, 0);
    Analysis analysis;
    for (int i = 0; i < SAMPLES(80); i++) {
        State state;
        testing_random_position(game, 18 + i % 16, &rng, &state);
        int own = ((BoxState *)&state)->colours[state.to_move], most = -1000, kept = 0;
        Result before = result_of(game, &state, NULL);
        Move moves[MAX_MOVES];
        for (int m = 0, count = game->ops->moves(game, &state, moves); m < count; m++) {
            Result after = result_of(game, &state, &moves[m]);
            int value = plain_value(&before, &after, own);
            kept = value > most ? 0 : kept;
            most = value > most ? value : most;
            if (value == most)
                moves[kept++] = moves[m];
        }
        testing_analyze(player, &state, &analysis);
        assert_near(analysis.value, most, 0);
        assert_int_equal(analysis.best_count, kept);
        assert_memory_equal(analysis.best, moves, (size_t)kept * sizeof *moves);
    }
    player_close(player);
    game_close(game);
}

TEST(squares_are_counted_by_side_and_by_corners) {
    Rng rng = rng_stream(2, 0, 0);
    for (int i = 0; i < SAMPLES(200); i++) {
        BoxCells cells = {0};
        for (int word = 0; word < BOX_CELLS / 64; word++)
            cells.words[word] = rng_next(&rng);
        for (int side = 1; side < BOX_ROWS; side++) {
            int counts[5] = {0};
            for (int cell = 0, right = BOX_ROWS * side; right < BOX_CELLS; cell++, right++)
                if (cell % BOX_ROWS + side < BOX_ROWS)
                    counts[box_has(&cells, cell) + box_has(&cells, cell + side) +
                           box_has(&cells, right) + box_has(&cells, right + side)]++;
            assert_int_equal(box_squares(&cells, 3).by_side[side], counts[3]);
            assert_int_equal(box_squares(&cells, 4).by_side[side], counts[4]);
        }
    }
}

typedef enum { PLIES, VERTICAL, COVERED, SMALL, LARGEST, POINTS, OTHERS, HABITS } Habit;

// The mean of a habit in the first seat, against random play.
static double habit_of(const char *style, Habit habit) {
    Game *game = testing_game("box", NULL, NULL);
    char spec[64];
    snprintf(spec, sizeof spec, "tiles:style=%s", style);
    Player *players[] = {testing_player(game, spec), testing_player(game, "random")};
    const int games = 200;
    double sums[HABITS] = {0};
    for (int seed = 0; seed < games; seed++) {
        Line line;
        Outcome outcome = testing_play(game, players, (uint64_t)seed, &line);
        Rng chance = rng_stream((uint64_t)seed, 0, 0);
        State state;
        const BoxState *now = (const BoxState *)&state;
        game->ops->start(game, &state, &chance);
        for (int i = 0; i < line.count; i++) {
            sums[VERTICAL] += i % 2 == 0 && line.moves[i] & BOX_VERTICAL;
            sums[COVERED] += i % 2 ? 0 : box_overlap(&now->filled, box_placement(line.moves[i]));
            game->ops->play(game, &state, line.moves[i]);
        }
        BoxCells own = box_colour_cells((const Box *)game, now, now->plies, now->colours[0]);
        BoxSquares squares = box_squares(&own, 4);
        int largest = BOX_ROWS - 1;
        while (largest > 0 && !squares.by_side[largest])
            largest--;
        sums[PLIES] += line.count;
        sums[SMALL] += squares.by_side[1] + squares.by_side[2] + squares.by_side[3];
        sums[LARGEST] += largest;
        sums[POINTS] += outcome.scores[0];
        sums[OTHERS] += outcome.scores[1];
    }
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
    return sums[habit] / games;
}

TEST(each_style_shows_its_habit) {
    const struct {
        const char *more, *less;
        Habit habit;
    } cases[] = {
        {"vertical", "score-now", VERTICAL},
        {"score-now", "horizontal", VERTICAL},
        {"overlap", "score-now", COVERED},
        {"score-now", "touch", COVERED},
        {"score-now", "fill", PLIES},
        {"small-squares", "large-square", SMALL},
        {"large-square", "small-squares", LARGEST},
        {"prepare", "score-now", POINTS},
        {"score-now", "block", OTHERS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        require(habit_of(cases[i].more, cases[i].habit) > habit_of(cases[i].less, cases[i].habit),
                "%s against %s", cases[i].more, cases[i].less);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_moves_are_those_with_the_highest_weighted_sum),
        cmocka_unit_test(squares_are_counted_by_side_and_by_corners),
        cmocka_unit_test(each_style_shows_its_habit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
