#include "tests/support/testing.h"

#include <math.h>

static const atomic_bool never = false;
static const Line no_moves = {.count = 0};

void testing_near(double seen, double wanted, double tolerance, const char *file, int line) {
    require(fabs(seen - wanted) <= tolerance, "%s:%d: %.10g is not within %g of %.10g", file, line,
            seen, tolerance, wanted);
}

Game *testing_game(const char *spec, const char *position, State *state) {
    Error error;
    Game *game = game_open(spec, position, &error);
    require(game, "%s: %s", spec, error.message);
    Rng rng = rng_stream(1, 0, 0);
    if (position)
        require(game->ops->parse_position(game, position, state, &error), "%s", error.message);
    else if (state)
        game->ops->start(game, state, &rng);
    return game;
}

Player *testing_player(const Game *game, const char *spec) {
    Error error;
    Player *player = player_open(&strategy_catalog, game, spec, &error);
    require(player, "%s: %s", spec, error.message);
    return player;
}

void testing_random_position(const Game *game, int plies, Rng *rng, State *state) {
    game->ops->start(game, state, rng);
    game_deal(game, state, rng);
    for (int ply = 0; ply < plies; ply++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, game_random_move(game, state, rng));
        if (game_is_over(&next))
            return;
        game_deal(game, &next, rng);
        game_copy(game, state, &next);
    }
}

static Turn first_turn(Player *player, const State *state, Rng *rng) {
    Error error;
    require(player_begin(player, state->to_move, 1, &never, &error), "%s", error.message);
    return (Turn){.state = state, .start = state, .line = &no_moves, .rng = rng, .stop = &never};
}

Move testing_choose(Player *player, const State *state, Rng *rng) {
    Turn turn = first_turn(player, state, rng);
    Error error;
    Move move;
    assert_int_equal(player->ops->choose(player, &turn, &move, &error), TERMINATION_NORMAL);
    player_end(player);
    return move;
}

void testing_analyze(Player *player, const State *state, Analysis *analysis) {
    Rng rng = rng_stream(1, 0, 0);
    Turn turn = first_turn(player, state, &rng);
    memset(analysis, 0, sizeof *analysis);
    player->ops->analyze(player, &turn, analysis);
    player_end(player);
}

Outcome testing_play(const Game *game, Player *const *players, uint64_t seed, Line *line) {
    Error error;
    Rng chance = rng_stream(seed, 0, 0), choices = rng_stream(seed, 0, 1);
    State start, state, seen_start, seen;
    game->ops->start(game, &start, &chance);
    game_copy(game, &state, &start);
    for (int seat = 0; seat < game->players; seat++)
        require(player_begin(players[seat], seat, seed, &never, &error), "%s", error.message);
    for (line->count = 0; !game_is_over(&state); line->count++) {
        game_deal(game, &state, &chance);
        game_copy(game, &seen_start, &start);
        game_copy(game, &seen, &state);
        if (game->ops->conceal) {
            game->ops->conceal(game, &seen_start, state.to_move);
            game->ops->conceal(game, &seen, state.to_move);
        }
        Turn turn = {&seen, &seen_start, line, &choices, &never, {0}};
        Player *mover = players[state.to_move];
        Move move;
        assert_int_equal(mover->ops->choose(mover, &turn, &move, &error), TERMINATION_NORMAL);
        char text[MOVE_TEXT];
        game->ops->format_move(game, move, text);
        require(game_parse_move(game, &state, text, &move, &error), "%s", error.message);
        game->ops->play(game, &state, move);
        line->moves[line->count] = move;
    }
    for (int seat = 0; seat < game->players; seat++)
        player_end(players[seat]);
    return game->ops->outcome(game, &state);
}

DataRows rows_open(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/data/%s", SOURCE_DIR, name);
    DataRows rows = {.file = fopen(path, "r")};
    require(rows.file, "cannot read %s", path);
    return rows;
}

bool rows_next(DataRows *rows) {
    while (getline(&rows->line, &rows->capacity, rows->file) > 0) {
        if (rows->line[0] == '#')
            continue;
        rows->line[strcspn(rows->line, "\n")] = '\0';
        rows->field_count = 0;
        for (char *rest = rows->line; rest && rows->field_count < (int)COUNT_OF(rows->fields);)
            rows->fields[rows->field_count++] = strsep(&rest, "\t");
        return true;
    }
    free(rows->line);
    fclose(rows->file);
    return false;
}

double rows_number(const DataRows *rows, int field) {
    char *end;
    double number = strtod(rows->fields[field], &end);
    require(end != rows->fields[field] && !*end, "\"%s\" is no number", rows->fields[field]);
    return number;
}
