// The rules of the game `referee`: one run of a user's program is one game.
#include <inttypes.h>
#include <math.h>

#include "harness/engines/games.h"
#include "harness/engines/players.h"
#include "harness/plan/seating.h"
#include "harness/play/listening.h"
#include "harness/play/referee_output.h"
#include "harness/play/rules.h"
#include "harness/support/figure.h"
#include "harness/support/words.h"

enum { CONTROL_GAMES = 2 };

typedef struct {
    // Of the last match's players, in its order. Finding a commit's build takes a call of git.
    char *specs[MAX_SEATS], *commands[MAX_SEATS];
    Launcher launchers[MAX_SEATS];
    const RefereeGame *game;
    Play *play;
    char start[32], *command, *facts; // of the last game
    Process process;
} RefereeRules;

static void clear(void *kept) {
    RefereeRules *self = kept;
    for (int i = 0; i < MAX_SEATS; i++) {
        g_free(self->specs[i]);
        g_free(self->commands[i]);
        launcher_clear(&self->launchers[i]);
    }
    g_free(self->command);
    cJSON_free(self->facts);
}

static bool find_commands(RefereeRules *self, Error *error) {
    for (int i = 0; i < self->game->base.players; i++) {
        const char *spec = self->play->specs[i];
        if (g_strcmp0(self->specs[i], spec) == 0)
            continue;
        g_autofree char *command = engine_command_line(spec, self->game->folder, error);
        if (!command || !launcher_set(&self->launchers[i], command, error))
            return false;
        // A launcher ends with the run, so the stored command does without where it can.
        g_autoptr(GRegex) needless_quotes =
            g_regex_new("'([-\\w+=.,:/@%\\x80-\\xff]+)'", G_REGEX_RAW, 0, NULL);
        g_free(self->specs[i]);
        g_free(self->commands[i]);
        self->specs[i] = g_strdup(spec);
        self->commands[i] = g_regex_replace(needless_quotes, command, -1, 0, "\\1", 0, NULL);
    }
    return true;
}

// In one pass, so that braces in a seat's command stay as they are.
static char *fill_word(const char *word, const char *const *by_seat, const char *seed) {
    GString *text = g_string_new(NULL);
    for (; *word; word++) {
        int seat = *word == '{' && word[1] && word[2] == '}' ? word[1] - '1' : NOBODY;
        const char *value = seat >= 0 && seat < MAX_SEATS      ? by_seat[seat]
                            : g_str_has_prefix(word, "{seed}") ? seed
                                                               : NULL;
        g_string_append_len(text, value ? value : word, value ? -1 : 1);
        word = value ? strchr(word, '}') : word;
    }
    return g_string_free(text, FALSE);
}

// Without launchers, it has the commands themselves.
static GStrv fill_command(const RefereeRules *self, const char *seed, const Launcher *launchers) {
    const char *by_seat[MAX_SEATS + 1] = {0};
    for (int seat = 0; seat < self->game->base.players; seat++) {
        int player = seating_player(self->play->match, self->play->record->number, seat);
        by_seat[seat] = launchers ? launchers[player].plain : self->commands[player];
    }
    g_autofree char **pattern = words_split(self->game->command, &(Error){0}); // it was checked
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (int i = 0; pattern[i]; i++) {
        g_autofree char *word = fill_word(pattern[i], by_seat, seed);
        const char **parts =
            g_str_equal(pattern[i], "{players}") ? by_seat : (const char *[]){word, NULL};
        for (; *parts; parts++)
            g_strv_builder_add(words, *parts);
    }
    return g_strv_builder_end(words);
}

