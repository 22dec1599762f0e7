#include "harness/engines/ugi/ugi_queries.h"

#include "harness/engines/ugi/ugi_client.h"

#define VIEW_QUERIES "query gameover\nquery p1turn\n"

const char *const ugi_truths[] = {"false", "true", NULL};
const char *const ugi_results[] = {"draw", "p1win", "p2win", "none", NULL};

static int find_answer(const char *word, const char *const *answers) {
    for (int i = 0; answers[i]; i++)
        if (strcasecmp(word, answers[i]) == 0)
            return i;
    return -1;
}

// The line without the word `response`, which some engines leave out.
static char *strip_response(char *line, bool *is_response) {
    *is_response = strcspn(line, " \t") == strlen("response") &&
                   strncmp(line, "response", strlen("response")) == 0;
    if (*is_response)
        line_word(&line);
    return line;
}

// The answer to the next query, as an index in `answers`; or -1.
static int read_response(Client *client, const char *query, const char *const *answers,
                         Error *error) {
    for (char *line; (line = process_receive(&client->process, error));) {
        bool is_response;
        line = strip_response(line, &is_response);
        int answer = find_answer(line, answers);
        client->has_answered_query |= answer >= 0;
        if (answer >= 0)
            return answer;
        if (is_response) {
            client->process.fault = TERMINATION_ILLEGAL;
            error_input(error, "answered \"%.40s\" to \"query %s\"", line, query);
            return -1;
        }
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " when the response to \"query %s\" was due", query);
    return -1;
}

static Process *begin_question(Client *client) {
    process_discard(&client->process, false);
    process_allow(&client->process, client->timeout);
    return &client->process;
}

bool ugi_ask_views(Client *client, const char *position, size_t earlier, Error *error) {
    return process_send(begin_question(client), error,
                        "isready\n%s%.*s%sposition %s\n" VIEW_QUERIES, earlier ? "position " : "",
                        (int)earlier, position, earlier ? "\n" VIEW_QUERIES : "", position) &&
           ugi_await(client, "readyok", error);
}

bool ugi_read_view(Client *client, UgiView *view, Error *error) {
    int is_over = read_response(client, "gameover", ugi_truths, error);
    int is_first = is_over < 0 ? -1 : read_response(client, "p1turn", ugi_truths, error);
    *view = (UgiView){is_over > 0, is_first == 0};
    return is_first >= 0;
}

// The `readyok` that follows shows at once that no answer is coming.
bool ugi_ask_legality(Client *client, const char *position, const char *move, UgiView *view,
                      UgiLegality *legality, Error *error) {
    *legality = UGI_UNJUDGED;
    if (!process_send(begin_question(client), error,
                      "isready\nposition %s\n" VIEW_QUERIES "query islegal %s\nisready\n", position,
                      move) ||
        !ugi_await(client, "readyok", error) || !ugi_read_view(client, view, error))
        return false;
    for (char *line; (line = process_receive(&client->process, error));) {
        int answer = find_answer(strip_response(line, &(bool){0}), ugi_truths);
        if (answer >= 0)
            *legality = answer ? UGI_LEGAL : UGI_ILLEGAL;
        else if (strcmp(line_word(&line), "readyok") == 0)
            return true;
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " after \"query islegal %s\"", move);
    return false;
}

bool ugi_ask_result(Client *client, UgiResult *result, Error *error) {
    int answer = process_send(begin_question(client), error, "query result\n")
                     ? read_response(client, "result", ugi_results, error)
                     : -1;
    *result = answer < 0 ? UGI_NO_RESULT : (UgiResult)answer;
    return answer >= 0;
}
