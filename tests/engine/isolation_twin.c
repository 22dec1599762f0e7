#include <stdlib.h>

#include "tests/engine/twin_board.h"

static char pawn_sign(const char *position) {
    return *twin_side(position) == 'r' ? 'R' : 'B';
}

static bool reaches(const Game *game, const char *position, Spot from, Spot to) {
    int dx = to.x - from.x, dy = to.y - from.y, steps = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    if (strstr(game->spec, "reach=king"))
        return steps == 1;
    if (!strstr(game->spec, "reach=queen"))
        return abs(dx * dy) == 2;
    for (int i = 1; i < steps; i++)
        if (twin_at(game, position, (Spot){from.x + i * dx / steps, from.y + i * dy / steps}) !=
            'x')
            return false;
    return dx == 0 || dy == 0 || abs(dx) == abs(dy);
}

static void look(const Game *game, const char *position, TwinView *view) {
    int seat = *twin_side(position) == 'b', pawn = NOBODY;
    for (int cell = 0; cell < game->cells; cell++)
        if (twin_at(game, position, twin_spot(game, cell)) == pawn_sign(position))
            pawn = cell;
    view->count = 0;
    for (int cell = 0; cell < game->cells; cell++) {
        Spot to = twin_spot(game, cell);
        if (twin_at(game, position, to) == 'x' &&
            (pawn == NOBODY || reaches(game, position, twin_spot(game, pawn), to)))
            twin_write(game, to, twin_add_move(view));
    }
    view->to_move = view->count ? seat : NOBODY;
    view->outcome = (Outcome){.winner = !seat};
}

static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    char *left = strchr(position, pawn_sign(position));
    if (left)
        *left = '.';
    position[twin_index(game, twin_read(&move))] = pawn_sign(position);
    *twin_side(position) = *twin_side(position) == 'r' ? 'b' : 'r';
}

const Twin isolation_twin = {look, play};
