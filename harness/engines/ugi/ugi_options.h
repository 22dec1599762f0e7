// The options that a UGI engine lists, and the values that they allow.
#pragma once

#include "engine/base/error.h"

typedef struct UgiOption {
    const char *name, *type;
    double min, max; // infinite where the engine gives none
    bool is_whole;   // a spin whose default and limits are whole numbers
    struct UgiOption *next;
    size_t choice_count;
    const char *choices[]; // of a combo; the option's text follows them
} UgiOption;

// `line` is what follows the word `option`. One without a name is ignored.
bool ugi_options_add(UgiOption **first, const char *line, Error *error);
void ugi_options_destroy(UgiOption **first);

// `setting` is NAME or NAME=VALUE, in any letter case.
bool ugi_setting_has_name(const char *setting, const char *name);
const UgiOption *ugi_options_find(const UgiOption *first, const char *setting);
// The option that NAME=VALUE sets, with its value as the engine spells it. An engine would ignore
// a wrong name or value, and the experiment would measure something else; so that breaks the run.
const UgiOption *ugi_options_check(const UgiOption *first, const char *setting, const char **value,
                                   Error *error);
