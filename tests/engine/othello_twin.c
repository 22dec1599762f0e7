#include "tests/engine/twin_board.h"

static const char discs[] = "XO", sides[] = "xo";

// Counts the discs that one on `spot` would turn; with `after`, it also turns them there.
static int turn_discs(const Game *game, const char *position, Spot spot, int seat, char *after) {
    int count = 0;
    for (int direction = 0; direction < 9; direction++) {
        int dx = direction % 3 - 1, dy = direction / 3 - 1;
        Spot end = {spot.x + dx, spot.y + dy};
        while (twin_at(game, position, end) == discs[!seat])
            end = (Spot){end.x + dx, end.y + dy};
        if (twin_at(game, position, end) != discs[seat])
            continue;
        for (Spot at = {end.x - dx, end.y - dy}; at.x != spot.x || at.y != spot.y; count++) {
            if (after)
                after[twin_index(game, at)] = discs[seat];
            at = (Spot){at.x - dx, at.y - dy};
        }
    }
    return count;
}

static void look(const Game *game, const char *position, TwinView *view) {
    int seat = *twin_side(position) == 'o';
    view->count = 0;
    view->outcome = (Outcome){0};
    for (int tries = 0; tries < 2 && !view->count; tries++) {
        view->to_move = seat ^ tries;
        for (int cell = 0; cell < game->cells; cell++) {
            Spot spot = twin_spot(game, cell);
            if (twin_at(game, position, spot) == '.' &&
                turn_discs(game, position, spot, view->to_move, NULL))
                twin_write(game, spot, twin_add_move(view));
        }
    }
    view->to_move = view->count ? view->to_move : NOBODY;
    for (const char *at = position; *at != ' '; at++)
        view->outcome.scores[*at == 'O'] += *at == 'X' || *at == 'O';
    view->outcome.winner = twin_leader(game, &view->outcome);
}

// A finished position names the winner, or else the first seat.
static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    int seat = *twin_side(position) == 'o';
    Spot spot = twin_read(&move);
    turn_discs(game, position, spot, seat, position);
    position[twin_index(game, spot)] = discs[seat];
    *twin_side(position) = sides[!seat];
    TwinView view;
    look(game, position, &view);
    *twin_side(position) = sides[view.count ? view.to_move : view.outcome.winner == 1];
}

const Twin othello_twin = {look, play};
