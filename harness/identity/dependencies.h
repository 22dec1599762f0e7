// What a game or a player depends on through the paths and commands in its spec.
#pragma once

#include "engine/base/spec.h"

typedef struct {
    const char *text; // what counts beside a file's content: not where the file is
    size_t length;
    const char *path; // of a file that exists; or NULL
    bool may_be_log;  // only an argument or an option names it, so it may be an output
} Dependency;

typedef bool DependencyVisitor(void *context, const Dependency *dependency, Error *error);

// The files are weights, the program, the arguments and options that name files other than logs,
// each script's neighbours, and `files`.
bool dependencies_visit(const Spec *spec, DependencyVisitor *visit, void *context, Error *error);

// The text of a parameter; NULL if it is not set, or if the spec has no such parameter.
const char *spec_text(const Spec *spec, const char *name);
