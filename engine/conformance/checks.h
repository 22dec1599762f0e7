// The checks of one position, which holds what chance owes its mover.
#pragma once

#include "engine/game.h"

typedef struct {
    const Game *game;
    const State *state;
    const Move *moves; // the legal ones
    int count;
    Rng *rng;
    Error *error;
} Trial;

#define trial_require(trial, holds, ...) ((holds) || error_input((trial)->error, __VA_ARGS__))

typedef struct {
    char text[MOVE_TEXT];
} MoveText;

static inline MoveText trial_move_text(const Trial *trial, Move move) {
    MoveText written;
    trial->game->ops->format_move(trial->game, move, written.text);
    return written;
}

// -1 if the move is not among them.
static inline int trial_index_of(const Move *moves, int count, Move move) {
    while (count-- > 0 && moves[count] != move)
        continue;
    return count;
}

// Whether the state comes back from its own text, in a game that reads positions.
bool trial_reread(const Trial *trial, const State *state);

bool check_moves(const Trial *trial);
bool check_outcome(const Trial *trial);
bool check_terms(const Trial *trial);
bool check_secrets(const Trial *trial);
bool check_text(const Trial *trial);
bool check_legality(const Trial *trial);
bool check_encoding(const Trial *trial);
bool check_symmetry(const Trial *trial);
bool check_random_move(const Trial *trial);
bool check_playouts(const Trial *trial);
