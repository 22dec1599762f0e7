// All that an outside engine writes, under each protocol. It plays legal moves or is told why not.
// No program starts: the linker sends supervisor_spawn here, which fills the pipes and is gone.
#include <limits.h>
#include <poll.h>
#include <unistd.h>

#include "harness/engines/players.h"
#include "harness/process/supervisor.h"
#include "harness/support/words.h"
#include "strategies/live_game.h"
#include "tests/fuzz/fuzz.h"

enum { PIPE_ROOM = 65536 };

static struct {
    const uint8_t *data;
    size_t size;
} replies; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): the stand-in's only input

int stand_in(const Launch *launch, const int streams[STREAM_COUNT],
             pid_t *supervisor) __asm__("__wrap_supervisor_spawn");

int stand_in(const Launch *launch, const int streams[STREAM_COUNT], pid_t *supervisor) {
    (void)launch;
    const char launched_and_exited[sizeof(int) + sizeof(Exit)] = {0};
    promise(write(streams[STREAM_OUTPUT], replies.data, replies.size) >= 0 &&
                write(streams[STREAM_LOG], replies.data, replies.size) >= 0 &&
                write(streams[STREAM_LIFELINE], launched_and_exited, sizeof launched_and_exited) >=
                    0,
            "cannot fill the pipes");
    *supervisor = INT_MAX; // no process has this id
    return 0;
}

int real_poll(struct pollfd *events, nfds_t count, int ms) __asm__("__real_poll");
int poll_without_sleep(struct pollfd *events, nfds_t count, int ms) __asm__("__wrap_poll");

// Most inputs end in the engine's exit, after which the harness sleeps in case a signal follows.
int poll_without_sleep(struct pollfd *events, nfds_t count, int ms) {
    return count ? real_poll(events, count, ms) : 0;
}

static void check_reason(const char *reason) {
    promise(*reason, "no reason is given");
    for (uint32_t code; *reason;) {
        reason += utf8_decode(reason, &code);
        promise(code != UTF8_INVALID && (code >= ' ' || code == '\n' || code == '\t'),
                "the reason holds character %u", code);
    }
}

// The engine has the first seat, against the first legal move.
static void play(const char *game_spec, const char *player_spec) {
    LiveGame live = {0};
    const Game *game = live.game = fuzz_game(game_spec, &live.start);
    Error error;
    Player *player = player_open(&player_catalog, game, player_spec, &error);
    promise(player, "%s", error.message);
    atomic_bool stop = false;
    Rng rng = {1};
    live_game_rewind(&live);
    bool began = player_begin(player, 0, 1, &stop, &error), ok = began;
    while (ok && !game_is_over(&live.state)) {
        Move moves[MAX_MOVES];
        live_game_deal(&live, &rng);
        int count = game->ops->moves(game, &live.state, moves);
        Move move = *moves;
        Turn turn = live_game_turn(&live, &rng, &stop);
        if (live.state.to_move == 0 &&
            player->ops->choose(player, &turn, &move, &error) != TERMINATION_NORMAL) {
            ok = false;
            break;
        }
        while (count && moves[count - 1] != move)
            count--;
        promise(count, "an illegal move got past the client");
        live_game_play(&live, move);
    }
    if (!ok)
        check_reason(error.message);
    if (began)
        player_end(player);
    player_close(player);
    game_close(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    replies.data = data;
    replies.size = size < PIPE_ROOM ? size : PIPE_ROOM;
    play("isola:size=4x4", "engine:cmd=x,clock=1000,options=Hash=1");
    play("othello:size=4", "engine:cmd=x,protocol=gtp,clock=1000");
    play("box", "engine:cmd=x");
    return 0;
}
