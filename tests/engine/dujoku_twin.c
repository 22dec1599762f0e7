#include <stdlib.h>

#include "tests/engine/twin_board.h"

static const char letters[] = "RBGYCMOPWKLNTUVZ";

static int owner(const Game *game, Spot spot) {
    return (spot.x + spot.y + 1) % game->players;
}

// The rest of the spec, from the name of this colour's reach.
static const char *reach_of(const Game *game, int colour) {
    const char *name = strstr(game->spec, "reach=");
    if (!name)
        return "queen";
    name += strlen("reach=");
    for (int i = 0; i < colour && strchr(name, '+'); i++)
        name = strchr(name, '+') + 1;
    return name;
}

static bool reaches(const char *reach, Spot a, Spot b) {
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    bool straight = dx == 0 || dy == 0, diagonal = dx == dy;
    if (strncmp(reach, "queen", 5) == 0)
        return straight || diagonal;
    if (strncmp(reach, "rook", 4) == 0)
        return straight;
    if (strncmp(reach, "bishop", 6) == 0)
        return diagonal;
    if (strncmp(reach, "knight", 6) == 0)
        return (dx == 1 && dy == 2) || (dx == 2 && dy == 1);
    return dx < 2 && dy < 2;
}

static bool fits(const Game *game, const char *position, int colour, Spot spot) {
    for (int y = 0; y < game->rows; y++)
        for (int x = 0; x < game->columns; x++)
            if (twin_at(game, position, (Spot){x, y}) == letters[colour] &&
                reaches(reach_of(game, colour), spot, (Spot){x, y}))
                return false;
    return true;
}

static void list_moves(const Game *game, const char *position, int seat, TwinView *view) {
    long colours = strtol(strstr(game->spec, "colours=") + strlen("colours="), NULL, 10);
    for (int cell = 0; cell < game->cells; cell++) {
        Spot spot = twin_spot(game, cell);
        if (owner(game, spot) != seat || twin_at(game, position, spot) != '.')
            continue;
        for (int colour = 0; colour < colours; colour++)
            if (fits(game, position, colour, spot)) {
                char *move = twin_add_move(view);
                move[0] = letters[colour];
                move[1] = '\0';
                twin_write(game, spot, move);
            }
    }
}

static void look(const Game *game, const char *position, TwinView *view) {
    view->count = 0;
    view->to_move = NOBODY;
    for (int skipped = 0; skipped < game->players && !view->count; skipped++) {
        int seat = (*twin_side(position) - '1' + skipped) % game->players;
        list_moves(game, position, seat, view);
        if (view->count)
            view->to_move = seat;
    }
    view->outcome = (Outcome){0};
    for (int cell = 0; cell < game->cells; cell++)
        if (twin_at(game, position, twin_spot(game, cell)) != '.')
            view->outcome.scores[owner(game, twin_spot(game, cell))]++;
    view->outcome.winner = twin_leader(game, &view->outcome);
}

static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    const char *cell = move + 1;
    Spot spot = twin_read(&cell);
    position[twin_index(game, spot)] = move[0];
    *twin_side(position) = (char)('1' + (owner(game, spot) + 1) % game->players);
    TwinView view;
    look(game, position, &view);
    if (view.to_move != NOBODY)
        *twin_side(position) = (char)('1' + view.to_move);
}

const Twin dujoku_twin = {look, play};
