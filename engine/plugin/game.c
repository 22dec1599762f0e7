#include "engine/plugin/game.h"

#include <ctype.h>
#include <stdlib.h>

#include "engine/plugin/adapter.h"
#include "engine/plugin/schema.h"

_Static_assert((int)WINRATE_MAX_PLAYERS == MAX_PLAYERS && (int)WINRATE_MAX_MOVES == MAX_MOVES &&
                   (int)WINRATE_CHANCE == CHANCE && (int)WINRATE_MOVE_TEXT == MOVE_TEXT &&
                   WINRATE_MAX_STATE == sizeof(State) && sizeof(WinrateRandom) == sizeof(Rng),
               "winrate.h promises these to plug-ins");

bool plugin_check_rules(const WinrateGame *game, const WinrateRules *rules, Error *error) {
    const struct {
        bool is_missing;
        const char *name, *why;
    } functions[] = {
        {!rules->moves, "moves", "every game needs it"},
        {!rules->play, "play", "every game needs it"},
        {!rules->piece && !rules->number && game->columns, "piece", "the game has a board"},
        {!rules->piece && rules->load, "piece", "`load` reads pieces"},
        {!rules->write_move && !game->columns, "write_move", "the game has no cells to name"},
        {!rules->term && game->terms[0].name, "term", "the game lists terms"},
        {!rules->write_move && game->notation == WINRATE_OWN_NOTATION, "write_move",
         "the game has its own notation"},
        {!rules->start && game->random_start, "start", "the game has a random start"},
        {!rules->load && game->random_start, "load", "a random start is stored as a position"},
        {!rules->load && game->symmetry, "load", "a symmetry is applied through it"},
        {!rules->features && rules->feature_planes, "features", "`feature_planes` is set"},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (functions[i].is_missing)
            return error_input(error, "the function `%s` is missing, and %s; add it to the rules",
                               functions[i].name, functions[i].why);
    if (rules->features &&
        (rules->feature_planes < 1 || rules->feature_planes > WINRATE_MAX_PLANES))
        return error_input(error,
                           "`features` is there, but `feature_planes` is %d; set it to the number "
                           "of planes, from 1 to %d",
                           rules->feature_planes, WINRATE_MAX_PLANES);
    return (rules->state_size >= sizeof(WinrateState) && rules->state_size <= WINRATE_MAX_STATE) ||
           error_input(error,
                       "`state_size` is %zu; allowed: the size of a struct that starts with a "
                       "WinrateState, up to %d bytes",
                       rules->state_size, WINRATE_MAX_STATE);
}

static bool set_up(Adapter *adapter, const Spec *spec, Error *error) {
    const WinrateGame *source = adapter->source;
    bool has_size = source->max_side != 0;
    int columns = has_size ? spec->values[0].columns : source->columns;
    int rows = has_size ? spec->values[0].rows : source->rows;
    WinrateBoard *board = &adapter->board;
    *board = (WinrateBoard){source->name,   source->players ? source->players : 2,
                            columns,        rows,
                            columns * rows, .tables = adapter->tables};
    plugin_get_values(spec, has_size, board->params);
    adapter->rules = source->rules;
    const char *refusal =
        source->setup ? source->setup(board, &adapter->rules, adapter->tables) : NULL;
    for (int i = 0; i < WINRATE_MAX_PARAMS; i++)
        board->params[i].text = NULL;
    if (refusal)
        return error_input(error, "%s", refusal);
    if (board->columns != columns || board->rows != rows || board->cells != columns * rows)
        return error_input(error, "`setup` changes the board's size; leave that to `size`");
    return (board->players == 2 || board->players == 3 ||
            error_input(error, "`players` is %d; allowed: 2 or 3", board->players)) &&
           plugin_check_rules(source, &adapter->rules, error);
}

// A position names its side by the seat's letter, or by its number where the seat has none.
static void name_pieces(Adapter *adapter) {
    static const char *const seat_names[] = {"first", "second", "third"};
    const WinrateGame *source = adapter->source;
    int players = adapter->game.players;
    const char *pieces = source->pieces ? source->pieces : players == 2 ? "XO" : "XOZ";
    adapter->piece_count = snprintf(adapter->signs, sizeof adapter->signs, ".%s", pieces) - 1;
    bool by_letter = adapter->piece_count >= players &&
                     (!source->owners || strncmp(source->owners, "123", (size_t)players) == 0);
    for (int seat = 0; by_letter && seat < players; seat++)
        by_letter = tolower((unsigned char)pieces[seat]) !=
                    tolower((unsigned char)pieces[(seat + 1) % players]);
    adapter->sides[players] = '?';
    for (int seat = 0; seat < players && seat < MAX_PLAYERS; seat++) {
        adapter->sides[seat] =
            (char)(by_letter ? tolower((unsigned char)pieces[seat]) : '1' + seat);
        adapter->game.seat_names[seat] =
            source->seat_names[seat] ? source->seat_names[seat] : seat_names[seat];
    }
}

Game *plugin_game_create(const WinrateGame *source, const Spec *spec, Error *error) {
    Adapter *adapter = allocate(1, sizeof *adapter + source->tables_size, error);
    if (!adapter)
        return NULL;
    adapter->source = source;
    adapter->max_cells = WINRATE_MAX_CELLS;
    adapter->chance = source->has_chance ? CHANCE_PRESENT : CHANCE_ABSENT;
    if (!set_up(adapter, spec, error)) {
        free(adapter);
        error_at(error, "%s", source->name);
        return NULL;
    }
    adapter->game = (Game){.ops = &adapter->ops,
                           .players = adapter->board.players,
                           .state_size = (adapter->rules.state_size + 7) / 8 * 8, // whole words
                           .has_random_start = source->random_start,
                           .has_hex_board = source->hex_board,
                           .has_scores = adapter->rules.score != NULL,
                           .cannot_read_positions = !adapter->rules.load};
    grid_init(&adapter->game, adapter->board.columns, adapter->board.rows, source->columns > 0);
    name_pieces(adapter);
    adapter_add_rules(adapter);
    adapter_add_notation(adapter);
    adapter_add_terms(adapter);
    adapter_add_encoding(adapter);
    return &adapter->game;
}

static bool is_adapter(const Game *game) {
    return game->ops->has_kept_limits != NULL;
}

WinrateBoard plugin_game_board(const Game *game) {
    if (is_adapter(game))
        return adapter_of(game)->board;
    return (WinrateBoard){game->type->schema.name, game->players, game->columns, game->rows,
                          game->cells};
}

void plugin_game_restore_ply(const Game *game, State *read_back, const State *original) {
    if (is_adapter(game))
        ((WinrateState *)read_back)->ply = ((const WinrateState *)original)->ply;
}
