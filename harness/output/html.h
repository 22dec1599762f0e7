// One self-contained page: data as JSON, and the script that draws it.
#pragma once

#include <stdio.h>

#include "engine/base/error.h"

typedef bool PagePart(const void *context, FILE *out, Error *error);

typedef struct {
    const char *title;
    const void *context;
    PagePart *write_data;
    PagePart *write_text;  // for a reader without scripts
    PagePart *write_games; // those to step through; or NULL
} Page;

bool html_write(const Page *page, FILE *out, Error *error);
