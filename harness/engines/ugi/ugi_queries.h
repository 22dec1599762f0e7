// Asks a UGI engine about the state of the game, off its clock. These fail as the functions of
// process.h do.
#pragma once

#include "harness/engines/client.h"

// An engine's view of a position.
typedef struct {
    bool is_over;
    int mover; // if it is not
} UgiView;

typedef enum { UGI_DRAW, UGI_P1_WINS, UGI_P2_WINS, UGI_NO_RESULT } UgiResult;

typedef enum { UGI_UNJUDGED, UGI_ILLEGAL, UGI_LEGAL } UgiLegality;

extern const char *const ugi_truths[], *const ugi_results[];

// `position` is what follows that word. If `earlier` is not 0, the engine is first asked about the
// position in that many of its first bytes. Read each view in turn.
bool ugi_ask_views(Client *client, const char *position, size_t earlier, Error *error);
bool ugi_read_view(Client *client, UgiView *view, Error *error);
// Its view of the position, and of a move there. The specification lacks that query, so any answer
// but true or false, or none, leaves the move unjudged. The engine may then forget the position.
bool ugi_ask_legality(Client *client, const char *position, const char *move, UgiView *view,
                      UgiLegality *legality, Error *error);
// Of the position that it was asked about last.
bool ugi_ask_result(Client *client, UgiResult *result, Error *error);
