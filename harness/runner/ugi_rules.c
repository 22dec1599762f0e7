// The rules of the game `ugi`. Both engines are asked of every position whether the game is over
// and whose turn it is, so that neither one's word decides alone.
#include <stdlib.h>

#include "harness/protocol/ugi_client.h"
#include "harness/protocol/ugi_queries.h"
#include "harness/runner/adjudicator.h"
#include "harness/runner/rules.h"

typedef struct {
    Rules base;
    const UgiGame *game;
    char *position; // what follows the word `position`
    size_t length, room;
    size_t first_move;  // where the moves of this game start in it
    bool has_moves;     // it holds the word `moves`
    size_t unconfirmed; // the length of a position that the waiting engine has not judged; or 0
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

static void dispute(Play *play, int plies, const char *query, const char *first,
                    const char *second) {
    error_input(play->reason,
                "after %d plies, seat 1 answers \"%s\" to \"query %s\", and seat 2 \"%s\"", plies,
                first, query, second);
    play->record->termination = TERMINATION_DISPUTED;
    play->mover = NOBODY;
}

// Of the position after that many plies. If not, the game is disputed.
static bool agree(Play *play, int plies, const UgiView views[2]) {
    if (views[0].is_over != views[1].is_over)
        dispute(play, plies, "gameover", ugi_truths[views[0].is_over],
                ugi_truths[views[1].is_over]);
    else if (!views[0].is_over && views[0].mover != views[1].mover)
        dispute(play, plies, "p1turn", ugi_truths[!views[0].mover], ugi_truths[!views[1].mover]);
    return play->record->termination == TERMINATION_NORMAL;
}

static bool ask_results(UgiRules *self, Play *play, Error *error) {
    UgiResult said[2];
    for (int seat = 0; seat < 2; seat++)
        if (!ugi_ask_result(client_of(play->seats[seat]), &said[seat], play->reason))
            return blame(self, play, seat, error);
    play->mover = NOBODY;
    if (said[0] != said[1] || said[0] == UGI_NO_RESULT)
        dispute(play, play->record->plies, "result", ugi_results[said[0]], ugi_results[said[1]]);
    else
        self->winner = said[0] == UGI_DRAW ? NOBODY : said[0] == UGI_P2_WINS;
    return true;
}

// Returns whether the engine answered. It may dispute the position that it had not yet judged.
static bool ask_view(UgiRules *self, Play *play, int seat, UgiView *view, Error *reason) {
    Client *engine = client_of(play->seats[seat]);
    size_t earlier = self->unconfirmed;
    UgiView before[2] = {{false, 1 - seat}, {false, 1 - seat}};
    self->unconfirmed = 0;
    if (engine->failed || !ugi_ask_views(engine, self->position, earlier, reason) ||
        (earlier && !ugi_read_view(engine, &before[seat], reason)))
        return false;
    // After a dispute, its other answers are dropped with whatever else precedes the next game.
    return !agree(play, play->record->plies - 1, before) || ugi_read_view(engine, view, reason);
}

// Waking an engine is most of what a move costs. So when the turn simply passes to `next`, the
// other engine gives its view only with its next question, unless this may be the last position.
static bool find_mover(UgiRules *self, Play *play, int next, bool needs_both, Error *error) {
    UgiView views[2] = {0};
    bool has_answered = ask_view(self, play, next, &views[next], play->reason);
    if (play->record->termination == TERMINATION_DISPUTED)
        return true;
    play->mover = views[next].mover;
    if (has_answered && !needs_both && !views[next].is_over && play->mover == next) {
        self->unconfirmed = self->length;
        return true;
    }
    // If a move brings both engines down, the one that made it takes the blame.
    Error reason;
    if (!ask_view(self, play, 1 - next, &views[1 - next], &reason)) {
        if (!has_answered)
            process_stop(&client_of(play->seats[next])->process, 0);
        *play->reason = reason;
        return blame(self, play, 1 - next, error);
    }
    if (!has_answered)
        return blame(self, play, next, error);
    return !agree(play, play->record->plies, views) || !views[0].is_over ||
           ask_results(self, play, error);
}

static bool starts_with_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 && strchr(" \t", text[strlen(word)]);
}

static bool has_word(const char *text, const char *word) {
    while (*text && !starts_with_word(text, word)) {
        text += strcspn(text, " \t");
        text += strspn(text, " \t");
    }
    return *text;
}

static bool start(Rules *rules, Play *play, Error *error) {
    UgiRules *self = (UgiRules *)rules;
    const Match *match = play->match;
    play->record->start =
        match->opening_count ? match->openings[play->round % match->opening_count] : NULL;
    const char *opening = play->record->start ? play->record->start : "startpos";
    if (starts_with_word(opening, "position"))
        opening += strlen("position") + strspn(opening + strlen("position"), " \t");
    bool is_whole = starts_with_word(opening, "startpos") || starts_with_word(opening, "fen");
    self->length = self->unconfirmed = 0;
    self->winner = NOBODY;
    self->adjudicator = (Adjudicator){0};
    self->has_moves = has_word(opening, "moves");
    if (!append(self, is_whole ? "" : "fen ", error) || !append(self, opening, error))
        return false;
    self->first_move = self->length;
    if (!find_mover(self, play, 1, true, error))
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
    bool is_decided = adjudicator_decides(&self->adjudicator, self->game, play->record->plies, seat,
                                          &engine->info);
    if (!find_mover(self, play, 1 - seat, is_decided || play->record->plies == rules->max_plies,
                    error))
        return false;
    if (is_decided && play->mover != NOBODY) {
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
