#include "harness/play/move_log.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>

enum { PLY, SEAT, MOVE, MICROSECONDS, SCORE, DEPTH, NODES, LINE };

static void append_quoted(GString *json, const char *text) {
    for (g_string_append_c(json, '"'); *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(json, '\\');
        g_string_append_c(json, *text);
    }
    g_string_append_c(json, '"');
}

void move_log_note(GString *thoughts, int ply, const LoggedMove *move) {
    const SearchInfo *info = &move->info;
    char numbers[128]; // g_string_append_printf would allocate for each move
    sprintf(numbers, "%c[%d,%d,", thoughts->len ? ',' : '[', ply, move->seat + 1);
    g_string_overwrite(thoughts, MAX(thoughts->len, 1) - 1, numbers); // over the last bracket
    append_quoted(thoughts, move->move);
    long long microseconds = llround(move->seconds * 1e6);
    bool has_search = info->has_score || info->depth || info->nodes || move->line;
    if (info->has_score)
        sprintf(numbers, ",%lld,%.9g,%d,%" PRIu64 ",", microseconds, info->score + 0.0, info->depth,
                info->nodes);
    else if (has_search)
        sprintf(numbers, ",%lld,null,%d,%" PRIu64 ",", microseconds, info->depth, info->nodes);
    else
        sprintf(numbers, ",%lld", microseconds);
    g_string_append(thoughts, numbers);
    if (has_search)
        append_quoted(thoughts, move->line ? move->line : "");
    g_string_append(thoughts, "]]");
}

// 0 unless it is a number within reason.
static double count_at(const cJSON *thought, int index, double most) {
    double number = cJSON_GetNumberValue(cJSON_GetArrayItem(thought, index));
    return number >= 0 && number <= most ? number : 0;
}

static bool read_thought(MoveLog *log, const cJSON *thought) {
    int ply = (int)count_at(thought, PLY, log->count),
        seat = (int)count_at(thought, SEAT, MAX_SEATS);
    if (!ply || !seat)
        return false;
    LoggedMove *move = &log->moves[ply - 1];
    const cJSON *score = cJSON_GetArrayItem(thought, SCORE);
    const char *line = cJSON_GetStringValue(cJSON_GetArrayItem(thought, LINE));
    move->seat = seat - 1;
    move->seconds = count_at(thought, MICROSECONDS, INFINITY) / 1e6;
    move->info = (SearchInfo){.depth = (int)count_at(thought, DEPTH, INT32_MAX),
                              .nodes = (uint64_t)count_at(thought, NODES, 1e19)};
    if (cJSON_IsNumber(score) && isfinite(score->valuedouble))
        search_info_set_score(&move->info, score->valuedouble);
    move->line = line && *line ? line : NULL;
    return true;
}

bool move_log_read(MoveLog *log, const GameRecord *record, Error *error) {
    *log = (MoveLog){g_new(LoggedMove, strlen(record->moves) / 2 + 1), 0, g_strdup(record->moves)};
    for (char *rest, *word = strtok_r(log->words, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        log->moves[log->count++] = (LoggedMove){word, NOBODY};
    if (!record->thoughts)
        return true;
    log->thoughts = cJSON_Parse(record->thoughts);
    bool ok = cJSON_IsArray(log->thoughts);
    for (const cJSON *thought = ok ? log->thoughts->child : NULL; ok && thought;
         thought = thought->next)
        ok = read_thought(log, thought);
    return ok || error_input(error, "the notes on its moves do not fit them");
}

void move_log_destroy(MoveLog *log) {
    cJSON_Delete(log->thoughts);
    g_free(log->words);
    g_free(log->moves);
}
