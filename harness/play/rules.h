// The rules as the arbiter sees them. They can fail, and each worker has its own, so that they may
// be another program: a built-in game, the engines themselves, or a user's referee.
#pragma once

#include "harness/engines/client.h"
#include "harness/play/history.h"

// A round's random streams. A seat's is RANDOM_SEATS + seat, and goes by the game's number.
enum { RANDOM_OPENING, RANDOM_DEALS, RANDOM_SEATS };

// What the arbiter and the rules share of one game.
typedef struct {
    // The arbiter's.
    const Match *match;
    char *const *specs;   // of its players
    uint64_t seed, round; // the round counts from 0
    const atomic_bool *stop;
    Player *seats[MAX_SEATS]; // they have begun the game; NULL if the rules start the players
    Rng choices[MAX_SEATS];
    History *history;
    Transcript transcript; // for a program that the rules start
    bool is_timed;         // `seconds` is wanted for built-in players
    SearchInfo *info;      // where a built-in player says what it thought; or NULL

    // The rules'.
    int max_plies; // the arbiter draws a game that lasts this long
    int mover;     // NOBODY once the game is over
    GameRecord *record;
    Error *reason;    // for a forfeit or a dispute
    const char *move; // the last move, where the player was an engine or `info` is set
    double seconds;   // and what it took
} Play;

// A failure breaks the run and is nobody's loss.
typedef struct {
    const GameType *game_type; // NULL for every game whose rules are known here
    size_t size;               // of `kept`, which starts zeroed and lasts from game to game
    // Plays the opening, and sets the mover and record->plies.
    bool (*start)(void *kept, Play *play, Error *error);
    // Has the mover make a move, which it counts in record->plies, and sets the next mover.
    bool (*move)(void *kept, Play *play, Error *error);
    // Sets the record's result, start, moves and `randomised`. The strings last until `start`.
    void (*finish)(void *kept, Play *play);
    void (*clear)(void *kept); // optional: frees what it holds
    // Optional, and quicker: all the moves that are left, of a game that is not timed or capped.
    bool (*move_to_the_end)(void *kept, Play *play, Error *error);
    bool starts_players; // itself, from their specs, so the arbiter opens none
    // Nothing shows that the players heeded an opening, so only their moves tell games apart.
    bool may_ignore_start;
} Rules;

extern const Rules built_in_rules, ugi_rules, gtp_rules, referee_rules;

static inline bool play_resign(Play *play) {
    play->record->ending = "resigned";
    play->record->result.winner = 1 - play->mover;
    play->mover = NOBODY;
    return true;
}

// Ends the game, for the reason in play->reason. Fails with that reason if it is not the player's
// fault.
static inline bool play_forfeit(Play *play, int seat, Termination termination, Error *error) {
    play->mover = NOBODY;
    record_forfeit(play->record, seat, termination);
    if (play->reason->kind != ERROR_INPUT)
        *error = *play->reason;
    return play->reason->kind == ERROR_INPUT;
}
