// A spec of a game or a player, and the words of a command. Both survive printing and parsing.
#include "harness/engines/players.h"
#include "harness/support/words.h"
#include "tests/fuzz/fuzz.h"

// NULL if the spec is refused.
static char *respell(const Catalog *catalog, const char *text, SpecForm form, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, catalog, text, error))
        return NULL;
    char *spelt = spec_format(&spec, form, error);
    spec_destroy(&spec);
    return spelt;
}

static void check_spec(const Catalog *catalog, const char *text) {
    Error error = {0};
    char *full = respell(catalog, text, SPEC_FULL, &error);
    if (!full)
        promise_refusal(&error);
    for (SpecForm form = SPEC_SHORT; full && form <= SPEC_FULL; form++) {
        char *spelt = respell(catalog, text, form, &error);
        promise(spelt, "%s", error.message);
        char *again = respell(catalog, spelt, SPEC_FULL, &error);
        promise(again && strcmp(again, full) == 0, "%s came back as %s", full,
                again ? again : error.message);
        free(spelt);
        free(again);
    }
    free(full);
}

static void check_word(const char *word) {
    Error error;
    g_autoptr(GString) quoted = g_string_new(NULL);
    words_append(quoted, (char *[]){(char *)word, NULL});
    char **words = words_split(quoted->str, &error);
    promise(words && words[0] && strcmp(words[0], word) == 0 && !words[1], "%s is misquoted", word);
    free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error;
    check_spec(&game_catalog, text);
    check_spec(&player_catalog, text);
    game_close(game_open(text, NULL, &error));
    free(words_split(text, &error));
    check_word(text);
    free(text);
    return 0;
}
