#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/conformance/conformance.h"
#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/support/figure.h"
#include "harness/support/json.h"

enum { SECONDS_A_GAME = 20 };

static const Flag flag_checked_games = {
    {"games", PARAM_INTEGER, "200", 1, 1e9, .help = "random games to check"}, "N"};

typedef struct {
    Conformance conformance;
    bool ended, passed;
    Error error;
} Finding;

static _Noreturn void check_and_exit(const Game *game, uint64_t games, uint64_t seed,
                                     Finding *finding) {
    finding->passed = true;
    for (uint64_t done = 1; finding->passed && done <= games; done++) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {SECONDS_A_GAME}}, NULL);
        finding->passed =
            conformance_check(game, done, seed, &finding->conformance, &finding->error);
    }
    finding->ended = true;
    _exit(0);
}

// In a process of its own, so that a game that crashes or hangs still leaves its position behind.
static bool check_apart(const Game *game, uint64_t games, uint64_t seed, Finding *finding,
                        Error *error) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        check_and_exit(game, games, seed, finding);
    }
    if (child < 0 || waitpid(child, &status, 0) != child)
        return error_broken(error, "cannot run the checks (%s); try again", strerror(errno));
    if (finding->ended)
        return finding->passed || finding->error.kind == ERROR_INPUT ||
               error_broken(error, "%s", finding->error.message);
    finding->passed = false;
    finding->conformance.rule = "the game's code returns";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM)
        error_input(&finding->error, "one game took over %d s; look for an endless loop",
                    SECONDS_A_GAME);
    else
        error_input(&finding->error, "it ended the program (%s) here, or a few moves further on",
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exit");
    return true;
}

static void write_finding(const Game *game, const Finding *finding) {
    const Conformance *conformance = &finding->conformance;
    Json json = {.out = stdout};
    json_object(&json, NULL);
    json_string(&json, "game", game->spec);
    json_boolean(&json, "passed", finding->passed);
    json_unsigned(&json, "games", conformance->games);
    json_unsigned(&json, "positions", conformance->positions);
    json_string(&json, "rule", finding->passed ? NULL : conformance->rule);
    json_string(&json, "fault", finding->passed ? NULL : finding->error.message);
    json_string(&json, "start", finding->passed ? NULL : conformance->start);
    json_string(&json, "moves", finding->passed ? NULL : conformance->moves);
    json_string(&json, "position", finding->passed ? NULL : conformance->position);
    json_end(&json);
}

static void print_finding(const Game *game, const Finding *finding) {
    const Conformance *conformance = &finding->conformance;
    if (finding->passed) {
        printf("%s passes every check, in %s of %s.\n", game->spec,
               figure_counted(conformance->positions, "position").text,
               figure_counted(conformance->games, "random game").text);
        if (game->cannot_read_positions)
            puts("It has no `load`, so it cannot start from a position.");
        return;
    }
    printf("%s breaks the rule that %s:\n%s\n\n", game->spec, conformance->rule,
           finding->error.message);
    printf("Start:    %s\nMoves:    %s\nPosition: %s\n", conformance->start,
           *conformance->moves ? conformance->moves : "(none)", conformance->position);
}

static bool check(Call *call, const Game *game, Error *error) {
    uint64_t seed, games = (uint64_t)call_value(call, &flag_checked_games)->integer;
    if (!call_seed(call, &seed, error))
        return false;
    Finding *finding =
        mmap(NULL, sizeof *finding, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (finding == MAP_FAILED)
        return error_memory(error);
    bool ok = check_apart(game, games, seed, finding, error);
    if (ok)
        (call_format(call) == FORMAT_JSON ? write_finding : print_finding)(game, finding);
    call->verdict = finding->passed ? VERDICT_PASS : VERDICT_FAIL;
    munmap(finding, sizeof *finding);
    return ok;
}

static bool run(Call *call, Error *error) {
    Game *game = call_open_game(call, NULL, error);
    bool ok = game && check(call, game, error);
    game_close(game);
    return ok;
}

const Command check_command = {
    .name = "check",
    .usage = "GAME",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Look for mistakes in a game's rules, in random games",
    .details = "It exits 0 if it finds none, and 1 with the position and the moves that break a "
               "rule. It checks what winrate relies on, and cannot know the rules that you meant.",
    .examples = (const char *const[]){"winrate check connect4:size=9x7 --games 20", NULL},
    .flags = {&flag_checked_games, &flag_seed, &flag_plugin, &flag_format_plain},
    .run = run,
};
