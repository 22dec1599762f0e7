#include "harness/report/rated_players.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

#include "engine/base/text.h"

static int by_identity(const void *left, const void *right) {
    uint64_t a = ((const RatedPlayer *)left)->identity, b = ((const RatedPlayer *)right)->identity;
    return (a > b) - (a < b);
}

static void note_label(RatedPlayer *player, const char *label) {
    if (strcmp(player->entrant.label, label) != 0 &&
        !g_strv_contains((const char *const *)player->other_labels->data, label))
        g_array_append_val(player->other_labels, label);
}

const RatedPlayer *rated_players_find(RatedPlayers *players, uint64_t identity, Entrant entrant,
                                      int64_t run, Error *error) {
    RatedPlayer wanted = {identity, run, entrant, .next = players->latest};
    RatedPlayer **known = tfind(&wanted, &players->by_identity, by_identity);
    if (known) {
        note_label(*known, entrant.label);
        return *known;
    }
    RatedPlayer *player = allocate(1, sizeof *player, error);
    if (!player)
        return NULL;
    *player = wanted;
    if (tsearch(player, &players->by_identity, by_identity)) {
        player->other_labels = g_array_new(true, false, sizeof(const char *));
        return players->latest = player;
    }
    free(player);
    error_memory(error);
    return NULL;
}

static bool is_taken(const RatedPlayers *players, const RatedPlayer *player, const char *label) {
    for (const RatedPlayer *other = players->latest; other; other = other->next)
        if (other != player && (strcmp(other->entrant.label, label) == 0 ||
                                (other->label && strcmp(other->label, label) == 0)))
            return true;
    return false;
}

bool rated_players_label(RatedPlayers *players, Error *error) {
    for (RatedPlayer *player = players->latest; player; player = player->next) {
        player->label = duplicate(player->entrant.label, error);
        while (player->label && is_taken(players, player, player->label)) {
            char *longer = text_printf(error, "%s (run %" PRId64 ")", player->label, player->run);
            free(player->label);
            player->label = longer;
        }
        if (!player->label)
            return false;
    }
    return true;
}

static void free_player(void *player) {
    free(((RatedPlayer *)player)->label);
    g_array_unref(((RatedPlayer *)player)->other_labels);
    free(player);
}

void rated_players_destroy(RatedPlayers *players) {
    tdestroy(players->by_identity, free_player);
}
