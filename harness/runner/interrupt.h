// SIGINT and SIGTERM as a flag. Until interrupt_catch is called they end the process as usual.
#pragma once

#include <stdatomic.h>

void interrupt_catch(void);
const atomic_bool *interrupt_flag(void);
// The signal that came, or 0.
int interrupt_signal(void);
