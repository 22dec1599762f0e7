// The mobility player for any game. Values are always the searching player's, and a
// node maximises or minimises by whose turn it is, so a player may move twice in a row. With three
// players, both opponents are taken to play against the searcher.
#include "engine/terms.h"
#include "strategies/minimax/mobility.h"

// A leaf is worth twice own * a - opp * b, which leaves the odd numbers to tell a draw by.
enum { WIN = 1 << 28, BEYOND = WIN + 1 };

typedef struct {
    Player base;
    const Game *game;
    MobilitySettings settings;
} GeneralMobility;

typedef struct {
    const Game *game;
    const Turn *turn;
    int seat, depth, own, opp, draw;
    uint64_t nodes;
    Move killers[MOBILITY_MAX_DEPTH]; // by depth left: the move that last cut a search short
} Search;

static int final_value(const Search *search, const State *state) {
    int winner = search->game->ops->outcome(search->game, state).winner;
    return winner == NOBODY ? search->draw : winner == search->seat ? WIN : -WIN;
}

static int leaf_value(const Search *search, const State *state) {
    int value = 0;
    for (int seat = 0; seat < search->game->players; seat++)
        value += (seat == search->seat ? search->own : -search->opp) *
                 terms_count_moves(search->game, state, seat);
    return 2 * value;
}

static int node_value(Search *search, const State *state, int depth, int low, int high);

// The value after a move: exact if it lies between low and high, else a bound on the same side.
static int move_value(Search *search, const State *state, Move move, int depth, int low, int high) {
    State next;
    game_copy(search->game, &next, state);
    search->game->ops->play(search->game, &next, move);
    search->nodes++;
    return game_is_over(&next) ? final_value(search, &next)
           : depth == 1        ? leaf_value(search, &next)
                               : node_value(search, &next, depth - 1, low, high);
}

// The same guarantee, for a game that is not over. Once the turn is stopped it means nothing.
static int node_value(Search *search, const State *state, int depth, int low, int high) {
    if (turn_is_stopped(search->turn))
        return 0;
    Move moves[MAX_MOVES];
    int count = search->game->ops->moves(search->game, state, moves);
    for (int i = 1; i < count; i++)
        if (moves[i] == search->killers[depth]) {
            moves[i] = moves[0];
            moves[0] = search->killers[depth];
            break;
        }
    bool own_turn = state->to_move == search->seat;
    for (int i = 0; i < count; i++) {
        int value = move_value(search, state, moves[i], depth, low, high);
        if (own_turn ? value >= high || value == WIN : value <= low || value == -WIN) {
            search->killers[depth] = moves[i];
            return value;
        }
        if (own_turn && value > low)
            low = value;
        if (!own_turn && value < high)
            high = value;
    }
    return own_turn ? low : high;
}

// Lists every move of the best value at `depth`, and returns that value exactly.
static int best_moves(Search *search, int depth, Move best[MAX_MOVES], int *best_count) {
    const State *state = search->turn->state;
    int count = search->game->ops->moves(search->game, state, best), top = -WIN;
    *best_count = 0;
    for (int i = 0; i < count; i++) {
        int value = move_value(search, state, best[i], depth, top - 1, BEYOND);
        if (value > top)
            *best_count = 0;
        if (value >= top) {
            top = value;
            best[(*best_count)++] = best[i];
        }
    }
    return top;
}

// A win at once comes before all other wins.
static int search_root(Search *search, Move best[MAX_MOVES], int *best_count) {
    int value = best_moves(search, 1, best, best_count);
    return value == WIN || search->depth == 1 ? value
                                              : best_moves(search, search->depth, best, best_count);
}

static Search begin_search(const GeneralMobility *player, const Turn *turn) {
    const MobilitySettings *settings = &player->settings;
    int depth = mobility_depth(settings, turn);
    bool switched =
        mobility_is_switched(settings, player->game->ops->ply(player->game, turn->state), depth);
    return (Search){.game = player->game,
                    .turn = turn,
                    .seat = turn->state->to_move,
                    .depth = depth,
                    .own = switched ? settings->opp : settings->own,
                    .opp = switched ? settings->own : settings->opp};
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Search search = begin_search((const GeneralMobility *)player, turn);
    Move best[MAX_MOVES];
    int count;
    search_root(&search, best, &count);
    *move = best[rng_below(turn->rng, count)];
    return TERMINATION_NORMAL;
}

// Whether a value of 0 is a drawn game's and no leaf's: it then follows what a draw is worth.
static bool is_drawn(Search search) {
    Move best[MAX_MOVES];
    int count;
    for (search.draw = -1; search.draw <= 1; search.draw += 2)
        if (search_root(&search, best, &count) != search.draw)
            return false;
    return true;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Search search = begin_search((const GeneralMobility *)player, turn);
    int value = search_root(&search, analysis->best, &analysis->best_count);
    analysis->kind = value == WIN                     ? VALUE_WIN
                     : value == -WIN                  ? VALUE_LOSS
                     : value == 0 && is_drawn(search) ? VALUE_DRAW
                                                      : VALUE_NUMBER;
    analysis->value = analysis->kind == VALUE_NUMBER ? value / 2.0 : 0;
    analysis->depth = search.depth;
    analysis->nodes = search.nodes;
}

static const PlayerOps ops = {.choose = choose, .analyze = analyze};

Player *mobility_general_create(const Game *game, const MobilitySettings *settings, Error *error) {
    GeneralMobility *player = allocate(1, sizeof *player, error);
    if (player)
        *player = (GeneralMobility){{&ops}, game, *settings};
    return (Player *)player;
}
