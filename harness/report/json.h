// The shapes that all JSON output gives to figures and players.
#pragma once

#include "harness/format/json.h"
#include "harness/store/generations.h"

// [low, high]
void report_json_interval(Json *json, const char *key, Estimate estimate);
// {"value": ..., "low": ..., "high": ...}
void report_json_estimate(Json *json, const char *key, Estimate estimate);
// "players": [label, ...]
void report_json_players(Json *json, const Match *match);
// "generations": [{...}, ...]
void report_json_generations(Json *json, const Generation *generations, int count);
