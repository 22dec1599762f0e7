#include "engine/conformance/checks.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "engine/plugin/game.h"
#include "engine/terms.h"

typedef struct {
    const Game *game;
    const State *state;
    const Move *moves; // the legal ones
    int count;
    Rng *rng;
    Error *error;
} Trial;

#define trial_require(trial, holds, ...) ((holds) || error_input((trial)->error, __VA_ARGS__))

typedef struct {
    char text[MOVE_TEXT];
} MoveText;

static MoveText trial_move_text(const Trial *trial, Move move) {
    MoveText written;
    trial->game->ops->format_move(trial->game, move, written.text);
    return written;
}

// -1 if the move is not among them.
static int trial_index_of(const Move *moves, int count, Move move) {
    while (count-- > 0 && moves[count] != move)
        continue;
    return count;
}

// --- Notation and picture

// Whether the state comes back from its own text, in a game that reads positions.
static bool trial_reread(const Trial *trial, const State *state) {
    const Game *game = trial->game;
    if (game->cannot_read_positions)
        return true;
    char position[POSITION_TEXT];
    State again;
    game->ops->format_position(game, state, position);
    if (!game->ops->parse_position(game, position, &again, trial->error))
        return error_at(trial->error, "\"%s\" cannot be read back", position);
    plugin_game_restore_ply(game, &again, state);
    return trial_require(trial, memcmp(state, &again, game->state_size) == 0,
                         "\"%s\", read back, is another state%s; reading must fill in all of it",
                         position,
                         game_is_over(state) && !game_is_over(&again) ? ", and not over" : "");
}

// Some moves only, as a plug-in's move is parsed by writing all the others.
static bool check_move_texts(const Trial *trial) {
    enum { MOST_PARSED = 64 };
    const Game *game = trial->game;
    int stride = trial->count / MOST_PARSED + 1;
    for (int i = rng_below(trial->rng, stride); i < trial->count; i += stride) {
        char text[MOVE_TEXT];
        Move read;
        int length = game->ops->format_move(game, trial->moves[i], text);
        if (!trial_require(trial, (size_t)length == strlen(text), "%s has a wrong length", text) ||
            !game_parse_move(game, trial->state, text, &read, trial->error) ||
            !trial_require(trial, read == trial->moves[i],
                           "two moves are both written %s; give each its own text", text))
            return false;
    }
    return true;
}

static bool check_text(const Trial *trial) {
    Picture picture = {0};
    trial->game->ops->draw(trial->game, trial->state, &picture);
    for (int cell = 0; cell < trial->game->cells; cell++)
        if (!isgraph((unsigned char)picture.cells[cell].glyph) || picture.cells[cell].piece > 16)
            return error_input(trial->error, "cell %d is drawn with no sign or no colour", cell);
    return check_move_texts(trial) && trial_reread(trial, trial->state);
}

static Move move_of_another_game(const Game *game, Rng *rng) {
    State state;
    Move move;
    game->ops->start(game, &state, rng);
    int plies = rng_below(rng, 10);
    do {
        game_deal(game, &state, rng);
        move = game_random_move(game, &state, rng);
        game->ops->play(game, &state, move);
    } while (plies-- > 0 && !game_is_over(&state));
    return move;
}

// Offers moves of other positions, and legal moves with a character changed, cut or added.
static bool check_legality(const Trial *trial) {
    static const char signs[] = "abcdefghpqvRBGY0123456789. ";
    const Game *game = trial->game;
    Rng *rng = trial->rng;
    for (int i = 0; i < 40; i++) {
        char text[MOVE_TEXT + 1] = "";
        Move read, move = i % 2 && trial->count ? trial->moves[rng_below(rng, trial->count)]
                                                : move_of_another_game(game, rng);
        int length = game->ops->format_move(game, move, text);
        if (i % 4)
            text[rng_below(rng, length + 1)] = signs[rng_below(rng, sizeof signs)];
        Error refusal;
        bool accepted = game_parse_move(game, trial->state, text, &read, &refusal);
        if (accepted && trial_index_of(trial->moves, trial->count, read) < 0)
            return error_input(trial->error, "\"%s\" is accepted, but not listed", text);
        if (!accepted && i % 4 == 0 && trial_index_of(trial->moves, trial->count, move) >= 0)
            return error_input(trial->error, "\"%s\" is listed, but not accepted", text);
    }
    return true;
}

