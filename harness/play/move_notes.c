//     thoughts  [[ply, seat, move, microseconds, score, depth, nodes, line], ...]
//     usage     [[seat, moves, overruns, slowest microseconds, CPU microseconds, peak bytes], ...]
//
// Seats count from 1. An unknown score is null, depth and nodes are 0, and a line is ""; if all
// four are unknown they are left out.
#include "harness/play/move_notes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int64_t microseconds(double seconds) {
    return llround(seconds * 1e6);
}

// The text is printable, so that only these need escapes.
static void print_words(const char *text, FILE *out) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            putc_unlocked('\\', out);
        putc_unlocked(*text, out);
    }
}

static void print_search(const Game *game, const SearchInfo *info, const char *line, FILE *out) {
    int line_plies = info->line ? info->line->count : 0;
    if (!info->has_score && !info->depth && !info->nodes && !line && !line_plies)
        return;
    if (info->has_score)
        fprintf(out, ",%.9g", info->score + 0.0);
    else
        fputs(",null", out);
    fprintf(out, ",%d,%" PRIu64 ",\"", info->depth, info->nodes);
    print_words(line ? line : "", out);
    for (int i = 0; i < line_plies; i++) {
        char move[MOVE_TEXT];
        game->ops->format_move(game, info->line->moves[i], move);
        fputs(i ? " " : "", out);
        print_words(move, out);
    }
    fputc('"', out);
}

bool move_notes_add(MoveNotes *notes, const Play *play, int seat, Error *error) {
    if (!notes->count && !text_begin(&notes->text, error))
        return false;
    FILE *out = notes->text.out;
    const Client *engine = client_of(play->seats[seat]);
    fprintf(out, "%c[%d,%d,\"", notes->count++ ? ',' : '[', play->record->plies, seat + 1);
    print_words(play->move, out);
    fprintf(out, "\",%" PRId64, microseconds(play->seconds));
    print_search(play->match->game, engine ? &engine->info : play->info,
                 engine ? engine->line : NULL, out);
    putc_unlocked(']', out);
    return true;
}

bool move_notes_finish(MoveNotes *notes, const Play *play, const GameClock *clocks, Error *error) {
    char *end = notes->usage;
    for (int seat = 0; seat < play->match->game->players; seat++) {
        const Client *engine = client_of(play->seats[seat]);
        if (engine)
            end += sprintf(end, "%c[%d,%d,%d,%" PRId64 ",%" PRId64 ",%" PRIu64 "]",
                           end == notes->usage ? '[' : ',', seat + 1, clocks[seat].moves,
                           clocks[seat].overruns, microseconds(clocks[seat].slowest),
                           microseconds(engine->usage.cpu_seconds), engine->usage.memory);
    }
    if (end != notes->usage) {
        memcpy(end, "]", 2);
        play->record->usage = notes->usage;
    }
    if (!notes->count)
        return true;
    fputc(']', notes->text.out);
    notes->count = 0;
    play->record->thoughts = notes->thoughts = text_finish(&notes->text, error);
    return notes->thoughts;
}

void move_notes_clear(MoveNotes *notes) {
    if (notes->count)
        free(text_finish(&notes->text, &(Error){0}));
    free(notes->thoughts);
    notes->thoughts = NULL;
    notes->count = 0;
}
