// A slow twin: a game's rules written again, plainly, on text alone and with none of the engine's
// tables. The conformance suite holds every registered game against its twin.
#pragma once

#include "engine/game.h"

typedef struct {
    char moves[MAX_MOVES][MOVE_TEXT]; // in any order; none if the game is over
    int count;
    int to_move;     // NOBODY if the game is over
    Outcome outcome; // the scores as they stand; the winner and the points only at the end
} TwinView;

// Positions are whole (no secret concealed, chance dealt) and spelled as the game spells them. Of
// the Game, a twin reads only its spec and its plain facts, such as its size.
typedef struct {
    void (*look)(const Game *game, const char *position, TwinView *view);
    // Rewrites the position after a legal move, before any chance is dealt.
    void (*play)(const Game *game, char position[POSITION_TEXT], const char *move);
} Twin;

// Each is defined in NAME_twin.c.
extern const Twin isola_twin, isolation_twin, hip_twin, dujoku_twin, box_twin, connect4_twin,
    othello_twin, hex_twin;
