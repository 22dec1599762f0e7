#include <ctype.h>

#include "engine/games/box/legal.h"

static const char blanks[] = " \t\r\n";

static bool parse_tile(const Box *box, const char *text, size_t length, int *tile, Error *error) {
    int low = 1, high = BOX_TILES;
    while (length == BOX_SLOTS && low <= high) {
        *tile = (low + high) / 2;
        int order = memcmp(text, box->tile_names[*tile], BOX_SLOTS);
        if (order == 0)
            return true;
        if (order < 0)
            high = *tile - 1;
        else
            low = *tile + 1;
    }
    return error_input(error, "found the tile \"%.*s\"; allowed: 1 to 6 once each, as 426531",
                       length < 20 ? (int)length : 20, text);
}

// Reads `Id123456h` or `Idh`, and checks only that the tile lies on the board.
static bool read_move(const Box *box, const char *text, Move *move, Error *error) {
    size_t length = strlen(text);
    int direction = length >= 3 ? tolower((unsigned char)text[length - 1]) : 0, tile = 0;
    if (direction != 'h' && direction != 'v')
        return error_input(error, "allowed: a row, a column, the tile and h or v, as Id123456h");
    bool vertical = direction == 'v';
    int row = tolower((unsigned char)text[0]) - 'a', column = tolower((unsigned char)text[1]) - 'a';
    int last_row = BOX_ROWS - (vertical ? 6 : 2), last_column = BOX_COLUMNS - (vertical ? 2 : 6);
    if (row < 0 || row > last_row || column < 0 || column > last_column)
        return error_input(error,
                           "the tile is not on the board; allowed with %c: rows A to %c and "
                           "columns a to %c",
                           direction, 'A' + last_row, 'a' + last_column);
    if (length > 3 && !parse_tile(box, text + 2, length - 3, &tile, error))
        return false;
    *move = box_move(BOX_ROWS * column + row + BOX_VERTICAL * vertical, tile);
    return true;
}

static bool check_placement(const BoxState *now, int placement, Error *error) {
    int corner = box_corner(placement), first = placement & BOX_VERTICAL ? 16 : 0;
    if (now->legal.columns[first + corner / BOX_ROWS] >> corner % BOX_ROWS & 1)
        return true;
    int overlap = box_overlap(&now->filled, placement);
    if (overlap == 0)
        return error_input(error, "the tile touches no other; lay it on or along a filled cell");
    return error_input(error, "the tile covers %d filled cells; allowed: at most %d", overlap,
                       BOX_MAX_OVERLAP);
}

bool box_parse_move(const Game *game, const State *state, const char *text, Move *move,
                    Error *error) {
    const Box *box = (const Box *)game;
    const BoxState *now = (const BoxState *)state;
    if (!read_move(box, text, move, error) || !check_placement(now, box_placement(*move), error))
        return false;
    int tile = box_tile(*move), hand = (int)now->hand;
    if (!tile && !hand)
        return error_input(error, "no tile is in hand; write one in the move, as %.2s123456%s",
                           text, text + 2);
    if (tile && hand && tile != hand)
        return error_input(error, "found the tile %s; allowed: the one in hand, %s",
                           box->tile_names[tile], box->tile_names[hand]);
    *move = box_move(box_placement(*move), tile ? tile : hand);
    return true;
}

int box_format_move(const Game *game, Move move, char text[MOVE_TEXT]) {
    int corner = box_corner(box_placement(move));
    text[0] = (char)('A' + corner % BOX_ROWS);
    text[1] = (char)('a' + corner / BOX_ROWS);
    char *end = stpcpy(text + 2, ((const Box *)game)->tile_names[box_tile(move)]);
    *end++ = move & BOX_VERTICAL ? 'v' : 'h';
    *end = '\0';
    return (int)(end - text);
}

typedef struct {
    char text[24]; // cut short if longer, which no valid word is
} Word;

static Word next_word(const char **text) {
    Word word = {{0}};
    *text += strspn(*text, blanks);
    size_t length = strcspn(*text, blanks);
    memcpy(word.text, *text, length < sizeof word.text ? length : sizeof word.text - 1);
    *text += length;
    return word;
}

static const char colour_signs[] = "?123456";

