// The record of a match, and the parts of it that other records share. Each function writes fields
// of the object or row that is open.
#pragma once

#include "harness/output/sink.h"
#include "harness/results/report.h"

typedef enum { MEAN_GAME_SCORE, MEAN_POINTS, MEAN_PLACE, MEAN_THINK, MEANS } Mean;

void match_write(Sink *sink, const Report *report, const Result *result);

// The player from whose side a row reads. People see a gauntlet of two seats from that of a swept
// opponent, unless a verdict or a fixed seat speaks of the first player.
int match_side(const Sink *sink, const Result *result);
// Its game, players and seats.
void match_write_name(Sink *sink, const Match *match, int side);
// `score`, with its `interval`.
void match_write_score(Sink *sink, Estimate score);
// One mean of every player, and every mean of one player.
void match_write_means(Sink *sink, const Result *result, Mean mean);
void match_write_player(Sink *sink, const Result *result, int player);
// A count of each kind. People are spared the rarer kinds that did not occur.
void match_write_forfeits(Sink *sink, const Tally *tally, int player);
// `lengths`: [[plies, games], ...]
void match_write_lengths(Sink *sink, const Tally *tally);
// For a list: an object for each swept value of a player, or of the game for NOBODY.
void match_write_swept(Sink *sink, const Match *match, int player);

// A column for each parameter that a plan sweeps: game_size, player_1_depth.
GArray *swept_columns_find(const Plan *plan);
void swept_columns_write(Sink *sink, const GArray *columns, const Match *match);
