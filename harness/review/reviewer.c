#include "harness/review/reviewer.h"

#include "engine/base/clock.h"
#include "harness/play/record.h"

enum { SOLVER_BYTES = 256 << 20, DICE_SAMPLES = 16 };
// Earlier positions are harder, so the solver gives a game up after failing so often in a row.
enum { MOST_FAILURES = 2 };

// A stored move tells what was dealt for it, since no other deal makes it legal.
static void deal_again(const Game *game, State *state, Move played) {
    Move moves[MAX_MOVES];
    State before = *state;
    for (Rng rng = {0};; *state = before) {
        game_deal(game, state, &rng);
        for (int i = game->ops->moves(game, state, moves); i-- > 0;)
            if (moves[i] == played)
                return;
    }
}

LiveGame reviewed_game_at(const Game *game, const ReviewedGame *reviewed, int ply) {
    LiveGame live = {game, reviewed->start, reviewed->start};
    while (live.line.count < ply)
        live_game_play(&live, reviewed->moves[live.line.count].played);
    if (game->ops->deal && ply < reviewed->plies)
        deal_again(game, &live.state, reviewed->moves[ply].played);
    return live;
}

bool reviewer_init(Reviewer *reviewer, const Match *match, const ReviewOptions *options,
                   const atomic_bool *stop, Error *error) {
    *reviewer = (Reviewer){match, options, stop};
    reviewer->judge = player_open(options->players, match->game, options->judge, error);
    if (!reviewer->judge)
        return error_at(error, "--judge");
    return options->seconds == 0 || !game_is_pure_duel(match->game) ||
           (reviewer->solver = solver_create(match->game, SOLVER_BYTES, 1, error));
}

void reviewer_destroy(Reviewer *reviewer) {
    solver_destroy(reviewer->solver);
    player_close(reviewer->judge);
}

// What is proven of a position, as the chances of the first seat.
typedef struct {
    double low, high;
    bool has_best;
    Move best; // makes sure of the mover's bound
} Proof;

typedef struct {
    const atomic_bool *stop;
    double deadline;
    bool is_done;
} Watch;

static double chance_of(int value) {
    return value > 0 ? 1 : value < 0 ? 0 : 0.5;
}

// The margin of a game that counts points does not matter here.
static bool go_on(void *context, const Solution *so_far) {
    Watch *watch = context;
    bool is_decided = so_far->high < 0 || (so_far->low > 0 && so_far->has_best);
    watch->is_done |= is_decided || atomic_load(watch->stop) || clock_seconds() > watch->deadline;
    return !watch->is_done;
}

static Proof prove(const Reviewer *reviewer, const State *state) {
    const Game *game = reviewer->match->game;
    if (game_is_over(state)) {
        int winner = game->ops->outcome(game, state).winner;
        double chance = winner == NOBODY ? 0.5 : winner == 0;
        return (Proof){chance, chance};
    }
    Watch watch = {reviewer->stop, clock_seconds() + reviewer->options->seconds};
    Solution solution = solver_solve(reviewer->solver, state, &(Watcher){go_on, &watch});
    double low = chance_of(solution.low), high = chance_of(solution.high);
    return (Proof){state->to_move ? 1 - high : low, state->to_move ? 1 - low : high,
                   solution.has_best, solution.best};
}

static void prove_moves(const Reviewer *reviewer, ReviewedGame *game) {
    const Game *rules = reviewer->match->game;
    LiveGame end = reviewed_game_at(rules, game, game->plies);
    Proof after = prove(reviewer, &end.state);
    for (int ply = game->plies - 1, failures = 0;
         ply >= game->opening_plies && failures < MOST_FAILURES; ply--) {
        ReviewedMove *move = &game->moves[ply];
        LiveGame live = reviewed_game_at(rules, game, ply);
        double least = move->seat ? 1 - after.high : after.low;
        double most = move->seat ? 1 - after.low : after.high;
        // A move that keeps a win proves it.
        Proof before = least == 1 ? after : prove(reviewer, &live.state);
        double sure = move->seat ? 1 - before.high : before.low;
        double possible = move->seat ? 1 - before.low : before.high;
        if (sure > most && before.has_best)
            *move = (ReviewedMove){MOVE_PROVEN, move->seat, move->played, before.best, sure, most};
        else if (least >= possible)
            *move = (ReviewedMove){MOVE_PROVEN, move->seat, move->played, 0, least, least};
        failures = before.low == before.high ? 0 : failures + 1;
        after = before;
    }
}

