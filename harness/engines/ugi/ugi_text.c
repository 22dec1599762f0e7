#include "harness/engines/ugi/ugi_text.h"

#include <inttypes.h>
#include <math.h>

#include "harness/process/lines.h"
#include "strategies/live_game.h"

// A number follows those up to MATE. The OTHER keywords only end a `pv`, which a WORD does not.
typedef enum { DEPTH, NODES, MULTIPV, SCORE, MATE, BOUND, PV, STRING, OTHER, WORD } Keyword;

static Keyword find_keyword(const char *word) {
    static const struct {
        const char *name;
        Keyword keyword;
    } known[] = {{"depth", DEPTH}, {"nodes", NODES},   {"multipv", MULTIPV},  {"score", SCORE},
                 {"cp", SCORE},    {"mate", MATE},     {"lowerbound", BOUND}, {"upperbound", BOUND},
                 {"pv", PV},       {"string", STRING}, {"seldepth", OTHER},   {"time", OTHER},
                 {"nps", OTHER},   {"hashfull", OTHER}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (*word == *known[i].name && strcmp(word, known[i].name) == 0)
            return known[i].keyword;
    return WORD;
}

static void set_number(SearchInfo *info, Keyword keyword, double number) {
    if (keyword == DEPTH && number >= 0 && number < INT32_MAX)
        info->depth = (int)number;
    if (keyword == NODES && number >= 0 && number < 9e18)
        info->nodes = (uint64_t)number;
    if (keyword == SCORE) // some engines leave out `cp`
        search_info_set_score(info, number);
    if (keyword == MATE)
        search_info_set_mate(info, number > 0, (int)fmin(fabs(number), LONGEST_MATE));
}

void ugi_info_read(char *rest, SearchInfo *info, GString *line) {
    SearchInfo found = *info;
    g_autoptr(GString) moves = g_string_new(NULL);
    bool is_bound = false;
    for (Keyword last = OTHER; *rest && last != STRING;) {
        char *word = line_word(&rest);
        Keyword keyword = find_keyword(word);
        is_bound |= keyword == BOUND;
        if (keyword == WORD && last == PV) {
            g_string_append(moves->len ? g_string_append_c(moves, ' ') : moves, word);
            continue;
        }
        double number;
        if (keyword == WORD && last <= MATE && line_number(word, &number)) {
            if (last == MULTIPV && number > 1)
                return;
            set_number(&found, last, number);
        }
        last = keyword == PV && moves->len ? OTHER : keyword;
    }
    if (is_bound && info->has_score)
        found.score = info->score;
    *info = found;
    if (moves->len)
        make_printable(g_string_assign(line, moves->str)->str);
}

void ugi_info_print(const Game *game, const SearchInfo *info, double seconds, FILE *out) {
    fputs("info", out);
    if (info->depth)
        fprintf(out, " depth %d", info->depth);
    if (info->has_score && score_is_mate(info->score))
        fprintf(out, " score mate %.0f", copysign(MATE_SCORE - fabs(info->score), info->score));
    else if (info->has_score)
        fprintf(out, " score cp %ld", lround(fmax(-INT32_MAX, fmin(INT32_MAX, info->score))));
    fprintf(out, " nodes %" PRIu64 " time %.0f nps %.0f", info->nodes, 1000 * seconds,
            (double)info->nodes / fmax(seconds, 1e-6));
    char line[LINE_TEXT];
    if (info->line && info->line->count)
        fprintf(out, " pv %s", line_format(game, info->line, line));
    fputc('\n', out);
}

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

void ugi_options_add(GPtrArray *options, const char *line) {
    size_t size = strlen(line) + 1, choices = size / strlen("var ");
    g_autofree UgiOption *option = g_malloc0(sizeof *option + choices * sizeof(char *) + size);
    char *rest = memcpy(option->choices + choices, line, size);
    if (strcmp(line_word(&rest), "name") != 0)
        return;
    option->name = line_until(&rest, "type");
    option->type = line_word(&rest);
    option->min = -INFINITY;
    option->max = INFINITY;
    if (strcmp(option->type, "spin") == 0)
        read_spin(option, rest);
    if (strcmp(option->type, "combo") == 0)
        for (line_until(&rest, "var"); *rest;)
            option->choices[option->choice_count++] = line_until(&rest, "var");
    g_ptr_array_add(options, g_steal_pointer(&option));
}

const UgiOption *ugi_options_find(const GPtrArray *options, const char *setting) {
    size_t length = strcspn(setting, "=");
    for (guint i = options->len; i-- > 0;) {
        const UgiOption *option = options->pdata[i];
        if (strlen(option->name) == length && strncasecmp(setting, option->name, length) == 0)
            return option;
    }
    return NULL;
}

static void refuse_name(const GPtrArray *options, const char *setting, Error *error) {
    g_autofree const char **names = g_new(const char *, options->len + 1);
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    for (guint i = 0; i < options->len; i++)
        names[i] = ((const UgiOption *)options->pdata[i])->name;
    error_broken(error, "it lists no option \"%.200s\"", name);
    error_suggest(error, name, names, options->len);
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

const UgiOption *ugi_options_check(const GPtrArray *options, const char *setting,
                                   const char **value, Error *error) {
    static const char *const truths[] = {"true", "false"};
    const UgiOption *option = ugi_options_find(options, setting);
    if (!option) {
        refuse_name(options, setting, error);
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
