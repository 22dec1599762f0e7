#include "harness/experiment/expand.h"

#include <stdlib.h>

#include "harness/experiment/goals.h"
#include "harness/experiment/openings.h"
#include "harness/experiment/paths.h"
#include "harness/experiment/plugin_keys.h"
#include "harness/experiment/roster.h"
#include "harness/experiment/sweep_reader.h"

// Both fill whole rounds of seat orders.
enum { USUAL_GAMES = 100, USUAL_GAMES_OF_THREE = 120 };

// An entry on one game, while its players are chosen.
typedef struct {
    const Reader *reader;
    const Entry *entry;
    Candidates *candidates; // for each place in the entry's `players`
    Match match;
    SweepPoint point; // the game's
    Member *members[MAX_PLAYERS];
    Book *book; // the match's openings, or NULL
} Expansion;

static void append_point(Match *match, const SweepPoint *point, int player) {
    for (int i = 0; i < point->count; i++) {
        match->swept[match->swept_count] = point->values[i];
        match->swept[match->swept_count++].player = player;
    }
}

static bool gather_swept(const Expansion *expansion, Match *match) {
    int count = expansion->point.count;
    for (int i = 0; i < match->game->players; i++)
        count += expansion->members[i]->point.count;
    if (count == 0)
        return true;
    if (match->swept_count)
        return reader_refuse(expansion->reader, expansion->entry->fields.nodes[KEY_SWEPT],
                             "this match has sweeps of its own; remove the key");
    match->swept = reader_allocate(expansion->reader, (size_t)count, sizeof *match->swept);
    if (!match->swept)
        return false;
    append_point(match, &expansion->point, NOBODY);
    for (int i = 0; i < match->game->players; i++)
        append_point(match, &expansion->members[i]->point, i);
    return true;
}

static bool add_match(const Expansion *expansion) {
    const Reader *reader = expansion->reader;
    Experiment *experiment = reader->experiment;
    if (experiment->match_count == MAX_MATCHES)
        return reader_refuse(reader, expansion->entry->node,
                             "too many matches; allowed: %d, with sweeps and tournaments expanded",
                             MAX_MATCHES);
    if (experiment->match_count == reader->arena->match_capacity) {
        int capacity = reader->arena->match_capacity = 2 * experiment->match_count + 16;
        Match *matches = reallocarray(experiment->matches, (size_t)capacity, sizeof *matches);
        if (!matches)
            return error_memory(reader->error);
        experiment->matches = matches;
    }
    Match *match = &experiment->matches[experiment->match_count++];
    *match = expansion->match;
    for (int i = 0; i < match->game->players; i++) {
        Member *member = expansion->members[i];
        const cJSON *lineup = expansion->entry->fields.nodes[KEY_PLAYERS];
        match->players[i] = member->entrant;
        member->plays = true;
        if (reader->folder &&
            !roster_check_member(experiment->catalogs.players, member, match, reader->error))
            return reader_blame(reader, lineup                ? cJSON_GetArrayItem(lineup, i)
                                        : member->declaration ? member->declaration
                                                              : expansion->entry->node);
    }
    if (expansion->book)
        expansion->book->uses++;
    return gather_swept(expansion, match);
}

// Every way to fill the places from `place` on, each with one of its candidates.
static bool add_lineups(Expansion *expansion, int place) {
    if (place == expansion->match.game->players)
        return add_match(expansion);
    for (int i = 0; i < expansion->candidates[place].count; i++) {
        expansion->members[place] = expansion->candidates[place].members[i];
        if (!add_lineups(expansion, place + 1))
            return false;
    }
    return true;
}

// Every way to fill them with members from `first` on, in their order.
static bool add_meetings(Expansion *expansion, int place, int first) {
    if (place == expansion->match.game->players)
        return add_match(expansion);
    ExperimentArena *arena = expansion->reader->arena;
    bool is_challenger =
        place == 0 && expansion->reader->experiment->tournament == TOURNAMENT_GAUNTLET;
    for (int i = first; i < (is_challenger ? 1 : arena->member_count); i++) {
        expansion->members[place] = &arena->members[i];
        if (!add_meetings(expansion, place + 1, i + 1))
            return false;
    }
    return true;
}