// --- Moves, results, terms and secrets

static int compare_moves(const void *a, const void *b) {
    return (*(const Move *)a > *(const Move *)b) - (*(const Move *)a < *(const Move *)b);
}

static bool check_play(const Trial *trial, Move move) {
    const Game *game = trial->game;
    State after[2], untouched[2];
    for (int i = 0; i < 2; i++) {
        memset(&untouched[i], 0x55 << i, sizeof(State));
        after[i] = untouched[i];
        game_copy(game, &after[i], trial->state);
        game->ops->play(game, &after[i], move);
        game_copy(game, &untouched[i], &after[i]);
        if (memcmp(after[i].room, untouched[i].room, sizeof(State)) != 0)
            return error_input(trial->error,
                               "%s writes past the state's %zu bytes; correct its size",
                               trial_move_text(trial, move).text, game->state_size);
    }
    return trial_require(trial, memcmp(&after[0], &after[1], game->state_size) == 0,
                         "%s, played twice, gives two different states; keep all that a move "
                         "depends on within the state",
                         trial_move_text(trial, move).text);
}

static bool check_promising(const Trial *trial) {
    Move promising[MAX_MOVES];
    if (!trial->game->ops->promising_moves)
        return true;
    for (int i = trial->game->ops->promising_moves(trial->game, trial->state, promising); i-- > 0;)
        if (trial_index_of(trial->moves, trial->count, promising[i]) < 0 ||
            trial_index_of(promising, i, promising[i]) >= 0)
            return error_input(trial->error,
                               "`promising_moves` lists %s, which is illegal or there twice",
                               trial_move_text(trial, promising[i]).text);
    return true;
}

static bool check_moves(const Trial *trial) {
    const Game *game = trial->game;
    Move again[MAX_MOVES];
    size_t count = (size_t)trial->count;
    if (!trial_require(trial, (count == 0) == game_is_over(trial->state),
                       "there are %zu moves, but the game is %s", count,
                       count ? "over" : "not over") ||
        !trial_require(trial,
                       game->ops->moves(game, trial->state, again) == trial->count &&
                           memcmp(again, trial->moves, count * sizeof(Move)) == 0,
                       "the moves, listed twice, differ; list them from the state alone"))
        return false;
    qsort(again, count, sizeof(Move), compare_moves);
    for (size_t i = 1; i < count && !game_is_chance(trial->state); i++)
        if (again[i] == again[i - 1])
            return error_input(trial->error, "%s is listed twice; list each move once",
                               trial_move_text(trial, again[i]).text);
    return count == 0 || ((game_is_chance(trial->state) || check_promising(trial)) &&
                          check_play(trial, trial->moves[rng_below(trial->rng, trial->count)]));
}

static bool check_outcome(const Trial *trial) {
    const Game *game = trial->game;
    if (!game_is_over(trial->state) || !game->has_scores || game_is_cut_off(game, trial->state))
        return true;
    Outcome outcome = game->ops->outcome(game, trial->state);
    int leader = 0, leaders = 0;
    for (int seat = 0; seat < game->players; seat++)
        leader = outcome.scores[seat] > outcome.scores[leader] ? seat : leader;
    for (int seat = 0; seat < game->players; seat++)
        leaders += outcome.scores[seat] == outcome.scores[leader];
    return trial_require(trial, outcome.winner == (leaders == 1 ? leader : NOBODY),
                         "seat %d has the top score of %d%s, but the winner is %s; let the highest "
                         "score win, or keep no score",
                         leader + 1, outcome.scores[leader], leaders > 1 ? " with another" : "",
                         outcome.winner == NOBODY ? "nobody" : game->seat_names[outcome.winner]);
}

