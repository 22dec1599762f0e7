// The rules of the game `referee`: one run of a user's program is one game.
#include <inttypes.h>
#include <math.h>

#include "harness/engines/games.h"
#include "harness/engines/players.h"
#include "harness/plan/seating.h"
#include "harness/play/rules.h"
#include "harness/process/launcher.h"
#include "harness/support/words.h"

typedef struct {
    // Of the last match's players, in its order. Finding a commit's build takes a call of git.
    char *specs[MAX_SEATS], *commands[MAX_SEATS];
    Launcher launchers[MAX_SEATS];
    char start[32];
    Process process;
} RefereeRules;

// What the program printed.
typedef struct {
    double numbers[MAX_SEATS];
    int count;
    uint64_t hash;
} Printed;

static void clear(void *kept) {
    RefereeRules *self = kept;
    for (int i = 0; i < MAX_SEATS; i++) {
        g_free(self->specs[i]);
        g_free(self->commands[i]);
        launcher_clear(&self->launchers[i]);
    }
}

// In one pass, so that braces in a seat's command stay as they are.
static char *fill_word(const RefereeRules *self, const Play *play, const char *word) {
    GString *text = g_string_new(NULL);
    for (; *word; word++) {
        int seat = *word == '{' && word[1] && word[2] == '}' ? word[1] - '1' : NOBODY;
        const char *value =
            seat >= 0 && seat < play->match->game->players
                ? self->launchers[seating_player(play->match, play->record->number, seat)].plain
            : g_str_has_prefix(word, "{seed}") ? self->start
                                               : NULL;
        g_string_append_len(text, value ? value : word, value ? -1 : 1);
        word = value ? strchr(word, '}') : word;
    }
    return g_string_free(text, FALSE);
}

static GStrv fill_command(RefereeRules *self, const Play *play, Error *error) {
    const RefereeGame *game = (const RefereeGame *)play->match->game;
    for (int i = 0; i < game->base.players; i++) {
        if (g_strcmp0(self->specs[i], play->specs[i]) == 0)
            continue;
        char *command = engine_command_line(play->specs[i], game->folder, error);
        if (!command)
            return NULL;
        g_free(self->specs[i]);
        g_free(self->commands[i]);
        self->specs[i] = g_strdup(play->specs[i]);
        self->commands[i] = command;
        if (!launcher_set(&self->launchers[i], command, error))
            return NULL;
    }
    g_autofree char **pattern = words_split(game->command, error);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (int i = 0; pattern && pattern[i]; i++) {
        bool is_everyone = strcmp(pattern[i], "{players}") == 0;
        for (int seat = 0; seat < (is_everyone ? game->base.players : 1); seat++) {
            g_autofree char *word = fill_word(
                self, play, is_everyone ? (char[]){'{', (char)('1' + seat), '}', 0} : pattern[i]);
            g_strv_builder_add(words, word);
        }
    }
    return pattern ? g_strv_builder_end(words) : NULL;
}

static void read_line(void *context, const char *line) {
    Printed *printed = context;
    printed->hash = hash_bytes(printed->hash, line, strlen(line) + 1);
    double number;
    if (!line_number(line, &number))
        return;
    if (printed->count < MAX_SEATS)
        printed->numbers[printed->count] = number;
    printed->count += printed->count < INT32_MAX;
}

static bool run_program(Process *process, const RefereeGame *game, char *const *words,
                        Printed *printed, Error *error) {
    int seats = game->base.players;
    bool has_finished = process_run(process, &(Launch){game->folder, words}, game->timeout,
                                    read_line, printed, error);
    if (has_finished && printed->count == seats)
        return true;
    if (error->kind != ERROR_INPUT)
        return false;
    if (has_finished)
        error_input(error,
                    "it printed %d number%s for %d seats; print one for each, alone on a line",
                    printed->count, printed->count == 1 ? "" : "s", seats);
    else if (process->fault == TERMINATION_TIMEOUT)
        error_input(error, "it took over %g s; have it time the engines, or raise its timeout",
                    game->timeout);
    process_explain(process, error);
    return false;
}

// Scores are whole, so where a number is not, each seat scores the number of seats that it beat.
static GameResult judge(const Printed *printed) {
    GameResult result = {.winner = NOBODY};
    const double *numbers = printed->numbers;
    bool are_whole = true;
    for (int seat = 0; seat < printed->count; seat++)
        are_whole &= numbers[seat] == floor(numbers[seat]) && fabs(numbers[seat]) <= INT32_MAX;
    for (int seat = 0; seat < printed->count; seat++) {
        int beaten = 0;
        for (int other = 0; other < printed->count; other++)
            beaten += numbers[seat] > numbers[other];
        result.seats[seat].score = are_whole ? (int)numbers[seat] : beaten;
        if (beaten == printed->count - 1 && numbers[seat] >= 0)
            result.winner = seat;
    }
    return result;
}

static void note_forfeits(RefereeRules *self, Play *play, const Printed *printed) {
    int count = 0;
    for (int seat = 0; seat < printed->count; seat++)
        count += printed->numbers[seat] < 0;
    if (count == 0)
        return;
    if (count == printed->count)
        play->record->termination = TERMINATION_DISPUTED;
    for (int seat = 0; seat < printed->count && count < printed->count; seat++)
        if (printed->numbers[seat] < 0)
            record_forfeit(play->record, seat, TERMINATION_REFEREE);
    error_input(play->reason, "the referee gave %s a negative number",
                count == 1               ? "it"
                : count < printed->count ? "it and another seat"
                                         : "every seat");
    process_explain(&self->process, play->reason);
}

// This plays the whole game.
static bool start(void *kept, Play *play, Error *error) {
    RefereeRules *self = kept;
    const RefereeGame *game = (const RefereeGame *)play->match->game;
    Rng rng = rng_stream(play->seed, play->round, RANDOM_DEALS);
    snprintf(self->start, sizeof self->start, "%" PRIu64, rng_next(&rng) >> 33);
    self->process.stop = play->stop;
    self->process.transcript = play->transcript;
    self->process.transcript.name = 'R';
    g_auto(GStrv) words = fill_command(self, play, error);
    Printed printed = {0};
    if (!words || !run_program(&self->process, game, words, &printed, error)) {
        if (error->kind == ERROR_INTERRUPTED)
            return false;
        g_autoptr(GString) command = g_string_new(words ? "" : game->command);
        if (words)
            words_append(command, words);
        error->kind = ERROR_BROKEN;
        return error_at(error,
                        "the referee failed in game %" PRIu64 ", which is nobody's loss: %.400s",
                        play->record->number, command->str);
    }
    // With no seed to tell games apart, only what the program prints shows one to be a repeat.
    play->record->randomised = strstr(game->command, "{seed}") != NULL;
    if (!play->record->randomised)
        snprintf(self->start, sizeof self->start, "output %016" PRIx64, printed.hash);
    play->record->result = judge(&printed);
    note_forfeits(self, play, &printed);
    play->mover = NOBODY;
    return true;
}

static void finish(void *kept, Play *play) {
    play->record->start = ((RefereeRules *)kept)->start;
    play->record->moves = "";
}

const Rules referee_rules = {
    &referee_game_type, sizeof(RefereeRules), start, NULL, finish, clear, .starts_players = true};
