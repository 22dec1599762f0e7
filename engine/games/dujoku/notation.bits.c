#include <ctype.h>

#include "engine/games/dujoku/board.h"
#include "engine/grid.h"

static const char letters[] = DUJOKU_LETTERS, seat_signs[] = "123";

// The colour of the piece on a cell, or -1.
static int colour_at(const Dujoku *dujoku, const DujokuState *now, int cell) {
    int colour = dujoku->colours - 1;
    while (colour >= 0 && !bits_has(dujoku_pieces(dujoku, now, colour), cell))
        colour--;
    return colour;
}

static char sign_of(int colour) {
    return (char)(colour < 0 ? '.' : letters[colour]);
}

static bool check_reach(const Dujoku *dujoku, const DujokuState *now, int colour, int cell,
                        Error *error) {
    Bits rivals = dujoku_pieces(dujoku, now, colour) & dujoku_reached(dujoku, colour, cell);
    if (!bits_any(rivals))
        return true;
    char name[8], rival[8];
    grid_format_cell(&dujoku->base, cell, name);
    grid_format_cell(&dujoku->base, bits_first(rivals), rival);
    return error_input(
        error, "%c on %s is within %s's reach of the %c on %s; use another cell or colour",
        letters[colour], name, dujoku_reach_names[dujoku->reaches[colour]], letters[colour], rival);
}

bool VARIANT(dujoku_parse_position)(const Game *game, const char *text, State *state,
                                    Error *error) {
    const Dujoku *dujoku = (const Dujoku *)game;
    char cells[MAX_CELLS], signs[sizeof letters + 1], sides[sizeof seat_signs];
    snprintf(signs, sizeof signs, ".%.*s", dujoku->colours, letters);
    snprintf(sides, sizeof sides, "%.*s", game->players, seat_signs);
    int seat;
    if (!grid_parse_position(game, text, signs, sides, cells, &seat, error))
        return false;
    game->ops->start(game, state, NULL);
    DujokuState *now = (DujokuState *)state;
    for (int cell = 0; cell < game->cells; cell++) {
        if (cells[cell] == '.')
            continue;
        int colour = (int)(strchr(letters, cells[cell]) - letters);
        if (!check_reach(dujoku, now, colour, cell, error))
            return false;
        dujoku_put(dujoku, now, colour, cell);
        now->scores[dujoku_owner(game, cell)]++;
    }
    dujoku_set_turn(dujoku, now, seat);
    return true;
}

void VARIANT(dujoku_format_position)(const Game *game, const State *state,
                                     char text[POSITION_TEXT]) {
    const DujokuState *now = (const DujokuState *)state;
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = sign_of(colour_at((const Dujoku *)game, now, cell));
    grid_format_position(game, cells, seat_signs[now->turn], text);
}

bool VARIANT(dujoku_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                                Error *error) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    const char *letter = memchr(letters, toupper((unsigned char)*text), (size_t)dujoku->colours);
    if (!letter || !isalpha((unsigned char)text[1]))
        return error_input(error, "write a colour (one of %.*s) and then a cell, as Rb1",
                           dujoku->colours, letters);
    int colour = (int)(letter - letters), cell;
    const char *name = text + 1;
    if (!grid_parse_last_cell(game, name, &cell, error))
        return false;
    if (dujoku_owner(game, cell) != now->turn)
        return error_input(error, "%s is a %s cell; %s is to move, on a %s cell", name,
                           game->seat_names[dujoku_owner(game, cell)], game->seat_names[now->turn],
                           game->seat_names[now->turn]);
    if (colour_at(dujoku, now, cell) >= 0)
        return error_input(error, "%s is taken; use an empty cell", name);
    *move = dujoku_move(colour, cell);
    return check_reach(dujoku, now, colour, cell, error);
}

int VARIANT(dujoku_format_move)(const Game *game, Move move, char text[MOVE_TEXT]) {
    text[0] = letters[dujoku_colour(move)];
    return 1 + grid_format_cell(game, dujoku_cell(move), text + 1);
}

void VARIANT(dujoku_draw)(const Game *game, const State *state, Picture *picture) {
    static const Ground grounds[MAX_PLAYERS] = {GROUND_LIGHT, GROUND_DARK, GROUND_THIRD};
    static const char empty_signs[MAX_PLAYERS] = {'.', ':', '~'};
    for (int cell = 0; cell < game->cells; cell++) {
        int colour = colour_at((const Dujoku *)game, (const DujokuState *)state, cell);
        int owner = dujoku_owner(game, cell);
        picture->cells[cell].glyph = (char)(colour < 0 ? empty_signs[owner] : sign_of(colour));
        picture->cells[cell].piece = (uint8_t)(colour + 1);
        picture->cells[cell].ground = grounds[owner];
    }
}
