// A plug-in game's text and picture, which all follow from its `piece` and its kind of move.
#include <ctype.h>

#include "engine/plugin/adapter.h"

int adapter_piece(const Game *game, const State *state, int cell) {
    const Adapter *adapter = adapter_of(game);
    int piece = adapter->rules.piece ? adapter->rules.piece(&adapter->board, state, cell) : 0;
    if (piece >= 0 && piece <= adapter->piece_count)
        return piece;
    adapter_note_fault(game, NULL, "`piece` returns %d; allowed: 0 to %d, as `pieces` is \"%s\"",
                       piece, adapter->piece_count, adapter->signs + 1);
    return 0;
}

int adapter_owner(const Adapter *adapter, int piece) {
    const char *owners = adapter->source->owners;
    int seat = piece && owners ? owners[piece - 1] - '1' : piece - 1;
    return seat >= 0 && seat < adapter->game.players ? seat : NOBODY;
}

int adapter_holder(const Game *game, const State *state, int cell) {
    return adapter_owner(adapter_of(game), adapter_piece(game, state, cell));
}

int adapter_side(const Game *game, const State *state) {
    int side = game_is_over(state) ? ((const WinrateState *)state)->winner : state->to_move;
    return side == CHANCE ? game->players : side >= 0 && side < game->players ? side : 0;
}

bool adapter_load(const Game *game, const uint8_t *pieces, int side, State *state, Error *error) {
    const Adapter *adapter = adapter_of(game);
    memset(state, 0, game->state_size);
    state->to_move = (int8_t)(side == game->players ? CHANCE : side);
    const char *refusal = adapter->rules.load(&adapter->board, state, pieces);
    if (refusal)
        return error_input(error, "%s", refusal);
    return adapter_check_turn(game, state, error) &&
           (game_is_over(state) || adapter_count_moves(game, state, state->to_move) > 0 ||
            error_input(error, "the side to move has no move; name the other side"));
}

static bool parse_position(const Game *game, const char *text, State *state, Error *error) {
    const Adapter *adapter = adapter_of(game);
    if (!adapter->rules.load)
        return error_input(error, "%s cannot read positions; give its rules a `load`",
                           adapter->source->name);
    char cells[MAX_CELLS];
    uint8_t pieces[MAX_CELLS];
    int seat;
    char sides[sizeof adapter->sides];
    snprintf(sides, sizeof sides, "%.*s", game->players + game_has_chance(game), adapter->sides);
    if (!grid_parse_position(game, text, adapter->signs, sides, cells, &seat, error))
        return false;
    for (int cell = 0; cell < game->cells; cell++)
        pieces[cell] = (uint8_t)(strchr(adapter->signs, cells[cell]) - adapter->signs);
    return adapter_load(game, pieces, seat, state, error);
}

static void draw(const Game *game, const State *state, Picture *picture) {
    enum { FIRST_SPARE_COLOUR = 5, SPARE_COLOURS = 10, MOST_NUMBER = 9999999 };
    const Adapter *adapter = adapter_of(game);
    for (int cell = 0; cell < game->cells; cell++) {
        int piece = adapter_piece(game, state, cell), seat = adapter_owner(adapter, piece);
        picture->cells[cell].glyph = adapter->signs[piece];
        if (seat != NOBODY)
            picture->cells[cell].piece =
                adapter->source->colours[seat] ? (int)adapter->source->colours[seat] : seat + 1;
        else if (piece)
            picture->cells[cell].piece = FIRST_SPARE_COLOUR + piece % SPARE_COLOURS;
        int number =
            adapter->rules.number ? adapter->rules.number(&adapter->board, state, cell) : -1;
        if (number > MOST_NUMBER)
            adapter_note_fault(game, NULL, "`number` returns %d; allowed: up to %d", number,
                               MOST_NUMBER);
        else if (number >= 0)
            snprintf(picture->cells[cell].number, sizeof picture->cells->number, "%d", number);
    }
    char line[WINRATE_LINE_TEXT] = "";
    if (adapter->rules.describe)
        adapter->rules.describe(&adapter->board, state, line);
    for (size_t i = 0; i + 1 < sizeof line && line[i]; i++)
        picture->note[i] = (char)(iscntrl((unsigned char)line[i]) ? ' ' : line[i]);
}

// Without pieces, nothing reads a position back: it is the numbers, the side and the description.
static void describe_position(const Game *game, const State *state, char text[POSITION_TEXT]) {
    Picture picture = {0};
    draw(game, state, &picture);
    char rows[MAX_CELLS * sizeof picture.cells->number + 1] = "", *end = rows;
    for (int row = game->rows; row-- > 0;)
        for (int column = 0; column < game->columns; column++) {
            const char *number = picture.cells[row * game->columns + column].number;
            end = stpcpy(end, *number ? number : ".");
            end = stpcpy(end, column + 1 < game->columns ? "," : row ? "/" : " ");
        }
    snprintf(text, POSITION_TEXT, "%.380s%c%s%s", rows,
             adapter_of(game)->sides[adapter_side(game, state)], *picture.note ? " " : "",
             picture.note);
}

