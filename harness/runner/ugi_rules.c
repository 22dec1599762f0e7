#include "harness/runner/ugi_rules.h"

#include <stdlib.h>

#include "harness/protocol/ugi_client.h"
#include "harness/runner/adjudicator.h"

static const char *const truths[] = {"false", "true", NULL};
static const char *const results[] = {"draw", "p1win", "p2win", "none", NULL}; // the winner, plus 1
enum { NO_RESULT = 3 };

typedef struct {
    Rules base;
    const UgiGame *game;
    char *position; // what follows the word `position`
    size_t length, room;
    size_t first_move; // where the moves of this game start in it
    bool has_moves;    // it holds the word `moves`
    Adjudicator adjudicator;
    int winner;
} UgiRules;

static Rules *open_rules(const Game *game, Error *error) {
    UgiRules *self = allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->game = (const UgiGame *)game;
    self->base = (Rules){&ugi_rules, self->game->max_plies};
    return &self->base;
}

static void close_rules(Rules *rules) {
    free(((UgiRules *)rules)->position);
    free(rules);
}

static bool append(UgiRules *self, const char *text, Error *error) {
    size_t length = strlen(text);
    if (self->length + length >= self->room) {
        char *grown = realloc(self->position, 2 * (self->length + length + 1));
        if (!grown)
            return error_memory(error);
        self->position = grown;
        self->room = 2 * (self->length + length + 1);
    }
    memcpy(self->position + self->length, text, length + 1);
    self->length += length;
    return true;
}

// An engine that has never answered a query does not play this game, which is nobody's loss.
static bool blame(UgiRules *self, Play *play, int seat, Error *error) {
    Client *engine = client_of(play->seats[seat]);
    self->winner = 1 - seat;
    if (engine->failed) {
        *play->reason = engine->failure;
    } else if (!engine->has_answered_query && play->reason->kind == ERROR_INPUT &&
               engine->process.fault != TERMINATION_MEMORY) {
        error_append(play->reason,
                     "; the game ugi needs answers to the queries gameover, p1turn and result");
        client_cannot_start(engine, play->reason);
    } else {
        client_dismiss(engine, play->reason);
    }
    return play_forfeit(play, seat, engine->process.fault, error);
}

static void dispute(Play *play, const char *query, const char *const *answers, const int said[2]) {
    error_input(play->reason,
                "after %d plies, seat 1 answers \"%s\" to \"query %s\", and seat 2 \"%s\"",
                play->record->plies, answers[said[0]], query, answers[said[1]]);
    play->record->termination = TERMINATION_DISPUTED;
    play->mover = NOBODY;
}

static bool ask_result(UgiRules *self, Play *play, Error *error) {
    int said[2];
    for (int seat = 0; seat < 2; seat++) {
        Client *engine = client_of(play->seats[seat]);
        process_discard(&engine->process, false);
        process_allow(&engine->process, engine->timeout);
        if (!process_send(&engine->process, play->reason, "query result\n") ||
            (said[seat] = ugi_read_response(engine, "result", results, play->reason)) < 0)
            return blame(self, play, seat, error);
    }
    play->mover = NOBODY;
    if (said[0] != said[1] || said[0] == NO_RESULT)
        dispute(play, "result", results, said);
    else
        self->winner = said[0] - 1;
    return true;
}

