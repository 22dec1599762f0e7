// The part of a report about outside engines: what they used, and where they overran.
#pragma once

#include "harness/output/document.h"
#include "harness/output/model.h"
#include "harness/support/json.h"

// In the order in which the matches name them.
bool report_load_engines(Report *report, Error *error);
void section_engines(Document *document, const Report *report);
void report_json_engines(Json *json, const Report *report);
// These print nothing where there is nothing to say.
void note_overruns(const Report *report, FILE *out);
void note_endings(const Report *report, FILE *out);