static bool ask(const Reviewer *reviewer, const LiveGame *live, uint64_t seed, Move *move,
                double *score, Error *error) {
    SearchInfo info = {0};
    if (!live_game_ask(live, reviewer->judge, seed, reviewer->stop, move, &info, error))
        return error->kind == ERROR_INTERRUPTED ? false : error_at(error, "--judge");
    *score = info.has_score ? info.score : NAN;
    return true;
}

// Of three or more players, one may lose a game that has no winner.
static double final_points(const Game *game, const State *state, int seat) {
    GameRecord record = {.result = result_of_state(game, state),
                         .ending = game_is_cut_off(game, state) ? "max_plies" : NULL};
    record_place_seats(&record, game->players);
    return record.result.winner == seat ? 1 : record.result.seats[seat].place == 1 ? 0.5 : 0;
}

static Prospect prospect_of(double score) {
    return score_is_mate(score) ? (Prospect){score > 0} : (Prospect){0, 1, score};
}

// A move is worth what the judge, playing on from it, makes of the mover's next turn. So two moves
// are compared on equal terms, whatever the number of players.
static bool play_on(const Reviewer *reviewer, LiveGame live, Move move, uint64_t seed,
                    Prospect *found, Error *error) {
    int seat = (unsigned char)live.state.to_move;
    Rng deals = rng_stream(seed, 0, 1);
    double score;
    do {
        live_game_play(&live, move);
        live_game_roll(&live, &deals);
        live_game_deal(&live, &deals);
        if (game_is_over(&live.state)) {
            *found = (Prospect){final_points(live.game, &live.state, seat)};
            return true;
        }
        if (!ask(reviewer, &live, seed, &move, &score, error))
            return false;
        // A judge may play a forced move without a search, and so without a score.
    } while (live.state.to_move != seat || isnan(score));
    *found = prospect_of(score);
    return true;
}

// One bad roll must not make a mistake of a good move.
static bool weigh(const Reviewer *reviewer, const LiveGame *live, Move move, uint64_t seed,
                  Prospect *mean, Error *error) {
    int samples = game_has_chance(live->game) ? DICE_SAMPLES : 1;
    Prospect sum = {0}, one;
    for (int i = 0; i < samples; i++) {
        if (!play_on(reviewer, *live, move, seed + (uint64_t)i, &one, error))
            return false;
        sum = (Prospect){sum.settled + one.settled, sum.open + one.open, sum.score + one.score};
    }
    *mean = (Prospect){sum.settled / samples, sum.open / samples, sum.score / fmax(sum.open, 1)};
    return true;
}

static bool estimate_move(const Reviewer *reviewer, ReviewedGame *game, int ply, Error *error) {
    ReviewedMove *move = &game->moves[ply];
    LiveGame live = reviewed_game_at(reviewer->match->game, game, ply);
    uint64_t seed = rng_stream(reviewer->options->seed, game->number, (uint64_t)ply).counter;
    move->basis = MOVE_ESTIMATED;
    if (!ask(reviewer, &live, seed, &move->better, &move->score, error))
        return false;
    move->after_better = move->after_played = prospect_of(move->score);
    return move->better == move->played ||
           (weigh(reviewer, &live, move->better, seed, &move->after_better, error) &&
            weigh(reviewer, &live, move->played, seed, &move->after_played, error));
}

bool reviewer_review(Reviewer *reviewer, ReviewedGame *game, Error *error) {
    if (reviewer->solver)
        prove_moves(reviewer, game);
    for (int ply = game->opening_plies; ply < game->plies; ply++)
        if (game->moves[ply].basis == MOVE_UNJUDGED && game->moves[ply].seat != CHANCE &&
            !estimate_move(reviewer, game, ply, error))
            return false;
    return game_has_kept_limits(reviewer->match->game, error) &&
           (!atomic_load(reviewer->stop) || error_interrupted(error));
}
