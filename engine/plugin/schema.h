// A plug-in's name and parameters, for games and strategies alike.
#pragma once

#include "engine/base/spec.h"
#include "engine/winrate.h"

// A letter, and then letters, digits, _ and whatever `also` lists.
bool plugin_check_name(const char *what, const char *name, const char *also, Error *error);
// Checks the plug-in's parameters and adds them to the schema's, which are in `room`.
bool plugin_add_params(Schema *schema, Param *room, const WinrateParam params[WINRATE_MAX_PARAMS],
                       Error *error);
// The values of a spec's parameters from `first` on.
void plugin_get_values(const Spec *spec, int first, WinrateValue values[WINRATE_MAX_PARAMS]);
