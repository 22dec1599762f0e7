#include "tests/engine/twin_board.h"

#include "tests/support/testing.h"

int twin_index(const Game *game, Spot spot) {
    if (spot.x < 0 || spot.x >= game->columns || spot.y < 0 || spot.y >= game->rows || spot.z < 0 ||
        spot.z >= game->layers)
        return -1;
    return (spot.z * game->rows + game->rows - 1 - spot.y) * (game->columns + 1) + spot.x;
}

char twin_at(const Game *game, const char *position, Spot spot) {
    int index = twin_index(game, spot);
    return (char)(index < 0 ? 0 : position[index]);
}

Spot twin_spot(const Game *game, int cell) {
    return (Spot){cell % game->columns, cell / game->columns % game->rows,
                  cell / game->columns / game->rows};
}

Spot twin_read(const char **text) {
    char *end;
    Spot spot = {**text - 'a', (int)strtol(*text + 1, &end, 10) - 1, 0};
    if (*end == '.')
        spot.z = (int)strtol(end + 1, &end, 10) - 1;
    *text = end;
    return spot;
}

void twin_write(const Game *game, Spot spot, char move[MOVE_TEXT]) {
    char *end = strchr(move, '\0');
    *end++ = (char)('a' + spot.x);
    if (spot.y + 1 >= 10)
        *end++ = '1';
    *end++ = (char)('0' + (spot.y + 1) % 10);
    if (game->layers > 1) {
        *end++ = '.';
        *end++ = (char)('1' + spot.z);
    }
    *end = '\0';
}

char *twin_side(const char *position) {
    return strchr(position, ' ') + 1;
}

char *twin_add_move(TwinView *view) {
    require(view->count < MAX_MOVES, "more than MAX_MOVES moves");
    view->moves[view->count][0] = '\0';
    return view->moves[view->count++];
}

int twin_leader(const Game *game, const Outcome *outcome) {
    for (int seat = 0; seat < game->players; seat++) {
        int beaten = 0;
        for (int other = 0; other < game->players; other++)
            beaten += outcome->scores[seat] > outcome->scores[other];
        if (beaten == game->players - 1)
            return seat;
    }
    return NOBODY;
}

const Twin *twin_of(const Game *game) {
    static const struct {
        const char *name;
        const Twin *twin;
    } twins[] = {{"isola", &isola_twin},
                 {"isolation", &isolation_twin},
                 {"hip", &hip_twin},
                 {"squares", &hip_twin},
                 {"trianon", &hip_twin},
                 {"triples", &hip_twin},
                 {"dujoku", &dujoku_twin},
                 {"box", &box_twin},
                 {"connect4", &connect4_twin},
                 {"othello", &othello_twin},
                 {"hex", &hex_twin}};
    size_t i = 0;
    while (i < COUNT_OF(twins) && strcmp(twins[i].name, game->type->schema.name) != 0)
        i++;
    require(i < COUNT_OF(twins), "%s has no twin; write one and list it here", game->spec);
    return twins[i].twin;
}
