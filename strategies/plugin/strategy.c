#include "strategies/plugin/strategy.h"

#include <math.h>
#include <stdlib.h>

#include "engine/plugin/game.h"
#include "engine/plugin/schema.h"
#include "engine/terms.h"
#include "strategies/budget.h"

// What the functions of a WinrateTurn work with.
typedef struct {
    WinrateTurn turn; // first, so that the functions find the rest
    const Game *game;
    const Turn *asked;
    Budget budget;
    State position;
    Term terms[MAX_TERMS]; // those in use move to the front, where they are found soonest
    int term_count;
    bool failed;
    Error failure;
} Host;

_Static_assert(sizeof(WinratePosition) == sizeof(State), "a position is a State");

static const Game *game_of(const WinrateTurn *turn) {
    return ((const Host *)turn)->game;
}

static int list_moves(WinrateTurn *turn, const WinratePosition *position, WinrateMove *moves) {
    return game_of(turn)->ops->moves(game_of(turn), (const State *)position, moves);
}

static void step(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after) {
    const Game *game = game_of(turn);
    if (after != before)
        game_copy(game, (State *)after, (const State *)before);
    game->ops->play(game, (State *)after, move);
    game_deal(game, (State *)after, (Rng *)turn->random);
}

static void play(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after) {
    step(turn, before, move, after);
    if (after->to_move == CHANCE)
        game_roll(game_of(turn), (State *)after, (Rng *)turn->random);
}

static int winner(WinrateTurn *turn, const WinratePosition *position) {
    return game_of(turn)->ops->outcome(game_of(turn), (const State *)position).winner;
}

static int playout(WinrateTurn *turn, const WinratePosition *position) {
    return game_playout(game_of(turn), (const State *)position, (Rng *)turn->random).winner;
}

static const Term *find_term(Host *host, const char *name) {
    for (int i = 0; i < host->term_count; i++)
        if (strcasecmp(host->terms[i].name, name) == 0) {
            Term found = host->terms[i];
            host->terms[i] = host->terms[i / 2];
            host->terms[i / 2] = found;
            return &host->terms[i / 2];
        }
    return NULL;
}

static void refuse_term(Host *host, const char *name) {
    const char *names[MAX_TERMS];
    Term terms[MAX_TERMS];
    for (int i = terms_list(host->game, terms); i-- > 0;)
        names[i] = terms[i].name;
    error_input(&host->failure, "%s has no term \"%.200s\"", host->game->spec, name);
    error_suggest(&host->failure, name, names, (size_t)host->term_count);
}

static double term(WinrateTurn *turn, const WinratePosition *position, int seat, const char *name) {
    Host *host = (Host *)turn;
    if (host->failed)
        return 0;
    const Term *found = find_term(host, name);
    if (found && seat >= 0 && seat < host->game->players)
        return position->to_move == NOBODY
                   ? 0
                   : term_value(found, host->game, (const State *)position, seat);
    if (found)
        error_input(&host->failure, "it asks for %s of seat %d; allowed: a seat from 0 to %d", name,
                    seat, host->game->players - 1);
    else
        refuse_term(host, name);
    host->failed = true;
    return 0;
}

static bool has_term(WinrateTurn *turn, const char *name) {
    return find_term((Host *)turn, name) != NULL;
}

static int holder(WinrateTurn *turn, const WinratePosition *position, int cell) {
    const Game *game = game_of(turn);
    return cell >= 0 && cell < game->cells && game->ops->holder
               ? game->ops->holder(game, (const State *)position, cell)
               : NOBODY;
}

static void write_move(WinrateTurn *turn, WinrateMove move, char *text) {
    game_of(turn)->ops->format_move(game_of(turn), move, text);
}

static void guess(WinrateTurn *turn, WinratePosition *position) {
    const Game *game = game_of(turn);
    game_copy(game, (State *)position, ((const Host *)turn)->asked->state);
    if (game->ops->guess)
        game->ops->guess(game, (State *)position, (Rng *)turn->random);
}

static bool must_stop(WinrateTurn *turn, double milliseconds) {
    const Host *host = (const Host *)turn;
    return host->failed || budget_is_out_of_time(&host->budget) ||
           (milliseconds > 0 &&
            (double)(clock_nanoseconds() - host->budget.started) >= milliseconds * 1e6);
}

static void host_init(Host *host, const Game *game) {
    *host = (Host){.turn = {.position = (const WinratePosition *)&host->position,
                            .moves = list_moves,
                            .play = play,
                            .winner = winner,
                            .playout = playout,
                            .term = term,
                            .has_term = has_term,
                            .holder = holder,
                            .write_move = write_move,
                            .guess = guess,
                            .must_stop = must_stop,
                            .step = step},
                   .game = game,
                   .budget = {game}};
    host->term_count = terms_list(game, host->terms);
}

