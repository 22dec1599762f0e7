// Drives an engine over UGI. These fail as the functions of process.h do.
//
// Each new position follows an `isready`, and all before its `readyok` is dropped, so that a line
// sent unasked is never taken for an answer. The specification has `isready` after the position,
// but its own runner sends it before, and some engines go back to the start when they read it.
#pragma once

#include "harness/engines/client.h"

// Whether an engine knows `query islegal`, which the specification lacks.
typedef enum { ISLEGAL_UNTRIED, ISLEGAL_ANSWERED, ISLEGAL_UNKNOWN } IsLegal;

typedef struct {
    Client base;
    GPtrArray *listed; // its UgiOptions
    bool has_answered_query;
    IsLegal islegal;
    bool has_allowed_move[2]; // of that seat, so its "false" is no stock answer
} UgiClient;

static inline UgiClient *ugi_of(Client *client) {
    return (UgiClient *)client;
}

// Searches `position`, or the one sent last if that is NULL, and returns the move.
char *ugi_search(Client *client, const char *position, Error *error);

// An engine's view of a position. Queries are off its clock.
typedef struct {
    bool is_over;
    int mover; // if it is not
} UgiView;

// Answers are indexes in ugi_results and ugi_truths, or else one of these.
enum { UGI_FAILED = -1, UGI_UNJUDGED = -2 };
enum { UGI_DRAW, UGI_P1_WINS, UGI_P2_WINS, UGI_NO_RESULT };

extern const char *const ugi_truths[], *const ugi_results[];

// `position` is what follows that word. If `earlier` is not 0, the engine is first asked about the
// position in that many of its first bytes. Read each view in turn.
bool ugi_ask_views(Client *client, const char *position, size_t earlier, Error *error);
bool ugi_read_view(Client *client, UgiView *view, Error *error);
// Whether a move is legal, with its view of the position unless `view` is NULL. Any answer but true
// or false, or none, leaves the move unjudged, and the engine may then forget the position. One
// that is ISLEGAL_UNKNOWN is not asked.
int ugi_ask_legality(Client *client, const char *position, const char *move, UgiView *view,
                     Error *error);
// Of the position that it was asked about last.
int ugi_ask_result(Client *client, Error *error);
