#include "harness/support/interrupt.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

static struct {
    atomic_bool raised;
    atomic_int signal;
} interrupt; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a handler's only way out

static void raise_flag(int signal) {
    atomic_store(&interrupt.signal, signal);
    atomic_store(&interrupt.raised, true);
}

static void handle_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaction(SIGHUP, &action, NULL);
}

void interrupt_catch(void) {
    handle_signals(raise_flag);
}

void interrupt_release(void) {
    handle_signals(SIG_DFL);
}

const atomic_bool *interrupt_flag(void) {
    return &interrupt.raised;
}

int interrupt_signal(void) {
    return atomic_load(&interrupt.signal);
}
