// The rules of the games `ugi` and `gtp`. Both engines are asked of every position whether the game
// is over and whose turn it is, and each judges the other's moves, so that neither decides alone.
#include "harness/engines/games.h"
#include "harness/engines/judge.h"
#include "harness/plan/seating.h"
#include "harness/play/rules.h"

enum { LONGEST_MOVE = 32 };

static const char *const truths[] = {"false", "true"};

typedef struct {
    GString *position;  // what follows the word `position`
    size_t before_move; // its length before the last move; 0 in the opening
    size_t first_move;  // where the moves of this game start in it
    bool has_moves;     // it holds the word `moves`
    size_t unconfirmed; // the length of a position that the waiting engine has not judged; or 0
    Adjudicator adjudicator;
} EngineRules;

static void clear(void *kept) {
    if (((EngineRules *)kept)->position)
        g_string_free(((EngineRules *)kept)->position, TRUE);
}

static const Queries *ask(const Client *engine) {
    return engine->protocol->queries;
}

// An engine that cannot play this game at all is nobody's loss.
static bool blame(Play *play, int seat, Error *error) {
    Client *engine = client_of(play->seats[seat]);
    play->record->result.winner = 1 - seat;
    if (engine->failed) {
        *play->reason = engine->failure;
    } else if (!judge_of(engine)->is_fit && play->reason->kind == ERROR_INPUT &&
               engine->process.fault != TERMINATION_MEMORY) {
        error_append(play->reason, "; %s", ask(engine)->cure);
        client_cannot_start(engine, play->reason);
    } else {
        client_dismiss(engine, play->reason);
    }
    return play_forfeit(play, seat, engine->process.fault, error);
}

static void dispute(Play *play, int plies, const char *query, const char *first,
                    const char *second) {
    error_input(play->reason, "after %d plies, seat 1 answers \"%s\" to \"%s\", and seat 2 \"%s\"",
                plies, first, query, second);
    make_printable(play->reason->message);
    play->record->termination = TERMINATION_DISPUTED;
    play->mover = NOBODY;
}

// Of the position after that many plies. If not, the game is disputed.
static bool agree(Play *play, int plies, const View views[2]) {
    if (views[0].is_over != views[1].is_over)
        dispute(play, plies, "query gameover", truths[views[0].is_over], truths[views[1].is_over]);
    else if (!views[0].is_over && views[0].mover != views[1].mover)
        dispute(play, plies, "query p1turn", truths[!views[0].mover], truths[!views[1].mover]);
    return play->record->termination == TERMINATION_NORMAL;
}

static bool ask_results(Play *play, Error *error) {
    const Queries *queries = ask(client_of(play->seats[0]));
    FinalResult said[2];
    for (int seat = 0; seat < 2; seat++)
        if (!queries->ask_result(client_of(play->seats[seat]), &said[seat], play->reason))
            return blame(play, seat, error);
    play->mover = NOBODY;
    bool leads_differ = ((const EngineGame *)play->match->game)->compares_leads &&
                        said[0].lead != 0 && said[1].lead != 0 && said[0].lead != said[1].lead;
    if (said[0].winner != said[1].winner || said[0].winner == JUDGE_UNSURE || leads_differ)
        dispute(play, play->record->plies, queries->result, said[0].text, said[1].text);
    else
        play->record->result.winner = said[0].winner;
    if (leads_differ && said[0].winner == said[1].winner)
        error_append(play->reason, "; if they count by different rules, set agree=winner");
    return true;
}

// Returns whether the engine answered. It may dispute the position that it had not yet judged.
static bool ask_view(EngineRules *self, Play *play, int seat, View *view, Error *reason) {
    Client *engine = client_of(play->seats[seat]);
    size_t earlier = self->unconfirmed;
    View before[2] = {{false, 1 - seat}, {false, 1 - seat}};
    self->unconfirmed = 0;
    if (engine->failed || !ask(engine)->ask_views(engine, self->position->str, earlier, reason) ||
        (earlier && !ask(engine)->read_view(engine, &before[seat], reason)))
        return false;
    // After a dispute, its other answers are dropped with whatever else precedes the next game.
    return !agree(play, play->record->plies - 1, before) ||
           ask(engine)->read_view(engine, view, reason);
}

static bool survives(Client *engine, const char *position, Error *reason) {
    return ask(engine)->ask_views(engine, position, 0, reason) &&
           ask(engine)->read_view(engine, &(View){0}, reason);
}

