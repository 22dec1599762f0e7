#include "harness/play/referee_game_command.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/engines/players.h"
#include "harness/identity/dependencies.h"
#include "harness/support/words.h"

static void print_words(char *const *words, const char *after_last, FILE *out) {
    for (; *words; words++) {
        words_print(*words, out);
        fputs(words[1] ? " " : after_last, out);
    }
}

static char *format_seat(const char *folder, char *const *variables, char *const *words,
                         Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    fputs(folder || *variables ? "env " : "", text.out);
    if (folder)
        print_words((char *const[]){"-C", (char *)folder, NULL}, " ", text.out);
    print_words(variables, " ", text.out);
    print_words(words, "", text.out);
    return text_finish(&text, error);
}

char *referee_game_seat_command(const RefereeGame *game, const char *engine, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, engine, error))
        return NULL;
    const char *environment = spec_text(&spec, "env");
    char *folder = engine_folder(&spec, NULL, error);
    char **variables = folder ? words_split(environment ? environment : "", error) : NULL;
    char **words = variables ? words_split(spec_text(&spec, "cmd"), error) : NULL;
    char *command =
        words ? format_seat(strcmp(folder, game->folder) ? folder : NULL, variables, words, error)
              : NULL;
    free(words);
    free(variables);
    free(folder);
    spec_destroy(&spec);
    return command;
}

// In one pass, so that braces in a seat's command stay as they are.
static char *fill_word(const RefereeGame *game, const char *word, const char *const *seats,
                       const char *seed, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    for (; *word; word++)
        if (strncmp(word, "{seed}", strlen("{seed}")) == 0) {
            fputs(seed, text.out);
            word = strchr(word, '}');
        } else if (*word == '{' && word[1] >= '1' && word[1] < '1' + game->base.players &&
                   word[2] == '}') {
            fputs(seats[word[1] - '1'], text.out);
            word = strchr(word, '}');
        } else {
            fputc(*word, text.out);
        }
    return text_finish(&text, error);
}

char *referee_game_command(const RefereeGame *game, const char *const *seats, const char *seed,
                           Error *error) {
    Text text;
    char **words = words_split(game->command, error);
    if (!words || !text_begin(&text, error)) {
        free(words);
        return NULL;
    }
    bool ok = true;
    for (char **word = words; ok && *word; word++) {
        char *filled = fill_word(game, *word, seats, seed, error);
        ok = filled != NULL;
        print_words((char *const[]){filled, NULL}, word[1] ? " " : "", text.out);
        free(filled);
    }
    free(words);
    char *command = text_finish(&text, error);
    if (!ok)
        free(command);
    return ok ? command : NULL;
}
