// Who may be the best player: those whom the games cannot tell from the leader.
#include "harness/report/league.h"

// A sweep asks which of its own players is best, however strong their opponent is.
void league_choose_contenders(League *league) {
    int swept = 0;
    for (int i = 0; i < league->count; i++)
        swept += league->standings[i].swept;
    for (Standing *own = league->standings; own < league->standings + league->count; own++) {
        own->contends = sample_size(&own->sample) > 0 && (own->swept || swept < 2);
        league->contenders += own->contends;
    }
}

// Three players have no ratings. They share a point, so two scores may move in opposite
// directions: their margins add.
static double standard_errors_behind(const Standing *leader, const Standing *other) {
    double margin = leader->score.value - leader->score.interval.low + other->score.interval.high -
                    other->score.value;
    return Z_95 * (leader->score.value - other->score.value) / margin;
}

void league_compare_contenders(League *league) {
    const Standing *leader = NULL;
    for (Standing *own = league->standings; own < league->standings + league->count; own++) {
        if (!own->contends)
            continue;
        leader = leader ? leader : own;
        double behind =
            league->game->players == 2 ? own->rating.behind : standard_errors_behind(leader, own);
        own->may_be_best = !significance_is_behind(behind, league->contenders);
    }
}
