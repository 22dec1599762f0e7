// The parts of a report as a Document. Each prints nothing where it has nothing to show.
#pragma once

#include "harness/output/document.h"
#include "harness/results/phrases.h"

// Past this many, matches are left to CSV and JSON: a comment on a pull request has a size limit.
enum { MAX_LISTED_MATCHES = 120 };

// The columns that say which match a row is about, and their cells.
void section_add_match_columns(Table *table);
void section_add_match(Table *table, const Result *result);
void section_unlisted(Document *document, int count);

// Of two or more published rows that passed, the one with the least p; otherwise NULL.
const Result *published_closest_to_failing(const Report *report);

void section_match_summary(Document *document, const Report *report, const Result *result);
void section_published(Document *document, const Report *report);
void section_matches(Document *document, const Report *report);
void section_forfeits(Document *document, const Report *report);
void section_ranking(Document *document, const Ranking *ranking);
void section_generations(Document *document, const Report *report);
void section_notes(Document *document, const NoteList *notes);
