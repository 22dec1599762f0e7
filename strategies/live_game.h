// A game in progress, and what its players are shown of it.
#pragma once

#include "strategies/strategy.h"

enum { LINE_TEXT = MAX_PLIES * MOVE_TEXT };

// Writes the moves with blanks between them, and returns `text`.
static inline char *line_format(const Game *game, const Line *line, char *text) {
    char *end = text;
    for (int ply = 0; ply < line->count; ply++) {
        end += game->ops->format_move(game, line->moves[ply], end);
        *end++ = ' ';
    }
    *(end - (line->count > 0)) = '\0';
    return text;
}

// Finds moves from the game's start to `goal`, where pieces are placed and never move or leave.
// Gives up after a moment.
bool line_find(const Game *game, const State *goal, Line *line);

typedef struct {
    const Game *game;
    State start, state;
    Line line; // from `start` to `state`
} LiveGame;

// Goes back to the start. Returns how many moves there were, which live_game_step can play again.
static inline int live_game_rewind(LiveGame *live) {
    int plies = live->line.count;
    game_copy(live->game, &live->state, &live->start);
    live->line.count = 0;
    return plies;
}

// Draws from `rng` only if the game has a random start.
static inline void live_game_start(LiveGame *live, const Game *game, Rng *rng) {
    live->game = game;
    live->line.count = 0;
    game->ops->start(game, &live->start, rng);
    live_game_rewind(live);
}

// A game that cannot read positions has these words and its moves in place of one.
#define FROM_START "startpos moves"
bool live_game_start_at(LiveGame *live, const Game *game, const char *position, Error *error);

// Writes what live_game_start_at takes to the game's present state, and returns `text`.
const char *live_game_as_opening(const LiveGame *live, char text[POSITION_TEXT + LINE_TEXT]);

// Gives the mover what chance owes them, unless they hold it already.
static inline void live_game_deal(LiveGame *live, Rng *rng) {
    game_deal(live->game, &live->state, rng);
}

// The move must be legal.
static inline void live_game_play(LiveGame *live, Move move) {
    live->game->ops->play(live->game, &live->state, move);
    live->line.moves[live->line.count++] = move;
}

// Takes chance's turns. Each draws one number, however many outcomes it has, so that the nth turn
// of chance has the same luck in every game with this stream, whatever the players did before.
static inline void live_game_roll(LiveGame *live, Rng *dice) {
    while (game_is_chance(&live->state))
        live_game_play(live, game_random_move(live->game, &live->state, &(Rng){rng_next(dice)}));
}

static inline void live_game_step(LiveGame *live) {
    live_game_play(live, live->line.moves[live->line.count]);
}

// Moves in the game's own spelling, between blanks or commas.
static inline bool live_game_play_text(LiveGame *live, const char *text, Error *error) {
    return game_play_text(live->game, &live->state, text, &live->line, error);
}

// The game as a seat may see it.
void live_game_view(const LiveGame *live, int seat, LiveGame *seen);

// It conceals nothing, so make it from a view where the game has secrets.
static inline Turn live_game_turn(const LiveGame *live, Rng *rng, const atomic_bool *stop) {
    return (Turn){&live->state, &live->start, &live->line, rng, stop};
}

// The move of a player that has begun this game; `info` may be NULL. A forfeit breaks the command.
bool live_game_choose(const LiveGame *live, Player *player, Rng *rng, const atomic_bool *stop,
                      Move *move, SearchInfo *info, Error *error);
// The same as a game of its own, so that the answer depends on `seed` and on no earlier question.
bool live_game_ask(const LiveGame *live, Player *player, uint64_t seed, const atomic_bool *stop,
                   Move *move, SearchInfo *info, Error *error);

// The spec of a good general player of the game, whose answers repeat.
const char *usual_judge(const Game *game);
