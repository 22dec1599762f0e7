#pragma once

#include "harness/cli/command.h"

void help_print_overview(FILE *out);
void help_print_command(const Command *command, FILE *out);
