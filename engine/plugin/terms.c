// A plug-in game's terms. One that measures a side becomes a pair: own_NAME and opp_NAME.
#include "engine/plugin/adapter.h"

static int count_moves(const Game *game, const State *state, int seat) {
    const Adapter *adapter = adapter_of(game);
    return adapter->rules.count_moves ? adapter->rules.count_moves(&adapter->board, state, seat)
                                      : adapter_count_moves(game, state, seat);
}

static int ply(const Game *game, const State *state) {
    (void)game;
    return ((const WinrateState *)state)->ply;
}

static double measure(const Game *game, const State *state, int seat, int index) {
    const Adapter *adapter = adapter_of(game);
    return adapter->rules.term(&adapter->board, state, seat, index);
}

static void find_held(const Game *game, const State *state, Held *held) {
    const Adapter *adapter = adapter_of(game);
    for (int seat = 0; seat < game->players; seat++)
        adapter->rules.held(&adapter->board, state, seat, held->by_seat[seat]);
}

void adapter_add_terms(Adapter *adapter) {
    const WinrateGame *source = adapter->source;
    Term *term = adapter->terms;
    if (source->move_weight != 0) {
        *term++ = (Term){"own", "the moves that the side would have, were it to move",
                         terms_measure_moves, .weight = source->move_weight};
        *term++ = (Term){"opp", "the same for the opponent", terms_measure_moves,
                         .of_opponents = true, .weight = -source->move_weight};
    }
    for (int i = 0; i < WINRATE_MAX_TERMS && source->terms[i].name; i++) {
        const WinrateTerm *given = &source->terms[i];
        *term++ = (Term){given->name, given->help ? given->help : "", measure, i,
                         .weight = given->weight};
        if (given->unpaired)
            continue;
        char *own = adapter->term_names[i][0], *opp = adapter->term_names[i][1];
        snprintf(own, TERM_NAME_TEXT, "own_%s", given->name);
        snprintf(opp, TERM_NAME_TEXT, "opp_%s", given->name);
        term[-1].name = own;
        *term++ = (Term){opp, "the same for the opponent", measure, i, true, -given->weight};
    }
    adapter->ops.terms = adapter->terms;
    adapter->ops.safe_moves = count_moves;
    adapter->ops.ply = ply;
    adapter->ops.holder = adapter->rules.piece ? adapter_holder : NULL;
    adapter->ops.held = adapter->rules.piece && adapter->rules.held ? find_held : NULL;
}
