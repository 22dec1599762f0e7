// --help and the man page, written from the table of commands.
#pragma once

#include "harness/cli/command.h"

void help_print_overview(const Command *const *commands, FILE *out);
void help_print_command(const Command *command, FILE *out);
void help_print_man(const Command *const *commands, FILE *out);