// `first` is heard first, and so takes the blame if a move of its own brings both engines down.
static bool ask_state(UgiRules *self, Play *play, int first, Error *error) {
    int is_over[2], is_first_seat[2];
    for (int i = 0, seat = first; i < 2; i++, seat = 1 - seat) {
        Client *engine = client_of(play->seats[seat]);
        if (engine->failed || !ugi_send_queries(engine, self->position,
                                                "query gameover\nquery p1turn\n", play->reason))
            return blame(self, play, seat, error);
    }
    for (int i = 0, seat = first; i < 2; i++, seat = 1 - seat) {
        Client *engine = client_of(play->seats[seat]);
        process_allow(&engine->process, engine->timeout);
        if (!ugi_await(engine, "readyok", play->reason) ||
            (is_over[seat] = ugi_read_response(engine, "gameover", truths, play->reason)) < 0 ||
            (is_first_seat[seat] = ugi_read_response(engine, "p1turn", truths, play->reason)) < 0)
            return blame(self, play, seat, error);
    }
    if (is_over[0] != is_over[1])
        dispute(play, "gameover", truths, is_over);
    else if (is_over[0])
        return ask_result(self, play, error);
    else if (is_first_seat[0] != is_first_seat[1])
        dispute(play, "p1turn", truths, is_first_seat);
    else
        play->mover = !is_first_seat[0];
    return true;
}

static bool starts_with_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 && strchr(" \t", text[strlen(word)]);
}

static bool start(Rules *rules, Play *play, Error *error) {
    UgiRules *self = (UgiRules *)rules;
    const Match *match = play->match;
    play->record->start =
        match->opening_count ? match->openings[play->round % match->opening_count] : NULL;
    const char *opening = play->record->start ? play->record->start : "startpos";
    bool is_whole = starts_with_word(opening, "startpos") || starts_with_word(opening, "fen");
    self->length = 0;
    self->winner = NOBODY;
    self->adjudicator = (Adjudicator){0};
    self->has_moves = strstr(opening, " moves ");
    if (!append(self, is_whole ? "" : "fen ", error) || !append(self, opening, error))
        return false;
    self->first_move = self->length;
    if (!ask_state(self, play, 0, error))
        return false;
    return play->mover != NOBODY || play->record->termination != TERMINATION_NORMAL ||
           error_broken(error,
                        "both engines say that the game is over at \"position %.500s\"; "
                        "remove that opening",
                        self->position);
}

static bool is_move(char *word, Error *error) {
    if (strlen(word) > LONGEST_UGI_MOVE)
        return error_input(error, "illegal move \"%.40s\": it is over %d bytes", word,
                           LONGEST_UGI_MOVE);
    return (make_printable(word) && *word && strcmp(word, "none") != 0 &&
            strcmp(word, "(none)") != 0) ||
           error_input(error, "illegal move \"%s\": the game is not over, so a move is due", word);
}

static bool move(Rules *rules, Play *play, Error *error) {
    UgiRules *self = (UgiRules *)rules;
    int seat = play->mover;
    Client *engine = client_of(play->seats[seat]);
    char *word = ugi_search(engine, NULL, play->reason);
    if (!word || !client_end_search(engine, play->reason))
        return blame(self, play, seat, error);
    if (!is_move(word, play->reason)) {
        engine->process.fault = TERMINATION_ILLEGAL;
        return blame(self, play, seat, error);
    }
    if (self->game->may_resign && strcmp(word, "resign") == 0) {
        play->record->ending = "resigned";
        play->mover = NOBODY;
        self->winner = 1 - seat;
        return true;
    }
    if (!append(self, self->has_moves ? " " : " moves ", error))
        return false;
    size_t place = self->length;
    self->first_move = play->record->plies++ ? self->first_move : place;
    self->has_moves = true;
    if (!append(self, word, error))
        return false;
    play->move = self->position + place;
    if (!ask_state(self, play, seat, error))
        return false;
    if (play->mover != NOBODY && adjudicator_decides(&self->adjudicator, self->game,
                                                     play->record->plies, seat, &engine->info)) {
        play->record->ending = "adjudicated";
        play->mover = NOBODY;
        self->winner = self->adjudicator.winner;
    }
    return true;
}

static bool finish(Rules *rules, Play *play, Error *error) {
    (void)error;
    const UgiRules *self = (const UgiRules *)rules;
    play->record->moves = self->position + self->first_move;
    play->record->outcome.winner = self->winner;
    return true;
}

const RulesOps ugi_rules = {open_rules, start, move, finish, close_rules};