// A failure of the kind ERROR_INPUT is the referee's own.
static bool run_program(RefereeRules *self, const Launch *launch, const char *seed,
                        Printed *printed, Error *error) {
    const RefereeGame *game = self->game;
    int seats = game->base.players;
    cJSON_Delete(printed->facts);
    *printed = (Printed){seats, seed};
    bool has_finished =
        process_run(&self->process, launch, game->timeout, printed_add_line, printed, error);
    int count = printed_scores(printed)->count;
    if (has_finished && count == seats)
        return true;
    if (error->kind != ERROR_INPUT)
        return false;
    if (has_finished)
        error_input(error, "it printed %d number%s for %d seats; print one for each", count,
                    count == 1 ? "" : "s", seats);
    else if (self->process.fault == TERMINATION_TIMEOUT)
        error_input(error, "it took over %g s; have it time the engines, or raise its timeout",
                    game->timeout);
    process_explain(&self->process, error);
    return false;
}

// A game beside the run's, in the seats of the one in hand. Returns whether the referee worked.
static bool run_aside(RefereeRules *self, uint32_t seed, const Launcher *launchers, uint64_t *log) {
    Figure text = figure_printf("%" PRIu32, seed);
    g_auto(GStrv) words = fill_command(self, text.text, launchers);
    g_auto(Printed) printed = {0};
    self->process.transcript.out = NULL;
    bool ok =
        run_program(self, &(Launch){self->game->folder, words}, text.text, &printed, &(Error){0});
    *log = printed_scores(&printed)->log;
    return ok;
}

// A log that comes again on its own seed changed because the seed did.
static Heard listen_twice(void *kept, Look first, Look second) {
    RefereeRules *self = kept;
    uint64_t log;
    if (first.log != second.log && run_aside(self, first.seed, self->launchers, &log) &&
        log == first.log)
        return HEARD_A_DIFFERENCE;
    Listening listening = {self->game->base.players};
    for (int game = 0; game < 2 && listening_begin(&listening, self->commands, game); game++)
        run_aside(self, game ? second.seed : first.seed, listening.launchers, &log);
    return listening_end(&listening);
}

// Scores are whole, so where a number is not, each seat scores the number of seats that it beat.
static GameResult judge(const RefereeGame *game, const Scores *scores) {
    GameResult result = {.winner = NOBODY};
    const double *numbers = scores->numbers;
    bool are_whole = true;
    for (int seat = 0; seat < scores->count; seat++)
        are_whole &= numbers[seat] == floor(numbers[seat]) && fabs(numbers[seat]) <= INT32_MAX;
    for (int seat = 0; seat < scores->count; seat++) {
        int beaten = 0;
        for (int other = 0; other < scores->count; other++)
            beaten += numbers[seat] > numbers[other];
        result.seats[seat].score = are_whole ? (int)numbers[seat] : beaten;
        if (beaten == scores->count - 1 && (numbers[seat] >= 0 || game->negative_is_score))
            result.winner = seat;
    }
    return result;
}

static void note_forfeits(RefereeRules *self, Play *play, const Scores *scores) {
    int count = 0;
    for (int seat = 0; seat < scores->count; seat++)
        count += scores->numbers[seat] < 0;
    if (count == 0 || self->game->negative_is_score)
        return;
    if (count == scores->count)
        play->record->termination = TERMINATION_DISPUTED;
    for (int seat = 0; seat < scores->count && count < scores->count; seat++)
        if (scores->numbers[seat] < 0)
            record_forfeit(play->record, seat, TERMINATION_REFEREE);
    error_input(play->reason, "the referee gave %s a negative number",
                count == 1              ? "it"
                : count < scores->count ? count == 2 ? "it and another seat" : "it and other seats"
                                        : "every seat");
    process_explain(&self->process, play->reason);
}

// The referee has failed twice, for the reason in `error`. The map is to blame only if it still
// works on another.
static bool dispute(RefereeRules *self, Play *play, uint32_t seed, Error *error) {
    bool works = false;
    for (int i = 0; error->kind == ERROR_INPUT && !works && i < CONTROL_GAMES; i++)
        works = run_aside(self, i ? g_random_int() >> 1 : history_good_seed(play->history),
                          self->launchers, &(uint64_t){0});
    if (error->kind == ERROR_INTERRUPTED || atomic_load(play->stop))
        return error_interrupted(error);
    if (works && history_count(play->history, seed, true)) {
        play->record->termination = TERMINATION_DISPUTED;
        play->record->result.winner = NOBODY;
        play->record->course = COURSE_OF_A_FAILURE;
        *play->reason = *error;
        error_write_before(play->reason, "the referee failed twice: %.500s", self->command);
        return true;
    }
    error->kind = ERROR_BROKEN;
    return error_at(error, "the referee %s game %" PRIu64 ", which is nobody's loss: %.500s",
                    works ? "fails in over a fifth of the games, last in" : "failed in",
                    play->record->number, self->command);
}

