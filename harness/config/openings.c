#include "harness/config/openings.h"

#include <glib.h>

#include "engine/grid.h"
#include "harness/config/opening_line.h"
#include "harness/config/source.h"
#include "harness/support/paths.h"

// The runner tries five times as often for a single survivor, so it all but surely finds one.
enum { TRIES = 20000, SURVIVORS_NEEDED = 5 };

static BookText *add_book(const Reader *reader, size_t capacity) {
    BookText *book = reader_allocate(reader, 1, sizeof *book);
    if (!book)
        return NULL;
    book->positions = reader_allocate(reader, capacity, sizeof *book->positions);
    book->lines = reader_allocate(reader, capacity, sizeof *book->lines);
    if (!book->positions || !book->lines)
        return NULL;
    book->next = reader->draft->books;
    return reader->draft->books = book;
}

static const char *tidy(const Reader *reader, const char *line) {
    return reader_keep(reader, opening_line_tidy(line));
}

static BookText *read_file(const Reader *reader, const char *written) {
    char *path = reader_keep(reader, paths_join(reader->folder, written, reader->error));
    if (!path)
        return NULL;
    for (BookText *book = reader->draft->books; book; book = book->next)
        if (book->path && strcmp(book->path, path) == 0)
            return book;
    char *text = reader_keep(reader, source_read(path, reader->error));
    BookText *book =
        text ? add_book(reader, (size_t)source_place(text, strchr(text, 0)).line) : NULL;
    if (!book)
        return NULL;
    book->path = path;
    g_ptr_array_add(reader->plan->book_paths, path);
    for (int line = 1; text; line++) {
        char *rest = strsep(&text, "\n");
        const char *position = tidy(reader, strsep(&rest, "#"));
        if (!position)
            return NULL;
        if (position[strspn(position, ",;\t ")]) { // a spreadsheet's empty row is blank too
            book->lines[book->count] = line;
            book->positions[book->count++] = position;
        }
    }
    if (book->count == 0)
        error_input(reader->error, "%s holds no opening; write a position or moves on each line",
                    path);
    return book->count ? book : NULL;
}

bool openings_read(const Reader *reader, const cJSON *node, BookText **book) {
    *book = NULL;
    if (cJSON_IsNull(node))
        return true;
    if (cJSON_IsString(node)) {
        *book = read_file(reader, node->valuestring);
        return *book || reader_blame(reader, node);
    }
    if (!cJSON_IsArray(node) || !node->child)
        return reader_found(reader, node, "a file's path, a list of positions, or null for none");
    *book = add_book(reader, (size_t)cJSON_GetArraySize(node));
    for (const cJSON *item = node->child; *book && item; item = item->next) {
        if (!cJSON_IsString(item))
            return reader_found(reader, item, "a position or moves, in quotes");
        const char *position = tidy(reader, item->valuestring);
        if (!position)
            return false;
        (*book)->positions[(*book)->count++] = position;
    }
    return *book != NULL;
}

static bool blame_line(const Reader *reader, const cJSON *node, const BookText *book,
                       size_t index) {
    if (book->path)
        error_write_before(reader->error, "%s:%d", book->path, book->lines[index]);
    return reader_blame(reader, book->path ? node : cJSON_GetArrayItem(node, (int)index));
}

bool openings_set_size(const Reader *reader, const cJSON *node, const BookText *book, Spec *spec) {
    for (size_t i = 0; i < book->count; i++) {
        const char *board = opening_line_board(book->positions[i]);
        if (board)
            return grid_size_from_position(spec, board, reader->error) ||
                   blame_line(reader, node, book, i);
    }
    return true;
}

// A line in the game's own notation; or NULL.
static char *spell_out(const Reader *reader, const Game *game, const char *line) {
    Error *error = reader->error;
    State state;
    bool is_plain = game->ops->parse_position(game, line, &state, error);
    if (!game_has_rules(game) && !is_plain)
        return NULL;
    if (!game_has_rules(game)) // a stored run holds each line as its engines got it
        return reader->folder ? opening_line_for_engines(line, error) : g_strdup(line);
    if (!is_plain && !opening_line_read(game, line, &state, error))
        return NULL;
    if (game_is_over(&state)) {
        error_input(error, "the game is already over in this position; remove it");
        return NULL;
    }
    if (is_plain)
        return g_strdup(line);
    char text[POSITION_TEXT];
    game->ops->format_position(game, &state, text);
    return game->ops->parse_position(game, text, &state, error) ? g_strdup(text) : NULL;
}

// A book of plain positions is shared by all games; any other is copied for each.
bool openings_for_game(const Reader *reader, const cJSON *node, BookText *book, const Game *game,
                       BookText **positions) {
    for (*positions = reader->draft->books; book && *positions; *positions = (*positions)->next)
        if ((*positions)->source == book && (*positions)->game == game)
            return true;
    *positions = book;
    for (size_t i = 0; book && game->ops->parse_position && i < book->count; i++) {
        g_autofree char *text = spell_out(reader, game, book->positions[i]);
        if (!text)
            return blame_line(reader, node, book, i);
        if (strcmp(text, book->positions[i]) == 0)
            continue;
        if (*positions == book) {
            if (!(*positions = add_book(reader, book->count)))
                return false;
            memcpy((*positions)->positions, book->positions, book->count * sizeof(char *));
            (*positions)->count = book->count;
            (*positions)->source = book;
            (*positions)->game = game;
        }
        if (!((*positions)->positions[i] = reader_copy(reader, text)))
            return false;
    }
    return true;
}

void openings_give(Plan *plan, BookText *positions, Series *series) {
    series->shuffled &= positions != NULL;
    if (positions && !positions->rows.count) {
        positions->rows = (Rows){(int)plan->openings->len, (int)positions->count};
        g_array_append_vals(plan->openings, positions->positions, (guint)positions->count);
    }
    series->openings = positions ? positions->rows : (Rows){0};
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

bool openings_check_plies(const BookText *book, const Game *game, int plies, Error *error) {
    if (game_is_unloaded(game))
        return true;
    if (plies > 0 && !game_has_rules(game))
        return error_input(error,
                           "%s has no rules here to draw random plies from; give openings instead, "
                           "or a referee {seed}",
                           game->type->schema.name);
    for (size_t i = 0; plies > 0 && i < (book ? book->count : 1); i++) {
        State start;
        int longest;
        if (book && !game->ops->parse_position(game, book->positions[i], &start, error))
            return false;
        if (!survives(game, book ? &start : NULL, plies, &longest))
            return error_input(error,
                               "%d random opening plies all but always finish %s%s%s; use fewer "
                               "than %d",
                               plies, game->spec, book ? " from " : "",
                               book ? book->positions[i] : "", longest);
    }
    return true;
}
