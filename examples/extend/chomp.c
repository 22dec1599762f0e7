// A complete game. In Chomp, a move eats a cell of a chocolate bar and everything above it and to
// its right. The cell a1 is poisoned: whoever eats it loses.
#include "engine/grid.h"

enum { SIZE };
enum { MOST_COLUMNS = 16 };

static const Param params[] = {
    [SIZE] = {"size", PARAM_SIZE, "5x4", 2, MOST_COLUMNS, .always_shown = true, .help = "the bar"},
};

// A move is a cell.
typedef struct {
    int8_t to_move; // every state starts with this
    int8_t turn;    // like to_move, but at the end it stays on the winner
    uint8_t heights[MOST_COLUMNS];
} Chomp;

static bool is_left(const Game *game, const State *state, int cell) {
    return cell / game->columns < ((const Chomp *)state)->heights[cell % game->columns];
}

static void set_turn(Chomp *chomp, int seat) {
    chomp->turn = (int8_t)seat;
    chomp->to_move = (int8_t)(chomp->heights[0] ? seat : NOBODY);
}

static void start(const Game *game, State *state, Rng *rng) {
    (void)rng;
    Chomp *chomp = memset(state, 0, sizeof *chomp);
    memset(chomp->heights, game->rows, (size_t)game->columns);
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    int count = 0;
    for (int cell = 0; cell < game->cells; cell++)
        if (is_left(game, state, cell))
            moves[count++] = (Move)cell;
    return count;
}

static void play(const Game *game, State *state, Move move) {
    Chomp *chomp = (Chomp *)state;
    int row = (int)move / game->columns;
    for (int column = (int)move % game->columns; column < game->columns; column++)
        if (chomp->heights[column] > row)
            chomp->heights[column] = (uint8_t)row;
    set_turn(chomp, !chomp->turn);
}

static Outcome outcome(const Game *game, const State *state) {
    (void)game;
    return (Outcome){.winner = ((const Chomp *)state)->turn};
}

static bool parse_position(const Game *game, const char *text, State *state, Error *error) {
    char cells[MAX_CELLS];
    int seat;
    if (!grid_parse_position(game, text, "x.", "12", cells, &seat, error))
        return false;
    start(game, state, NULL);
    for (int cell = 0; cell < game->cells; cell++)
        if (cells[cell] == '.')
            play(game, state, (Move)cell);
    for (int cell = 0; cell < game->cells; cell++)
        if (cells[cell] == 'x' && !is_left(game, state, cell))
            return error_input(error, "an x lies above or to the right of a gap; eat it too");
    set_turn((Chomp *)state, seat);
    return true;
}

static void format_position(const Game *game, const State *state, char text[POSITION_TEXT]) {
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = is_left(game, state, cell) ? 'x' : '.';
    grid_format_position(game, cells, "12"[((const Chomp *)state)->turn], text);
}

static bool parse_move(const Game *game, const State *state, const char *text, Move *move,
                       Error *error) {
    int cell;
    if (!grid_parse_cell(game, &text, &cell, error))
        return false;
    *move = (Move)cell;
    return (!*text && is_left(game, state, cell)) ||
           error_input(error, "name one cell that is not eaten yet");
}

static int format_move(const Game *game, Move move, char text[MOVE_TEXT]) {
    return grid_format_cell(game, (int)move, text);
}

static void draw(const Game *game, const State *state, Picture *picture) {
    for (int cell = 0; cell < game->cells; cell++) {
        picture->cells[cell].glyph = is_left(game, state, cell) ? 'x' : '.';
        picture->cells[cell].ground = is_left(game, state, cell) ? GROUND_DARK : GROUND_HOLE;
    }
}

static const GameOps ops = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = parse_position,
    .format_position = format_position,
    .parse_move = parse_move,
    .format_move = format_move,
    .draw = draw,
};

static Game *create(const Spec *spec, Error *error) {
    Game *game = allocate(1, sizeof *game, error);
    if (!game)
        return NULL;
    *game = (Game){
        .ops = &ops, .players = 2, .state_size = sizeof(Chomp), .seat_names = {"first", "second"}};
    grid_init(game, spec->values[SIZE].columns, spec->values[SIZE].rows, 1);
    return game;
}

const GameType chomp_type = {
    .schema = {"chomp", "eat the bar, but not its poisoned corner", params, COUNT_OF(params)},
    .create = create,
};
