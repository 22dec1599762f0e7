#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "harness/cli/call.h"
#include "harness/cli/flags.h"
#include "harness/cli/help.h"
#include "harness/cli/outputs.h"
#include "harness/cli/plugin_flag.h"
#include "harness/support/interrupt.h"
#include "harness/support/version.h"

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT, EXIT_INCONCLUSIVE, EXIT_BROKEN, EXIT_SIGNAL = 128 };

static bool is_any(const char *word, const char *a, const char *b, const char *c) {
    return strcmp(word, a) == 0 || strcmp(word, b) == 0 || strcmp(word, c) == 0;
}

static bool run_command_line(const Command *command, int count, const char **words,
                             Verdict *verdict, Error *error) {
    CommandLine line;
    bool ok = command_line_parse(&line, command, count, words, error);
    if (ok && line.wants_help)
        help_print_command(command, stdout);
    else if (ok)
        ok = call_open_plugins(&line.call, call_value(&line.call, &flag_dry_run)->given, error) &&
             outputs_check(&line.call, NULL, error) && command->run(&line.call, error);
    plugins_destroy(line.call.plugins);
    *verdict = line.call.verdict;
    command_line_destroy(&line);
    return ok;
}

static bool dispatch(int count, const char **words, Verdict *verdict, Error *error) {
    if (count == 0) {
        help_print_overview(stderr);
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
        help_print_overview(stdout);
        return true;
    }
    const Command *command = command_find(words[help], error);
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
