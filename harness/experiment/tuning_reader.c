#include "harness/experiment/tuning_reader.h"

#include "engine/base/rng.h"
#include "harness/experiment/seating.h"
#include "harness/experiment/tuned_player.h"

static bool read_opponents(const Reader *reader, const cJSON *list, Candidates *opponents) {
    if (list && !cJSON_IsArray(list))
        return reader_found(reader, list, "a list of players, such as [\"mobility\", \"random\"]");
    for (const cJSON *node = list ? list->child : NULL; node; node = node->next) {
        Candidates found;
        if (!roster_find(reader, node, &found))
            return false;
        for (int i = 0; i < found.count; i++) {
            for (int earlier = 0; earlier < opponents->count; earlier++)
                if (opponents->members[earlier] == found.members[i])
                    return reader_refuse(reader, node, "\"%.200s\" is an opponent twice; keep one",
                                         found.members[i]->entrant.label);
            opponents->members[opponents->count++] = found.members[i];
        }
    }
    return true;
}

// Adds the matches of the check or of the search, and deals the games to them in whole rounds.
static bool add_matches(const Reader *reader, Entry entry, const char *const labels[2],
                        Candidates *opponents, uint64_t games) {
    Experiment *experiment = reader->experiment;
    const Tuning *tuning = experiment->tuning;
    entry.opponents = opponents;
    if (!(entry.tuned = roster_add(reader, entry.node, labels[0], tuning->player.text)))
        return false;
    if (tuning->self_play) {
        opponents->count = 1;
        if (!(opponents->members[0] =
                  roster_add(reader, entry.node, labels[1], tuning->player.text)))
            return false;
    }
    int first = experiment->match_count;
    if (!expand_entry(reader, &entry))
        return false;
    uint64_t matches = (uint64_t)(experiment->match_count - first);
    uint64_t round_games = (uint64_t)seating_round_games(experiment->matches);
    uint64_t rounds = games / round_games > matches ? games / round_games : matches;
    for (uint64_t i = 0; i < matches; i++) {
        Match *match = &experiment->matches[first + (int)i];
        if (match->game->players != experiment->matches->game->players)
            return reader_refuse(reader, entry.fields.nodes[KEY_GAME],
                                 "the games of one tuning must have the same number of players");
        match->games = (rounds + matches - 1 - i) / matches * round_games;
        match->swept_count = 0;
        match->seed_offset = first ? 2 * hash_add(0, i + 1) : 0;
    }
    return true;
}

bool tuning_read(const Reader *reader, const cJSON *node, const Entry *defaults) {
    static const KeyId others[] = {KEY_MATCHES, KEY_TOURNAMENT, KEY_GAMES_PER_MATCH, KEY_SPRT,
                                   KEY_PRECISION};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (defaults->fields.nodes[others[i]])
            return reader_refuse(reader, defaults->fields.nodes[others[i]],
                                 "found \"tune\" too, which says what is played; keep one");
    Fields fields;
    Candidates opponents = {0};
    Tuning *tuning = reader_allocate(reader, 1, sizeof *tuning);
    if (!tuning || !keys_read(reader, node, IN_TUNE, &fields) ||
        !tuned_player_read(reader, fields.nodes[KEY_TUNED], fields.nodes[KEY_START],
                           &tuning->player) ||
        !read_opponents(reader, fields.nodes[KEY_OPPONENTS], &opponents))
        return false;
    reader->experiment->tuning = tuning;
    tuning->self_play = opponents.count == 0;
    const Overrides *flags = &reader->overrides;
    if (flags->precision > 0)
        return error_input(reader->error, "--precision: a tuning plays a set number of games; "
                                          "leave the flag out, or raise check_games");
    if (flags->games > MAX_TUNING_GAMES)
        return error_input(reader->error, "--games: a tuning allows at most %d", MAX_TUNING_GAMES);
    tuning->games = flags->games ? flags->games : (uint64_t)fields.values[KEY_BUDGET].integer;
    tuning->check_games = flags->check_games ? flags->check_games
                          : fields.nodes[KEY_CHECK_GAMES]
                              ? (uint64_t)fields.values[KEY_CHECK_GAMES].integer
                              : (tuning->games + 9) / 10 * 2;
    Entry entry = *defaults;
    entry.node = fields.nodes[KEY_TUNED];
    if (!add_matches(reader, entry, (const char *[]){"best", "start"}, &opponents,
                     tuning->check_games))
        return false;
    tuning->opponents = opponents.count;
    tuning->matches = reader->experiment->match_count;
    entry.match.expect = (Expect){0};
    return add_matches(reader, entry, (const char *[]){"candidate", "rival"}, &opponents,
                       tuning->games);
}
