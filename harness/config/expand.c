#include "harness/config/expand.h"

#include "harness/config/goals.h"
#include "harness/config/openings.h"
#include "harness/config/sweep_reader.h"
#include "harness/support/paths.h"

// An entry on one game, while its players are chosen.
typedef struct {
    const Reader *reader;
    const Entry *entry;
    Candidates *candidates; // for each place in the entry's `players`
    Series series;
    const Game *game;
    int lineup[MAX_SEATS];
} Expansion;

static Rows add_swept(const Reader *reader, const Entry *entry, SweepPoint point) {
    Rows rows = {(int)reader->plan->swept->len, entry->tuned ? 0 : point.count};
    g_array_append_vals(reader->plan->swept, point.values, (guint)rows.count);
    return rows;
}

// Checks that the member can play there, and adds it to the plan if it is new.
static bool seat(Expansion *expansion, Member *member, int place) {
    const Reader *reader = expansion->reader;
    const cJSON *lineup = expansion->entry->fields.nodes[KEY_PLAYERS];
    bool has_openings = expansion->series.opening_plies || expansion->series.openings.count;
    if ((member->verified != expansion->game || member->verified_openings != has_openings) &&
        !roster_check_player(&reader->plan->plugins->players, member->entrant.spec, expansion->game,
                             &expansion->series, reader->error))
        return reader_blame(reader, lineup                ? cJSON_GetArrayItem(lineup, place)
                                    : member->declaration ? member->declaration
                                                          : expansion->entry->node);
    member->verified = expansion->game;
    member->verified_openings = has_openings;
    if (!member->joined) {
        member->entrant.swept = add_swept(reader, expansion->entry, member->point);
        member->joined = (int)g_array_append_val(reader->plan->entrants, member->entrant)->len;
    }
    expansion->lineup[place] = member->joined - 1;
    return true;
}

static bool has_room(const Expansion *expansion) {
    const Plan *plan = expansion->reader->plan;
    return plan_count_matches(plan, &expansion->series) <=
               (uint64_t)(MAX_MATCHES - plan->match_count) ||
           reader_refuse(expansion->reader, expansion->entry->node,
                         "too many matches; allowed: %d, with sweeps and tournaments expanded",
                         MAX_MATCHES);
}

static bool add_lineup(Expansion *expansion) {
    g_array_append_vals(expansion->reader->plan->lineups, expansion->lineup,
                        (guint)expansion->game->players);
    expansion->series.lineups.count += expansion->game->players;
    return has_room(expansion);
}

static bool add_series(Expansion *expansion) {
    Plan *plan = expansion->reader->plan;
    if (!has_room(expansion))
        return false;
    plan->match_count += (int)plan_count_matches(plan, &expansion->series);
    g_array_append_val(plan->series, expansion->series);
    expansion->series.lineups = (Rows){(int)plan->lineups->len};
    return true;
}

// Every way to fill the places from `place` on, each with one of its candidates.
static bool add_lineups(Expansion *expansion, int place) {
    if (place == expansion->game->players)
        return add_lineup(expansion);
    for (int i = 0; i < expansion->candidates[place].count; i++)
        if (!seat(expansion, expansion->candidates[place].members[i], place) ||
            !add_lineups(expansion, place + 1))
            return false;
    return true;
}

static bool add_opponents(Expansion *expansion) {
    const Entry *entry = expansion->entry;
    bool ok = true;
    for (int i = 0; ok && i < entry->opponents->count; i++) {
        for (int place = 0; ok && place < expansion->game->players; place++)
            ok = seat(expansion, place ? entry->opponents->members[i] : entry->tuned, place);
        ok = ok && add_lineup(expansion) && add_series(expansion);
    }
    return ok;
}

static bool add_everybody(Expansion *expansion) {
    Draft *draft = expansion->reader->draft;
    for (int i = 0; i < draft->member_count; i++)
        if (!seat(expansion, &draft->members[i], 0))
            return false;
    return add_series(expansion);
}

static bool set_openings(Expansion *expansion) {
    const Reader *reader = expansion->reader;
    const Entry *entry = expansion->entry;
    VerifiedOpenings *verified = &reader->draft->verified[expansion->series.variant];
    int plies = entry->series.opening_plies;
    bool is_new = verified->book != entry->book;
    if (is_new && !openings_for_game(reader, entry->fields.nodes[KEY_OPENINGS], entry->book,
                                     expansion->game, &verified->positions))
        return false;
    if ((is_new || verified->plies != plies) &&
        !openings_check_plies(verified->positions, expansion->game, plies, reader->error))
        return reader_blame(reader, entry->fields.nodes[KEY_OPENING_PLIES]);
    verified->book = entry->book;
    verified->plies = plies;
    openings_give(reader->plan, verified->positions, &expansion->series);
    return true;
}

