#include "harness/cli/play_again.h"

#include "harness/experiment/experiment.h"
#include "harness/experiment/programs.h"
#include "harness/runner/game_logs.h"
#include "harness/runner/interrupt.h"

bool play_again(const Call *call, const Run *run, int match, uint64_t number, const Match **played,
                GameVisitor *visit, void *context, Error *error) {
    if (run->experiment.tuning)
        return error_input(error, "--again: the players of a tuning change from game to game; "
                                  "repeat it with `winrate run --from RUN --logs FOLDER`");
    Experiment experiment;
    if (!experiment_read_again(&experiment, &run->experiment,
                               &(Overrides){.plugins = call->plugins}, error))
        return false;
    *played = &experiment.matches[match - 1];
    Referee referee = {.records_moves = true};
    GameRecord record;
    bool ok = programs_prepare(&experiment, false, error);
    interrupt_catch();
    ok = ok &&
         game_log_play(stderr, &referee, *played, experiment.seed + (*played)->seed_offset, number,
                       interrupt_flag(), &record, error) &&
         visit(context, &record, error);
    referee_destroy(&referee);
    interrupt_release();
    experiment_destroy(&experiment);
    return ok;
}
