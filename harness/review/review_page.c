#include "harness/review/review_page.h"

#include <stdlib.h>

#include "harness/output/html.h"
#include "harness/output/page_games.h"
#include "harness/review/review_write.h"

enum { MOST_GAMES = 50, WORST_IN_TEXT = 3 };

typedef struct {
    const Review *review;
    Store *store;
} Subject;

static bool write_data(const void *context, FILE *out, Error *error) {
    (void)error;
    review_write_json(((const Subject *)context)->review, out);
    return true;
}

static bool write_text(const void *context, FILE *out, Error *error) {
    return review_write(((const Subject *)context)->review, WORST_IN_TEXT, FORMAT_TEXT, out, error);
}

// The games with the worst mistakes; the first game, if there are none.
static bool write_games(const void *context, FILE *out, Error *error) {
    const Review *review = ((const Subject *)context)->review;
    const Mistake **ranked = review_rank(review, error);
    if (!ranked)
        return false;
    uint64_t numbers[MOST_GAMES] = {review->games[0].number};
    int count = review->mistake_count == 0;
    for (int i = 0; i < review->mistake_count && count < MOST_GAMES; i++) {
        int first = 0;
        numbers[count] = ranked[i]->game->number;
        while (numbers[first] != numbers[count])
            first++;
        count += first == count;
    }
    free(ranked);
    PageGames games = {{.out = out},
                       ((const Subject *)context)->store,
                       review->run,
                       review->match_number,
                       review->match};
    bool ok = true;
    json_array(&games.json, NULL);
    for (int i = 0; ok && i < count; i++)
        ok = page_games_write_one(&games, numbers[i], error);
    json_end(&games.json);
    return ok;
}

bool review_write_page(const Review *review, Store *store, FILE *out, Error *error) {
    return html_write(
        &(Page){"Review", &(Subject){review, store}, write_data, write_text, write_games}, out,
        error);
}
