#include "harness/play/game_logs.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/plan/seating.h"
#include "harness/play/board.h"
#include "harness/play/replay.h"
#include "harness/support/files.h"

bool game_log_play(FILE *out, Arbiter *arbiter, const GameOrder *order, GameRecord *record,
                   Error *error) {
    const Match *match = order->match;
    uint64_t number = order->number;
    fprintf(out, "# game %" PRIu64 " of %s\n", number, match->game->spec);
    for (int seat = 0; seat < match->game->players; seat++)
        fprintf(out, "# seat %d: %s\n", seat + 1,
                match_label(match, seating_player(match, number, seat)));
    arbiter->transcript = out;
    bool ok = arbiter_play(arbiter, order, record, error);
    arbiter->transcript = NULL;
    if (!ok) {
        fprintf(out, "# no result: %s\n", error->message);
        return false;
    }
    fprintf(out, "# moves: %s\n# ", record->moves);
    if (record->termination == TERMINATION_DISPUTED)
        fputs("no winner", out);
    else
        board_print_outcome(match->game, &record->result, out);
    fprintf(out, " (%s)%s%s\n", record_termination(record), record->reason ? ": " : "",
            record->reason ? record->reason : "");
    return true;
}

static bool refuse(const char *path, Error *error) {
    return error_broken(error, "--logs: cannot write %s (%s); make room, or choose another folder",
                        path, strerror(errno));
}

// An older file is replaced and not written through, in case it is a link.
static FILE *create(const char *path, Error *error) {
    if (!create_folders_for(path, error))
        return NULL;
    unlink(path);
    FILE *out = fopen(path, "wxe");
    if (out)
        setvbuf(out, NULL, _IOLBF, 0); // so that a game that hangs can be watched
    else
        refuse(path, error);
    return out;
}

bool game_log_play_into(const char *folder, int64_t run, Arbiter *arbiter, const GameOrder *order,
                        GameRecord *record, Error *error) {
    g_autofree char *path = g_strdup_printf("%s/run%" PRId64 "-match%d-game%" PRIu64 ".log", folder,
                                            run, order->match->number, order->number);
    FILE *out = create(path, error);
    bool ok = out && game_log_play(out, arbiter, order, record, error);
    if (out) {
        bool is_whole = !ferror(out);
        if ((fclose(out) != 0 || !is_whole) && ok)
            ok = refuse(path, error);
        if (!ok && error->kind == ERROR_INTERRUPTED)
            unlink(path);
    }
    return ok;
}
