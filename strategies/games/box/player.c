// The strongest Box player, which users get as `alphabeta`.
#include "strategies/game_hooks.h"
#include "strategies/games/box/root.h"

typedef struct {
    Player base;
    const Box *box;
    uint64_t games;
    BoxBelief belief;
    BoxSearch search;
    BoxRoot root;
    BoxEntry table[];
} BoxPlayer;

// A game leaves about 50 cells empty, and a round fills about 20. The last moves need next to no
// time, so their shares stay in reserve for a machine that is busy.
static int estimate_moves_left(const BoxState *state) {
    int usable = BOX_CELLS - 50 - box_count(&state->filled);
    return 2 + (usable > 0 ? usable / 22 : 0);
}

static Move think(BoxPlayer *player, const Turn *turn, bool forced_moves_too) {
    BoxSearch *search = &player->search;
    BoxRoot *root = &player->root;
    BoxState state = *(const BoxState *)turn->state;
    budget_begin_move(&search->budget, turn, estimate_moves_left(&state));
    if (!state.colours[state.to_move]) // a position may leave it out
        player->box->base.ops->guess(&player->box->base, (State *)&state, turn->rng);
    search->nodes = 0;
    search->aborted = false;
    box_belief_update(&player->belief, player->box, &search->model, &state);
    box_root_begin(root, search, player->box, &state, &player->belief);
    for (bool more = root->count > 1 || forced_moves_too; more;)
        more = box_root_deepen(root, search);
    budget_end_move(&search->budget);
    return box_move(root->choices[0].placement, (int)state.hand);
}

static bool begin(Player *base, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    BoxPlayer *player = (BoxPlayer *)base;
    budget_begin_game(&player->search.budget);
    player->search.salt = hash_scramble(++player->games);
    return true;
}

static Termination choose(Player *base, const Turn *turn, Move *move, Error *error) {
    (void)error;
    BoxPlayer *player = (BoxPlayer *)base;
    *move = think(player, turn, false);
    if (turn->info && player->root.count > 1) { // a forced move is not searched
        search_info_set_score(turn->info, player->root.choices[0].worth.value);
        turn->info->depth = player->root.depth / BOX_PLY;
        turn->info->nodes = player->search.nodes;
    }
    return TERMINATION_NORMAL;
}

static void write_note(const BoxPlayer *player, char *note) {
    bool exact = true;
    for (int i = 0; i < player->root.count; i++)
        exact &= player->root.choices[i].worth.exact;
    note += sprintf(note, "expected competition points%s; the opponent's colour:",
                    exact ? ", searched to the end" : "");
    const char *separator = "";
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        if (player->belief.chances[colour] >= 0.005f) {
            note += sprintf(note, "%s %d (%.0f%%)", separator, colour,
                            100 * player->belief.chances[colour]);
            separator = ",";
        }
}

static void analyze(Player *base, const Turn *turn, Analysis *analysis) {
    BoxPlayer *player = (BoxPlayer *)base;
    analysis->best[analysis->best_count++] = think(player, turn, true);
    analysis->kind = VALUE_NUMBER;
    analysis->value = (double)box_points(0) + player->root.choices[0].worth.value;
    analysis->nodes = player->search.nodes;
    analysis->depth = player->root.depth / BOX_PLY;
    write_note(player, analysis->note);
}

static const PlayerOps ops = {.begin = begin, .choose = choose, .analyze = analyze};

static Player *create(const Game *game, Limits limits, size_t table_bytes, Error *error) {
    BoxPlayer *player = allocate(1, sizeof *player + table_bytes, error);
    if (!player)
        return NULL;
    player->base.ops = &ops;
    player->box = (const Box *)game;
    BoxSearch *search = &player->search;
    search->budget = (Budget){.game = game, .own = limits, .counts_depth = true};
    box_model_build(&search->model, &box_weights);
    search->rate = &CPU_PICK(box_rate);
    search->table = player->table;
    search->table_size = table_bytes / sizeof(BoxEntry);
    return &player->base;
}

GameHooks box_hooks(const Game *game) {
    (void)game;
    return (GameHooks){.alphabeta = create};
}