static bool take_result(RefereeRules *self, Play *play, uint32_t seed, const Printed *printed,
                        Error *error) {
    const Scores *scores = printed_scores(printed);
    const char *own_seed = cJSON_GetStringValue(cJSON_GetObjectItem(printed->facts, "seed"));
    bool is_seeded = strstr(self->game->command, "{seed}");
    if (is_seeded && own_seed && g_ascii_strtoull(own_seed, NULL, 10) != seed)
        return error_broken(error,
                            "the referee printed seed=%.40s but was given %s, so the games of a "
                            "round would not share a map; pass {seed} as it wants it (try -seed "
                            "{seed}), or leave {seed} out if it takes none: %.500s",
                            own_seed, self->start, self->command);
    history_count(play->history, seed, false);
    play->record->result = judge(self->game, scores);
    note_forfeits(self, play, scores);
    self->facts = printed->facts ? cJSON_PrintUnformatted(printed->facts) : NULL;
    Look look = {seed, hash_bytes(1, scores->numbers, sizeof scores->numbers), scores->log};
    if (is_seeded)
        history_judge(play->history, play->match, look, listen_twice, self, play->record);
    else // only what it prints shows a game to be a repeat
        snprintf(self->start, sizeof self->start, "output %016" PRIx64, printed->hash);
    return !atomic_load(play->stop) || error_interrupted(error);
}

// This plays the whole game.
static bool start(void *kept, Play *play, Error *error) {
    RefereeRules *self = kept;
    Rng rng = rng_stream(play->seed, play->round, RANDOM_DEALS);
    uint32_t seed = (uint32_t)(rng_next(&rng) >> 33);
    snprintf(self->start, sizeof self->start, "%" PRIu32, seed);
    self->game = (const RefereeGame *)play->match->game;
    self->play = play;
    self->process.stop = play->stop;
    self->process.transcript = play->transcript;
    self->process.transcript.name = 'R';
    play->mover = NOBODY;
    if (!find_commands(self, error)) {
        error->kind = error->kind == ERROR_INPUT ? ERROR_BROKEN : error->kind;
        return false;
    }
    g_auto(GStrv) words = fill_command(self, self->start, self->launchers);
    g_autoptr(GString) bots = g_string_new(NULL);
    for (int i = 0; i < self->game->base.players; i++)
        g_string_append_printf(bots, "\n%d %s", match_reader(play->match, i),
                               self->launchers[i].plain);
    Launch launch = {self->game->folder, words, .sightings = play->match->series->plan->sightings,
                     match_reader(play->match, NOBODY), bots->str};
    g_auto(GStrv) lasting = fill_command(self, self->start, NULL);
    GString *command = g_string_new("cd");
    words_append(command, (char *[]){(char *)self->game->folder, NULL});
    words_append(g_string_append(command, " &&"), lasting);
    g_free(self->command);
    self->command = g_string_free(command, FALSE);
    g_clear_pointer(&self->facts, cJSON_free);
    g_auto(Printed) printed = {0};
    return run_program(self, &launch, self->start, &printed, error) ||
                   (error->kind == ERROR_INPUT &&
                    run_program(self, &launch, self->start, &printed, error))
               ? take_result(self, play, seed, &printed, error)
               : dispute(self, play, seed, error);
}

static void finish(void *kept, Play *play) {
    const RefereeRules *self = kept;
    play->record->start = self->start;
    play->record->command = self->command;
    play->record->facts = self->facts;
    play->record->moves = "";
}

const Rules referee_rules = {
    &referee_game_type, sizeof(RefereeRules), start, NULL, finish, clear, .starts_players = true};
