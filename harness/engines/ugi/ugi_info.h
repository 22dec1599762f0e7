// UGI's `info` lines, which say what a search has found.
#pragma once

#include "strategies/strategy.h"

// Takes in what follows the word `info`. What the line leaves out stays as it was, and so does
// everything for a line that is not about the best move. *line, the play that the engine expects,
// is replaced by a string for the caller to free.
bool ugi_info_read(char *rest, SearchInfo *info, char **line, Error *error);
// The line that ends a search.
void ugi_info_print(const Game *game, const SearchInfo *info, double seconds, FILE *out);
