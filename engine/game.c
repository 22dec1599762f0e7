#include "engine/game.h"

#include <stdlib.h>

Game *game_create(const Spec *spec, Error *error) {
    const GameType *type = (const GameType *)spec->schema;
    char *text = spec_format(spec, SPEC_SHORT, error);
    Game *game = text ? type->create(spec, error) : NULL;
    if (game) {
        game->type = type;
        game->spec = text;
    } else {
        free(text);
    }
    return game;
}

void game_close(const Game *game) {
    if (game)
        free(game->spec);
    free((void *)game);
}

bool game_is_legal(const Game *game, const State *state, Move move) {
    Move moves[MAX_MOVES];
    for (int i = game->ops->moves(game, state, moves); i-- > 0;)
        if (moves[i] == move)
            return true;
    return false;
}

Move game_random_move(const Game *game, const State *state, Rng *rng) {
    if (game->ops->random_move)
        return game->ops->random_move(game, state, rng);
    Move moves[MAX_MOVES];
    return moves[rng_below(rng, game->ops->moves(game, state, moves))];
}

void game_roll(const Game *game, State *state, Rng *rng) {
    while (game_is_chance(state))
        game->ops->play(game, state, game_random_move(game, state, rng));
}

Outcome game_playout(const Game *game, const State *state, Rng *rng) {
    if (game->ops->playout)
        return game->ops->playout(game, state, rng);
    State now;
    game_copy(game, &now, state);
    while (!game_is_over(&now)) {
        game_deal(game, &now, rng);
        game->ops->play(game, &now, game_random_move(game, &now, rng));
    }
    return game->ops->outcome(game, &now);
}

bool game_parse_move(const Game *game, const State *state, const char *text, Move *move,
                     Error *error) {
    if (game_is_over(state))
        error_input(error, "the game is already over");
    else if (game->ops->parse_move(game, state, text, move, error))
        return true;
    return error_at(error, "illegal move \"%.40s\"", text);
}

bool game_play_text(const Game *game, State *state, const char *text, Line *line, Error *error) {
    static const char separators[] = " \t\r\n,";
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        char word[48];
        snprintf(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 40, text);
        text += length;
        Move move;
        if (line->count == MAX_PLIES)
            return error_input(error, "more than %d moves; no game is that long", MAX_PLIES);
        if (!game_parse_move(game, state, word, &move, error))
            return error_at(error, "move %d", line->count + 1);
        game->ops->play(game, state, move);
        line->moves[line->count++] = move;
    }
    return true;
}

uint64_t game_perft(const Game *game, const State *state, int depth) {
    if (depth == 0)
        return 1;
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    if (depth == 1)
        return (uint64_t)count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i]);
        total += game_perft(game, &next, depth - 1);
    }
    return total;
}
