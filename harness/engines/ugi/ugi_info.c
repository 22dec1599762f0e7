#include "harness/engines/ugi/ugi_info.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/process/lines.h"
#include "harness/process/log.h"

typedef enum {
    DEPTH,
    NODES,
    MULTIPV,
    SCORE,
    CP,
    MATE,
    LOWERBOUND,
    UPPERBOUND,
    PV,
    STRING,
    SELDEPTH,
    TIME,
    NPS,
    HASHFULL,
    KEYWORDS
} Keyword;

static Keyword find_keyword(const char *word) {
    static const char *const names[KEYWORDS] = {
        "depth",      "nodes", "multipv", "score",    "cp",   "mate", "lowerbound",
        "upperbound", "pv",    "string",  "seldepth", "time", "nps",  "hashfull"};
    Keyword keyword = 0;
    while (keyword < KEYWORDS && (*word != *names[keyword] || strcmp(word, names[keyword]) != 0))
        keyword++;
    return keyword;
}

static void set_number(SearchInfo *info, Keyword keyword, double number) {
    if (keyword == DEPTH && number >= 0 && number < INT32_MAX)
        info->depth = (int)number;
    if (keyword == NODES && number >= 0 && number < 9e18)
        info->nodes = (uint64_t)number;
    if (keyword == SCORE || keyword == CP) // some engines leave out `cp`
        search_info_set_score(info, number);
    if (keyword == MATE)
        search_info_set_mate(info, number > 0, (int)fmin(fabs(number), LONGEST_MATE));
}

bool ugi_info_read(char *rest, SearchInfo *info, char **line, Error *error) {
    SearchInfo found = *info;
    char *moves = NULL, *moves_end = NULL;
    bool is_bound = false;
    for (Keyword last = KEYWORDS; *rest && last != STRING;) {
        char *word = line_word(&rest);
        Keyword keyword = find_keyword(word);
        is_bound |= keyword == LOWERBOUND || keyword == UPPERBOUND;
        if (keyword == KEYWORDS && last == PV) {
            if (moves)
                *moves_end++ = ' ';
            else
                moves = moves_end = word;
            size_t length = strlen(word);
            moves_end = (char *)memmove(moves_end, word, length + 1) + length;
            continue;
        }
        double number;
        if (keyword == KEYWORDS && last <= MATE && line_number(word, &number)) {
            if (last == MULTIPV && number > 1)
                return true;
            set_number(&found, last, number);
        }
        last = keyword == PV && moves ? KEYWORDS : keyword;
    }
    if (is_bound && info->has_score)
        found.score = info->score;
    *info = found;
    if (!moves)
        return true;
    make_printable(moves);
    free(*line);
    *line = duplicate(moves, error);
    return *line;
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
    for (int i = 0; info->line && i < info->line->count; i++) {
        char move[MOVE_TEXT];
        game->ops->format_move(game, info->line->moves[i], move);
        fprintf(out, "%s %s", i ? "" : " pv", move);
    }
    fputc('\n', out);
}
