#include "harness/config/openings.h"

#include "engine/grid.h"
#include "harness/config/files.h"
#include "harness/config/opening_line.h"

// The runner tries five times as often for a single survivor, so it all but surely finds one.
enum { TRIES = 20000, SURVIVORS_NEEDED = 5 };

typedef struct {
    const char *text;
    int number; // in the file
} BookLine;

struct BookText {
    const char *path; // absolute; NULL for a list in the config
    Rows rows;        // in the plan, once a game has taken every line as it stands
    int count;
    BookLine lines[];
};

static BookText *new_book(const Reader *reader, size_t capacity) {
    return reader_keep(reader, g_malloc0(sizeof(BookText) + capacity * sizeof(BookLine)));
}

static BookText *read_file(const Reader *reader, const char *written) {
    char *path = reader_keep(reader, paths_join(reader->folder, written));
    BookText *book = g_hash_table_lookup(reader->books, path);
    g_autofree char *text = book ? NULL : source_read(path, reader->error);
    if (!text)
        return book;
    size_t count = 1;
    for (const char *at = text; *at; at++)
        count += *at == '\n';
    book = new_book(reader, count);
    book->path = path;
    g_hash_table_insert(reader->books, path, book);
    g_ptr_array_add(reader->plan->book_paths, path);
    char *rest = text;
    for (int number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        line = reader_keep(reader, opening_line_tidy(strsep(&line, "#")));
        if (line[strspn(line, ",;\t ")]) // a spreadsheet's empty row is blank too
            book->lines[book->count++] = (BookLine){line, number};
    }
    if (book->count == 0)
        error_input(reader->error, "%s holds no opening; write a position or moves on each line",
                    path);
    return book->count ? book : NULL;
}

bool openings_read(const Reader *reader, const cJSON *node, BookText **book) {
    *book = cJSON_IsString(node) ? read_file(reader, node->valuestring) : NULL;
    if (cJSON_IsString(node))
        return *book || reader_blame(reader, node);
    if (!cJSON_IsArray(node) || !node->child)
        return cJSON_IsNull(node) ||
               reader_found(reader, node, "a file's path, a list of positions, or null for none");
    *book = new_book(reader, (size_t)cJSON_GetArraySize(node));
    for (const cJSON *item = node->child; item; item = item->next) {
        if (!cJSON_IsString(item))
            return reader_found(reader, item, "a position or moves, in quotes");
        (*book)->lines[(*book)->count++].text =
            reader_keep(reader, opening_line_tidy(item->valuestring));
    }
    return true;
}

static bool blame_line(const Reader *reader, const Fields *fields, const BookText *book, int line) {
    const cJSON *node = fields->nodes[KEY_OPENINGS];
    if (book->path)
        error_write_before(reader->error, "%s:%d", book->path, book->lines[line].number);
    return reader_blame(reader, book->path ? node : cJSON_GetArrayItem(node, line));
}

bool openings_set_size(const Reader *reader, const Fields *fields, const BookText *book,
                       Spec *spec) {
    for (int i = 0; book && i < book->count; i++) {
        const char *board = opening_line_board(book->lines[i].text);
        if (board)
            return grid_size_from_position(spec, board, reader->error) ||
                   blame_line(reader, fields, book, i);
    }
    return true;
}

// A line in the game's own notation; or NULL.
static char *spell_out(const Game *game, const char *line, Error *error) {
    if (!game->ops->parse_position)
        return g_strdup(line);
    LiveGame live;
    bool is_plain = game->ops->parse_position(game, line, &live.state, error);
    if (!game_has_rules(game))
        return is_plain ? opening_line_for_engines(line, error) : NULL;
    if (!is_plain && !opening_line_read(game, line, &live, error))
        return NULL;
    if (game_is_over(&live.state)) {
        error_input(error, "the game is already over in this position; remove it");
        return NULL;
    }
    if (is_plain)
        return g_strdup(line);
    char text[POSITION_TEXT + LINE_TEXT];
    return live_game_start_at(&live, game, live_game_as_opening(&live, text), error)
               ? g_strdup(text)
               : NULL;
}

// All games share the rows of a book of plain positions; any other has rows for each game.
static bool add_rows(const Reader *reader, const Fields *fields, BookText *book, const Game *game,
                     Rows *rows) {
    GArray *openings = reader->plan->openings;
    bool is_plain = true;
    *rows = (Rows){(int)openings->len, book->count};
    for (int i = 0; i < book->count; i++) {
        const char *line = book->lines[i].text;
        g_autofree char *text = spell_out(game, line, reader->error);
        if (!text)
            return blame_line(reader, fields, book, i);
        if (strcmp(text, line) != 0)
            line = plan_copy(reader->plan, text);
        is_plain &= line == book->lines[i].text;
        g_array_append_val(openings, line);
    }
    if (is_plain && book->rows.count) {
        g_array_set_size(openings, (guint)rows->first);
        *rows = book->rows;
    } else if (is_plain)
        book->rows = *rows;
    return true;
}

// From `start`, or from the game's own start if that is NULL.
static bool survives(const Game *game, const State *start, int plies, int *longest) {
    Rng rng = rng_stream(0, 0, 0);
    int survivors = 0;
    *longest = 0;
    for (int attempt = 0; attempt < TRIES && survivors < SURVIVORS_NEEDED; attempt++) {
        State state;
        if (start)
            game_copy(game, &state, start);
        else
            game->ops->start(game, &state, &rng);
        int played = 0;
        for (; played < plies && !game_is_over(&state); played++) {
            game_deal(game, &state, &rng);
            game->ops->play(game, &state, game_random_move(game, &state, &rng));
        }
        survivors += !game_is_over(&state);
        *longest = played > *longest ? played : *longest;
    }
    return survivors == SURVIVORS_NEEDED;
}

// Whether random games last that long often enough for the runner to find one.
static bool check_plies(const Plan *plan, Rows rows, const Game *game, int plies, Error *error) {
    if (plies == 0 || game_is_unloaded(game))
        return true;
    if (!game_has_rules(game))
        return error_input(error,
                           "%s has no rules here to draw random plies from; give openings instead, "
                           "or a referee {seed}",
                           game->type->schema.name);
    for (int i = 0; i < MAX(rows.count, 1); i++) {
        const char *from =
            rows.count ? g_array_index(plan->openings, char *, rows.first + i) : NULL;
        LiveGame start;
        int longest;
        if (from && !live_game_start_at(&start, game, from, error))
            return false;
        if (!survives(game, from ? &start.state : NULL, plies, &longest))
            return error_input(
                error, "%d random opening plies all but always finish %s%s%s; use fewer than %d",
                plies, game->spec, from ? " from " : "", from ? from : "", longest);
    }
    return true;
}

bool openings_give(const Reader *reader, const Fields *fields, BookText *book, Series *series) {
    const Game *game = plan_variant(reader->plan, series->variant)->game;
    char *key = g_strdup_printf("%p %d %d", (void *)book, series->variant, series->opening_plies);
    Rows *rows = g_hash_table_lookup(reader->openings, key);
    bool is_new = !rows;
    rows = is_new ? reader_keep(reader, g_new0(Rows, 1)) : rows;
    g_hash_table_insert(reader->openings, key, rows);
    if (is_new && book && !add_rows(reader, fields, book, game, rows))
        return false;
    series->openings = *rows;
    series->shuffled &= book != NULL;
    return !is_new ||
           check_plies(reader->plan, *rows, game, series->opening_plies, reader->error) ||
           reader_blame(reader, fields->nodes[KEY_OPENING_PLIES]);
}
