// What a report says of a tuning. The report's matches are then those of the check.
#pragma once

#include "harness/output/document.h"
#include "harness/output/model.h"
#include "harness/support/json.h"

void tuning_print_parameters(Document *document, const Report *report);
// Prints nothing for a run that is no tuning.
void tuning_print_best(Document *document, const Report *report);
// A note on games that the search forfeited or left unplayed, if there are any.
void tuning_note(const Report *report, FILE *out);
// The keys `best`, `parameters` and `tuning`.
void tuning_write_json(Json *json, const Report *report);
// One row a parameter.
bool tuning_write_csv(const Report *report, FILE *out, Error *error);
