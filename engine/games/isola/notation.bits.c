#include "engine/games/isola/board.h"
#include "engine/grid.h"

static const char pawn_signs[] = "RB", side_signs[] = "rb";

static char sign_at(const IsolaState *now, int cell) {
    if (cell == now->pawns[0] || cell == now->pawns[1])
        return pawn_signs[cell == now->pawns[1]];
    return bits_has(now->free, cell) ? 'x' : '.';
}

bool VARIANT(isola_parse_position)(const Game *game, const char *text, State *state, Error *error) {
    const Isola *isola = (const Isola *)game;
    char cells[MAX_CELLS];
    int seat, pawn_counts[2] = {0, 0};
    if (!grid_parse_position(game, text, "x.RB", side_signs, cells, &seat, error))
        return false;
    IsolaState *now = memset(state, 0, sizeof *now);
    for (int cell = 0; cell < game->cells; cell++) {
        if (cells[cell] == 'x') {
            now->free |= bits_cell(cell);
        } else if (cells[cell] != '.') {
            now->pawns[cells[cell] == 'B'] = (uint8_t)cell;
            pawn_counts[cells[cell] == 'B']++;
        } else if (!bits_has(isola->removable, cell)) {
            return error_input(error,
                               "%s is a hole, but starts=fixed keeps its tile; write x there",
                               isola->names[cell]);
        }
    }
    if (pawn_counts[0] != 1 || pawn_counts[1] != 1)
        return error_input(error, "found %d R and %d B; allowed: one pawn of each", pawn_counts[0],
                           pawn_counts[1]);
    isola_set_turn(isola, now, seat);
    return true;
}

void VARIANT(isola_format_position)(const Game *game, const State *state,
                                    char text[POSITION_TEXT]) {
    const IsolaState *now = (const IsolaState *)state;
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = sign_at(now, cell);
    grid_format_position(game, cells, side_signs[now->turn], text);
}

bool VARIANT(isola_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                               Error *error) {
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    int step, removal;
    if (!grid_parse_cell(game, &text, &step, error))
        return false;
    if (!bits_has(isola_steps(isola, now, now->turn), step))
        return error_input(
            error, "%s cannot step from %s to %s; step to a free tile next to the pawn",
            game->seat_names[now->turn], isola->names[now->pawns[now->turn]], isola->names[step]);
    Bits removals = isola_removals(isola, now, step);
    *move = isola_move(step, step);
    if (!*text)
        return !bits_any(removals) ||
               error_input(error,
                           "the removal is missing; write the step and then the tile, as %s%s",
                           isola->names[step], isola->names[bits_first(removals)]);
    if (!grid_parse_cell(game, &text, &removal, error))
        return false;
    if (*text)
        return error_input(error, "found \"%.20s\" after the two cells; leave it out", text);
    *move = isola_move(step, removal);
    return bits_has(removals, removal) ||
           error_input(error, "%s cannot be removed; allowed: a tile with no pawn on it%s",
                       isola->names[removal],
                       bits_has(isola->removable, removal) ? "" : " that is no start tile");
}

static int copy_name(const Isola *isola, int cell, char *text) {
    memcpy(text, isola->names[cell], sizeof isola->names[cell]);
    return 2 + (isola->names[cell][2] != '\0');
}

int VARIANT(isola_format_move)(const Game *game, Move move, char text[MOVE_TEXT]) {
    const Isola *isola = (const Isola *)game;
    int length = copy_name(isola, isola_step(move), text);
    if (isola_removal(move) != isola_step(move))
        length += copy_name(isola, isola_removal(move), text + length);
    return length;
}

void VARIANT(isola_draw)(const Game *game, const State *state, Picture *picture) {
    const IsolaState *now = (const IsolaState *)state;
    for (int cell = 0; cell < game->cells; cell++) {
        char sign = sign_at(now, cell);
        bool fixed = !bits_has(((const Isola *)game)->removable, cell);
        picture->cells[cell].glyph = sign;
        picture->cells[cell].ground = sign == '.' ? GROUND_HOLE
                                      : fixed     ? GROUND_DARK
                                                  : GROUND_LIGHT;
    }
    picture->cells[now->pawns[0]].piece = 1;
    picture->cells[now->pawns[1]].piece = 2;
    picture->cells[now->pawns[now->turn]].marked = game_is_over(state);
}
