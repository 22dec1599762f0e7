// The rules of the game `referee`: one run of a user's program is one game.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/plan/seating.h"
#include "harness/play/referee_game_command.h"
#include "harness/play/rules.h"
#include "harness/support/words.h"

typedef struct {
    Rules base;
    const RefereeGame *game;
    char *specs[MAX_SEATS], *commands[MAX_SEATS]; // of the last match's players, in its order
    char start[32];
    Process process;
} RefereeGameRules;

// What the program printed.
typedef struct {
    double numbers[MAX_SEATS];
    int count;
    uint64_t hash;
} Printed;

static Rules *open_rules(const Game *game, Error *error) {
    RefereeGameRules *self = allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->base.ops = &referee_game_rules;
    self->game = (const RefereeGame *)game;
    self->process.may_finish = true;
    return &self->base;
}

static void close_rules(Rules *rules) {
    RefereeGameRules *self = (RefereeGameRules *)rules;
    for (int i = 0; i < MAX_SEATS; i++) {
        free(self->specs[i]);
        free(self->commands[i]);
    }
    free(self);
}

// They are kept from game to game, since finding a commit's build takes a call of git.
static bool find_seats(RefereeGameRules *self, const Play *play, const char **seats, Error *error) {
    for (int seat = 0; seat < self->game->base.players; seat++) {
        int player = seating_player(play->match, play->record->number, seat);
        const char *spec = play->specs[player];
        if (!self->specs[player] || strcmp(self->specs[player], spec) != 0) {
            free(self->specs[player]);
            free(self->commands[player]);
            self->commands[player] = referee_game_seat_command(self->game, spec, error);
            self->specs[player] = self->commands[player] ? duplicate(spec, error) : NULL;
        }
        if (!self->specs[player])
            return false;
        seats[seat] = self->commands[player];
    }
    return true;
}

static void read_line(Printed *printed, const char *line) {
    printed->hash = hash_bytes(printed->hash, line, strlen(line) + 1);
    double number;
    if (!line_number(line, &number))
        return;
    if (printed->count < MAX_SEATS)
        printed->numbers[printed->count] = number;
    printed->count += printed->count < INT32_MAX;
}

static bool run_program(RefereeGameRules *self, char *const *words, Printed *printed,
                        Error *error) {
    Process *process = &self->process;
    int seats = self->game->base.players;
    if (!process_start(process, &(Launch){self->game->folder, words}, error))
        return false;
    process_allow(process, self->game->timeout);
    for (char *line; (line = process_receive(process, error));)
        read_line(printed, line);
    Termination fault = process->has_exited ? process->fault : TERMINATION_TIMEOUT;
    process_stop(process, 0);
    if (error->kind != ERROR_INPUT)
        return false;
    if (fault == TERMINATION_TIMEOUT)
        error_input(error, "it took over %g s; have it time the engines, or raise its timeout",
                    self->game->timeout);
    else if (fault == TERMINATION_NORMAL && printed->count == seats)
        return true;
    else if (fault == TERMINATION_NORMAL)
        error_input(error,
                    "it printed %d number%s for %d seats; print one for each, alone on a line",
                    printed->count, printed->count == 1 ? "" : "s", seats);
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

static void note_forfeits(RefereeGameRules *self, Play *play, const Printed *printed) {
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
static bool start(Rules *rules, Play *play, Error *error) {
    RefereeGameRules *self = (RefereeGameRules *)rules;
    Rng rng = rng_stream(play->seed, play->round, RANDOM_DEALS);
    snprintf(self->start, sizeof self->start, "%" PRIu64, rng_next(&rng) >> 33);
    self->process.stop = play->stop;
    self->process.transcript = play->transcript;
    self->process.transcript.name = 'R';
    const char *seats[MAX_SEATS];
    char *command = find_seats(self, play, seats, error)
                        ? referee_game_command(self->game, seats, self->start, error)
                        : NULL;
    char **words = command ? words_split(command, error) : NULL;
    Printed printed = {0};
    bool ok = words && run_program(self, words, &printed, error);
    if (!ok && error->kind != ERROR_INTERRUPTED) {
        error->kind = ERROR_BROKEN;
        error_write_before(error,
                           "the referee failed in game %" PRIu64 ", which is nobody's loss: %.400s",
                           play->record->number, command ? command : self->game->command);
    }
    free(words);
    free(command);
    if (!ok)
        return false;
    // With no seed to tell games apart, only what the program prints shows one to be a repeat.
    play->record->randomised = strstr(self->game->command, "{seed}") != NULL;
    if (!play->record->randomised)
        snprintf(self->start, sizeof self->start, "output %016" PRIx64, printed.hash);
    play->record->result = judge(&printed);
    note_forfeits(self, play, &printed);
    play->mover = NOBODY;
    return true;
}

static bool finish(Rules *rules, Play *play, __attribute__((unused)) Error *error) {
    play->record->start = ((RefereeGameRules *)rules)->start;
    play->record->moves = "";
    return true;
}

const RulesOps referee_game_rules = {open_rules, start,       NULL,
                                     finish,     close_rules, .starts_players = true};