static void format_position(const Game *game, const State *state, char text[POSITION_TEXT]) {
    const Adapter *adapter = adapter_of(game);
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = adapter->signs[adapter_piece(game, state, cell)];
    grid_format_position(game, cells, adapter->sides[adapter_side(game, state)], text);
}

static bool is_word(const char text[MOVE_TEXT]) {
    size_t length = strnlen(text, MOVE_TEXT);
    for (size_t i = 0; i < length; i++)
        if (!isgraph((unsigned char)text[i]) || text[i] == ',')
            return false;
    return length > 0 && length < MOVE_TEXT;
}

// 0 for a move that the notation cannot write.
static int write_move(const Adapter *adapter, Move move, char text[MOVE_TEXT]) {
    const Game *game = &adapter->game;
    Move cells = (Move)game->cells, from = move / adapter->max_cells,
         to = move % adapter->max_cells;
    switch (cells ? adapter->source->notation : WINRATE_OWN_NOTATION) {
    case WINRATE_CELL:
        return move < cells ? grid_format_cell(game, (int)move, text) : 0;
    case WINRATE_COLUMN:
        text[0] = (char)('a' + move % MAX_SIDE);
        text[1] = '\0';
        return move < (Move)game->columns;
    case WINRATE_FROM_TO: {
        if (from >= cells || to >= cells)
            return 0;
        int length = grid_format_cell(game, (int)from, text);
        return length + grid_format_cell(game, (int)to, text + length);
    }
    default:
        memset(text, 0, MOVE_TEXT);
        if (move != FAULT_MOVE)
            adapter->rules.write_move(&adapter->board, move, text);
        return is_word(text) ? (int)strlen(text) : 0;
    }
}

static int format_move(const Game *game, Move move, char text[MOVE_TEXT]) {
    int length = write_move(adapter_of(game), move, text);
    if (length)
        return length;
    adapter_note_fault(game, NULL,
                       "its `notation` cannot write the move %u; choose one that fits, or let "
                       "`write_move` write 1 to %d characters with no blank and no comma",
                       move, MOVE_TEXT - 1);
    return snprintf(text, MOVE_TEXT, "?");
}

// The exact spelling comes first, since a notation may tell moves apart by their case.
static bool parse_move(const Game *game, const State *state, const char *text, Move *move,
                       Error *error) {
    enum { MOST_SHOWN = 20 };
    Move moves[MAX_MOVES];
    char name[MOVE_TEXT];
    int count = game->ops->moves(game, state, moves);
    for (int exact = 1; exact >= 0; exact--)
        for (int i = 0; i < count; i++) {
            format_move(game, *move = moves[i], name);
            if ((exact ? strcmp : strcasecmp)(name, text) == 0)
                return true;
        }
    error_input(error, "allowed:");
    for (int i = 0; i < count && i <= MOST_SHOWN; i++) {
        format_move(game, moves[i], name);
        error_append(error, " %s", i < MOST_SHOWN ? name : "...");
    }
    return false;
}

// Columns count from 1. With ten or more, joined digits could be read in several ways.
static bool respell_column(const Game *game, const char *text, char own[MOVE_TEXT]) {
    return game->columns <= 9 && *text >= '1' && *text <= '9' && !text[1] &&
           write_move(adapter_of(game), (Move)(*text - '1'), own);
}

// Othello's programs write `-` for an empty cell, and `*` or B for black and W for white.
static char respell_sign(const Adapter *adapter, char sign) {
    if (strcasestr(adapter->signs, (char[]){sign, '\0'}))
        return sign;
    sign = (char)toupper((unsigned char)sign);
    for (int seat = 0; seat < adapter->game.players && seat < adapter->piece_count; seat++) {
        WinrateColour colour = adapter->source->colours[seat];
        if (strchr(colour == WINRATE_BLACK ? "B*" : colour == WINRATE_WHITE ? "W" : "", sign))
            return adapter->signs[seat + 1];
    }
    return (char)(sign == '-' ? '.' : sign);
}

// All cells in one word, from a1 along each row, and then the side to move.
static bool respell_flat_board(const Game *game, const char *text, char own[POSITION_TEXT]) {
    const Adapter *adapter = adapter_of(game);
    if (strcspn(text, "/ \t") < (size_t)game->cells)
        return false;
    const char *side = text + game->cells + strspn(text + game->cells, " \t");
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = respell_sign(adapter, text[cell]);
    if (!*side || side[1])
        return false;
    grid_format_position(game, cells, respell_sign(adapter, *side), own);
    return true;
}

void adapter_add_notation(Adapter *adapter) {
    adapter->ops.parse_position = parse_position;
    adapter->ops.format_position = adapter->rules.piece ? format_position : describe_position;
    adapter->ops.parse_move = parse_move;
    adapter->ops.format_move = format_move;
    adapter->ops.draw = draw;
    if (adapter->source->notation == WINRATE_COLUMN)
        adapter->ops.respell_move = respell_column;
    // Elsewhere it would matter at which corner the writer began.
    if (adapter->source->symmetry == WINRATE_ALL_SYMMETRIES)
        adapter->ops.respell_position = respell_flat_board;
}
