// SIGINT, SIGTERM and SIGHUP as a flag. Outside interrupt_catch and interrupt_release they end the
// process as usual.
#pragma once

#include <stdatomic.h>

void interrupt_catch(void);
void interrupt_release(void);
const atomic_bool *interrupt_flag(void);
// The signal that came, or 0.
int interrupt_signal(void);
