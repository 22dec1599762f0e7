#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "harness/cli/flags.h"
#include "harness/cli/help.h"
#include "harness/cli/outputs.h"
#include "harness/support/interrupt.h"
#include "harness/support/version.h"

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT, EXIT_INCONCLUSIVE, EXIT_BROKEN, EXIT_SIGNAL = 128 };

extern const Command run_command, match_command, report_command, ratings_command, runs_command,
    replay_command, compare_command, export_command, merge_command, verify_command, show_command,
    analyze_command, perft_command, solve_command, assess_command, tune_command, train_command,
    engine_command, bench_command, check_command, review_command, play_command, list_command,
    generate_command;

static const Command *const commands[] = {
    &run_command,    &match_command,  &report_command,  &ratings_command,  &runs_command,
    &replay_command, &review_command, &compare_command, &export_command,   &merge_command,
    &verify_command, &show_command,   &analyze_command, &play_command,     &perft_command,
    &check_command,  &solve_command,  &assess_command,  &tune_command,     &train_command,
    &engine_command, &bench_command,  &list_command,    &generate_command, NULL,
};

static bool is_any(const char *word, const char *a, const char *b, const char *c) {
    return strcmp(word, a) == 0 || strcmp(word, b) == 0 || strcmp(word, c) == 0;
}

static bool run_command_line(const Command *command, int count, const char **words,
                             Verdict *verdict, Error *error) {
    g_auto(Call) call = {command, commands};
    bool ok = call_parse(&call, count, words, error);
    if (ok && call.wants_help)
        help_print_command(command, stdout);
    else if (ok)
        ok = call_open_plugins(&call, error) && outputs_check(&call, NULL, error) &&
             command->run(&call, error);
    *verdict = call.verdict;
    return ok;
}

static bool dispatch(int count, const char **words, Verdict *verdict, Error *error) {
    if (count == 0) {
        help_print_overview(commands, stderr);
        return error_input(error, "name a command");
    }
    bool help = is_any(words[0], "--help", "-h", "help");
    bool version = is_any(words[0], "--version", "-V", "version");
    if ((version && count > 1) || (help && count > 2))
        return error_input(error, "stray argument \"%.200s\"; leave it out", words[1 + help]);
    if (version) {
        printf("winrate %s (build %s)\n", winrate_version, winrate_build);
        return true;
    }
    if (help && count == 1) {
        help_print_overview(commands, stdout);
        return true;
    }
    const Command *command = command_find(commands, words[help], error);
    if (command && help)
        help_print_command(command, stdout);
    return command && (help || run_command_line(command, count, words, verdict, error));
}

static bool flush_results(Error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           error_broken(error, "cannot write to standard output (%s); send it somewhere else",
                        strerror(errno));
}

static int exit_code(bool ok, Verdict verdict, const Error *error) {
    if (ok)
        return verdict == VERDICT_FAIL           ? EXIT_FAILED
               : verdict == VERDICT_INCONCLUSIVE ? EXIT_INCONCLUSIVE
                                                 : 0;
    if (error->kind == ERROR_INTERRUPTED)
        return EXIT_SIGNAL + (interrupt_signal() ? interrupt_signal() : SIGINT);
    return error->kind == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_BROKEN;
}

// Otherwise the next file opened would take a closed stream's place, and receive its text.
static void fill_closed_streams(void) {
    int descriptor;
    do
        descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0)
        close(descriptor);
}

// GLib's fatal errors are a failed allocation or a thread that did not start. Exiting loses no more
// than a kill does. Nothing here may allocate.
static void exit_at_once(const char *domain, GLogLevelFlags level, const char *cause, void *data) {
    (void)domain, (void)level, (void)data;
    fprintf(stderr, "winrate: %s; use fewer threads or less memory\n",
            strstr(cause, "allocat") ? "out of memory" : cause);
    _exit(EXIT_BROKEN);
}

int main(int count, const char **words) {
    fill_closed_streams();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      exit_at_once, NULL);
    signal(SIGXFSZ, SIG_IGN); // so that a file-size limit is an error like a full disk
    Error error;
    Verdict verdict = VERDICT_NONE;
    bool ok = dispatch(count - 1, words + 1, &verdict, &error) && flush_results(&error);
    if (!ok) {
        fflush(stdout);
        fprintf(stderr, "winrate: %s\n", error.message);
    }
    return exit_code(ok, verdict, &error);
}
