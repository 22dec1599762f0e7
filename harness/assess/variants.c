#include "harness/assess/variants.h"

#include <stdlib.h>

#include "engine/base/text.h"

static bool add_game(Variants *variants, const char *spec, Error *error) {
    if (variants->spelt++ == MAX_VARIANTS)
        return error_input(error, "found more than %d variants; list fewer", MAX_VARIANTS);
    Game *game = game_open(spec, NULL, error);
    if (!game)
        return error_at(error, "%.200s", spec);
    for (int i = 0; i < variants->count; i++)
        if (strcmp(variants->games[i]->spec, game->spec) == 0) {
            game_close(game);
            return true;
        }
    variants->games[variants->count++] = game;
    return true;
}

static bool expand(Variants *variants, const char *spec, int lists_left, Error *error) {
    const char *slash = strchr(spec, '/');
    const char *equals = slash ? memrchr(spec, '=', (size_t)(slash - spec)) : NULL;
    if (!equals || !lists_left)
        return add_game(variants, spec, error);
    const char *end = slash + strcspn(slash, ",");
    bool ok = true;
    for (const char *value = equals + 1; ok && value <= end; value += strcspn(value, "/,") + 1) {
        char *one = text_printf(error, "%.*s=%.*s%s", (int)(equals - spec), spec,
                                (int)strcspn(value, "/,"), value, end);
        ok = one && expand(variants, one, lists_left - 1, error);
        free(one);
    }
    return ok;
}

bool variants_add(Variants *variants, const char *spec, Error *error) {
    return expand(variants, spec, MAX_PARAMS, error);
}

void variants_destroy(Variants *variants) {
    for (int i = 0; i < variants->count; i++)
        game_close(variants->games[i]);
}
