#include "harness/assess/variants.h"

#include <glib.h>
#include <stdlib.h>

#include "harness/config/sweep.h"
#include "harness/support/words.h"

// Cuts `dujoku:size=5/6,reach=rook` up in place. `values` has room for a pointer for each byte.
static bool read_sweep(char *text, const char **values, Sweep *sweep, Error *error) {
    if (!strchr(text, '/'))
        return true;
    strsep(&text, ":");
    while (text && *g_strstrip(text)) {
        char *list = strsep(&text, ",");
        Axis axis = {{g_strstrip(strsep(&list, "="))}, values};
        if (!list)
            return error_input(error, "found \"%.200s\"; write NAME=VALUE", axis.setting.parameter);
        for (; list; axis.count++)
            *values++ = g_strstrip(strsep(&list, "/"));
        if (!sweep_add(sweep, axis, error))
            return false;
    }
    return true;
}

static bool add_variant(Variants *variants, const Sweep *sweep, int combination, Error *error) {
    Spec spec;
    Game *game = sweep_spec(sweep, combination, &spec, error) && spec_finish(&spec, error)
                     ? game_create(&spec, error)
                     : NULL;
    for (int i = sweep->axis_count - 1; !game && i >= 0; i--)
        if (sweep->axes[i].count > 1)
            error_write_before(error, "with %s=%.200s", sweep->axes[i].setting.parameter,
                               sweep_value(sweep, i, combination));
    spec_destroy(&spec);
    bool is_new = game != NULL;
    for (int i = 0; is_new && i < variants->count; i++)
        is_new = strcmp(variants->games[i]->spec, game->spec) != 0;
    if (is_new && variants->count < MAX_VARIANTS) {
        variants->games[variants->count++] = game;
        return true;
    }
    bool ok = game && (!is_new ||
                       error_input(error, "found more than %d variants; list fewer", MAX_VARIANTS));
    game_close(game);
    return ok;
}

bool variants_add(Variants *variants, const char *spec, Error *error) {
    char *text = duplicate(spec, error);
    Sweep sweep = {.catalog = variants->catalog, .common = text, .count = 1};
    const char **values = allocate(strlen(spec) + 1, sizeof *values, error);
    bool ok = text && values && read_sweep(text, values, &sweep, error);
    for (int i = 0; ok && i < sweep.count; i++)
        ok = add_variant(variants, &sweep, i, error);
    free(values);
    free(text);
    return ok || error_at(error, "%.200s", spec);
}

void variants_destroy(Variants *variants) {
    for (int i = 0; i < variants->count; i++)
        game_close(variants->games[i]);
}
