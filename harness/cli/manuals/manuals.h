// The man page and the shell completions, written from the table of commands.
#pragma once

#include "harness/cli/command.h"

void manual_print_man(FILE *out);
bool manual_print_bash(FILE *out, Error *error);
bool manual_print_zsh(FILE *out, Error *error);
