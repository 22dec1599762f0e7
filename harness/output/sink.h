// Where records go. One function describes a record for every format, naming each field once:
//
//     g_auto(Sink) sink = {format, stdout};
//     sink_object(&sink, NULL, NULL);
//     sink_table(&sink, "runs", NULL);
//     for (...) {
//         sink_row(&sink);
//         sink_count(&sink, "games", "games", run->games);
//         sink_real(&sink, "seconds", "time", run->seconds, figure_seconds);
//         sink_end(&sink);
//     }
//     sink_end(&sink);
//     sink_end(&sink);
//
// The `key` names a field for programs, in JSON and CSV, and the `heading` names it for people, in
// text, Markdown and LaTeX. A field without one of them is left out there. JSON has every level,
// and CSV just the rows of a table, which both write as they come. People get a table when it ends,
// and a line "HEADING: VALUE" for a field outside one. document.h adds the words around these.
#pragma once

#include "harness/output/table.h"
#include "harness/stats/score.h"
#include "harness/support/figure.h"

typedef enum { LEVEL_OBJECT, LEVEL_LIST, LEVEL_TABLE, LEVEL_ROW, LEVEL_PLAYERS } LevelKind;
typedef enum { BLOCK_NONE, BLOCK_HEADING, BLOCK_ITEM, BLOCK_TABLE, BLOCK_OTHER } Block;

typedef struct {
    LevelKind kind;
    const char *key, *heading;
    bool is_hidden;  // in this format
    bool is_tabular; // a table, or within one
    int count;       // of the values so far
} Level;

typedef struct {
    Format format; // any but FORMAT_HTML
    FILE *out;
    int seats;         // the most players in any row, for sink_players in CSV
    bool csv_as_shown; // CSV has the headings and cells that people get, with plain counts
    bool for_page;     // the JSON is for the HTML page
    const char *only;  // the name of the one table to write, or NULL for everything
    bool shows_games;  // its rows are of several games, which no heading names

    // The rest is the sink's own.
    GString *json;    // what is not yet printed
    bool needs_comma; // in it
    Table table;
    struct {
        GString *names, *values;
    } csv[2];         // a row, and the columns that go at its end
    bool is_named;    // a table has its first line
    bool names_only;  // within sink_headings
    Level levels[12]; // the first stands for the output as a whole
    int depth;
    Block last;
} Sink;

// Frees what levels that are still open hold.
void sink_clear(Sink *sink);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sink, sink_clear)

static inline bool sink_is_json(const Sink *sink) {
    return sink->format == FORMAT_JSON;
}
static inline bool sink_is_for_people(const Sink *sink) {
    return sink->format != FORMAT_JSON && (sink->format != FORMAT_CSV || sink->csv_as_shown);
}
// Whether to write the table of this name.
static inline bool sink_wants(const Sink *sink, const char *table) {
    return !sink->only || g_str_equal(sink->only, table);
}
// For a field whose keys differ in JSON and CSV; either may be NULL.
static inline const char *sink_key(const Sink *sink, const char *json, const char *csv) {
    return sink_is_json(sink) ? json : csv;
}

// These open a level, and sink_end closes it. Their texts must last until then.
// Within a row, an object's key goes before its fields' as KEY_, and its heading is their group.
// With neither, it only holds its fields.
void sink_object(Sink *sink, const char *key, const char *heading);
// Only JSON has this. What it holds needs no key.
void sink_list(Sink *sink, const char *key);
// A list of rows. For people it prints under its title, which may be NULL, if it has any cell.
void sink_table(Sink *sink, const char *key, const char *title);
// In CSV, all rows of a table must give the same keys. For people they may leave fields out.
void sink_row(Sink *sink);
// Outside JSON, a row whose values are dropped: it gives the headings of a table that may be empty.
void sink_headings(Sink *sink);
// One value for each player of a match, each with no key or heading. CSV has KEY_1 to KEY_3, and
// up to `seats` more at the row's end. People get "player", "opponent" and so on, in the group
// `heading`, which may be "".
void sink_players(Sink *sink, const char *key, const char *heading);
void sink_end(Sink *sink);

// What is unknown is null in JSON, and otherwise empty.
void sink_null(Sink *sink, const char *key, const char *heading);
// Users' text, or NULL if it is unknown.
void sink_text(Sink *sink, const char *key, const char *heading, const char *text);
// The same, but a number if it reads as one.
void sink_value(Sink *sink, const char *key, const char *heading, const char *text);
// 1 or 0 in CSV, and "yes" or "no" for people.
void sink_flag(Sink *sink, const char *key, const char *heading, bool value);
void sink_count(Sink *sink, const char *key, const char *heading, uint64_t count);
void sink_count_if(Sink *sink, const char *key, const char *heading, uint64_t count, bool known);
// Which one it is, from 1, such as a run or a seat; unknown if it is less.
void sink_ordinal(Sink *sink, const char *key, const char *heading, int64_t number);
// Unknown unless it is finite. People see what `show` makes of it, or "%g" for NULL.
void sink_real(Sink *sink, const char *key, const char *heading, double value,
               Figure (*show)(double));
// {"value", "low", "high"} in JSON, and KEY, KEY_low, KEY_high in CSV. `show` goes with a heading.
void sink_estimate(Sink *sink, const char *key, const char *heading, Estimate estimate,
                   Figure (*show)(Estimate));
// Lists of numbers, which only JSON has.
void sink_reals(Sink *sink, const char *key, const double *values, int count);
void sink_interval(Sink *sink, const char *key, Interval interval);
// Only for people.
void sink_cell(Sink *sink, const char *heading, ColumnKind kind, const char *format, ...)
    PRINTF_LIKE(4);

// For document.c. Parts what follows from what went before, and returns whether to print it.
bool sink_begin_block(Sink *sink, Block block);
void sink_print_heading(Sink *sink, bool is_title, const char *text);
