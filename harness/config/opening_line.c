#include "harness/config/opening_line.h"

#include "harness/support/words.h"

static const char blanks[] = " \t", separators[] = " \t\r\n,", word_ends[] = " \t\r\n,;";
static const char digits[] = "0123456789", letters[] = "abcdefghijklmnopqrstuvwxyz";
static const char *const passes[] = {"pass", "pa", "ps", "--", "@@@@", "0000"};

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
        return g_strstrip(line + length);
    }
    return line;
}

char *opening_line_tidy(const char *line) {
    g_autoptr(GString) visible = g_string_new(NULL);
    for (uint32_t code; *line;) {
        line += utf8_decode(line, &code);
        bool selects_variant = code >= 0xfe00 && code <= 0xfe0f;
        if (g_unichar_type(code) != G_UNICODE_FORMAT && !selects_variant)
            g_string_append_unichar(visible, code);
    }
    g_autofree char *plain = g_utf8_normalize(visible->str, -1, G_NORMALIZE_NFKC);
    return g_strdup(unquote(g_strstrip(plain)));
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

// --- Words

static size_t word_length(const char *text) {
    return strcspn(text, word_ends);
}

static const char *next_word(const char *text) {
    text += word_length(text);
    return text + strspn(text, separators);
}

static bool is_number(const char *text) {
    return g_ascii_isdigit(*text) && strspn(text, digits) == word_length(text);
}

static bool is_among(const char *text, const char *const *words) {
    g_autofree char *word = g_strndup(text, word_length(text));
    return g_strv_contains(words, word);
}

// The length of a move's number or a game's result, if one comes next.
static size_t remark_length(const char *text) {
    size_t number = strspn(text, digits);
    if (is_among(text, (const char *const[]){"1-0", "0-1", "1/2-1/2", "*", NULL}))
        return word_length(text);
    return number && text[number] == '.' ? number + strspn(text + number, ".") : 0;
}

// Whether a word has letters and numbers where `move` has them, once or several times over. Such a
// word is a move, if perhaps an illegal one, and never a name.
static bool is_shaped_like(const char *text, const char *move) {
    const char *end = text + word_length(text), *at = move;
    bool may_repeat = strpbrk(move, digits) && !is_number(move);
    while (text < end) {
        if (!*at && may_repeat)
            at = move;
        if (g_ascii_isdigit(*text) && g_ascii_isdigit(*at))
            text += strspn(text, digits), at += strspn(at, digits);
        else if (*text == *at || (g_ascii_isalpha(*text) && g_ascii_isalpha(*at)))
            text++, at++;
        else
            return false;
    }
    return !*at;
}

// --- Moves

typedef struct {
    LiveGame live;
    int passes_due;    // by the seats that the last move skipped
    int first_ply;     // of this text
    int joined;        // the moves in the last word
    bool is_respelled; // the last move was not in the game's own spelling
    bool has_blanks;   // between moves, and not tabs alone
} Reading;

static bool is_own_move(const Reading *self, const char *text, size_t length) {
    g_autofree char *word = g_strndup(text, length);
    Error unused;
    return game_parse_move(self->live.game, &self->live.state, word, &(Move){0}, &unused);
}

static bool is_pass(const char *word) {
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (strcasecmp(word, passes[i]) == 0)
            return true;
    return false;
}

static bool play_move(Reading *self, const char *word, Error *error) {
    const Game *game = self->live.game;
    char own[MOVE_TEXT];
    Move move;
    bool is_respelled = game->ops->respell_move && game->ops->respell_move(game, word, own);
    bool found = game_parse_move(game, &self->live.state, is_respelled ? own : word, &move, error);
    if (!found && is_pass(word)) {
        for (size_t i = 0; !found && i < COUNT_OF(passes); i++) // a game may have it as a move
            found = game_parse_move(game, &self->live.state, passes[i], &move, error);
        if (!found && self->passes_due == 0)
            return error_input(error, "illegal move \"%s\": the side to move cannot pass here",
                               word);
        if (!found)
            return self->passes_due-- > 0;
    }
    if (!found)
        return false;
    if (self->live.line.count == MAX_PLIES)
        return error_input(error, "more than %d moves; no game is that long", MAX_PLIES);
    int mover = (int)self->live.state.to_move;
    live_game_play(&self->live, move);
    self->is_respelled = is_respelled;
    self->passes_due = game_is_over(&self->live.state) ? game->players
                       : mover == CHANCE || game_is_chance(&self->live.state)
                           ? 0
                           : (self->live.state.to_move + game->players - mover - 1) % game->players;
    return true;
}

// A word may hold several moves, but nothing else. Each is the longest that is legal.
static bool play_word(Reading *self, const char *text, size_t length, Error *error) {
    self->joined = 0;
    for (size_t done = 0; done < length; self->joined++) {
        char part[48];
        Error unused;
        size_t whole = MIN(length - done, sizeof part - 1), taken = whole;
        g_strlcpy(part, text + done, whole + 1);
        while (taken > 0 && !play_move(self, part, taken == whole ? error : &unused))
            part[--taken] = '\0';
        if (taken == 0 && done > 0)
            error_write_before(error, "in \"%.*s\"", (int)MIN(length, 160), text);
        if (taken == 0)
            return error_at(error, "move %d", self->live.line.count + 1);
        done += taken;
    }
    return true;
}

// Whether the words before `end` are all legal in turn.
static bool can_play(const Reading *self, const char *text, const char *end) {
    Reading trial = *self;
    Error unused;
    for (; text < end; text = next_word(text))
        if (!play_word(&trial, text, word_length(text), &unused))
            return false;
    return true;
}

static bool looks_like_a_move(const Reading *self, const char *text) {
    const Game *game = self->live.game;
    Move moves[MAX_MOVES];
    char example[MOVE_TEXT];
    if (self->live.line.count)
        moves[0] = self->live.line.moves[self->live.line.count - 1];
    else if (game->ops->moves(game, &self->live.state, moves) == 0)
        return false;
    game->ops->format_move(game, moves[0], example);
    return is_shaped_like(text, example) || is_own_move(self, text, word_length(text));
}

// As in EPD: id "corner"; fmvn 1; c0 "a comment"; but a slip among the moves starts no field.
static bool starts_fields(const Reading *self, const char *text) {
    static const char *const opcodes[] = {"acd",  "acn",  "acs", "am",   "bm", "ce", "dm", "eco",
                                          "fmvn", "hmvc", "id",  "noop", "pm", "pv", "sm", NULL};
    size_t length = strspn(text, letters);
    if (length == 1)
        return g_ascii_isdigit(text[1]) && strncmp(text + 2, " \"", 2) == 0;
    if (length == 0 || !strchr(" ;", text[length]) || !strpbrk(text, ";\""))
        return false;
    const char *operand = next_word(text), *end = text + strcspn(text, ";\"");
    bool names_a_move = self->live.line.count == self->first_ply &&
                        is_among(text, (const char *const[]){"am", "bm", "pm", NULL});
    if (can_play(self, text, text + length)) // where columns are letters, so are some opcodes
        return is_among(text, opcodes) && operand <= end && *operand != ';' &&
               (names_a_move || strchr("\"+-", *operand) || is_number(operand));
    if (is_among(text, opcodes) || *operand == '"')
        return true;
    for (const char *word = operand; word < end; word = next_word(word))
        if (looks_like_a_move(self, word) || can_play(self, word, word + 1))
            return false;
    return operand < end;
}

typedef enum { FIELD_MOVES, FIELD_NAME, FIELD_UNCLEAR } Field;

// Tabs may part the moves too, and a name such as "edge" may spell some.
static Field field_after_tab(const Reading *self, const char *text) {
    size_t length = word_length(text), remark = remark_length(text);
    bool has_several = self->live.line.count - self->first_ply > 1;
    if (remark)
        return g_ascii_isdigit(text[remark]) ? FIELD_NAME : FIELD_MOVES;
    if (self->is_respelled && (!is_number(text) || length != (size_t)self->joined))
        return FIELD_NAME;
    if (self->is_respelled)
        return length == 1 && !self->has_blanks ? FIELD_MOVES : FIELD_UNCLEAR;
    if (looks_like_a_move(self, text))
        return FIELD_MOVES;
    const char *end = text + strcspn(text, "\t;");
    bool moves_go_on =
        *end == '\t' && !self->has_blanks && self->joined == 1 && looks_like_a_move(self, end + 1);
    if (is_number(text) || !can_play(self, text, end))
        return moves_go_on ? FIELD_UNCLEAR : FIELD_NAME;
    g_autofree char *word = g_strndup(text, length);
    if (is_pass(word) || strpbrk(word, digits))
        return FIELD_MOVES;
    return has_several && self->joined == 1 ? FIELD_NAME : FIELD_UNCLEAR;
}

static bool refuse_unclear(const char *text, const char *other, Error *error) {
    return error_input(error,
                       "\"%.*s\" may be moves or %s; write `moves` before moves, and `;` before "
                       "anything else",
                       (int)MIN(word_length(text), 40), text, other);
}

static bool suggest_name(const Reading *self, const char *text, Error *error) {
    if (self->live.line.count > self->first_ply && self->joined == 0 &&
        !looks_like_a_move(self, text))
        error_append(error, "; if it is a name, put `;` or a tab before it");
    return false;
}

// Plays up to the end of the text or to its fields.
static bool play_moves(Reading *self, const char *text, Error *error) {
    for (;;) {
        size_t gap = strspn(text, separators);
        bool after_tab = memchr(text, '\t', gap) && self->joined;
        self->has_blanks |= self->joined && gap && !after_tab;
        text += gap;
        if (skip_word(&text, "moves")) {
            self->joined = 0;
            continue;
        }
        size_t length = strcspn(text, separators), remark = remark_length(text);
        if (!is_own_move(self, text, length)) // a plug-in's moves may hold any sign
            length = word_length(text);
        if (length == 0 || starts_fields(self, text))
            return true;
        Field field = after_tab ? field_after_tab(self, text) : FIELD_MOVES;
        if (field != FIELD_MOVES)
            return field == FIELD_NAME || refuse_unclear(text, "a name", error);
        if (self->is_respelled && self->joined > 2 && length <= 2 && is_number(text))
            return refuse_unclear(text, "a score", error);
        if (remark && !is_own_move(self, text, length))
            length = remark;
        else if (!play_word(self, text, length, error))
            return suggest_name(self, text, error);
        text += length;
    }
}

static bool name_odd_character(const char *text, Error *error) {
    uint32_t code;
    for (int column = 1; *text && *text != ';'; column++) {
        text += utf8_decode(text, &code);
        if (code > '~' || (code < ' ' && !strchr(separators, (int)code))) {
            error_append(error, " (character %d is U+%04X, which no notation has)", column, code);
            break;
        }
    }
    return false;
}

bool opening_line_play(LiveGame *live, const char *text, Error *error) {
    g_autofree char *tidy = opening_line_tidy(text);
    Reading reading = {*live, .first_ply = live->line.count};
    if (!play_moves(&reading, tidy, error))
        return name_odd_character(tidy, error);
    *live = reading.live;
    return true;
}

// --- Positions

bool opening_line_position(const Game *game, const char *text, State *state, Error *error) {
    char own[POSITION_TEXT];
    bool is_respelled = game->ops->respell_position && game->ops->respell_position(game, text, own);
    return game->ops->parse_position(game, is_respelled ? own : text, state, error);
}

// The length of the longest position that the line starts with; or 0, and why its first field is
// none.
static size_t find_position(const Game *game, const char *line, State *state, Error *error) {
    char text[2 * POSITION_TEXT];
    g_strlcpy(text, line, sizeof text);
    for (size_t length = strlen(text); length > 0; text[--length] = '\0')
        if (strchr(word_ends, line[length]) && !strchr(blanks, text[length - 1]) &&
            opening_line_position(game, text, state, error))
            return length;
    snprintf(text, sizeof text, "%.*s", (int)strcspn(line, ",;"), line);
    opening_line_position(game, text, state, error);
    return 0;
}

// Moves past the counters that follow a position, as in FEN, unless the numbers are moves.
static bool skip_counters(const Reading *self, const char **text, Error *error) {
    const char *end = *text;
    int count = 0;
    for (; is_number(end) && word_length(end) <= 4; count++)
        end += word_length(end) + strspn(end + word_length(end), " ");
    bool has_numbered_moves = false;
    for (char word[] = "0"; count && *word <= '9'; ++*word)
        has_numbered_moves |= can_play(self, word, word + 1);
    const char *rest = end;
    if (!has_numbered_moves || skip_word(&rest, "moves") ||
        (**text == '0' && count <= 2 && word_length(*text) == 1 && !is_own_move(self, *text, 1)))
        *text = end;
    else if (self->live.game->ops->respell_move && count <= 2 && word_length(*text) <= 2)
        return refuse_unclear(*text, "a counter", error);
    return true;
}

static bool read_plainly(Reading *self, const char *line, Error *error) {
    const Game *game = self->live.game;
    const char *text = skip_keywords(line);
    bool from_start = skip_word(&text, "startpos");
    size_t length = from_start ? 0 : find_position(game, text, &self->live.state, error);
    if (length) {
        text += length + strspn(text + length, " ");
        const char *field = text + strspn(text, separators);
        if (field > text && !skip_word(&field, "moves"))
            return true;
        return (skip_counters(self, &text, error) && play_moves(self, text, error)) ||
               error_at(error, "after the position");
    }
    if (from_start && game->has_random_start)
        return error_input(error, "%s starts at random; put a position before the moves",
                           game->spec);
    bool is_board = opening_line_board(line) || (!from_start && game->ops->respell_position &&
                                                 word_length(text) >= (size_t)game->cells &&
                                                 strcspn(text, digits) >= word_length(text));
    if (is_board || game->has_random_start)
        return error_at(error, "not a position of %s", game->spec);
    live_game_start(&self->live, game, &(Rng){0});
    if (!play_moves(self, text, error))
        return error_at(error, "not a position of %s, nor moves from its start", game->spec);
    return self->live.line.count || from_start ||
           error_input(error, "found \"%.40s\"; allowed: a position or moves, or a comment after #",
                       line);
}

bool opening_line_read(const Game *game, const char *line, LiveGame *live, Error *error) {
    Reading reading = {{game}};
    if (!read_plainly(&reading, line, error))
        return name_odd_character(line, error);
    *live = reading.live;
    return true;
}

// --- Games without rules

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

static bool is_name_after(const char *move, size_t length, const char *text) {
    g_autofree char *last = g_strndup(move, length);
    return !is_shaped_like(text, last) && !remark_length(move) &&
           !matches("^([0-9]+\\.+(\\s|$)|(?i:pass)\\b|\\S{0,4}[a-z][0-9])", text);
}

// A name follows a `;` at either end of a word, or a tab.
static void cut_name(char *moves) {
    for (char *word = moves; *(word += strspn(word, blanks));) {
        char *end = word + strcspn(word, blanks);
        size_t gap = strspn(end, blanks);
        if (*word == ';')
            *(end = word) = '\0';
        else if (end[-1] == ';')
            *--end = '\0';
        else if (memchr(end, '\t', gap) && is_name_after(word, (size_t)(end - word), end + gap))
            *end = '\0';
        word = end;
    }
    g_strchomp(moves);
}

// The line as moves with a blank before each, if it is nothing else; or NULL. Moves are short words
// such as e2e4, P@f7 or 3. A position has a long word, a sign such as `/` or `.`, numbers between
// commas, or a side to move after its board.
static char *bare_moves(const char *text) {
    g_autoptr(GString) moves = g_string_new(NULL);
    if (matches("(^|\\s)[0-9]+,[0-9]|^\\S{3,} [wbxo]( |$)", text))
        return NULL;
    while (*(text += strspn(text, separators)) && *text != ';') {
        size_t remark = remark_length(text), length = word_length(text);
        if (!remark)
            g_string_append_printf(moves, " %.*s", (int)length, text);
        text += remark ? remark : length;
    }
    return matches("^( [[:alnum:]@*=+-]{1,7})+$", moves->str) ? g_strdup(moves->str) : NULL;
}

char *opening_line_for_engines(const char *line, Error *error) {
    g_autofree char *copy = g_strdup(line);
    const char *text = copy;
    skip_word(&text, "position");
    bool is_position = skip_word(&text, "fen");
    bool from_start = !is_position && skip_word(&text, "startpos");
    for (const char *word = text; *word && *word != ';'; word = next_word(word)) {
        const char *rest = word;
        if (skip_word(&rest, "moves")) {
            cut_name(copy + (rest - copy));
            bool is_first = word == text && !is_position && !from_start;
            return is_first ? g_strconcat("startpos ", word, NULL) : g_steal_pointer(&copy);
        }
    }
    if (from_start && strchr(";", *text))
        return *text ? g_strdup("startpos") : g_steal_pointer(&copy);
    g_autofree char *cut = g_strdup(text);
    cut_name(cut);
    g_autofree char *moves = is_position ? NULL : bare_moves(cut);
    if (moves)
        return g_strconcat("startpos moves", moves, NULL);
    if (from_start || (!is_position && matches("^(?i)([a-z][0-9]{1,2}){4,}$", cut))) {
        error_input(error,
                    "only the engines know where these moves end; write `startpos moves` and "
                    "the moves with blanks between them, or `fen` before a position");
        return NULL;
    }
    const char *blank = strchr(text, ' '), *tab = strchr(text, '\t');
    return blank && tab && blank < tab ? g_strchomp(g_strndup(copy, (size_t)(tab - copy)))
                                       : g_steal_pointer(&copy);
}
