#include "harness/config/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/text.h"
#include "harness/support/words.h"

// `words`, with `pair` in place of the one of the same name.
static char *replace_pair(char *const *words, const char *pair, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    for (char *const *word = words; *word; word++) {
        fputs(word == words ? "" : " ", text.out);
        words_print(strncmp(*word, pair, strcspn(pair, "=") + 1) == 0 ? pair : *word, text.out);
    }
    return text_finish(&text, error);
}

// A parameter must have no value yet. An option must have one, and keeps its place.
static bool setting_set(Spec *spec, Setting setting, const char *value, Error *error) {
    if (!setting.option)
        return spec_set(spec, setting.parameter, value, error);
    int index = spec_find(spec, setting.parameter, error);
    if (index < 0)
        return false;
    char **options = &spec->values[index].text, **words = words_split(*options, error);
    char *pair = words ? text_printf(error, "%s=%s", setting.option, value) : NULL;
    char *replaced = pair ? replace_pair(words, pair, error) : NULL;
    if (replaced) {
        free(*options);
        *options = replaced;
    }
    free(pair);
    free(words);
    return replaced != NULL;
}

bool sweep_add(Sweep *sweep, Axis axis, Error *error) {
    if (sweep->axis_count == MAX_AXES)
        return error_input(error, "the sweep has too many lists; allowed: %d", MAX_AXES);
    if (axis.count > MAX_COMBINATIONS / sweep->count)
        return error_input(error, "the sweep has too many combinations; allowed: %d",
                           MAX_COMBINATIONS);
    sweep->axes[sweep->axis_count++] = axis;
    sweep->count *= axis.count;
    return true;
}

const char *sweep_value(const Sweep *sweep, int axis, int combination) {
    for (int later = axis + 1; later < sweep->axis_count; later++)
        combination /= sweep->axes[later].count;
    return sweep->axes[axis].values[combination % sweep->axes[axis].count];
}

bool sweep_spec(const Sweep *sweep, int combination, Spec *spec, Error *error) {
    bool ok = spec_read(spec, sweep->catalog, sweep->common, error);
    for (int i = 0; ok && i < sweep->axis_count; i++)
        ok = setting_set(spec, sweep->axes[i].setting, sweep_value(sweep, i, combination), error);
    return ok;
}
