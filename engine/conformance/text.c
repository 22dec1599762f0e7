// Checks of a game's notation and picture.
#include <ctype.h>

#include "engine/conformance/checks.h"
#include "engine/plugin/game.h"

bool trial_reread(const Trial *trial, const State *state) {
    const Game *game = trial->game;
    if (game->cannot_read_positions)
        return true;
    char position[POSITION_TEXT];
    State again;
    game->ops->format_position(game, state, position);
    if (!game->ops->parse_position(game, position, &again, trial->error))
        return error_at(trial->error, "\"%s\" cannot be read back", position);
    plugin_game_restore_ply(game, &again, state);
    return trial_require(trial, memcmp(state, &again, game->state_size) == 0,
                         "\"%s\", read back, is another state%s; reading must fill in all of it",
                         position,
                         game_is_over(state) && !game_is_over(&again) ? ", and not over" : "");
}

// Some moves only, as a plug-in's move is parsed by writing all the others.
static bool check_move_texts(const Trial *trial) {
    enum { MOST_PARSED = 64 };
    const Game *game = trial->game;
    int stride = trial->count / MOST_PARSED + 1;
    for (int i = rng_below(trial->rng, stride); i < trial->count; i += stride) {
        char text[MOVE_TEXT];
        Move read;
        int length = game->ops->format_move(game, trial->moves[i], text);
        if (!trial_require(trial, (size_t)length == strlen(text), "%s has a wrong length", text) ||
            !game_parse_move(game, trial->state, text, &read, trial->error) ||
            !trial_require(trial, read == trial->moves[i],
                           "two moves are both written %s; give each its own text", text))
            return false;
    }
    return true;
}

bool check_text(const Trial *trial) {
    Picture picture = {0};
    trial->game->ops->draw(trial->game, trial->state, &picture);
    for (int cell = 0; cell < trial->game->cells; cell++)
        if (!isgraph((unsigned char)picture.cells[cell].glyph) || picture.cells[cell].piece > 16)
            return error_input(trial->error, "cell %d is drawn with no sign or no colour", cell);
    return check_move_texts(trial) && trial_reread(trial, trial->state);
}

static Move move_of_another_game(const Game *game, Rng *rng) {
    State state;
    Move move;
    game->ops->start(game, &state, rng);
    int plies = rng_below(rng, 10);
    do {
        game_deal(game, &state, rng);
        move = game_random_move(game, &state, rng);
        game->ops->play(game, &state, move);
    } while (plies-- > 0 && !game_is_over(&state));
    return move;
}

// Offers moves of other positions, and legal moves with a character changed, cut or added.
bool check_legality(const Trial *trial) {
    static const char signs[] = "abcdefghpqvRBGY0123456789. ";
    const Game *game = trial->game;
    Rng *rng = trial->rng;
    for (int i = 0; i < 40; i++) {
        char text[MOVE_TEXT + 1] = "";
        Move read, move = i % 2 && trial->count ? trial->moves[rng_below(rng, trial->count)]
                                                : move_of_another_game(game, rng);
        int length = game->ops->format_move(game, move, text);
        if (i % 4)
            text[rng_below(rng, length + 1)] = signs[rng_below(rng, sizeof signs)];
        Error refusal;
        bool accepted = game_parse_move(game, trial->state, text, &read, &refusal);
        if (accepted && trial_index_of(trial->moves, trial->count, read) < 0)
            return error_input(trial->error, "\"%s\" is accepted, but not listed", text);
        if (!accepted && i % 4 == 0 && trial_index_of(trial->moves, trial->count, move) >= 0)
            return error_input(trial->error, "\"%s\" is listed, but not accepted", text);
    }
    return true;
}
