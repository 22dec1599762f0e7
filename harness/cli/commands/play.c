#include "harness/cli/flags.h"
#include "harness/cli/position.h"
#include "harness/config/opening_line.h"

static const Flag flag_seat = {
    {"seat", PARAM_INTEGER, "1", 1, MAX_PLAYERS, .help = "your seat; PLAYER has the others"}, "N"};
static const Flag flag_hints = {
    {"hints", PARAM_TEXT, .help = "who gives hints (default: a general search)"}, "PLAYER"};

static const char instructions[] = "Type a move, or: moves, hint, undo, quit.";
static const atomic_bool never = false; // Ctrl-C simply ends the program

typedef struct {
    LiveGame now;
    State earlier[MAX_PLIES]; // the state before each ply
    int seat, first_ply;
    Player *players[MAX_SEATS]; // by seat; the person's gives the hints
    bool has_begun[MAX_SEATS];
    Rng rng;
    bool has_quit;
} HumanGame;

static void make_move(HumanGame *self, Move move) {
    self->earlier[self->now.line.count] = self->now.state;
    live_game_play(&self->now, move);
    live_game_deal(&self->now, &self->rng);
}

static bool let_chance_move(HumanGame *self) {
    const Game *game = self->now.game;
    Move outcome = game_random_move(game, &self->now.state, &self->rng);
    char text[MOVE_TEXT];
    game->ops->format_move(game, outcome, text);
    printf("Chance gives %s.\n", text);
    make_move(self, outcome);
    return true;
}

static void end_players(HumanGame *self) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (self->has_begun[seat])
            player_end(self->players[seat]);
        self->has_begun[seat] = false;
    }
}

static bool let_player_move(HumanGame *self, Error *error) {
    const Game *game = self->now.game;
    int seat = (unsigned char)self->now.state.to_move;
    if (!self->has_begun[seat] &&
        !player_begin(self->players[seat], seat, rng_next(&self->rng), &never, error))
        return false;
    self->has_begun[seat] = true;
    Move move;
    char text[MOVE_TEXT];
    if (!live_game_choose(&self->now, self->players[seat], &self->rng, &never, &move, NULL, error))
        return false;
    game->ops->format_move(game, move, text);
    printf("%s plays %s.\n", game->seat_names[seat], text);
    make_move(self, move);
    return true;
}

// Back to the person's last turn. The players then start afresh, as their trees are of no use.
static bool undo(HumanGame *self) {
    int ply = self->now.line.count - 1;
    while (ply >= self->first_ply && self->earlier[ply].to_move != self->seat)
        ply--;
    if (ply < self->first_ply) {
        puts("You have made no move to take back.");
        return false;
    }
    self->now.state = self->earlier[ply];
    self->now.line.count = ply;
    end_players(self);
    return true;
}

static bool give_hint(HumanGame *self, Error *error) {
    Move move;
    SearchInfo info = {0};
    char text[MOVE_TEXT];
    if (!live_game_ask(&self->now, self->players[self->seat], self->rng.counter, &never, &move,
                       &info, error))
        return false;
    self->now.game->ops->format_move(self->now.game, move, text);
    printf("Hint: %s%s.\n", text,
           !info.has_score || !score_is_mate(info.score) ? ""
           : info.score > 0                              ? ", which wins by force"
                                                         : ", though best play beats it");
    return true;
}

static bool read_move(const LiveGame *now, const char *text, Move *move, Error *error) {
    LiveGame next = *now;
    if (!opening_line_play(&next, text, error))
        return false;
    int count = next.line.count - now->line.count;
    if (count != 1)
        return error_input(error, "found %d moves; type one at a time", count);
    *move = next.line.moves[now->line.count];
    return true;
}

// Sets *has_moved if the position is another now.
static bool obey(HumanGame *self, const char *word, bool *has_moved, Error *error) {
    const Game *game = self->now.game;
    bool is_over = game_is_over(&self->now.state);
    Move moves[MAX_MOVES];
    if (strcasecmp(word, "quit") == 0) {
        self->has_quit = true;
    } else if (strcasecmp(word, "undo") == 0) {
        *has_moved = undo(self);
    } else if (is_over) {
        puts("The game is over. Type undo or quit.");
    } else if (strcasecmp(word, "hint") == 0) {
        return give_hint(self, error);
    } else if (strcasecmp(word, "moves") == 0) {
        describe_moves(&(Sink){FORMAT_TEXT, stdout}, NULL, "Legal moves:", game, moves,
                       game->ops->moves(game, &self->now.state, moves));
    } else if (read_move(&self->now, word, moves, error)) {
        make_move(self, *moves);
        *has_moved = true;
    } else {
        if (*word && strcasecmp(word, "help") != 0)
            escape_print(error->message, FORMAT_TEXT, stdout); // it may quote an arrow key
        printf("\n%s\n", instructions);
    }
    return true;
}

