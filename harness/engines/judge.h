// An engine as a judge of a game whose rules are not known here. A position is what follows that
// word in UGI. Questions are off the clock, and fail as the functions of process.h do.
#pragma once

#include "harness/engines/client.h"

// Whether an engine can judge a move: UGI's specification lacks `query islegal`.
typedef enum { ISLEGAL_UNTRIED, ISLEGAL_ANSWERED, ISLEGAL_UNKNOWN } IsLegal;

typedef struct {
    Client base;
    bool is_fit; // it has shown that it can play this game
    IsLegal islegal;
    bool has_allowed_move[2]; // of that seat, so its refusal is no stock answer
} Judge;

static inline Judge *judge_of(Client *client) {
    return (Judge *)client;
}

typedef struct {
    bool is_over;
    int mover; // if it is not
} View;

// What an answer can be, besides a truth, a seat or NOBODY.
enum { JUDGE_FAILED = -2, JUDGE_UNSURE = -3 };

typedef struct {
    int winner;
    double lead; // 0 if it names none
    char text[41];
} FinalResult;

struct Queries {
    const char *result; // the question for it
    const char *cure;   // for an engine that is not fit
    // Returns the move. `is_known` if the position is the one that it was asked about last.
    char *(*search)(Client *client, const char *position, bool is_known, Error *error);
    // If `earlier` is not 0, the engine is first asked about the position in that many of the first
    // bytes. Read each view in turn.
    bool (*ask_views)(Client *client, const char *position, size_t earlier, Error *error);
    bool (*read_view)(Client *client, View *view, Error *error);
    // Whether a move is legal, with the engine's view of the position; `error` quotes a refusal.
    // After JUDGE_UNSURE it may have forgotten the position.
    int (*ask_legality)(Client *client, const char *position, const char *move, View *view,
                        Error *error);
    // Of the position that it was asked about last.
    bool (*ask_result)(Client *client, FinalResult *result, Error *error);
};
