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

extern const Command run_command, match_command, tournament_command, report_command,
    ratings_command, runs_command, replay_command, compare_command, export_command, merge_command,
    verify_command, show_command, analyze_command, perft_command, solve_command, assess_command,
    tune_command, train_command, engine_command, bench_command, check_command, review_command,
    play_command, list_command, generate_command;

static const Command *const commands[] = {
    &run_command,   &match_command,  &tournament_command, &report_command,  &ratings_command,
    &runs_command,  &replay_command, &review_command,     &compare_command, &export_command,
    &merge_command, &verify_command, &show_command,       &analyze_command, &play_command,
    &perft_command, &check_command,  &solve_command,      &assess_command,  &tune_command,
    &train_command, &engine_command, &bench_command,      &list_command,    &generate_command,
    NULL,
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
           error_broken(error, "cannot write to standard output (%m); send it somewhere else");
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

// Loses no more than a kill does. Nothing here may allocate.
static _Noreturn void exit_exhausted(const char *cause) {
    fprintf(stderr, "winrate: %s; use fewer threads or less memory\n", cause);
    _exit(EXIT_BROKEN);
}

// GLib's fatal errors are a failed allocation or a thread that did not start.
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *text, void *data) {
    (void)domain, (void)level, (void)data;
    exit_exhausted(strstr(text, "allocat") ? "out of memory" : text);
}

// Its allocator for small blocks aborts instead.
static void on_abort(int number) {
    (void)number;
    if (errno == ENOMEM)
        exit_exhausted("out of memory");
}

// GLib words a fatal error with vasprintf, and if that finds no memory either, it recurses until
// the stack overflows. So the program has one of its own, under both of the C library's names.
int format_or_exit(char **text, const char *format, va_list values) __asm__("vasprintf")
    __attribute__((format(printf, 2, 0)));
int format_fortified(char **text, int level, const char *format,
                     va_list values) __asm__("__vasprintf_chk")
    __attribute__((format(printf, 3, 0)));

int format_or_exit(char **text, const char *format, va_list values) {
    char start[256];
    va_list copy;
    va_copy(copy, values);
    int length = vsnprintf(start, sizeof start, format, copy);
    va_end(copy);
    if (length < 0)
        return length;
    if (!(*text = malloc((size_t)length + 1)))
        exit_exhausted("out of memory");
    if (length >= (int)sizeof start)
        return vsnprintf(*text, (size_t)length + 1, format, values);
    memcpy(*text, start, (size_t)length + 1);
    return length;
}

int format_fortified(char **text, int level, const char *format, va_list values) {
    (void)level;
    return format_or_exit(text, format, values);
}

int main(int count, const char **words) {
    fill_closed_streams();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_fatal_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, NULL);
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
