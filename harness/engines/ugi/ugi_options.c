#include "harness/engines/ugi/ugi_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/process/lines.h"

static bool is_whole(const char *text) {
    return !strpbrk(text, ".eE");
}

static void read_spin(UgiOption *option, char *rest) {
    option->is_whole = true;
    while (*rest) {
        const char *word = line_word(&rest);
        double number, *limit = strcmp(word, "min") == 0   ? &option->min
                                : strcmp(word, "max") == 0 ? &option->max
                                                           : &number;
        if (limit != &number)
            word = line_word(&rest);
        if (line_number(word, &number)) {
            *limit = number;
            option->is_whole &= is_whole(word);
        }
    }
}

bool ugi_options_add(UgiOption **first, const char *line, Error *error) {
    size_t size = strlen(line) + 1, choices = size / strlen("var ");
    UgiOption *option = allocate(1, sizeof *option + choices * sizeof(char *) + size, error);
    if (!option)
        return false;
    char *rest = memcpy(option->choices + choices, line, size);
    if (strcmp(line_word(&rest), "name") != 0) {
        free(option);
        return true;
    }
    option->name = line_until(&rest, "type");
    option->type = line_word(&rest);
    option->min = -INFINITY;
    option->max = INFINITY;
    if (strcmp(option->type, "spin") == 0)
        read_spin(option, rest);
    if (strcmp(option->type, "combo") == 0)
        for (line_until(&rest, "var"); *rest;)
            option->choices[option->choice_count++] = line_until(&rest, "var");
    option->next = *first;
    *first = option;
    return true;
}

void ugi_options_destroy(UgiOption **first) {
    while (*first) {
        UgiOption *next = (*first)->next;
        free(*first);
        *first = next;
    }
}

bool ugi_setting_has_name(const char *setting, const char *name) {
    size_t length = strcspn(setting, "=");
    return strlen(name) == length && strncasecmp(setting, name, length) == 0;
}

const UgiOption *ugi_options_find(const UgiOption *first, const char *setting) {
    while (first && !ugi_setting_has_name(setting, first->name))
        first = first->next;
    return first;
}

static void refuse_name(const UgiOption *first, const char *setting, Error *error) {
    size_t count = 0;
    for (const UgiOption *option = first; option; option = option->next)
        count++;
    const char **names = allocate(count + 1, sizeof *names, error);
    char *name = names ? duplicate(setting, error) : NULL;
    if (name) {
        name[strcspn(name, "=")] = '\0';
        for (size_t i = count; first; first = first->next)
            names[--i] = first->name;
        error_broken(error, "it lists no option \"%.200s\"", name);
        error_suggest(error, name, names, count);
    }
    free(name);
    free(names);
}

static bool choose(const char *const *choices, size_t count, const char **value, Error *error) {
    const char *found = NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(*value, choices[i]) == 0 || (!found && strcasecmp(*value, choices[i]) == 0))
            found = choices[i];
    if (found)
        *value = found;
    else
        error_suggest(error, *value, choices, count);
    return found;
}

static bool check_spin(const UgiOption *option, const char *value, Error *error) {
    double number;
    if (line_number(value, &number) && (is_whole(value) || !option->is_whole) &&
        number >= option->min && number <= option->max)
        return true;
    error_append(error, "; allowed: a %snumber", option->is_whole ? "whole " : "");
    if (isfinite(option->min))
        error_append(error, " from %.15g", option->min);
    if (isfinite(option->max))
        error_append(error, " up to %.15g", option->max);
    return false;
}

const UgiOption *ugi_options_check(const UgiOption *first, const char *setting, const char **value,
                                   Error *error) {
    static const char *const truths[] = {"true", "false"};
    const UgiOption *option = ugi_options_find(first, setting);
    if (!option) {
        refuse_name(first, setting, error);
        return NULL;
    }
    *value = strchr(setting, '=') + 1;
    error_broken(error, "its option \"%.200s\" cannot be \"%.200s\"", option->name, *value);
    bool ok =
        strcmp(option->type, "spin") == 0 ? check_spin(option, *value, error)
        : strcmp(option->type, "check") == 0
            ? choose(truths, 2, value, error)
            : !option->choice_count || choose(option->choices, option->choice_count, value, error);
    return ok ? option : NULL;
}
