// --pin: each worker, and the programs that it starts, stay on one CPU.
#pragma once

#include "engine/base/error.h"

// Refuses more workers than this process has CPUs.
bool pinning_check(int workers, Error *error);
// Pins the calling thread. Workers get whole cores first, and the cores' second threads after that.
bool pin_worker(int index, Error *error);
