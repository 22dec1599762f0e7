#include "engine/plugin/game.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "engine/plugin/adapter.h"
#include "engine/plugin/schema.h"

_Static_assert((int)WINRATE_MAX_PLAYERS == MAX_PLAYERS && (int)WINRATE_MAX_MOVES == MAX_MOVES &&
                   (int)WINRATE_CHANCE == CHANCE && (int)WINRATE_MOVE_TEXT == MOVE_TEXT &&
                   WINRATE_MAX_STATE == sizeof(State) && sizeof(WinrateRandom) == sizeof(Rng),
               "winrate.h promises these to plug-ins");

static bool check_rules(const WinrateGame *game, const WinrateRules *rules, Error *error) {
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
           check_rules(source, &adapter->rules, error);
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

// --- What a plug-in says of its game is checked before any of its code runs.

enum { MOST_PIECES = 64 };

static bool check_size(const WinrateGame *game, Error *error) {
    if (!game->columns && !game->rows && !game->min_side && !game->max_side)
        return true;
    int least = game->max_side ? game->min_side : 1;
    int most = game->max_side ? game->max_side : MAX_SIDE;
    if (least < 1 || least > most || most > MAX_SIDE || (game->min_side && !game->max_side))
        return error_input(error, "min_side is %d and max_side is %d; allowed: 1 to %d, in order",
                           game->min_side, game->max_side, MAX_SIDE);
    return (game->columns >= least && game->columns <= most && game->rows >= least &&
            game->rows <= most) ||
           error_input(error, "`columns` is %d and `rows` is %d; allowed: %d to %d", game->columns,
                       game->rows, least, most);
}

static bool check_pieces(const WinrateGame *game, Error *error) {
    const char *pieces = game->pieces;
    bool ok = !pieces || strlen(pieces) <= MOST_PIECES;
    for (const char *at = pieces; ok && at && *at; at++)
        ok = isgraph((unsigned char)*at) && !strchr("./|,;\"", *at) && !strchr(at + 1, *at);
    if (!ok)
        return error_input(error,
                           "`pieces` is \"%.80s\"; allowed: up to %d different letters and signs, "
                           "and none of . / | , ; \"",
                           pieces, MOST_PIECES);
    if (game->owners && (!pieces || strlen(game->owners) != strlen(pieces) ||
                         game->owners[strspn(game->owners, "123.")]))
        return error_input(error,
                           "`owners` is \"%.80s\"; allowed: 1, 2, 3 or . for each of `pieces`",
                           game->owners);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        if ((unsigned)game->colours[seat] > WINRATE_BLACK)
            return error_input(error, "a colour is %d; allowed: a WinrateColour",
                               (int)game->colours[seat]);
    return true;
}

static bool check_kinds(const WinrateGame *game, Error *error) {
    if ((unsigned)game->notation > WINRATE_OWN_NOTATION ||
        (unsigned)game->symmetry > WINRATE_ALL_SYMMETRIES)
        return error_input(error, "`notation` or `symmetry` is none of those in winrate.h");
    bool maps_moves = game->notation == WINRATE_COLUMN ? game->symmetry != WINRATE_ALL_SYMMETRIES
                      : game->notation == WINRATE_OWN_NOTATION
                          ? game->symmetry == WINRATE_NO_SYMMETRY
                          : true;
    return maps_moves ||
           error_input(error, "its `notation` does not say where that `symmetry` takes a move; "
                              "claim less symmetry");
}

static bool check_terms(const WinrateGame *game, Error *error) {
    for (int i = 0; i < WINRATE_MAX_TERMS && game->terms[i].name; i++) {
        const char *name = game->terms[i].name;
        if (!plugin_check_name("a term", name, "", error))
            return false;
        for (int k = 0; k < i; k++)
            if (strcasecmp(name, game->terms[k].name) == 0)
                return error_input(error, "the term %s is there twice; keep one", name);
        if (!isfinite(game->terms[i].weight))
            return error_input(error, "the weight of %s is no finite number", name);
    }
    return true;
}

static Game *create(const Spec *spec, Error *error) {
    const PluginGameType *type = (const PluginGameType *)spec->schema;
    Adapter *adapter = (Adapter *)plugin_game_create(type->source, spec, error);
    if (adapter && type->is_large)
        adapter->max_cells = MAX_CELLS;
    if (adapter && !type->source->has_chance)
        adapter->chance = CHANCE_UNKNOWN;
    return (Game *)adapter;
}

bool plugin_game_type_init(PluginGameType *type, const WinrateGame *source, Error *error) {
    if (!plugin_check_name("a game", source->name, "-", error))
        return false;
    *type =
        (PluginGameType){{{source->name, source->summary ? source->summary : ""}, create}, source};
    Schema *schema = &type->type.schema;
    if (source->max_side) {
        snprintf(type->size, sizeof type->size, "%dx%d", source->columns & 0xff,
                 source->rows & 0xff);
        type->params[schema->param_count++] =
            (Param)PLUGIN_SIZE_PARAM(type->size, source->min_side, source->max_side, "the board");
    }
    bool ok = check_size(source, error) && check_pieces(source, error) &&
              check_kinds(source, error) && check_terms(source, error) &&
              (source->setup || check_rules(source, &source->rules, error)) &&
              plugin_add_params(schema, type->params, source->params, error);
    for (int i = 0; ok && i < schema->param_count; i++)
        if (type->params[i].required || type->params[i].type == PARAM_FILE)
            ok = error_input(error,
                             "parameter %s: a game's parameter needs a default, and is no file",
                             type->params[i].name);
    return ok || error_at(error, "the game %s", source->name);
}
