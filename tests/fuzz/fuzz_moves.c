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
        LiveGame live;
        live_game_start(&live, game, &(Rng){0});
        LiveGame typed = live;
        game_parse_move(game, &live.state, moves, &(Move){0}, &error); // as an engine's whole reply
        if (!live_game_play_text(&live, moves, &error))
            promise_refusal(&error);
        if (opening_line_play(&typed, moves, &error))
            live = typed;
        else
            promise_refusal(&error);
        for (int plies = live_game_rewind(&live); live.line.count < plies; live_game_step(&live))
            check_move(game, &live.state, live.line.moves[live.line.count]);
    }
    game_close(game);
    free(text);
    return 0;
}
