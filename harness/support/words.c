#include "harness/support/words.h"

#include <inttypes.h>

static const char blanks[] = " \t\r\n";

// Outside quotes a backslash keeps any character; within double quotes, only these.
static bool is_escape(const char *text, char quote) {
    return text[0] == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\$`", text[1])));
}

// Copies one word without its quotes. Returns the quote that was left open, if any.
static char copy_word(const char **read, char **write) {
    char quote = 0;
    const char *text = *read;
    for (; *text && (quote || !strchr(blanks, *text)); text++)
        if (is_escape(text, quote))
            *(*write)++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *(*write)++ = *text;
    *(*write)++ = '\0';
    *read = text;
    return quote;
}

char **words_split(const char *text, Error *error) {
    size_t length = strlen(text), slots = length / 2 + 2;
    char **words = g_malloc0(slots * sizeof *words + length + 1);
    char *write = (char *)(words + slots);
    const char *read = text + strspn(text, blanks);
    for (size_t count = 0; *read; read += strspn(read, blanks)) {
        words[count++] = write;
        char open = copy_word(&read, &write);
        if (open) {
            error_input(error, "found an unclosed %c in %.200s; close it, or write \\%c", open,
                        text, open);
            g_free(words);
            return NULL;
        }
    }
    return words;
}

void words_append(GString *text, char *const *words) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    for (; *words; words++) {
        const char *word = *words;
        g_autofree char *quoted = *word && !word[strspn(word, plain)] ? NULL : g_shell_quote(word);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted ? quoted : word);
    }
}

bool seed_parse(const char *text, uint64_t *seed, Error *error) {
    return g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, seed, NULL) ||
           error_input(error, "found \"%.200s\"; allowed: a whole number from 0 to %" PRIu64, text,
                       UINT64_MAX);
}
