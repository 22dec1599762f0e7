// Who may be the best player: those whom the games cannot tell from the leader.
#include "harness/report/ranking.h"

// A sweep asks which of its own players is best, however strong their opponent is.
void ranking_choose_contenders(Ranking *ranking) {
    int swept = 0;
    for (int i = 0; i < ranking->count; i++)
        swept += ranking->standings[i].swept;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        own->contends = sample_size(&own->sample) > 0 && (own->swept || swept < 2);
        ranking->contenders += own->contends;
    }
}

// Three players have no ratings. They share a point, so two scores may move in opposite
// directions: their margins add.
static double standard_errors_behind(const Standing *leader, const Standing *other) {
    double margin = leader->score.value - leader->score.interval.low + other->score.interval.high -
                    other->score.value;
    return Z_95 * (leader->score.value - other->score.value) / margin;
}

// Nobody leads players whom no chain of games links.
static void dismiss_strangers(Ranking *ranking) {
    const Standing *last = NULL;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        if (own->contends && last && last->rating.pool != own->rating.pool)
            ranking->contenders = 0;
        last = own->contends ? own : last;
    }
    for (int i = 0; ranking->contenders == 0 && i < ranking->count; i++)
        ranking->standings[i].contends = false;
}

void ranking_compare_contenders(Ranking *ranking) {
    dismiss_strangers(ranking);
    const Standing *leader = NULL;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        if (!own->contends)
            continue;
        leader = leader ? leader : own;
        double behind =
            ranking->game->players == 2 ? own->rating.behind : standard_errors_behind(leader, own);
        own->may_be_best = !significance_is_behind(behind, ranking->contenders);
    }
}
