// The shapes that all JSON output gives to figures and players.
#pragma once

#include "harness/output/note_list.h"
#include "harness/results/ranking.h"
#include "harness/store/summaries.h"
#include "harness/support/figure.h"
#include "harness/support/json.h"

// [low, high]
void report_json_interval(Json *json, const char *key, Estimate estimate);
// {"value": ..., "low": ..., "high": ...}
void report_json_estimate(Json *json, const char *key, Estimate estimate);
// "players": [label, ...]
void report_json_players(Json *json, const Match *match);
// "generations": [{...}, ...]
void report_json_generations(Json *json, const GArray *generations);
// "lengths": [[plies, games], ...]
void report_json_lengths(Json *json, const Tally *tally);
// For each swept value of a player, or of the game: {"player": ..., "owner": ..., "parameter": ...,
// "value": ...}
void report_json_swept(Json *json, const Match *match, int player);
// "notes": [sentence, ...]
void report_json_notes(Json *json, const NoteList *notes);
// "ratings": [...], "cross_table": [...]
void report_json_rankings(Json *json, const Ranking *rankings, int count, bool for_page);

// The page gets a longer list of matches, or a larger cross-table, as rows of numbers.
enum { MAX_UNPACKED = 500 };
// " VALUE LOW HIGH", in ten-thousandths, with -1 for no value.
Figure report_json_packed(Estimate score);
// "parties": [...], "packed_matches": [...]
bool report_json_packed_matches(Json *json, const Result *results, int count, Error *error);
