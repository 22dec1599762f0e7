#include "harness/runner/interrupt.h"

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

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = raise_flag, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

const atomic_bool *interrupt_flag(void) {
    return &interrupt.raised;
}

int interrupt_signal(void) {
    return atomic_load(&interrupt.signal);
}
