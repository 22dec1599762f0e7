// Reads a whole config.
#pragma once

#include "harness/config/reader.h"

// Fills in the experiment from the tree.
bool config_read(const Reader *reader);