static bool set_openings(Expansion *expansion, GameVariant *variant) {
    const Reader *reader = expansion->reader;
    const Entry *entry = expansion->entry;
    int plies = entry->match.opening_plies;
    bool is_new = variant->verified_book != entry->book;
    if (is_new && !openings_for_game(reader, entry->fields.nodes[KEY_OPENINGS], entry->book,
                                     variant->game, &variant->positions))
        return false;
    if ((is_new || variant->verified_plies != plies) && reader->folder &&
        !openings_check_plies(variant->positions, variant->game, plies, reader->error))
        return reader_blame(reader, entry->fields.nodes[KEY_OPENING_PLIES]);
    variant->verified_book = entry->book;
    variant->verified_plies = plies;
    expansion->book = variant->positions;
    return openings_give(reader, expansion->book, &expansion->match);
}

static bool add_opponents(Expansion *expansion) {
    const Entry *entry = expansion->entry;
    for (int i = 0; i < entry->opponents->count; i++) {
        for (int place = 0; place < MAX_PLAYERS; place++)
            expansion->members[place] = place ? entry->opponents->members[i] : entry->tuned;
        if (!add_match(expansion))
            return false;
    }
    return true;
}

static bool expand_on(Expansion *expansion, GameVariant *variant) {
    const Reader *reader = expansion->reader;
    const Entry *entry = expansion->entry;
    const Game *game = variant->game;
    Match *match = &expansion->match;
    *match = entry->match;
    match->game = game;
    match->catalog = reader->experiment->catalogs.players;
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS];
    if (!plugin_keys_describe(reader, variant, cJSON_GetArraySize(lineup)))
        return false;
    if (!match->games && !match->has_sprt && match->precision == 0)
        match->games = game->players == 2 ? USUAL_GAMES : USUAL_GAMES_OF_THREE;
    int count = lineup ? cJSON_GetArraySize(lineup) : reader->arena->member_count;
    if (lineup ? count != game->players : count < game->players && !entry->tuned)
        return reader_refuse(reader, lineup ? lineup : entry->node,
                             "found %d player%s, but %s needs %d", count, count == 1 ? "" : "s",
                             game->spec, game->players);
    return goals_check(reader, &entry->fields, match) && set_openings(expansion, variant) &&
           (lineup         ? add_lineups(expansion, 0)
            : entry->tuned ? add_opponents(expansion)
                           : add_meetings(expansion, 0, 0));
}

static GameVariant *open_variant(const Reader *reader, const Entry *entry, const cJSON *node,
                                 Spec *spec) {
    if (entry->book &&
        !openings_set_size(reader, entry->fields.nodes[KEY_OPENINGS], entry->book, spec))
        return NULL;
    GameVariant *variant =
        spec_finish(spec, reader->error) &&
                (!reader->folder || paths_resolve_spec(spec, reader->folder, reader->error))
            ? arena_game_variant(reader->arena, spec, reader->error)
            : NULL;
    if (!variant)
        reader_blame(reader, node);
    return variant;
}

static bool expand_game(Expansion *expansion, const cJSON *node) {
    const Reader *reader = expansion->reader;
    Sweep sweep;
    if (!sweep_read(reader, node, reader->experiment->catalogs.games, &sweep))
        return false;
    for (int i = 0; i < sweep.count; i++) {
        Choice choice;
        GameVariant *variant = sweep_choose(reader, node, &sweep, i, &choice)
                                   ? open_variant(reader, expansion->entry, node, &choice.spec)
                                   : NULL;
        spec_destroy(&choice.spec);
        expansion->point = choice.point;
        if (!variant || !expand_on(expansion, variant))
            return false;
    }
    return true;
}

bool expand_entry(const Reader *reader, const Entry *entry) {
    Candidates candidates[MAX_PLAYERS];
    Expansion expansion = {.reader = reader, .entry = entry, .candidates = candidates};
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS], *games = entry->fields.nodes[KEY_GAME];
    if (lineup && !cJSON_IsArray(lineup))
        return reader_found(reader, lineup,
                            "a list of players, such as [\"mobility\", \"random\"]");
    for (int i = 0; i < MAX_PLAYERS && cJSON_GetArrayItem(lineup, i); i++)
        if (!roster_find(reader, cJSON_GetArrayItem(lineup, i), &candidates[i]))
            return false;
    if (!games)
        return reader_refuse(reader, entry->node,
                             "the key \"game\" is missing; add one such as \"game\": \"%s\"",
                             reader->experiment->catalogs.games->at(0)->name);
    if (!cJSON_IsArray(games) || !games->child)
        return expand_game(&expansion, games);
    for (const cJSON *game = games->child; game; game = game->next)
        if (!expand_game(&expansion, game))
            return false;
    return true;
}