static void host_begin_turn(Host *host, const Turn *turn) {
    host->asked = turn;
    host->turn.random = (WinrateRandom *)turn->rng;
    host->turn.value = NAN;
    host->turn.depth = 0;
    host->turn.nodes = 0;
    budget_begin_move(&host->budget, turn, 0);
    guess(&host->turn, (WinratePosition *)&host->position);
}

typedef struct {
    Player base;
    const WinrateStrategy *source;
    WinrateBoard board;
    WinrateValue params[WINRATE_MAX_PARAMS];
    Host host;
    _Alignas(max_align_t) unsigned char memory[];
} PluginPlayer;

static bool begin(Player *base, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seed, (void)stop, (void)error;
    PluginPlayer *player = (PluginPlayer *)base;
    if (player->source->begin)
        player->source->begin(player->memory, seat);
    else if (!player->source->setup)
        memset(player->memory, 0, player->source->memory_size);
    return true;
}

static bool check_choice(const Game *game, const State *state, Move move, Error *error) {
    if (game_is_legal(game, state, move))
        return true;
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    return error_input(error,
                       "in the position \"%s\" it returns %u, which is no legal move; return one "
                       "of those that turn->moves lists",
                       position, move);
}

// A strategy's mistake is no forfeit, but breaks the run: it is code to mend, as ours would be.
static Termination choose(Player *base, const Turn *turn, Move *move, Error *error) {
    PluginPlayer *player = (PluginPlayer *)base;
    Host *host = &player->host;
    host_begin_turn(host, turn);
    *move = player->source->choose(&host->turn);
    if (turn->info) {
        turn->info->has_score = isfinite(host->turn.value);
        turn->info->score = turn->info->has_score ? host->turn.value : 0;
        turn->info->depth = host->turn.depth;
        turn->info->nodes = host->turn.nodes;
    }
    if (host->failed)
        *error = host->failure;
    else if (check_choice(host->game, &host->position, *move, error))
        return TERMINATION_NORMAL;
    error->kind = ERROR_BROKEN;
    error_at(error, "the strategy %s", player->source->name);
    return TERMINATION_CRASH;
}

static void destroy(Player *base) {
    PluginPlayer *player = (PluginPlayer *)base;
    if (player->source->destroy)
        player->source->destroy(player->memory);
    free(player);
}

static const PlayerOps ops = {.begin = begin, .choose = choose, .destroy = destroy};

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const WinrateStrategy *source = ((const PluginStrategy *)spec->schema)->source;
    PluginPlayer *player = allocate(1, sizeof *player + source->memory_size, error);
    if (!player)
        return NULL;
    player->base.ops = &ops;
    player->source = source;
    player->board = plugin_game_board(game);
    plugin_get_values(spec, 0, player->params);
    host_init(&player->host, game);
    player->host.turn.board = &player->board;
    player->host.turn.params = player->params;
    player->host.turn.memory = player->memory;
    const char *refusal =
        source->setup ? source->setup(&player->board, player->params, player->memory) : NULL;
    for (int i = 0; i < WINRATE_MAX_PARAMS; i++)
        player->params[i].text = NULL;
    if (!refusal)
        return &player->base;
    error_input(error, "%s cannot play %s: %s", source->name, game->spec, refusal);
    free(player);
    return NULL;
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    const WinrateStrategy *source = ((const PluginStrategy *)spec->schema)->source;
    if (source->game && strcasecmp(source->game, game->type->schema.name) != 0)
        return error_input(error, "%s cannot play %s; it plays only %s", source->name, game->spec,
                           source->game);
    if (!source->setup)
        return true;
    Player *player = create(game, spec, error);
    if (!player)
        return false;
    destroy(player);
    return true;
}

bool plugin_strategy_init(PluginStrategy *strategy, const WinrateStrategy *source, Error *error) {
    const size_t most_memory = (size_t)1 << 40;
    if (!plugin_check_name("a strategy", source->name, "-", error))
        return false;
    *strategy = (PluginStrategy){{.schema = {source->name, source->summary ? source->summary : ""},
                                  .plays = strategy_plays_all,
                                  .check = check,
                                  .create = create},
                                 source};
    bool ok =
        (source->choose || error_input(error, "the function `choose` is missing; set it")) &&
        (source->memory_size <= most_memory ||
         error_input(error, "memory_size is %zu; allowed: up to %zu", source->memory_size,
                     most_memory)) &&
        plugin_add_params(&strategy->strategy.schema, strategy->params, source->params, error);
    Schema *schema = &strategy->strategy.schema;
    if (ok && spec_index(&(Spec){schema}, epsilon_param.name) < 0) // else its own comes first
        schema->shared = &epsilon_param;
    return ok || error_at(error, "the strategy %s", source->name);
}
