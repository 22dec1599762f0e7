// The table of commands.
#include "harness/cli/command.h"

extern const Command run_command, match_command, report_command, ratings_command, runs_command,
    replay_command, compare_command, export_command, merge_command, verify_command, show_command,
    analyze_command, perft_command, solve_command, assess_command, tune_command, train_command,
    engine_command, bench_command, check_command, review_command, play_command, list_command,
    generate_command;

static const Command *const commands[] = {
    &run_command,    &match_command,  &report_command,  &ratings_command,  &runs_command,
    &replay_command, &review_command, &compare_command, &export_command,   &merge_command,
    &verify_command, &show_command,   &analyze_command, &play_command,     &perft_command,
    &check_command,  &solve_command,  &assess_command,  &tune_command,     &train_command,
    &engine_command, &bench_command,  &list_command,    &generate_command,
};

const Command *command_at(int index) {
    return index < (int)COUNT_OF(commands) ? commands[index] : NULL;
}
