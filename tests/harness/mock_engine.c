// An engine that plays the first legal move at once, or misbehaves on request:
//
//     mock_engine ugi|codecup FAULT [ARGUMENT]
//
// In its working folder it adds its process ids to `pids` and, as `record`, its input to `heard`.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "engine/game.h"
#include "harness/process/lines.h"

typedef struct {
    const char *fault, *argument, *line_end;
    Lines input;
    Game *game;
    State state;
    int searches;
} Mock;

static bool has(const Mock *mock, const char *fault) {
    return strcmp(mock->fault, fault) == 0;
}

static void append(const char *path, const char *line) {
    FILE *file = fopen(path, "a");
    if (!file || fprintf(file, "%s\n", line) < 0 || fclose(file))
        abort();
}

static void note_pid(void) {
    char pid[16];
    snprintf(pid, sizeof pid, "%d", getpid());
    append("pids", pid);
}

static void hang(void) {
    for (;;)
        pause();
}

static void nap(const Mock *mock) {
    poll(NULL, 0, (int)strtol(mock->argument, NULL, 10));
}

static void say(const Mock *mock, const char *first, const char *second) {
    printf("%s%s%s", first, second, mock->line_end);
    fflush(stdout);
}

static char *hear(Mock *mock) {
    char *line = lines_read(&mock->input, STDIN_FILENO);
    if (!line)
        _exit(0);
    if (has(mock, "record") || has(mock, "slow-once"))
        append("heard", line);
    return line;
}

// Each round is four times what a pipe holds. The pauses keep the tests cheap.
static void flood(FILE *stream, const char *ending, bool endless) {
    char noise[4096];
    memset(noise, 'x', sizeof noise);
    for (;;) {
        for (int i = 0; i < 64; i++)
            fprintf(stream, "info string %.*s%s", (int)sizeof noise, noise, ending);
        fflush(stream);
        if (!endless)
            return;
        poll(NULL, 0, 2);
    }
}

// Leaves a child and a grandchild in another session, and ignores every polite request.
static void dig_in(void) {
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    if (fork() == 0) {
        if (setsid() < 0 || fork() < 0)
            abort();
        note_pid();
    }
    hang();
}

// Leaves politely on SIGTERM. Its id is noted a second time once it is ready to.
static void trap(void) {
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, NULL);
    note_pid();
    _exit(sigwait(&term, &(int){0}));
}

// Touches that many MiB, and gives them back at once.
static void hog(const Mock *mock) {
    size_t size = strtoul(mock->argument, NULL, 10) << 20;
    prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    void *block = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (block == MAP_FAILED || munmap(block, size) != 0)
        abort();
}

enum { BLOCK = 32 << 20 };

static void *map_block(int protection, int flags, int file) {
    void *block = mmap(NULL, BLOCK, protection, flags | MAP_POPULATE, file, 0);
    if (block == MAP_FAILED)
        abort();
    return block;
}

