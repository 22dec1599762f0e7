#include "harness/cli/play_again.h"

#include <stdlib.h>

#include "harness/experiment/experiment.h"
#include "harness/experiment/programs.h"
#include "harness/runner/game_logs.h"
#include "harness/runner/interrupt.h"

// A stored experiment has no plug-ins loaded and no files checked, so it is read anew.
static bool read_anew(const Call *call, const Run *run, Experiment *experiment, Error *error) {
    if (run->experiment.tuning)
        return error_input(error, "--again: the players of a tuning change from game to game; "
                                  "repeat it with `winrate run --from RUN --logs FOLDER`");
    char *config = experiment_to_json(&run->experiment, error);
    bool ok = config && experiment_from_text(experiment, "the stored config", config,
                                             &(Overrides){.plugins = call->plugins}, error);
    free(config);
    return ok;
}

bool play_again(const Call *call, const Run *run, int match, uint64_t number, const Match **played,
                GameVisitor *visit, void *context, Error *error) {
    Experiment experiment;
    if (!read_anew(call, run, &experiment, error))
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