static bool check_held(const Trial *trial) {
    const Game *game = trial->game;
    if (!game->ops->held || trial->state->to_move < 0)
        return true;
    Held given = {0}, scanned = {0};
    game->ops->held(game, trial->state, &given);
    terms_scan_held(game, trial->state, &scanned);
    return trial_require(trial, memcmp(&given, &scanned, sizeof given) == 0,
                         "`held` disagrees with `piece`; set just the bits of the seat's pieces");
}

static bool check_terms(const Trial *trial) {
    const Game *game = trial->game;
    Term terms[MAX_TERMS];
    for (int i = trial->state->to_move < 0 ? 0 : terms_list(game, terms); i-- > 0;)
        for (int seat = 0; seat < game->players; seat++) {
            double value = term_value(&terms[i], game, trial->state, seat);
            if (!isfinite(value))
                return error_input(trial->error, "%s is %g for seat %d; give a finite number",
                                   terms[i].name, value, seat + 1);
        }
    return true;
}

// What a seat is shown does not depend on what is hidden from it, and a guess is a whole position.
static bool check_secrets(const Trial *trial) {
    const Game *game = trial->game;
    State dealt = *trial->state;
    game_deal(game, &dealt, trial->rng);
    bool ok = trial_require(trial, memcmp(&dealt, trial->state, game->state_size) == 0,
                            "a second deal changes the position");
    for (int seat = 0; ok && seat < game->players && game->ops->conceal; seat++) {
        State seen = *trial->state;
        game->ops->conceal(game, &seen, seat);
        State guessed = seen;
        game->ops->guess(game, &guessed, trial->rng);
        ok = trial_require(trial, memcmp(&seen, trial->state, game->state_size) != 0,
                           "nothing is hidden from seat %d", seat + 1) &&
             trial_reread(trial, &guessed);
        game->ops->conceal(game, &guessed, seat);
        ok = ok && trial_require(trial, memcmp(&seen, &guessed, game->state_size) == 0,
                                 "what seat %d sees depends on a secret", seat + 1);
    }
    return ok;
}

// --- What a game offers to `train`

static bool check_slots(const Trial *trial) {
    const Game *game = trial->game;
    Move keys[MAX_MOVES];
    for (int i = 0; game->ops->move_slots && !game->has_abstract_slots && i < trial->count; i++) {
        int slots[2] = {0, 0}, used = game->ops->move_slots(game, trial->moves[i], slots);
        unsigned end = (unsigned)(game->policy_planes * game->cells);
        keys[i] = (Move)(slots[0] + (used == 2 ? (slots[1] + 1) << 16 : 0));
        if (used < 1 || used > 2 || (unsigned)slots[0] >= end || (unsigned)slots[1] >= end ||
            trial_index_of(keys, i, keys[i]) >= 0)
            return error_input(trial->error, "%s has no slots of its own in the policy",
                               trial_move_text(trial, trial->moves[i]).text);
    }
    return true;
}

// Spare planes catch what is written past the last.
static bool count_features(const Trial *trial, const State *state, int *count) {
    enum { SPARE_PLANES = 64 };
    const Game *game = trial->game;
    *count = 0;
    if (!game->ops->features)
        return true;
    int size = game->feature_planes * game->cells, room = size + SPARE_PLANES * game->cells;
    uint8_t *planes = allocate((size_t)room, 1, trial->error);
    bool ok = planes != NULL;
    if (ok)
        game->ops->features(game, state, planes);
    for (int i = 0; ok && i < room; i++) {
        *count += planes[i];
        ok = trial_require(trial, planes[i] <= (i < size),
                           "`features` writes %d in plane %d; allowed: 1 in the planes 0 to %d",
                           planes[i], i / game->cells, game->feature_planes - 1);
    }
    free(planes);
    return ok;
}