static bool expand_on(Expansion *expansion, int variant, SweepPoint point) {
    const Reader *reader = expansion->reader;
    const Entry *entry = expansion->entry;
    const Game *game = expansion->game = plan_variant(reader->plan, variant)->game;
    Series *series = &expansion->series;
    *series = entry->series;
    series->variant = variant;
    series->swept = add_swept(reader, entry, point);
    series->lineups.first = (int)reader->plan->lineups->len;
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS];
    int count = lineup ? cJSON_GetArraySize(lineup) : reader->draft->member_count;
    if (lineup ? count != game->players : count < game->players && !entry->tuned)
        return reader_refuse(reader, lineup ? lineup : entry->node,
                             "found %d player%s, but %s needs %d", count, count == 1 ? "" : "s",
                             game->spec, game->players);
    return goals_check(reader, &entry->fields, series, game) && set_openings(expansion) &&
           (lineup         ? add_lineups(expansion, 0) && add_series(expansion)
            : entry->tuned ? add_opponents(expansion)
                           : add_everybody(expansion));
}

// The index of the one variant for a finished spec, or -1.
static int find_variant(Plan *plan, const Spec *spec, int players, Error *error) {
    g_autofree char *text = spec_format(spec, SPEC_FULL, error);
    for (guint i = 0; text && i < plan->variants->len; i++)
        if (strcmp(plan_variant(plan, (int)i)->spec, text) == 0)
            return (int)i;
    if (plan->variants->len == MAX_GAME_VARIANTS) {
        error_input(error, "too many variants of games; allowed: %d", MAX_GAME_VARIANTS);
        return -1;
    }
    Game *game = text ? game_create(spec, error) : NULL;
    if (game && game_is_unloaded(game) && players == MAX_PLAYERS) // a dry run cannot ask it
        game->players = players;
    return game ? plan_add_variant(plan, text, game) : -1;
}

static int open_variant(const Reader *reader, const Entry *entry, const cJSON *node, Spec *spec) {
    if (entry->book &&
        !openings_set_size(reader, entry->fields.nodes[KEY_OPENINGS], entry->book, spec))
        return -1;
    int players = cJSON_GetArraySize(entry->fields.nodes[KEY_PLAYERS]);
    int variant =
        spec_finish(spec, reader->error) && paths_resolve_spec(spec, reader->folder, reader->error)
            ? find_variant(reader->plan, spec, players, reader->error)
            : -1;
    if (variant < 0)
        reader_blame(reader, node);
    return variant;
}

static bool expand_game(Expansion *expansion, const cJSON *node) {
    const Reader *reader = expansion->reader;
    Sweep sweep;
    if (!sweep_read(reader, node, &reader->plan->plugins->match_games, &sweep))
        return false;
    for (int i = 0; i < sweep.count; i++) {
        Choice choice;
        int variant = sweep_choose(reader, node, &sweep, i, &choice)
                          ? open_variant(reader, expansion->entry, node, &choice.spec)
                          : -1;
        spec_destroy(&choice.spec);
        if (variant < 0 || !expand_on(expansion, variant, choice.point))
            return false;
    }
    return true;
}

bool expand_entry(const Reader *reader, const Entry *entry) {
    Candidates candidates[MAX_SEATS];
    Expansion expansion = {.reader = reader, .entry = entry, .candidates = candidates};
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS], *games = entry->fields.nodes[KEY_GAME];
    if (lineup && !cJSON_IsArray(lineup))
        return reader_found(reader, lineup,
                            "a list of players, such as [\"mobility\", \"random\"]");
    for (int i = 0; i < MAX_SEATS && cJSON_GetArrayItem(lineup, i); i++)
        if (!roster_find(reader, cJSON_GetArrayItem(lineup, i), &candidates[i]))
            return false;
    if (!games)
        return reader_refuse(reader, entry->node,
                             "the key \"game\" is missing; add one such as \"game\": \"%s\"",
                             reader->plan->plugins->match_games.at(0)->name);
    if (!cJSON_IsArray(games) || !games->child)
        return expand_game(&expansion, games);
    for (const cJSON *game = games->child; game; game = game->next)
        if (!expand_game(&expansion, game))
            return false;
    return true;
}