// Has three blocks resident: of the file `table`, for good or for a moment; of the same pages, by
// mapping or by inheritance; or of different shared pages, one in each of three children.
static void hold(const char *how) {
    int table = open("table", O_RDONLY), pages = memfd_create("pages", 0), ready[2];
    if (ftruncate(pages, BLOCK) != 0 || pipe(ready) != 0)
        abort();
    bool inherits = strcmp(how, "inherited") == 0;
    if (inherits)
        map_block(PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    void *blocks[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (strstr(how, "file")) {
            blocks[i] = map_block(PROT_READ, MAP_PRIVATE, table);
        } else if (strcmp(how, "aliased") == 0) {
            map_block(PROT_WRITE, MAP_SHARED, pages);
        } else if (fork() == 0) {
            if (!inherits)
                map_block(PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1);
            if (write(ready[1], "", 1) == 1)
                hang();
        } else if (read(ready[0], &(char){0}, 1) != 1) {
            abort();
        }
    }
    for (int i = 0; i < 3 && strcmp(how, "brief-file") == 0; i++)
        munmap(blocks[i], BLOCK);
}

// Returns the move, unless the fault is never to give one.
static const char *think(Mock *mock, char text[MOVE_TEXT]) {
    fprintf(stderr, "thinking\n");
    if (has(mock, "exit") || (has(mock, "exit-once") && unlink("fuse") == 0))
        _exit(7);
    if (has(mock, "signal"))
        raise((int)strtol(mock->argument, NULL, 10));
    if (has(mock, "close"))
        close(STDOUT_FILENO);
    if (has(mock, "hang") || has(mock, "close"))
        hang();
    if (has(mock, "trap"))
        trap();
    if (has(mock, "stubborn"))
        dig_in();
    if (has(mock, "hog"))
        hog(mock);
    if (has(mock, "hold") && !mock->searches)
        hold(mock->argument);
    if (has(mock, "slow") || (has(mock, "slow-once") && !mock->searches))
        nap(mock);
    if (has(mock, "flood-output") || has(mock, "flood-line") || has(mock, "flood-log"))
        flood(has(mock, "flood-log") ? stderr : stdout, has(mock, "flood-line") ? "" : "\n", true);
    if (has(mock, "chatty-output") || has(mock, "chatty-log"))
        flood(has(mock, "chatty-log") ? stderr : stdout, "\n", false);
    if (has(mock, "answer")) {
        static const char words[] = "\x1b[31m\xff\0last words\n";
        fwrite(words, 1, sizeof words - 1, stderr);
        return mock->argument;
    }
    Move moves[MAX_MOVES];
    mock->game->ops->moves(mock->game, &mock->state, moves);
    text[mock->game->ops->format_move(mock->game, *moves, text)] = '\0';
    mock->searches++;
    return text;
}

static void check(bool ok, const Error *error) {
    if (!ok) {
        fprintf(stderr, "mock: %s\n", error->message);
        abort();
    }
}

static void set_position(Mock *mock, char *rest) {
    Error error;
    bool usual = strcmp(line_word(&rest), "startpos") == 0;
    const char *position = line_until(&rest, "moves");
    if (usual)
        mock->game->ops->start(mock->game, &mock->state, &(Rng){0});
    check((usual || mock->game->ops->parse_position(mock->game, position, &mock->state, &error)) &&
              game_play_text(mock->game, &mock->state, rest, &(Line){0}, &error),
          &error);
}

static void speak_ugi(Mock *mock) {
    for (;;) {
        char *rest = hear(mock), move[MOVE_TEXT];
        const char *word = line_word(&rest);
        Error error;
        if (strcmp(word, "ugi") == 0) {
            say(mock, "id name mock", "");
            say(mock, "option name Game type string default isola", "");
            say(mock, "option name Seed type spin default 0 min 0 max 2147483647", "");
            say(mock, "option name Book File type string default none", "");
            say(mock, "ugiok", "");
        } else if (strcmp(word, "isready") == 0) {
            say(mock, "readyok", "");
        } else if (strcmp(word, "setoption") == 0 && strstr(line_until(&rest, "value"), "Game")) {
            mock->game = game_open(rest, NULL, &error);
            check(mock->game, &error);
        } else if (strcmp(word, "position") == 0 && mock->game) {
            set_position(mock, rest);
        } else if (strcmp(word, "go") == 0 && mock->game) {
            say(mock, "bestmove ", think(mock, move));
            if (has(mock, "stray"))
                say(mock, "bestmove zzz", "");
        } else if (strcmp(word, "quit") == 0 ||
                   (strcmp(word, "uginewgame") == 0 && has(mock, "one-game") && mock->searches)) {
            return;
        }
    }
}

static void speak_codecup(Mock *mock) {
    Error error;
    char position[2 * POSITION_TEXT], move[MOVE_TEXT];
    mock->game = game_open("box", NULL, &error);
    check(mock->game, &error);
    hear(mock);
    int length = sprintf(position, "1 2 %.9s", hear(mock));
    for (const char *last = hear(mock); strcmp(last, "Quit") != 0; last = hear(mock)) {
        if (strcmp(last, "Start") != 0)
            length += sprintf(position + length, " %.9s", last);
        sprintf(position + length, " %.6s", hear(mock));
        check(mock->game->ops->parse_position(mock->game, position, &mock->state, &error), &error);
        const char *answer = think(mock, move);
        if (answer == move) {
            length += sprintf(position + length, " %s", move);
            memmove(move + 2, move + 8, 2);
        }
        say(mock, answer, has(mock, "stray") ? "\nzzz" : "");
    }
}

int main(int count, char **arguments) {
    if (count < 3)
        return 2;
    Mock mock = {.fault = arguments[2], .argument = count > 3 ? arguments[3] : ""};
    mock.line_end = has(&mock, "crlf") ? " \r\n\r\n" : "\n";
    bool ugi = strcmp(arguments[1], "ugi") == 0;
    note_pid();
    if (has(&mock, "slow-start"))
        nap(&mock);
    if (has(&mock, "no-start")) {
        fprintf(stderr, "no licence\n");
        _exit(3);
    }
    if (has(&mock, "deaf") && ugi)
        say(&mock, "ugiok\nreadyok\nreadyok", "");
    if (has(&mock, "deaf") || has(&mock, "mute"))
        hang();
    (ugi ? speak_ugi : speak_codecup)(&mock);
    _exit(0);
}