static bool check_encoding(const Trial *trial) {
    int count;
    return game_is_over(trial->state) || game_is_chance(trial->state) ||
           (check_slots(trial) && count_features(trial, trial->state, &count));
}

static bool has_same_outcome(const Game *game, const State *state, const State *image) {
    Outcome a = game->ops->outcome(game, state), b = game->ops->outcome(game, image);
    size_t size = sizeof(int) * (size_t)game->players;
    return (!game->has_scores || memcmp(a.scores, b.scores, size) == 0) &&
           (!game_is_over(state) ||
            (a.winner == b.winner && (!game->has_points || memcmp(a.points, b.points, size) == 0)));
}

static bool has_same_features(const Trial *trial, const State *image) {
    int before, after;
    return game_is_over(image) ||
           (count_features(trial, trial->state, &before) && count_features(trial, image, &after) &&
            trial_require(trial, before == after, "a mirror image has other features"));
}

// A symmetry gives a true position, maps the moves one to one, and commutes with playing.
static bool check_symmetry(const Trial *trial) {
    const Game *game = trial->game;
    if (!game->ops->transform || game_has_chance(game))
        return true;
    int count = trial->count;
    Move images[MAX_MOVES], legal[MAX_MOVES];
    memcpy(images, trial->moves, sizeof(Move) * (size_t)count);
    State image = *trial->state, next = *trial->state;
    Rng same = *trial->rng;
    game->ops->transform(game, &image, images, count, trial->rng);
    bool alike = has_same_outcome(game, trial->state, &image) &&
                 game->ops->moves(game, &image, legal) == count;
    for (int i = 0; alike && i < count; i++)
        alike = trial_index_of(images, count, legal[i]) >= 0;
    if (!trial_require(trial, alike,
                       "a mirror image has other moves or another result; correct `symmetry`") ||
        !trial_reread(trial, &image) || !has_same_features(trial, &image))
        return false;
    if (count == 0)
        return true;
    int chosen = rng_below(trial->rng, count);
    game->ops->play(game, &next, trial->moves[chosen]);
    game->ops->transform(game, &next, images, 0, &same);
    game->ops->play(game, &image, images[chosen]);
    return trial_require(trial, memcmp(&image, &next, game->state_size) == 0,
                         "%s does something else in a mirror image; correct `symmetry`",
                         trial_move_text(trial, trial->moves[chosen]).text);
}

// --- The fast ways to play at random have the odds of the plain way

// There are thousands of comparisons, so each must be further out than usual to fail.
enum { MOST_DEVIATIONS = 5 };

static bool check_random_move(const Trial *trial) {
    enum { DRAWS_PER_MOVE = 20, MOST_MOVES = 500 };
    int count = trial->count, seen[MOST_MOVES] = {0};
    if (!trial->game->ops->random_move || count == 0 || count > MOST_MOVES)
        return true;
    Rng before = *trial->rng;
    for (int draw = 0; draw < DRAWS_PER_MOVE * count; draw++) {
        Move move = game_random_move(trial->game, trial->state, trial->rng);
        int index = trial_index_of(trial->moves, count, move);
        if (index < 0)
            return error_input(trial->error, "a random move is illegal");
        seen[index]++;
    }
    if (count == 1)
        return trial_require(trial, trial->rng->counter == before.counter,
                             "a forced move draws a random number");
    double chi_squared = 0, spread = 2 / (9.0 * (count - 1));
    for (int i = 0; i < count; i++)
        chi_squared += pow(seen[i] - DRAWS_PER_MOVE, 2) / DRAWS_PER_MOVE;
    // Wilson and Hilferty: the cube root is close to normal.
    return trial_require(
        trial, cbrt(chi_squared / (count - 1)) < 1 - spread + MOST_DEVIATIONS * sqrt(spread),
        "chi squared is %g over %d moves", chi_squared, count);
}

