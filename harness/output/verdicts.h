// What was expected of a run and what was seen: in words, and as JUnit XML.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/report.h"

// The checks that have this verdict.
void verdicts_print_checks(Sink *sink, const Report *report, Verdict verdict);
// One line for the whole run, if it has a verdict.
void verdicts_print_total(Sink *sink, const Report *report);
// A test case for each match.
void verdicts_write_junit(const Report *report, FILE *out);
