#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/conformance/conformance.h"
#include "harness/cli/flags.h"
#include "harness/output/document.h"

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
        return error_broken(error, "cannot run the checks (%m); try again");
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

static void describe_finding(Sink *sink, const Game *game, const Finding *finding) {
    const Conformance *found = &finding->conformance;
    bool failed = !finding->passed;
    if (failed)
        document_plain(
            sink, "%s breaks the rule that %s:\n%s\n\nStart:    %s\nMoves:    %s\nPosition: %s\n",
            game->spec, found->rule, finding->error.message, found->start,
            *found->moves ? found->moves : "(none)", found->position);
    else
        document_plain(sink, "%s passes every check, in %s of %s.\n", game->spec,
                       figure_counted(found->positions, "position").text,
                       figure_counted(found->games, "random game").text);
    if (!failed && game->cannot_read_positions)
        document_plain(sink, "It has no `load`, so its openings are moves and not positions.\n");
    if (found->cut_off)
        document_plain(sink, "Drawn at the limit of %s plies: %s.\n", figure_count(MAX_PLIES).text,
                       figure_counted(found->cut_off, "game").text);
    sink_object(sink, NULL, NULL);
    sink_text(sink, "game", NULL, game->spec);
    sink_flag(sink, "passed", NULL, !failed);
    sink_count(sink, "games", NULL, found->games);
    sink_count(sink, "positions", NULL, found->positions);
    sink_count(sink, "max_plies", NULL, found->cut_off);
    sink_text(sink, "rule", NULL, failed ? found->rule : NULL);
    sink_text(sink, "fault", NULL, failed ? finding->error.message : NULL);
    sink_text(sink, "start", NULL, failed ? found->start : NULL);
    sink_text(sink, "moves", NULL, failed ? found->moves : NULL);
    sink_text(sink, "position", NULL, failed ? found->position : NULL);
    sink_end(sink);
}

static bool check(Call *call, Error *error) {
    uint64_t seed, games = (uint64_t)call_value(call, &flag_checked_games)->integer;
    g_autoptr(Game) game = call_open_game(call, NULL, error);
    if (!game || !call_seed(call, &seed, error))
        return false;
    Finding *finding =
        mmap(NULL, sizeof *finding, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (finding == MAP_FAILED)
        return error_memory(error);
    bool ok = check_apart(game, games, seed, finding, error);
    if (ok)
        describe_finding(&(Sink){call_format(call), stdout}, game, finding);
    call->verdict = finding->passed ? VERDICT_PASS : VERDICT_FAIL;
    munmap(finding, sizeof *finding);
    return ok;
}

const Command check_command = {
    .name = "check",
    .usage = "GAME",
    .summary = "Look for mistakes in a game's rules, in random games",
    .details = "It exits 0 if it finds none, and 1 with the position and the moves that break a "
               "rule. It checks what winrate relies on, and cannot know the rules that you meant.",
    .examples = (const char *const[]){"winrate check connect4:size=9x7 --games 20", NULL},
    .flags = {&flag_checked_games, &flag_seed, &flag_plugin, &flag_format_plain},
    .run = check,
};
