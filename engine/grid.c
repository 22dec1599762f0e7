#include "engine/grid.h"

#include <ctype.h>

static const char blanks[] = " \t\r\n";

// A number from 1 without leading zeros, or 0.
static int read_ordinal(const char **text) {
    int number = 0;
    if (**text != '0')
        while (isdigit((unsigned char)**text) && number < 100)
            number = 10 * number + *(*text)++ - '0';
    return number;
}

bool grid_parse_cell(const Game *game, const char **text, int *cell, Error *error) {
    const char *next = *text;
    int column = *next ? tolower((unsigned char)*next++) - 'a' : -1;
    int row = read_ordinal(&next) - 1, layer = 0;
    if (game->layers > 1)
        layer = *next == '.' ? (next++, read_ordinal(&next) - 1) : -1;
    if (column < 0 || column >= game->columns || row < 0 || row >= game->rows || layer < 0 ||
        layer >= game->layers) {
        char first[8], last[8];
        grid_format_cell(game, 0, first);
        grid_format_cell(game, game->cells - 1, last);
        return error_input(error, "found \"%.20s\"; allowed: a cell from %s to %s", *text, first,
                           last);
    }
    *cell = (layer * game->rows + row) * game->columns + column;
    *text = next;
    return true;
}

bool grid_parse_last_cell(const Game *game, const char *text, int *cell, Error *error) {
    return grid_parse_cell(game, &text, cell, error) &&
           (!*text || error_input(error, "found \"%.20s\" after the cell; leave it out", text));
}

int grid_format_cell_move(const Game *game, Move move, char text[MOVE_TEXT]) {
    return grid_format_cell(game, (int)move, text);
}

int grid_cell_move_slots(const Game *game, Move move, int slots[2]) {
    (void)game;
    slots[0] = (int)move;
    return 1;
}

// The index of `sign` in `signs`, in its own case or else in the other; or -1.
static int find_sign(const char *signs, char sign) {
    if (sign && strchr(signs, sign))
        return (int)(strchr(signs, sign) - signs);
    for (int i = 0; signs[i]; i++)
        if (tolower((unsigned char)signs[i]) == tolower((unsigned char)sign))
            return i;
    return -1;
}

// Where the text's `line`th row starts, counted through all layers, and what follows that row.
static int first_cell_of_line(const Game *game, int line) {
    return (line / game->rows * game->rows + game->rows - 1 - line % game->rows) * game->columns;
}

static char separator_after_line(const Game *game, int line) {
    return (char)(line + 1 == game->rows * game->layers ? ' '
                  : (line + 1) % game->rows             ? '/'
                                                        : '|');
}

bool grid_parse_position(const Game *game, const char *text, const char *signs, const char *sides,
                         char cells[MAX_CELLS], int *seat, Error *error) {
    text += strspn(text, blanks);
    for (int line = 0; line < game->rows * game->layers; line++) {
        size_t length = strcspn(text, "/| \t\r\n");
        if (length != (size_t)game->columns)
            return error_input(error, "row %d from the top has %zu cells; the board has %d columns",
                               line + 1, length, game->columns);
        for (int column = 0; column < game->columns; column++, text++) {
            int sign = find_sign(signs, *text);
            if (sign < 0)
                return error_input(error,
                                   "row %d from the top, column %d: found \"%c\"; allowed: "
                                   "one of %s",
                                   line + 1, column + 1,
                                   isprint((unsigned char)*text) ? *text : '?', signs);
            cells[first_cell_of_line(game, line) + column] = signs[sign];
        }
        char separator = separator_after_line(game, line);
        if (separator == ' ' ? *text == '/' || *text == '|' : *text++ != separator)
            return error_input(error, "the rows do not fit the board, which has %d layer%s of %d",
                               game->layers, game->layers > 1 ? "s" : "", game->rows);
    }
    text += strspn(text, blanks);
    *seat = find_sign(sides, *text);
    if (*seat < 0 || text[1 + strspn(text + 1, blanks)])
        return error_input(error,
                           "found \"%.20s\" after the rows; allowed: the side to move, one "
                           "of %s",
                           text, sides);
    return true;
}

void grid_format_position(const Game *game, const char cells[MAX_CELLS], char side,
                          char text[POSITION_TEXT]) {
    for (int line = 0; line < game->rows * game->layers; line++) {
        text = mempcpy(text, cells + first_cell_of_line(game, line), (size_t)game->columns);
        *text++ = separator_after_line(game, line);
    }
    *text++ = side;
    *text = '\0';
}

// -1 if there is none. A plug-in may use the same name for something else.
static int find_param(const Spec *spec, const char *name, ParamType type) {
    int index = spec_index(spec, name);
    return index >= 0 && spec_param(spec, index).type == type ? index : -1;
}

bool grid_size_from_position(Spec *spec, const char *position, Error *error) {
    int size = find_param(spec, "size", PARAM_SIZE), cube = find_param(spec, "cube", PARAM_BOOLEAN);
    if (size < 0)
        return true;
    position += strspn(position, blanks);
    size_t columns = strcspn(position, "/| \t\r\n"), rows = 1;
    for (size_t i = 0, end = strcspn(position, "| \t\r\n"); i < end; i++)
        rows += position[i] == '/';
    if (rows == 1 && columns >= 16 && spec_param(spec, size).min > 1)
        return true; // all cells in one word, which does not tell the board's shape
    if (cube >= 0 && strchr(position, '|') && !spec->values[cube].given &&
        !spec_set(spec, "cube", "true", error))
        return false;
    const ParamValue *given = &spec->values[size];
    char text[48];
    snprintf(text, sizeof text, "%zux%zu", columns, rows);
    if (!given->given)
        return spec_set(spec, "size", text, error) || error_at(error, "position");
    return ((size_t)given->columns == columns && (size_t)given->rows == rows) ||
           error_input(error, "size=%dx%d contradicts the position, which is %s; leave size out",
                       given->columns, given->rows, text);
}

int grid_symmetry_count(const Game *game) {
    return game->layers > 1 ? 48 : game->columns == game->rows ? 8 : 4;
}

int grid_symmetric_cell(const Game *game, int symmetry, int cell) {
    int at[] = {cell % game->columns, cell / game->columns % game->rows,
                cell / game->columns / game->rows};
    if (symmetry & 1)
        at[0] = game->columns - 1 - at[0];
    if (symmetry & 2)
        at[1] = game->rows - 1 - at[1];
    if (symmetry & 8)
        at[2] = game->layers - 1 - at[2];
    int swap = symmetry >> 2 & 1, turn = symmetry >> 4;
    int column = at[(turn + swap) % 3], row = at[(turn + 1 - swap) % 3], layer = at[(turn + 2) % 3];
    return (layer * game->rows + row) * game->columns + column;
}
