#include "harness/experiment/pairing.h"

#include <stdlib.h>

#include "harness/experiment/identity.h"
#include "harness/experiment/seating.h"
#include "harness/version.h"

enum { CACHE_SLOTS = 4 * MAX_ENTRANTS + 1, SAMPLE_GAMES = 32 };

typedef struct {
    const void *key; // a game, a book or a spec: matches share them
    uint64_t hash, code;
} Known;

typedef struct {
    const Experiment *experiment;
    const uint64_t *run_identity; // if files must not be read
    Error *error;
    Known known[CACHE_SLOTS];
} Identifier;

// Whether *known is filled in already.
static bool recall(Identifier *identifier, const void *key, Known **known) {
    size_t slot = hash_scramble((uintptr_t)key) % CACHE_SLOTS;
    for (int tries = 0; tries < 16 && identifier->known[slot].key != key; tries++) {
        if (!identifier->known[slot].key)
            break;
        slot = (slot + 1) % CACHE_SLOTS;
    }
    *known = &identifier->known[slot];
    if ((*known)->key == key)
        return true;
    **known = (Known){key};
    return false;
}

// A hash of some random games, which stays the same for as long as the rules do.
static uint64_t sample_rules(const Game *game) {
    uint64_t hash = 1;
    for (uint64_t i = 0; game->ops->moves && i < SAMPLE_GAMES; i++) {
        Rng rng = rng_stream(0, i, 0);
        State state;
        game->ops->start(game, &state, &rng);
        for (int ply = 0; ply < MAX_PLIES && !game_is_over(&state); ply++) {
            game_deal(game, &state, &rng);
            Move move = game_random_move(game, &state, &rng);
            char text[MOVE_TEXT];
            hash = hash_bytes(hash, text, (size_t)game->ops->format_move(game, move, text));
            game->ops->play(game, &state, move);
        }
        Outcome outcome = game->ops->outcome(game, &state);
        hash = hash_add(hash, (uint64_t)outcome.winner);
        for (int seat = 0; seat < game->players; seat++)
            hash = hash_add(hash_add(hash, game->has_scores ? (uint64_t)outcome.scores[seat] : 0),
                            game->has_points ? (uint64_t)outcome.points[seat] : 0);
    }
    return hash;
}

static bool identify_game(Identifier *identifier, const Game *game, Known **known) {
    if (recall(identifier, game, known))
        return true;
    (*known)->code = identifier->run_identity ? 0 : sample_rules(game);
    return game_identity(identifier->experiment, game, &(*known)->hash, identifier->error);
}

static bool identify_player(Identifier *identifier, const Entrant *entrant, Known **known) {
    const Experiment *experiment = identifier->experiment;
    if (recall(identifier, entrant->spec, known))
        return true;
    Spec spec;
    if (!spec_parse(&spec, experiment->catalogs.players, entrant->spec, identifier->error))
        return false;
    bool has_files = false;
    for (int i = 0; i < spec.schema->param_count; i++)
        has_files |= spec.schema->params[i].type >= PARAM_FILE && spec.values[i].set;
    (*known)->code = strcmp(spec.schema->name, "engine") == 0 ? 0 : winrate_playing_code;
    spec_destroy(&spec);
    if (!has_files || !identifier->run_identity)
        return player_identity(experiment, entrant->spec, &(*known)->hash, identifier->error);
    (*known)->hash = hash_bytes(*identifier->run_identity, entrant->spec, strlen(entrant->spec));
    return true;
}

static uint64_t identify_openings(Identifier *identifier, const Match *match) {
    Known *known;
    if (!match->opening_count)
        return 0;
    if (!recall(identifier, match->openings, &known))
        for (size_t i = 0; i < match->opening_count; i++)
            known->hash = hash_bytes(known->hash, match->openings[i], strlen(match->openings[i]));
    return known->hash;
}

// Databases keep these hashes: a new setting must add nothing while it has its default.
static bool identify(Identifier *identifier, const Match *match, Pairing *pairing) {
    Known *known;
    if (!identify_game(identifier, match->game, &known))
        return false;
    *pairing = (Pairing){known->hash, known->hash, .code = known->code};
    for (int i = 0; i < match->game->players; i++) {
        if (!identify_player(identifier, &match->players[i], &known))
            return error_at(identifier->error, "player \"%.200s\"", match->players[i].label);
        pairing->players[i] = known->hash;
        pairing->identity = hash_add(pairing->identity, known->hash);
        pairing->code = identifier->run_identity ? 0 : hash_add(pairing->code, known->code);
    }
    const uint64_t settings[] = {identifier->experiment->seed, match->rotate,
                                 (uint64_t)match->opening_plies,
                                 identify_openings(identifier, match)};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        pairing->identity = hash_add(pairing->identity, settings[i]);
    return true;
}

static bool number_copies(Pairing *pairings, int count, Error *error) {
    size_t slots = 2 * (size_t)count + 1;
    const Pairing **latest = allocate(slots, sizeof(Pairing *), error);
    if (!latest)
        return false;
    for (Pairing *pairing = pairings; pairing < pairings + count; pairing++) {
        size_t slot = pairing->identity % slots;
        while (latest[slot] && latest[slot]->identity != pairing->identity)
            slot = (slot + 1) % slots;
        pairing->copy = latest[slot] ? latest[slot]->copy + 1 : 0;
        latest[slot] = pairing;
    }
    free(latest);
    return true;
}

static Pairing *identify_all(const Experiment *experiment, const uint64_t *run_identity,
                             Error *error) {
    Identifier identifier = {experiment, run_identity, error};
    Pairing *pairings = allocate((size_t)experiment->match_count, sizeof *pairings, error);
    bool ok = pairings != NULL;
    for (int i = 0; ok && i < experiment->match_count; i++)
        ok = identify(&identifier, &experiment->matches[i], &pairings[i]);
    if (ok && number_copies(pairings, experiment->match_count, error))
        return pairings;
    free(pairings);
    return NULL;
}

Pairing *pairings_identify(const Experiment *experiment, Error *error) {
    return identify_all(experiment, NULL, error);
}

Pairing *pairings_reconstruct(const Experiment *experiment, uint64_t run_identity, Error *error) {
    return identify_all(experiment, &run_identity, error);
}

// A match with a round for every shard goes by its pairing alone, so that a shard has the same
// rounds when the run is extended. The others are dealt on in turn, which keeps the shards equal.
void pairings_deal(Pairing *pairings, const Experiment *experiment, int shards) {
    uint64_t count = shards ? (uint64_t)shards : 1, dealt = 0;
    for (int i = 0; i < experiment->match_count; i++) {
        const Match *match = &experiment->matches[i];
        uint64_t rounds = seating_round(match, match->games ? match->games : MAX_GAMES) + 1;
        uint64_t own = hash_add(pairings[i].identity, (uint64_t)pairings[i].copy);
        bool in_turn = i == 0 || rounds < count || !pairings[i].code;
        pairings[i].first_shard = (int)((in_turn ? dealt : own) % count);
        dealt += in_turn ? rounds : 0;
    }
}

static int common_divisor(int one, int other) {
    while (other) {
        int rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

// A round-robin lists all of one player's matches first. Steps of the golden ratio spread them out.
int pairings_step(const Experiment *experiment) {
    if (experiment->tournament != TOURNAMENT_ROUND_ROBIN)
        return 1;
    int step = (int)(experiment->match_count * 0.618) + 1;
    while (common_divisor(step, experiment->match_count) != 1)
        step++;
    return step;
}
