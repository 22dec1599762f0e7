// Two lines: a game and moves from its start. Only moves that the rules list are accepted.
#include "harness/config/opening_line.h"
#include "tests/fuzz/fuzz.h"

static void check_move(const Game *game, const State *state, Move move) {
    char text[MOVE_TEXT];
    Move moves[MAX_MOVES], again;
    Error error;
    text[game->ops->format_move(game, move, text)] = '\0';
    promise(game_parse_move(game, state, text, &again, &error) && again == move,
            "%s does not read back", text);
    if (game->ops->deal)
        return; // the move has named a deal of its own
    bool listed = false;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;)
        listed |= moves[i] == move;
    promise(listed, "%s is accepted but not legal", text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size), *moves = text;
    Error error = {0};
    Game *game = game_open(strsep(&moves, "\n"), NULL, &error);
    if (game && moves) {
        State start, state;
        Line line = {0};
        game->ops->start(game, &start, &(Rng){0});
        game_parse_move(game, &start, moves, &(Move){0}, &error); // as an engine's whole reply
        game_copy(game, &state, &start);
        if (!game_play_text(game, &state, moves, &line, &error))
            promise_refusal(&error);
        game_copy(game, &state, &start);
        Line typed = {0};
        if (opening_line_play(game, &state, moves, &typed, &error))
            line = typed;
        else
            promise_refusal(&error);
        for (int ply = 0; ply < line.count; ply++) {
            check_move(game, &start, line.moves[ply]);
            game->ops->play(game, &start, line.moves[ply]);
        }
    }
    game_close(game);
    free(text);
    return 0;
}
