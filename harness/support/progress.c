#include "harness/support/progress.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/support/figure.h"

Progress progress_begin(void) {
    const char *term = getenv("TERM");
    double now = clock_seconds();
    return (Progress){.terminal = isatty(STDERR_FILENO) && !(term && strcmp(term, "dumb") == 0),
                      .started = now,
                      .shown = now};
}

bool progress_is_due(const Progress *progress) {
    // A log gets fewer lines as time goes on, so that a week of them stays short.
    double log_gap = fmin(600, fmax(5, (progress->shown - progress->started) / 4));
    return clock_seconds() - progress->shown >= (progress->terminal ? 0.1 : log_gap);
}

static Figure phrase_time_left(double seconds) {
    return seconds < 0      ? (Figure){""}
           : seconds < 100  ? figure_printf(", %.0f s left", ceil(seconds))
           : seconds < 6000 ? figure_printf(", %.0f min left", seconds / 60)
                            : figure_printf(", %.1f h left", seconds / 3600);
}

// A character takes at least as many bytes as columns, so this much fits on a line.
static int fitting_bytes(const char *text) {
    struct winsize window;
    bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    size_t length = strnlen(text, sized ? window.ws_col - 1U : 79);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

void progress_show(Progress *progress, double fraction, double seconds_left, const char *status,
                   const char *more) {
    static const char full[] = "####################";
    int width = sizeof full - 1;
    double share = fraction >= 0 ? fmin(fraction, 1) : -1;
    Figure bar = figure_printf("[%-*.*s] ", width, (int)(width * share), full);
    g_autofree char *line =
        g_strconcat(share >= 0 && progress->terminal ? bar.text : "",
                    share >= 0 ? figure_printf("%3.0f%% ", floor(100 * share)).text : "", status,
                    phrase_time_left(seconds_left).text, NULL);
    if (!progress->terminal)
        fprintf(stderr, "%s%s%s\n", line, *more ? "; " : "", more);
    else if (*more)
        fprintf(stderr, "\r%.*s\033[K\n%.*s\033[K\033[A\r", fitting_bytes(line), line,
                fitting_bytes(more), more);
    else
        fprintf(stderr, "\r%.*s\033[J", fitting_bytes(line), line);
    progress->drawn = progress->terminal;
    progress->shown = clock_seconds();
}

void progress_clear(Progress *progress) {
    if (progress->drawn)
        fputs("\r\033[J", stderr);
    progress->drawn = false;
}
