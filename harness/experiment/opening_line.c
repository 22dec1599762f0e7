#include "harness/experiment/opening_line.h"

#include <ctype.h>

#include "harness/format/utf8.h"
#include "harness/words.h"

static const char blanks[] = " \t", separators[] = " \t,", word_ends[] = " \t,;";
static const char digits[] = "0123456789";

// Quotes around the line, or around the first of its fields.
static char *unquote(char *line) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        size_t length = strlen(pairs[i][0]);
        char *end = strncmp(line, pairs[i][0], length) ? NULL : strstr(line + length, pairs[i][1]);
        if (!end)
            continue;
        const char *rest = end + length + strspn(end + length, " ");
        if (*rest && !strchr(",;\t\"", *rest))
            break;
        end[*rest == '"'] = '\0'; // a doubled quote starts the operand of a field
        return words_trim(line + length);
    }
    return line;
}

char *opening_line_tidy(const char *line, Error *error) {
    uint8_t *mapped;
    if (utf8proc_map((const uint8_t *)line, 0, &mapped,
                     UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE) <
        0) {
        error_memory(error);
        return NULL;
    }
    const char *bare = unquote(words_trim((char *)mapped));
    return memmove(mapped, bare, strlen(bare) + 1);
}

// Moves past a word, if it comes next.
static bool skip_word(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || !strchr(word_ends, (*text)[length]))
        return false;
    *text += length + strspn(*text + length, blanks);
    return true;
}

// As UGI has them: position fen ... moves ...
static const char *skip_keywords(const char *line) {
    skip_word(&line, "position");
    skip_word(&line, "fen");
    return line;
}

const char *opening_line_board(const char *line) {
    line = skip_keywords(line);
    return line[strcspn(line, "/ \t,;")] == '/' ? line : NULL;
}

// As in EPD: id "corner"; fmvn 1; c0 "a comment";
static bool starts_fields(const char *text) {
    size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    if (letters == 1)
        return isdigit((unsigned char)text[1]) && strncmp(text + 2, " \"", 2) == 0;
    return *text == ';' || (letters > 1 && strchr(" ;", text[letters]) && strpbrk(text, ";\""));
}

// The length of a word that is no move: a move's number, a counter as in FEN, or a game's result.
static size_t remark_length(const char *text, bool follows_position) {
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    size_t length = strcspn(text, word_ends), number = strspn(text, digits);
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (length == strlen(results[i]) && strncmp(text, results[i], length) == 0)
            return length;
    if (number && text[number] == '.')
        return number + strspn(text + number, ".");
    return follows_position && number == length && length <= 4 ? length : 0;
}

// Plays the longest legal start of a word.
static bool play_next(const Game *game, const char **text, State *state, Error *error) {
    char word[48];
    Error unused;
    Move move;
    snprintf(word, sizeof word, "%.*s", (int)strcspn(*text, word_ends), *text);
    for (size_t length = strlen(word), whole = length; length > 0; word[--length] = '\0')
        if (game_parse_move(game, state, word, &move, length == whole ? error : &unused)) {
            game->ops->play(game, state, move);
            *text += length;
            return true;
        }
    return false;
}

// Othello's openings are written without blanks, so a word may hold several moves, but nothing
// else.
static bool play_word(const Game *game, const char **text, State *state, int *played,
                      Error *error) {
    for (const char *end = *text + strcspn(*text, word_ends); *text < end; ++*played)
        if (!play_next(game, text, state, error))
            return error_at(error, "move %d", *played + 1);
    return true;
}

// Plays up to the end of the line or to its fields, and counts the moves.
static bool play_moves(const Game *game, const char *text, bool follows_position, State *state,
                       int *played, Error *error) {
    for (*played = 0; *(text += strspn(text, separators));) {
        Error unused;
        Move move;
        size_t remark = remark_length(text, follows_position);
        char word[MOVE_TEXT];
        snprintf(word, sizeof word, "%.*s", (int)remark, text);
        if (skip_word(&text, "moves"))
            follows_position = false;
        else if (starts_fields(text))
            break;
        else if (remark && !game_parse_move(game, state, word, &move, &unused))
            text += remark;
        else if (!play_word(game, &text, state, played, error))
            return false;
    }
    return true;
}

// The length of the longest position that the line starts with; or 0, and why its first field is
// none.
static size_t find_position(const Game *game, const char *line, State *state, Error *error) {
    char text[2 * POSITION_TEXT];
    snprintf(text, sizeof text, "%s", line);
    for (size_t length = strlen(text); length > 0; text[--length] = '\0')
        if (strchr(word_ends, line[length]) && !strchr(blanks, text[length - 1]) &&
            game->ops->parse_position(game, text, state, error))
            return length;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(line, ",;"), line);
    game->ops->parse_position(game, text, state, error);
    return 0;
}

static bool read_plainly(const Game *game, const char *line, State *state, Error *error) {
    const char *text = skip_keywords(line);
    bool from_start = skip_word(&text, "startpos");
    size_t length = from_start ? 0 : find_position(game, text, state, error);
    int played;
    if (length) {
        text += length + strspn(text + length, " ");
        return strchr(",\t", *text) || play_moves(game, text, true, state, &played, error) ||
               error_at(error, "after the position");
    }
    if (from_start && game->has_random_start)
        return error_input(error, "%s starts at random; put a position before the moves",
                           game->spec);
    if (opening_line_board(line) || game->has_random_start)
        return error_at(error, "not a position of %s", game->spec);
    game->ops->start(game, state, &(Rng){0});
    if (!play_moves(game, text, false, state, &played, error))
        return error_at(error, "not a position of %s, nor moves from its start", game->spec);
    return played || from_start ||
           error_input(error, "found \"%.40s\"; allowed: a position or moves, or a comment after #",
                       line);
}

bool opening_line_read(const Game *game, const char *line, State *state, Error *error) {
    if (read_plainly(game, line, state, error))
        return true;
    uint32_t code;
    for (int column = 1; *line && *line != ';'; column++) {
        line += utf8_decode(line, &code);
        if (code != '\t' && (code < ' ' || code > '~')) {
            error_append(error, " (character %d is U+%04X, which no notation has)", column, code);
            break;
        }
    }
    return false;
}
