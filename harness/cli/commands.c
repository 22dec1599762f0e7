// The table of commands.
#include "harness/cli/command.h"

extern const Command run_command, match_command, report_command, runs_command, replay_command,
    compare_command, merge_command, verify_command, show_command, analyze_command, perft_command,
    solve_command, assess_command, train_command, engine_command, bench_command, list_command,
    generate_command;
#pragma weak generate_command
#pragma weak run_command
#pragma weak match_command
#pragma weak report_command
#pragma weak runs_command
#pragma weak replay_command
#pragma weak compare_command
#pragma weak merge_command
#pragma weak verify_command
#pragma weak show_command
#pragma weak analyze_command
#pragma weak perft_command
#pragma weak solve_command
#pragma weak assess_command
#pragma weak train_command
#pragma weak engine_command
#pragma weak bench_command
#pragma weak list_command

static const Command *const commands[] = {
    &run_command,     &match_command, &report_command,   &runs_command,  &replay_command,
    &compare_command, &merge_command, &verify_command,   &show_command,  &analyze_command,
    &perft_command,   &solve_command, &assess_command,   &train_command, &engine_command,
    &bench_command,   &list_command,  &generate_command,
};

const Command *command_at(int index) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i] && index-- == 0)
            return commands[i];
    return NULL;
}
