#include "harness/play/adjudicator.h"

#include <math.h>

bool adjudicator_decides(Adjudicator *adjudicator, const UgiGame *game, int ply, int seat,
                         const SearchInfo *info) {
    double size = fabs(info->score);
    bool wins = game->win.is_on && (size >= game->win.score || score_is_mate(info->score));
    bool draws = game->draw.is_on && size <= game->draw.score && !score_is_mate(info->score);
    int winner = !wins ? NOBODY : info->score > 0 ? seat : 1 - seat;
    bool is_clear = info->has_score && (wins || draws);
    if (!is_clear || winner != adjudicator->winner)
        *adjudicator = (Adjudicator){winner};
    if (!is_clear)
        return false;
    const Adjudication *rule = wins ? &game->win : &game->draw;
    adjudicator->agrees[seat] = true;
    return ++adjudicator->plies >= rule->plies && ply >= rule->after &&
           adjudicator->agrees[1 - seat];
}
