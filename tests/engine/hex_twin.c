#include "tests/engine/twin_board.h"

static const char stones[] = "XO", sides[] = "xo";

// Whether a chain leads from `spot` to the seat's far edge. It wipes the stones that it has seen.
static bool leads_across(const Game *game, char *position, Spot spot, int seat) {
    static const int steps[6][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}};
    if (twin_at(game, position, spot) != stones[seat])
        return false;
    position[twin_index(game, spot)] = '.';
    bool leads = seat == 0 ? spot.y == game->rows - 1 : spot.x == game->columns - 1;
    for (int i = 0; i < 6 && !leads; i++)
        leads =
            leads_across(game, position, (Spot){spot.x + steps[i][0], spot.y + steps[i][1]}, seat);
    return leads;
}

static int winner_of(const Game *game, const char *position) {
    char unseen[POSITION_TEXT];
    snprintf(unseen, sizeof unseen, "%s", position);
    for (int x = 0; x < game->columns; x++)
        if (leads_across(game, unseen, (Spot){x, 0}, 0))
            return 0;
    for (int y = 0; y < game->rows; y++)
        if (leads_across(game, unseen, (Spot){0, y}, 1))
            return 1;
    return NOBODY;
}

static void look(const Game *game, const char *position, TwinView *view) {
    view->outcome = (Outcome){winner_of(game, position)};
    view->to_move = view->outcome.winner == NOBODY ? *twin_side(position) == 'o' : NOBODY;
    view->count = 0;
    for (int cell = 0; cell < game->cells && view->to_move != NOBODY; cell++)
        if (twin_at(game, position, twin_spot(game, cell)) == '.')
            twin_write(game, twin_spot(game, cell), twin_add_move(view));
}

// A finished position names the winner.
static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    int seat = *twin_side(position) == 'o';
    position[twin_index(game, twin_read(&move))] = stones[seat];
    *twin_side(position) = sides[winner_of(game, position) == NOBODY ? !seat : seat];
}

const Twin hex_twin = {look, play};