static Outcome plain_playout(const Game *game, const State *state, Rng *rng, MoveList *by_seat) {
    State now;
    Move moves[MAX_MOVES];
    for (game_copy(game, &now, state); !game_is_over(&now);) {
        game_deal(game, &now, rng);
        Move move = moves[rng_below(rng, game->ops->moves(game, &now, moves))];
        if (!game_is_chance(&now))
            move_list_add(&by_seat[now.to_move], move);
        game->ops->play(game, &now, move);
    }
    return game->ops->outcome(game, &now);
}

static double sum_of(const MoveList *list) {
    double sum = 0;
    for (int i = 0; i < list->count; i++)
        sum += list->moves[i];
    return sum;
}

// Compares each seat's means.
bool check_playouts(const Game *game, const State *state, Rng *rng, Error *error) {
    static const char *const measures[] = {"wins", "scores", "wins in `telling_playout`",
                                           "counts of told moves", "sums of told moves"};
    int games = 40000 / (game->cells ? game->cells : MAX_CELLS);
    bool tells = game->ops->telling_playout && !game_is_over(state);
    double gaps[MAX_PLAYERS][COUNT_OF(measures)] = {0},
           squares[MAX_PLAYERS][COUNT_OF(measures)] = {0};
    for (int i = 0; i < games; i++) {
        Move room[2][MAX_PLAYERS][MAX_MOVES];
        MoveList made[MAX_PLAYERS] = {{room[0][0]}, {room[0][1]}, {room[0][2]}};
        MoveList told[MAX_PLAYERS] = {{room[1][0]}, {room[1][1]}, {room[1][2]}};
        Outcome fast = game_playout(game, state, rng);
        Outcome plain = plain_playout(game, state, rng, made);
        Outcome telling = tells ? game->ops->telling_playout(game, state, rng, told) : plain;
        for (int seat = 0; seat < game->players; seat++) {
            const MoveList *list = tells ? &told[seat] : &made[seat];
            double gap[] = {(fast.winner == seat) - (plain.winner == seat),
                            (double)fast.scores[seat] - plain.scores[seat],
                            (telling.winner == seat) - (plain.winner == seat),
                            list->count - made[seat].count, sum_of(list) - sum_of(&made[seat])};
            for (size_t k = 0; k < COUNT_OF(measures); k++) {
                gaps[seat][k] += gap[k];
                squares[seat][k] += gap[k] * gap[k];
            }
        }
    }
    for (int seat = 0; seat < game->players; seat++)
        for (size_t k = 0; k < COUNT_OF(measures); k++)
            if (fabs(gaps[seat][k]) > MOST_DEVIATIONS * sqrt(squares[seat][k]))
                return error_input(error,
                                   "seat %d's %s are off by %g a playout; let the playout choose "
                                   "uniformly among the legal moves",
                                   seat + 1, measures[k], gaps[seat][k] / games);
    return true;
}

// Each looks at one position in `stride`, and at the last.
static const struct {
    const char *rule;
    bool (*holds)(const Trial *trial);
    int stride;
} checks[] = {
    {"moves are listed once, and always do the same", check_moves, 1},
    {"the result agrees with the scores", check_outcome, 1},
    {"positions and moves survive printing and parsing", check_text, 1},
    {"only the listed moves are accepted", check_legality, 2},
    {"each seat holds the cells of its pieces", check_held, 1},
    {"terms are numbers", check_terms, 1},
    {"deals happen once, and secrets stay hidden", check_secrets, 1},
    {"the encoding fits its planes", check_encoding, 3},
    {"symmetries leave the rules as they are", check_symmetry, 3},
    {"random moves are uniform", check_random_move, 4},
};

bool check_position(const Game *game, const State *state, Rng *rng, const char **rule,
                    Error *error) {
    Move moves[MAX_MOVES];
    Trial trial = {game, state, moves, game->ops->moves(game, state, moves), rng, error};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (!game_has_kept_limits(game, error))
            return false;
        *rule = checks[i].rule;
        if ((game_is_over(state) || rng_below(rng, checks[i].stride) == 0) &&
            !checks[i].holds(&trial))
            return false;
    }
    return game_has_kept_limits(game, error);
}
