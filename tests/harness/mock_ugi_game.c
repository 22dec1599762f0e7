// An engine that answers at once, for a game of PLIES moves that the first seat always wins:
//
//     mock_ugi_game PLIES [HABIT [ARGUMENT]]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/base/rng.h"
#include "harness/process/lines.h"

typedef struct {
    const char *habit, *argument;
    long last_ply, ply;
    Rng rng;
} Mock;

static bool has(const Mock *mock, const char *habit) {
    return strcmp(mock->habit, habit) == 0;
}

static void say(const char *first, const char *second) {
    printf("%s%s\n", first, second);
    fflush(stdout);
}

// With `twice`, each seat makes two moves in a row.
static bool is_first_seat(const Mock *mock) {
    return mock->ply / (has(mock, "twice") ? 2 : 1) % 2 == 0;
}

// `judge MOVE` makes that move and `lenient MOVE` allows it too, `stock TEXT` always says that,
// `fragile` dies of the query and `silent` ignores it. The others mistake it for p1turn.
static bool judge(const Mock *mock, const char *move) {
    if (has(mock, "fragile"))
        _exit(7);
    if (has(mock, "stock"))
        say(mock->argument, "");
    else if (has(mock, "judge") || has(mock, "lenient"))
        say("response ", *move == 'm' || has(mock, "lenient") ? "true" : "false");
    else
        return has(mock, "silent");
    return true;
}

static void answer(const Mock *mock, const char *query) {
    if (strncmp(query, "islegal ", strlen("islegal ")) == 0 &&
        judge(mock, query + strlen("islegal ")))
        return;
    bool over = mock->ply >= mock->last_ply ||
                (has(mock, "lapse") && mock->ply == strtol(mock->argument, NULL, 10));
    const char *result = has(mock, "result") ? mock->argument : "p1win";
    const char *response = strcmp(query, "result") == 0 ? (over ? result : "none")
                           : (strcmp(query, "gameover") == 0 ? over : is_first_seat(mock))
                               ? "true"
                               : "false";
    if (!has(mock, "mute"))
        say(has(mock, "bare") ? "" : "response ", response);
}

static void search(Mock *mock) {
    char move[16];
    bool is_given =
        has(mock, "move") ||
        (*mock->argument && (has(mock, "judge") || has(mock, "lenient") || has(mock, "silent")));
    snprintf(move, sizeof move, "m%d", (int)rng_below(&mock->rng, 1000));
    if (has(mock, "exit") && mock->ply >= 2)
        _exit(7);
    if (has(mock, "lead")) // of the first seat
        printf("info score cp %ld\n",
               strtol(mock->argument, NULL, 10) * (is_first_seat(mock) ? 1 : -1));
    else if (has(mock, "info"))
        printf("info %s\n", mock->argument);
    else
        printf("info depth 1 score cp 12 nodes 20 time 0 nps 0 pv %s\n", move);
    say("bestmove ", is_given ? mock->argument : move);
    if (has(mock, "stray"))
        say("bestmove stray\nresponse true\nfalse", "");
}

int main(int count, char **arguments) {
    static Lines input;
    if (count < 2)
        return 2;
    Mock mock = {count > 2 ? arguments[2] : "", count > 3 ? arguments[3] : "",
                 strtol(arguments[1], NULL, 10)};
    for (char *rest; (rest = lines_read(&input, STDIN_FILENO));) {
        const char *word = line_word(&rest);
        if (strcmp(word, "ugi") == 0) {
            say("option name Seed type string default 0\nugiok", "");
        } else if (strcmp(word, "setoption") == 0) {
            line_until(&rest, "value");
            mock.rng = rng_stream(strtoull(rest, NULL, 10), 0, 0);
        } else if (strcmp(word, "isready") == 0) {
            say("readyok", "");
        } else if (strcmp(word, "position") == 0) {
            if (strstr(rest, "poison") || (has(&mock, "allergic") && strstr(rest, mock.argument)) ||
                (has(&mock, "once") && strstr(rest, "moves") && unlink("fuse") == 0))
                return 1;
            mock.ply = 0;
            for (rest = strstr(rest, " moves "); rest && (rest = strchr(rest + 1, ' '));)
                mock.ply++;
        } else if (strcmp(word, "query") == 0) {
            answer(&mock, rest);
        } else if (strcmp(word, "go") == 0) {
            search(&mock);
        } else if (strcmp(word, "quit") == 0) {
            break;
        }
    }
    return 0;
}