static bool parse_start(const Box *box, const char **text, BoxState *now, Error *error) {
    int colours[2];
    for (int seat = 0; seat < 2; seat++) {
        Word word = next_word(text);
        const char *sign = strlen(word.text) == 1 ? strchr(colour_signs, word.text[0]) : NULL;
        if (!sign)
            return error_input(error,
                               "found \"%s\" for the %s colour; allowed: 1 to 6, or ? if unknown, "
                               "as in \"2 1 Hh426531h\"",
                               word.text, box->base.seat_names[seat]);
        colours[seat] = (int)(sign - colour_signs);
    }
    if (colours[0] && colours[0] == colours[1])
        return error_input(error, "both players have colour %d; give them different ones",
                           colours[0]);
    Word word = next_word(text);
    Move move;
    if (!read_move(box, word.text, &move, error) || box_placement(move) != BOX_CENTRE ||
        !box_tile(move))
        return error_input(error,
                           "found \"%s\" for the start tile; allowed: Hh, 1 to 6 once each, and h, "
                           "as Hh426531h",
                           word.text);
    box_begin(now, colours[0], colours[1], box_tile(move));
    return true;
}

bool box_parse_position(const Game *game, const char *text, State *state, Error *error) {
    const Box *box = (const Box *)game;
    BoxState *now = (BoxState *)state;
    if (!parse_start(box, &text, now, error))
        return false;
    for (Word word = next_word(&text); word.text[0]; word = next_word(&text)) {
        Move move;
        int tile;
        if (now->hand)
            return error_input(error, "found \"%s\" after the tile in hand, which must come last",
                               word.text);
        if (isdigit((unsigned char)word.text[0])) {
            if (game_is_over(state))
                return error_input(error, "the game is over; leave out the tile in hand");
            if (!parse_tile(box, word.text, strlen(word.text), &tile, error))
                return false;
            now->hand = (uint32_t)tile;
        } else if (game_parse_move(game, state, word.text, &move, error)) {
            game->ops->play(game, state, move);
        } else {
            return error_at(error, "move %d", now->plies + 1);
        }
    }
    return true;
}

void box_format_position(const Game *game, const State *state, char text[POSITION_TEXT]) {
    const BoxState *now = (const BoxState *)state;
    *text++ = colour_signs[now->colours[0]];
    *text++ = ' ';
    *text++ = colour_signs[now->colours[1]];
    for (int i = 0; i <= now->plies; i++) {
        *text++ = ' ';
        text += box_format_move(game, now->laid[i], text);
    }
    if (now->hand)
        sprintf(text, " %s", ((const Box *)game)->tile_names[now->hand]);
}

static void mark_squares(const BoxCells *cells, Picture *picture) {
    for (int side = 1; side < BOX_ROWS; side++)
        for (int cell = 0; cell + BOX_ROWS * side < BOX_CELLS; cell++) {
            int right = cell + BOX_ROWS * side,
                corners[] = {cell, right, cell + side, right + side};
            bool whole = cell % BOX_ROWS + side < BOX_ROWS;
            for (int i = 0; i < 4; i++)
                whole = whole && box_has(cells, corners[i]);
            for (int i = 0; whole && i < 4; i++)
                picture->cells[box_grid_cell(corners[i])].marked = true;
        }
}

void box_draw(const Game *game, const State *state, Picture *picture) {
    const Box *box = (const Box *)game;
    const BoxState *now = (const BoxState *)state;
    for (int cell = 0; cell < BOX_CELLS; cell++)
        picture->cells[cell].glyph = '.';
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        BoxCells cells = box_colour_cells(box, now, now->plies, colour);
        for (int cell = 0; cell < BOX_CELLS; cell++)
            if (box_has(&cells, cell)) {
                picture->cells[box_grid_cell(cell)].glyph = colour_signs[colour];
                picture->cells[box_grid_cell(cell)].piece = (uint8_t)colour;
            }
        if (game_is_over(state) && (colour == now->colours[0] || colour == now->colours[1]))
            mark_squares(&cells, picture);
    }
    snprintf(picture->note, sizeof picture->note, "colours: first %c, second %c%s%s",
             colour_signs[now->colours[0]], colour_signs[now->colours[1]],
             now->hand ? "; tile in hand: " : "", box->tile_names[now->hand]);
}
