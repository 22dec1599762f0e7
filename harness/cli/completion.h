// Shell completion, written from the table of commands.
#pragma once

#include "harness/cli/command.h"

void completion_print_bash(const Command *const *commands, FILE *out);
void completion_print_zsh(const Command *const *commands, FILE *out);
