// The lines of UGI that carry data: `info` on a search, and the options that an engine lists.
#pragma once

#include <glib.h>
#include <stdio.h>

#include "strategies/strategy.h"

// Takes in what follows the word `info`; `line` is the play that the engine expects. What it leaves
// out stays as it was, and so does everything if it is not about the best move.
void ugi_info_read(char *rest, SearchInfo *info, GString *line);
// The line that ends a search.
void ugi_info_print(const Game *game, const SearchInfo *info, double seconds, FILE *out);

typedef struct {
    const char *name, *type;
    double min, max; // infinite where the engine gives none
    bool is_whole;   // a spin whose default and limits are whole numbers
    size_t choice_count;
    const char *choices[]; // of a combo; the option's text follows them
} UgiOption;

// `line` is what follows the word `option`. One without a name is ignored. Each is for g_free.
void ugi_options_add(GPtrArray *options, const char *line);
// `setting` is NAME or NAME=VALUE, in any letter case. The last option of that name, or NULL.
const UgiOption *ugi_options_find(const GPtrArray *options, const char *setting);
// The option that NAME=VALUE sets, with its value as the engine spells it. An engine would ignore
// a wrong name or value, and the experiment would measure something else; so that breaks the run.
const UgiOption *ugi_options_check(const GPtrArray *options, const char *setting,
                                   const char **value, Error *error);
