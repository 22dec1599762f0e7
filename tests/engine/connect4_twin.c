#include "tests/engine/twin_board.h"

static bool has_four(const Game *game, const char *position, char disc) {
    for (int cell = 0; cell < game->cells; cell++)
        for (int direction = 0; direction < 9; direction++) {
            Spot from = twin_spot(game, cell);
            int dx = direction % 3 - 1, dy = direction / 3 - 1, length = 0;
            while (length < 4 &&
                   twin_at(game, position, (Spot){from.x + length * dx, from.y + length * dy}) ==
                       disc)
                length++;
            if (length == 4 && (dx || dy))
                return true;
        }
    return false;
}

static void look(const Game *game, const char *position, TwinView *view) {
    int winner = has_four(game, position, 'X') ? 0 : has_four(game, position, 'O') ? 1 : NOBODY;
    view->count = 0;
    for (int x = 0; winner == NOBODY && x < game->columns; x++)
        if (twin_at(game, position, (Spot){x, game->rows - 1}) == '.')
            snprintf(twin_add_move(view), MOVE_TEXT, "%c", 'a' + x);
    view->to_move = view->count ? *twin_side(position) == 'o' : NOBODY;
    view->outcome = (Outcome){.winner = winner};
}

// A finished position names the winner, or else the first seat.
static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    Spot spot = {*move - 'a', 0};
    while (twin_at(game, position, spot) != '.')
        spot.y++;
    char *side = twin_side(position), disc = *side == 'x' ? 'X' : 'O';
    position[twin_index(game, spot)] = disc;
    if (!has_four(game, position, disc))
        *side = *side == 'x' && strchr(position, '.') ? 'o' : 'x';
}

const Twin connect4_twin = {look, play};
