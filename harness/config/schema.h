// The JSON Schema of configs, for editors. It knows each name in its usual letter case only.
#pragma once

#include <stdio.h>

#include "engine/base/error.h"

bool json_schema_print(FILE *out, Error *error);
