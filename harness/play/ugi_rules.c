// The rules of the game `ugi`. Both engines are asked of every position whether the game is over
// and whose turn it is, so that neither one's word decides alone.
#include "harness/engines/games.h"
#include "harness/engines/ugi/ugi.h"
#include "harness/plan/seating.h"
#include "harness/play/rules.h"

enum { LONGEST_MOVE = 32 };

typedef struct {
    GString *position;  // what follows the word `position`
    size_t before_move; // its length before the last move; 0 in the opening
    size_t first_move;  // where the moves of this game start in it
    bool has_moves;     // it holds the word `moves`
    size_t unconfirmed; // the length of a position that the waiting engine has not judged; or 0
    Adjudicator adjudicator;
} UgiRules;

static void clear(void *kept) {
    if (((UgiRules *)kept)->position)
        g_string_free(((UgiRules *)kept)->position, TRUE);
}

// An engine that has never answered a query does not play this game, which is nobody's loss.
static bool blame(Play *play, int seat, Error *error) {
    Client *engine = client_of(play->seats[seat]);
    play->record->result.winner = 1 - seat;
    if (engine->failed) {
        *play->reason = engine->failure;
    } else if (!ugi_of(engine)->has_answered_query && play->reason->kind == ERROR_INPUT &&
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

static bool ask_results(Play *play, Error *error) {
    int said[2];
    for (int seat = 0; seat < 2; seat++)
        if ((said[seat] = ugi_ask_result(client_of(play->seats[seat]), play->reason)) == UGI_FAILED)
            return blame(play, seat, error);
    play->mover = NOBODY;
    if (said[0] != said[1] || said[0] == UGI_NO_RESULT)
        dispute(play, play->record->plies, "result", ugi_results[said[0]], ugi_results[said[1]]);
    else
        play->record->result.winner = said[0] == UGI_DRAW ? NOBODY : said[0] == UGI_P2_WINS;
    return true;
}

// Returns whether the engine answered. It may dispute the position that it had not yet judged.
static bool ask_view(UgiRules *self, Play *play, int seat, UgiView *view, Error *reason) {
    Client *engine = client_of(play->seats[seat]);
    size_t earlier = self->unconfirmed;
    UgiView before[2] = {{false, 1 - seat}, {false, 1 - seat}};
    self->unconfirmed = 0;
    if (engine->failed || !ugi_ask_views(engine, self->position->str, earlier, reason) ||
        (earlier && !ugi_read_view(engine, &before[seat], reason)))
        return false;
    // After a dispute, its other answers are dropped with whatever else precedes the next game.
    return !agree(play, play->record->plies - 1, before) || ugi_read_view(engine, view, reason);
}

static bool survives(Client *engine, const char *position, Error *reason) {
    return ugi_ask_views(engine, position, 0, reason) &&
           ugi_read_view(engine, &(UgiView){0}, reason);
}

// An engine has failed on its opponent's move. That is its own loss, unless a new process bears
// the position before the move and fails on the move again: then the move may be illegal.
static bool blame_or_dispute(UgiRules *self, Play *play, int seat, Error *error) {
    Client *engine = client_of(play->seats[seat]);
    if (!blame(play, seat, error))
        return false;
    if (!self->before_move || play->record->termination == TERMINATION_MEMORY)
        return true;
    g_autofree char *before = g_strndup(self->position->str, self->before_move);
    Error again;
    bool is_ready = client_restart(engine, &again) && survives(engine, before, &again);
    if (is_ready && ugi_ask_legality(engine, before, play->move, NULL, &again) != UGI_FAILED &&
        survives(engine, self->position->str, &again))
        return true;
    client_dismiss(engine, &again);
    if (again.kind != ERROR_INPUT) {
        *error = again;
        return false;
    }
    if (is_ready) {
        error_at(play->reason,
                 "after %d plies, seat %d failed on the move \"%s\", and again after a restart",
                 play->record->plies, seat + 1, play->move);
        play->record->termination = TERMINATION_DISPUTED;
        play->record->result.seats[seat].forfeit = TERMINATION_NORMAL;
        play->record->result.winner = NOBODY;
    }
    return true;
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
        self->unconfirmed = self->position->len;
        return true;
    }
    // If a move brings both engines down, the one that made it takes the blame.
    Error reason;
    if (!ask_view(self, play, 1 - next, &views[1 - next], &reason)) {
        if (!has_answered)
            process_stop(&client_of(play->seats[next])->process, 0);
        *play->reason = reason;
        return blame(play, 1 - next, error);
    }
    if (!has_answered)
        return blame_or_dispute(self, play, next, error);
    return !agree(play, play->record->plies, views) || !views[0].is_over ||
           ask_results(play, error);
}

static bool start(void *kept, Play *play, Error *error) {
    UgiRules *self = kept;
    const Book *book = play->match->series->book;
    play->record->start =
        book->count ? book_opening(book, match_opening(play->match, play->round)) : NULL;
    play->record->result.winner = NOBODY;
    play->max_plies = ((const EngineGame *)play->match->game)->max_plies;
    g_autofree char *copy = g_strdup(play->record->start ? play->record->start : "startpos");
    char *opening = copy;
    line_skip_word(&opening, "position");
    char *rest = opening;
    bool is_whole = line_skip_word(&rest, "startpos") || line_skip_word(&rest, "fen");
    clear(self);
    *self = (UgiRules){g_string_new(is_whole ? "" : "fen ")};
    self->first_move = g_string_append(self->position, opening)->len;
    while (*rest && !self->has_moves)
        self->has_moves = strcmp(line_word(&rest), "moves") == 0;
    if (!find_mover(self, play, 1, true, error))
        return false;
    return play->mover != NOBODY || play->record->termination != TERMINATION_NORMAL ||
           error_broken(error,
                        "both engines say that the game is over at \"position %.500s\"; "
                        "remove that opening",
                        self->position->str);
}

static bool is_move(char *word, Error *error) {
    if (strlen(word) > LONGEST_MOVE)
        return error_input(error, "illegal move \"%.40s\": it is over %d bytes", word,
                           LONGEST_MOVE);
    return (make_printable(word) && *word && strcmp(word, "none") != 0 &&
            strcmp(word, "(none)") != 0) ||
           error_input(error, "illegal move \"%s\": the game is not over, so a move is due", word);
}

// Some engines give a stock answer to a query that they do not know, or die of it. One that knows
// it allows its own move. A second process makes that move, so that the game goes on undisturbed.
static bool try_own_move(UgiRules *self, Play *play, int seat, Error *error) {
    const Match *match = play->match;
    Client *engine = client_of(play->seats[seat]);
    const char *position = self->position->str;
    const char *spec = play->specs[seating_player(match, play->record->number, seat)];
    Player *twin = player_open(&match->series->plan->plugins->players, match->game, spec, error);
    if (!twin)
        return false;
    Error reason = {.kind = ERROR_INPUT};
    bool has_begun = player_begin(twin, play->mover, engine->seed, play->stop, &reason) &&
                     !client_of(twin)->failed;
    g_autofree char *own =
        has_begun ? g_strdup(ugi_search(client_of(twin), position, &reason)) : NULL;
    int is_legal =
        own ? ugi_ask_legality(client_of(twin), position, own, NULL, &reason) : UGI_FAILED;
    bool ok = is_legal != UGI_FAILED || reason.kind == ERROR_INPUT;
    player_close(twin);
    ugi_of(engine)->has_allowed_move[play->mover] = is_legal == true;
    ugi_of(engine)->islegal = is_legal == true ? ISLEGAL_ANSWERED : ISLEGAL_UNKNOWN;
    if (!ok)
        *error = reason;
    return ok;
}

static void add_move(UgiRules *self, Play *play, const char *word) {
    self->before_move = self->position->len;
    g_string_append(self->position, self->has_moves ? " " : " moves ");
    size_t place = self->position->len;
    self->first_move = play->record->plies++ ? self->first_move : place;
    self->has_moves = true;
    play->move = g_string_append(self->position, word)->str + place;
}

// The opponent calls the move illegal. That stands unless its maker contradicts it.
static bool reject_move(UgiRules *self, Play *play, const char *word, Error *error) {
    int seat = play->mover;
    Client *engine = client_of(play->seats[seat]);
    int is_legal = ugi_ask_legality(engine, self->position->str, word, NULL, play->reason);
    if (is_legal == UGI_FAILED)
        return blame(play, seat, error);
    g_autofree char *query = g_strconcat("islegal ", word, NULL);
    if (is_legal == true) {
        dispute(play, play->record->plies, query, ugi_truths[seat == 0], ugi_truths[seat == 1]);
        return true;
    }
    process_fault(&engine->process, TERMINATION_ILLEGAL, play->reason,
                  "illegal move \"%s\": seat %d answers \"false\" to \"query %s\"", word, 2 - seat,
                  query);
    return blame(play, seat, error);
}

// Has the opponent judge the move, if it can. That may end the game.
static bool judge_move(UgiRules *self, Play *play, const char *word, Error *error) {
    int seat = play->mover, other = 1 - seat;
    Client *judge = client_of(play->seats[other]);
    if (ugi_of(judge)->islegal == ISLEGAL_UNKNOWN)
        return true;
    UgiView views[2] = {{false, seat}, {false, seat}};
    self->unconfirmed = 0;
    int is_legal = ugi_ask_legality(judge, self->position->str, word, &views[other], play->reason);
    if (is_legal == UGI_FAILED) {
        if (play->reason->kind != ERROR_INPUT || judge->process.fault == TERMINATION_MEMORY)
            return blame(play, other, error);
        if (ugi_of(judge)->islegal == ISLEGAL_UNTRIED && !try_own_move(self, play, other, error))
            return false;
        if (ugi_of(judge)->islegal == ISLEGAL_UNKNOWN)
            return client_restart(judge, play->reason) || blame(play, other, error);
        add_move(self, play, word);
        return blame_or_dispute(self, play, other, error);
    }
    if (!agree(play, play->record->plies, views) || is_legal != false)
        return true;
    if (!ugi_of(judge)->has_allowed_move[seat] && !try_own_move(self, play, other, error))
        return false;
    return ugi_of(judge)->islegal == ISLEGAL_UNKNOWN || reject_move(self, play, word, error);
}

// Returns the mover's word, or NULL if it has failed.
static char *search(Client *engine, const char *position, Error *reason) {
    char *word = ugi_search(engine, position, reason);
    if (!word || !client_end_search(engine, reason))
        return NULL;
    if (is_move(word, reason))
        return g_strdup(word);
    engine->process.fault = TERMINATION_ILLEGAL;
    return NULL;
}

// Finds out whether an engine knows `query islegal`, on its first move. If that kills it, a new
// process searches again, and so plays on just as if it had never been asked.
static char *try_query(Client *engine, const char *position, char *word, Error *reason) {
    bool is_alive = ugi_ask_legality(engine, position, word, NULL, reason) != UGI_FAILED;
    if (ugi_of(engine)->islegal == ISLEGAL_UNTRIED)
        ugi_of(engine)->islegal = ISLEGAL_UNKNOWN;
    if (is_alive)
        return word;
    g_free(word);
    if (reason->kind != ERROR_INPUT || engine->process.fault == TERMINATION_MEMORY)
        return NULL;
    return client_restart(engine, reason) ? search(engine, position, reason) : NULL;
}

static bool move(void *kept, Play *play, Error *error) {
    UgiRules *self = kept;
    const EngineGame *game = (const EngineGame *)play->match->game;
    int seat = play->mover;
    Client *engine = client_of(play->seats[seat]);
    g_autofree char *word = search(engine, NULL, play->reason);
    if (word && ugi_of(engine)->islegal == ISLEGAL_UNTRIED && strcmp(word, "resign") != 0)
        word = try_query(engine, self->position->str, word, play->reason);
    if (!word)
        return blame(play, seat, error);
    if (game->may_resign && strcmp(word, "resign") == 0) {
        play->record->ending = "resigned";
        play->mover = NOBODY;
        play->record->result.winner = 1 - seat;
        return true;
    }
    if (!judge_move(self, play, word, error))
        return false;
    if (play->mover == NOBODY)
        return true;
    add_move(self, play, word);
    bool is_decided =
        adjudicator_decides(&self->adjudicator, game, play->record->plies, seat, &engine->info);
    if (!find_mover(self, play, 1 - seat, is_decided || play->record->plies == play->max_plies,
                    error))
        return false;
    if (is_decided && play->mover != NOBODY) {
        play->record->ending = "adjudicated";
        play->mover = NOBODY;
        play->record->result.winner = self->adjudicator.winner;
    }
    return true;
}

static void finish(void *kept, Play *play) {
    const UgiRules *self = kept;
    play->record->moves = self->position->str + self->first_move;
}

const Rules ugi_rules = {&ugi_game_type, sizeof(UgiRules),        start, move, finish,
                         clear,          .may_ignore_start = true};
