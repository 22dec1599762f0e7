#include "tests/engine/twin_board.h"

static Spot find_pawn(const Game *game, const char *position) {
    int cell = 0;
    while (twin_at(game, position, twin_spot(game, cell)) !=
           (*twin_side(position) == 'r' ? 'R' : 'B'))
        cell++;
    return twin_spot(game, cell);
}

static bool is_start(const Game *game, Spot spot) {
    return (spot.x == 0 && spot.y == game->rows / 2) ||
           (spot.x == game->columns - 1 && spot.y == game->rows - 1 - game->rows / 2);
}

static void step(const Game *game, char *position, Spot to) {
    int from = twin_index(game, find_pawn(game, position));
    position[twin_index(game, to)] = position[from];
    position[from] = 'x';
}

static void add_removals(const Game *game, const char *position, Spot to, TwinView *view) {
    char after[POSITION_TEXT];
    snprintf(after, sizeof after, "%s", position);
    step(game, after, to);
    bool fixed = strstr(game->spec, "starts=fixed");
    int count = view->count;
    for (int cell = 0; cell < game->cells; cell++) {
        Spot tile = twin_spot(game, cell);
        if (twin_at(game, after, tile) == 'x' && !(fixed && is_start(game, tile))) {
            char *move = twin_add_move(view);
            twin_write(game, to, move);
            twin_write(game, tile, move);
        }
    }
    if (view->count == count)
        twin_write(game, to, twin_add_move(view));
}

static void look(const Game *game, const char *position, TwinView *view) {
    int seat = *twin_side(position) == 'b';
    Spot pawn = find_pawn(game, position);
    view->count = 0;
    for (int x = pawn.x - 1; x <= pawn.x + 1; x++)
        for (int y = pawn.y - 1; y <= pawn.y + 1; y++)
            if (twin_at(game, position, (Spot){x, y}) == 'x')
                add_removals(game, position, (Spot){x, y}, view);
    view->to_move = view->count ? seat : NOBODY;
    view->outcome = (Outcome){.winner = !seat};
}

static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    step(game, position, twin_read(&move));
    if (*move)
        position[twin_index(game, twin_read(&move))] = '.';
    *twin_side(position) = *twin_side(position) == 'r' ? 'b' : 'r';
}

const Twin isola_twin = {look, play};
