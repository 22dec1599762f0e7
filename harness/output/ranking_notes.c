#include "harness/output/ranking_notes.h"

#include "harness/support/figure.h"

enum { MAX_LISTED = 8, LEAST_ROUNDS_FOR_OVERLAP = 5 };

// Prints the labels of those from `first` on who pass the test.
static void list_players(const Ranking *ranking, const Standing *first,
                         bool (*test)(const Standing *), FILE *out) {
    int count = 0;
    for (const Standing *own = first; own < ranking->standings + ranking->count; own++)
        if (test(own) && count++ < MAX_LISTED)
            fprintf(out, "%s%s", count > 1 ? ", " : "", own->label);
    if (count > MAX_LISTED)
        fprintf(out, " and %d more", count - MAX_LISTED);
}

static int count_players(const Ranking *ranking, bool (*test)(const Standing *)) {
    int count = 0;
    for (int i = 0; i < ranking->count; i++)
        count += test(&ranking->standings[i]);
    return count;
}

static void note_few_rounds(const Ranking *ranking, FILE *out) {
    if (ranking->count > ranking->game->players && ranking->most_rounds > 0 &&
        ranking->most_rounds < LEAST_ROUNDS_FOR_OVERLAP)
        fprintf(out,
                "On %s, no match has more than %s. All matches get the same "
                "openings and random numbers, and so few rounds cannot show how much luck they "
                "share: among similar players, the order and the margins may be far too sure.",
                ranking->name, figure_counted(ranking->most_rounds, "round").text);
}

static bool may_be_best(const Standing *standing) {
    return standing->may_be_best;
}

static void note_leader(const Ranking *ranking, FILE *out) {
    if (ranking->count < 3 || ranking->contenders < 2)
        return;
    const Standing *leader = ranking->standings;
    while (!leader->contends)
        leader++;
    fprintf(out, "On %s, %s leads the %d %splayers", ranking->name, leader->label,
            ranking->contenders,
            ranking->contenders < ranking->count && leader->swept ? "swept " : "");
    bool clear = count_players(ranking, may_be_best) == 1;
    fputs(clear ? " beyond chance" : ", but the games cannot tell it from ", out);
    list_players(ranking, leader + 1, may_be_best, out);
    fputs(clear ? ". The best of many can still look better than it is"
                : ". The best of many looks better than it is",
          out);
    fputs(", since luck helps to pick it: for a fair figure, play it again with another --seed.",
          out);
}

static bool is_padded(const Standing *standing) {
    return standing->rating.padded;
}

static void note_unbounded(const Ranking *ranking, FILE *out) {
    if (count_players(ranking, is_padded) == 0)
        return;
    fprintf(out, "On %s, no finite rating fits ", ranking->name);
    list_players(ranking, ranking->standings, is_padded, out);
    fputs(": alone or as a group, they won or lost every game against the rest. One drawn game "
          "was added to those results, so the true gaps may be far wider.",
          out);
}

static void note_pools(const Ranking *ranking, FILE *out) {
    if (ranking->pool_count > 1 && ranking->game->players > 2)
        fprintf(out,
                "On %s, the players form %d pools that never met, whose scores cannot be compared.",
                ranking->name, ranking->pool_count);
    else if (ranking->pool_count > 1)
        fprintf(out,
                "On %s, the players form %d pools that never met. Each pool %shas a mean rating of "
                "0, and ratings from different pools cannot be compared.",
                ranking->name, ranking->pool_count, ranking->anchored ? "but the anchor's " : "");
}

static void note_copies(const Ranking *ranking, FILE *out) {
    if (ranking->copies)
        fprintf(out,
                "On %s, the standings and the cross-table leave out %s whose players, seats and "
                "openings another match has too.",
                ranking->name, figure_counted((uint64_t)ranking->copies, "match").text);
}

bool ranking_add_notes(const Ranking *ranking, NoteList *notes, Error *error) {
    static void (*const writers[])(const Ranking *, FILE *) = {
        note_few_rounds, note_leader, note_unbounded, note_pools, note_copies};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        Text text;
        if (!text_begin(&text, error))
            return false;
        writers[i](ranking, text.out);
        if (!note_list_add(notes, &text, error))
            return false;
    }
    return true;
}