// An engine has failed on its opponent's move. That is its own loss, unless a new process bears
// the position before the move and fails on the move again: then the move may be illegal.
static bool blame_or_dispute(EngineRules *self, Play *play, int seat, Error *error) {
    Client *engine = client_of(play->seats[seat]);
    if (!blame(play, seat, error))
        return false;
    if (!self->before_move || play->record->termination == TERMINATION_MEMORY)
        return true;
    g_autofree char *before = g_strndup(self->position->str, self->before_move);
    Error again;
    bool is_ready = client_restart(engine, &again) && survives(engine, before, &again);
    if (is_ready &&
        ask(engine)->ask_legality(engine, before, play->move, &(View){0}, &again) != JUDGE_FAILED &&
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
static bool find_mover(EngineRules *self, Play *play, int next, bool needs_both, Error *error) {
    View views[2] = {0};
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
    EngineRules *self = kept;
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
    *self = (EngineRules){g_string_new(is_whole ? "" : "fen ")};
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
static bool try_own_move(EngineRules *self, Play *play, int seat, Error *error) {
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
        has_begun ? g_strdup(ask(engine)->search(client_of(twin), position, false, &reason)) : NULL;
    int is_legal =
        own ? ask(engine)->ask_legality(client_of(twin), position, own, &(View){0}, &reason)
            : JUDGE_FAILED;
    bool ok = is_legal != JUDGE_FAILED || reason.kind == ERROR_INPUT;
    player_close(twin);
    judge_of(engine)->has_allowed_move[play->mover] = is_legal == true;
    judge_of(engine)->islegal = is_legal == true ? ISLEGAL_ANSWERED : ISLEGAL_UNKNOWN;
    if (!ok)
        *error = reason;
    return ok;
}

static void add_move(EngineRules *self, Play *play, const char *word) {
    self->before_move = self->position->len;
    g_string_append(self->position, self->has_moves ? " " : " moves ");
    size_t place = self->position->len;
    self->first_move = play->record->plies++ ? self->first_move : place;
    self->has_moves = true;
    play->move = g_string_append(self->position, word)->str + place;
}

// The opponent calls the move illegal. That stands unless its maker contradicts it.
static bool reject_move(EngineRules *self, Play *play, const char *word, Error *error) {
    int seat = play->mover;
    Client *engine = client_of(play->seats[seat]);
    g_autofree char *refusal = g_strdup(play->reason->message);
    int is_legal =
        ask(engine)->ask_legality(engine, self->position->str, word, &(View){0}, play->reason);
    if (is_legal == JUDGE_FAILED)
        return blame(play, seat, error);
    g_autofree char *query = g_strconcat("query islegal ", word, NULL);
    if (is_legal == true) {
        dispute(play, play->record->plies, query, truths[seat == 0], truths[seat == 1]);
        return true;
    }
    process_fault(&engine->process, TERMINATION_ILLEGAL, play->reason,
                  "illegal move \"%s\": seat %d %s", word, 2 - seat, refusal);
    return blame(play, seat, error);
}

// Has the opponent judge the move, if it can. That may end the game.
static bool judge_move(EngineRules *self, Play *play, const char *word, Error *error) {
    int seat = play->mover, other = 1 - seat;
    Client *judge = client_of(play->seats[other]);
    if (judge_of(judge)->islegal == ISLEGAL_UNKNOWN)
        return true;
    View views[2] = {{false, seat}, {false, seat}};
    self->unconfirmed = 0;
    int is_legal =
        ask(judge)->ask_legality(judge, self->position->str, word, &views[other], play->reason);
    if (is_legal == JUDGE_FAILED) {
        if (play->reason->kind != ERROR_INPUT || judge->process.fault == TERMINATION_MEMORY)
            return blame(play, other, error);
        if (judge_of(judge)->islegal == ISLEGAL_UNTRIED && !try_own_move(self, play, other, error))
            return false;
        if (judge_of(judge)->islegal == ISLEGAL_UNKNOWN)
            return client_restart(judge, play->reason) || blame(play, other, error);
        add_move(self, play, word);
        return blame_or_dispute(self, play, other, error);
    }
    if (!agree(play, play->record->plies, views) || is_legal != false)
        return true;
    if (!judge_of(judge)->has_allowed_move[seat] && !try_own_move(self, play, other, error))
        return false;
    return judge_of(judge)->islegal == ISLEGAL_UNKNOWN || reject_move(self, play, word, error);
}

// Returns the mover's word, or NULL if it has failed.
static char *search(Client *engine, const char *position, bool is_known, Error *reason) {
    char *word = ask(engine)->search(engine, position, is_known, reason);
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
    bool is_alive =
        ask(engine)->ask_legality(engine, position, word, &(View){0}, reason) != JUDGE_FAILED;
    if (judge_of(engine)->islegal == ISLEGAL_UNTRIED)
        judge_of(engine)->islegal = ISLEGAL_UNKNOWN;
    if (is_alive)
        return word;
    g_free(word);
    if (reason->kind != ERROR_INPUT || engine->process.fault == TERMINATION_MEMORY)
        return NULL;
    return client_restart(engine, reason) ? search(engine, position, false, reason) : NULL;
}

static bool move(void *kept, Play *play, Error *error) {
    EngineRules *self = kept;
    const EngineGame *game = (const EngineGame *)play->match->game;
    int seat = play->mover;
    Client *engine = client_of(play->seats[seat]);
    g_autofree char *word = search(engine, self->position->str, true, play->reason);
    if (word && judge_of(engine)->islegal == ISLEGAL_UNTRIED && strcmp(word, "resign") != 0)
        word = try_query(engine, self->position->str, word, play->reason);
    if (!word)
        return blame(play, seat, error);
    if (game->may_resign && strcmp(word, "resign") == 0)
        return play_resign(play);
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
    const EngineRules *self = kept;
    play->record->moves = self->position->str + self->first_move;
}

const Rules ugi_rules = {&ugi_game_type, sizeof(EngineRules),     start, move, finish,
                         clear,          .may_ignore_start = true};
const Rules gtp_rules = {&gtp_game_type, sizeof(EngineRules), start, move, finish, clear};
