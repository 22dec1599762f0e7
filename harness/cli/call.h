// Turns a command line into a Call.
#pragma once

#include <popt.h>

#include "harness/cli/command.h"

typedef struct {
    Call call;
    bool wants_help;
    struct poptOption options[MAX_FLAGS + 2];
    poptContext context; // owns the call's arguments
} CommandLine;

// words[0] is the command's name. Destroy the line whatever this returns.
bool command_line_parse(CommandLine *line, const Command *command, int count, const char **words,
                        Error *error);
void command_line_destroy(CommandLine *line);

const Command *command_find(const char *name, Error *error);
int command_flag_count(const Command *command);
