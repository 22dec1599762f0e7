#include "harness/play/referee_output.h"

#include "harness/process/lines.h"

enum { MOST_FACTS = 1000, LONGEST_FACT = 1000 };

// A later value replaces an earlier one. Several pairs on a line, as in "x=3 y=4", are the log.
static bool take_fact(Printed *printed, const char *line) {
    size_t length = strspn(line, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-.");
    if (line[length] != '=' || !(g_ascii_isalpha(*line) || *line == '_') ||
        strlen(line) > LONGEST_FACT || strchr(line + strcspn(line, " \t"), '='))
        return false;
    int seat = length > 2 && line[length - 2] == '.' ? g_ascii_digit_value(line[length - 1]) : 0;
    g_autofree char *key = g_strndup(line, length), *value = g_strdup(line + length + 1);
    cJSON_DeleteItemFromObjectCaseSensitive(printed->facts, key);
    if (seat > printed->seats || cJSON_GetArraySize(printed->facts) == MOST_FACTS)
        return false;
    make_printable(value);
    printed->facts = printed->facts ? printed->facts : cJSON_CreateObject();
    return cJSON_AddStringToObject(printed->facts, key, g_strchug(value));
}

// Before other words only a whole number counts, so "1. e4" and "0.5 s" are the log.
static bool take_leading(Scores *scores, int seats, const char *line) {
    g_autofree char *words = g_strdup(line);
    int before = scores->count, whole = before;
    double number;
    char *rest = words, *word = line_word(&rest);
    for (; line_number(word, &number); word = line_word(&rest)) {
        whole += whole == scores->count && whole < seats && !strpbrk(word, ".eE");
        if (scores->count < seats)
            scores->numbers[scores->count++] = number;
    }
    scores->count = *word ? whole : scores->count;
    return scores->count > before;
}

void printed_add_line(void *context, const char *line) {
    Printed *printed = context;
    Scores *alone = &printed->alone, *leading = &printed->leading;
    printed->hash = hash_bytes(printed->hash, line, strlen(line) + 1);
    if (take_fact(printed, line))
        return;
    // A referee may repeat a seed that it never uses.
    g_autoptr(GString) log = g_string_new(line);
    g_string_replace(log, printed->seed, "", 0);
    if (!take_leading(leading, printed->seats, line))
        leading->log = hash_bytes(leading->log, log->str, log->len + 1);
    double number;
    if (!line_number(line, &number))
        alone->log = hash_bytes(alone->log, log->str, log->len + 1);
    else if (alone->count <= printed->seats && alone->count++ < printed->seats)
        alone->numbers[alone->count - 1] = number;
}