static void show(const HumanGame *self) {
    const LiveGame *now = &self->now;
    bool is_over = game_is_over(&now->state);
    LiveGame seen = *now;
    if (!is_over)
        live_game_view(now, self->seat, &seen);
    putchar('\n');
    board_print(now->game, &seen.state, NULL, stdout);
    if (is_over || !now->game->ops->conceal) // a score would give a secret away
        board_print_status(now->game, &seen.state, stdout);
    if (is_over) {
        int winner = now->game->ops->outcome(now->game, &seen.state).winner;
        printf("%s Type undo or quit.\n", winner == self->seat ? "You win!"
                                          : winner == NOBODY   ? "Nobody wins."
                                                               : "You lose.");
    }
}

static bool let_person_act(HumanGame *self, Error *error) {
    g_autofree char *line = NULL;
    size_t room = 0;
    bool ok = true, has_moved = false;
    show(self);
    while (ok && !has_moved && !self->has_quit) {
        fputs("> ", stdout);
        fflush(stdout);
        self->has_quit = getline(&line, &room, stdin) < 0;
        if (self->has_quit)
            putchar('\n');
        else
            ok = obey(self, g_strstrip(line), &has_moved, error);
    }
    return ok && game_has_kept_limits(self->now.game, error);
}

static bool play(const Call *call, HumanGame *self, Error *error) {
    const Game *game = self->now.game;
    const char *hints = call_value(call, &flag_hints)->text;
    if (self->seat >= game->players)
        return error_input(error, "--seat: found %d; allowed: 1 to %d", self->seat + 1,
                           game->players);
    for (int seat = 0; seat < game->players; seat++) {
        const char *spec = seat != self->seat ? call->arguments[1]
                           : hints            ? hints
                                              : usual_judge(game);
        if (!(self->players[seat] = player_open(&call->plugins->players, game, spec, error)))
            return seat == self->seat ? error_at(error, "--hints") : false;
    }
    printf("You are %s (seat %d). %s\n", game->seat_names[self->seat], self->seat + 1,
           instructions);
    live_game_deal(&self->now, &self->rng);
    bool ok = true;
    while (ok && !self->has_quit)
        ok = game_is_chance(&self->now.state) ? let_chance_move(self)
             : game_is_over(&self->now.state) || self->now.state.to_move == self->seat
                 ? let_person_act(self, error)
                 : let_player_move(self, error);
    if (ok)
        describe_moves(&(Sink){FORMAT_TEXT, stdout}, NULL, "Moves:", game, self->now.line.moves,
                       self->now.line.count);
    return ok;
}

static bool run(Call *call, Error *error) {
    uint64_t seed;
    g_autofree HumanGame *self = g_new0(HumanGame, 1);
    g_autoptr(Game) game = position_open(&self->now, call, RANDOM_START_FROM_SEED, error);
    if (!game || !call_seed(call, &seed, error))
        return false;
    self->first_ply = self->now.line.count;
    self->seat = (int)call_value(call, &flag_seat)->integer - 1;
    self->rng = rng_stream(seed, 0, 1);
    bool ok = play(call, self, error);
    end_players(self);
    for (int seat = 0; seat < game->players; seat++)
        player_close(self->players[seat]);
    return ok;
}

const Command play_command = {
    .name = "play",
    .usage = "GAME PLAYER",
    .summary = "Play against a player yourself, with undo and hints",
    .details = "Type a move, `moves` to list the legal ones, `hint`, `undo` or `quit`. Nothing is "
               "stored, and another --seed gives another game.",
    .examples = (const char *const[]){"winrate play hip danger-map:level=2",
                                      "winrate play connect4 alphabeta:depth=4 --seat 2", NULL},
    .flags = {&flag_seat, &flag_hints, &flag_position, &flag_moves, &flag_seed, &flag_plugin},
    .run = run,
};
