#include "tests/engine/twin_board.h"

static const Spot directions[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static Spot plus(Spot a, Spot b, int times) {
    return (Spot){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static int dot(Spot a, Spot b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Every corner with its two sides, so each square four times.
static int count_squares(const Game *game, const char *position, const Spot *own, int count) {
    int corners = 0;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            for (int c = 0; c < b; c++) {
                Spot u = plus(own[b], own[a], -1), v = plus(own[c], own[a], -1);
                corners +=
                    dot(u, v) == 0 && dot(u, u) == dot(v, v) &&
                    twin_at(game, position, plus(own[b], v, 1)) == twin_at(game, position, own[a]);
            }
    return corners / 4;
}

// In Trianon, the stones with two more ahead on a line; in Triples, the score.
static int count_threes(const Game *game, const char *position, const Spot *own, int count) {
    int threes = 0;
    for (int i = 0; i < count; i++)
        for (size_t d = 0; d < COUNT_OF(directions); d++) {
            char stone = twin_at(game, position, own[i]), found;
            int length = 0;
            for (int k = 0; (found = twin_at(game, position, plus(own[i], directions[d], k)));
                 k++) {
                if (found != stone && game->has_scores)
                    break;
                length += found == stone;
            }
            if (!game->has_scores ||
                twin_at(game, position, plus(own[i], directions[d], -1)) != stone)
                threes += length / 3;
        }
    return threes;
}

static int count_patterns(const Game *game, const char *position, char stone) {
    Spot own[MAX_CELLS];
    int count = 0;
    for (int cell = 0; cell < game->cells; cell++)
        if (twin_at(game, position, twin_spot(game, cell)) == stone)
            own[count++] = twin_spot(game, cell);
    return strncmp(game->spec, "tri", 3) == 0 ? count_threes(game, position, own, count)
                                              : count_squares(game, position, own, count);
}

static void look(const Game *game, const char *position, TwinView *view) {
    int first = count_patterns(game, position, 'X'), second = count_patterns(game, position, 'O');
    if (game->has_scores) {
        view->outcome = (Outcome){.scores = {first, second}};
        view->outcome.winner = twin_leader(game, &view->outcome);
    } else {
        view->outcome = (Outcome){.winner = first ? 1 : second ? 0 : NOBODY};
    }
    view->count = 0;
    if (game->has_scores || view->outcome.winner == NOBODY)
        for (int cell = 0; cell < game->cells; cell++)
            if (twin_at(game, position, twin_spot(game, cell)) == '.')
                twin_write(game, twin_spot(game, cell), twin_add_move(view));
    view->to_move = view->count ? *twin_side(position) == 'o' : NOBODY;
}

static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    bool first = *twin_side(position) == 'x';
    position[twin_index(game, twin_read(&move))] = first ? 'X' : 'O';
    *twin_side(position) = first ? 'o' : 'x';
}

const Twin hip_twin = {look, play};
