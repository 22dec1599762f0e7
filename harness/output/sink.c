#include "harness/output/sink.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SEATS_IN_PLACE = 3 }; // scripts may count on the places of the CSV's columns

static Level *top(Sink *sink) {
    return &sink->levels[sink->depth];
}

static bool is_listed(const Level *level) {
    return level->kind == LEVEL_LIST || level->kind == LEVEL_TABLE || level->kind == LEVEL_PLAYERS;
}

bool sink_begin_block(Sink *sink, Block block) {
    if (sink->format == FORMAT_JSON || sink->format == FORMAT_CSV)
        return false;
    bool tight = block == BLOCK_ITEM && sink->last == BLOCK_ITEM;
    tight |= sink->last == BLOCK_HEADING && block != BLOCK_HEADING && sink->format == FORMAT_TEXT;
    if (sink->last != BLOCK_NONE && !tight)
        fputc('\n', sink->out);
    sink->last = block;
    return true;
}

void sink_print_heading(Sink *sink, bool is_title, const char *text) {
    if (!sink_begin_block(sink, BLOCK_HEADING))
        return;
    if (sink->format == FORMAT_MARKDOWN)
        fputs(is_title ? "## " : "### ", sink->out);
    if (sink->format == FORMAT_LATEX)
        fputs(is_title ? "\\subsection*{" : "\\subsubsection*{", sink->out);
    escape_print(text, sink->format, sink->out);
    fputs(sink->format == FORMAT_LATEX ? "}\n" : "\n", sink->out);
}

void sink_clear(Sink *sink) {
    table_clear(&sink->table);
    for (int part = 0; part < 2 && sink->csv[part].names; part++) {
        g_string_free(g_steal_pointer(&sink->csv[part].names), true);
        g_string_free(g_steal_pointer(&sink->csv[part].values), true);
    }
}

static void open_level(Sink *sink, LevelKind kind, const char *key, const char *heading,
                       bool is_shown) {
    const Level *outer = top(sink);
    if (sink_is_json(sink))
        is_shown = !sink->names_only && (key || sink->depth == 0 || is_listed(outer));
    Level *level = &sink->levels[++sink->depth];
    *level = (Level){kind, key, heading, outer->is_hidden || !is_shown,
                     outer->is_tabular || kind == LEVEL_TABLE};
    sink->json.out = sink->out;
    if (sink_is_json(sink) && !level->is_hidden)
        (is_listed(level) ? json_array : json_object)(&sink->json, key);
}

void sink_object(Sink *sink, const char *key, const char *heading) {
    open_level(sink, LEVEL_OBJECT, key, heading, true);
}

void sink_list(Sink *sink, const char *key) {
    open_level(sink, LEVEL_LIST, key, NULL, false);
}

void sink_table(Sink *sink, const char *key, const char *title) {
    open_level(sink, LEVEL_TABLE, key, title, !top(sink)->is_tabular);
    for (int part = 0; part < 2 && sink->format == FORMAT_CSV && !sink->csv[part].names; part++) {
        sink->csv[part].names = g_string_new(NULL);
        sink->csv[part].values = g_string_new(NULL);
    }
}

void sink_row(Sink *sink) {
    open_level(sink, LEVEL_ROW, NULL, NULL, true);
    if (sink_is_for_people(sink) && !top(sink)->is_hidden && !sink->names_only)
        table_begin_row(&sink->table);
}

void sink_headings(Sink *sink) {
    sink->names_only = true;
    sink_row(sink);
}

void sink_players(Sink *sink, const char *key, const char *heading) {
    open_level(sink, LEVEL_PLAYERS, key, heading, (sink_is_for_people(sink) ? heading : key));
}

// Each field has a comma before it.
static void print_csv_line(const GString *row, const GString *rest, FILE *out) {
    fprintf(out, "%s%s\n", row->str + (row->len > 0), rest->str);
}

static void end_csv_row(Sink *sink) {
    if (!sink->is_named)
        print_csv_line(sink->csv[0].names, sink->csv[1].names, sink->out);
    if (!sink->names_only)
        print_csv_line(sink->csv[0].values, sink->csv[1].values, sink->out);
    sink->is_named = true;
    g_string_truncate(sink->csv[0].values, 0);
    g_string_truncate(sink->csv[1].values, 0);
}

static void end_table(Sink *sink, const char *title) {
    if (sink->table.columns) {
        if (title)
            sink_print_heading(sink, false, title);
        sink_begin_block(sink, BLOCK_OTHER);
        table_print(&sink->table, sink->format, sink->out);
    }
    sink_clear(sink);
}

void sink_end(Sink *sink) {
    const Level *level = top(sink);
    bool is_csv = sink->format == FORMAT_CSV && !sink->csv_as_shown && !level->is_hidden;
    while (is_csv && level->kind == LEVEL_PLAYERS &&
           level->count < MAX(sink->seats, SEATS_IN_PLACE))
        sink_null(sink, NULL, NULL);
    if (is_csv && level->kind == LEVEL_ROW)
        end_csv_row(sink);
    else if (sink_is_json(sink) && !level->is_hidden)
        json_end(&sink->json);
    else if (level->kind == LEVEL_TABLE && !level->is_hidden)
        end_table(sink, level->heading);
    sink->names_only &= level->kind != LEVEL_ROW;
    sink->depth--;
}

typedef enum { TO_NOWHERE, TO_JSON, TO_CSV, TO_PEOPLE } Target;

static Target begin_field(Sink *sink, const char *key, const char *heading) {
    Level *level = top(sink);
    level->count++;
    if (level->is_hidden || (sink->format == FORMAT_CSV && !level->is_tabular))
        return TO_NOWHERE;
    if (sink_is_for_people(sink))
        return heading || is_listed(level) ? TO_PEOPLE : TO_NOWHERE;
    return !key && !is_listed(level) ? TO_NOWHERE : sink_is_json(sink) ? TO_JSON : TO_CSV;
}

// Returns what to append the field's value to.
static GString *csv_field(Sink *sink, const char *key, const char *suffix) {
    const Level *level = top(sink);
    bool is_late = level->kind == LEVEL_PLAYERS && level->count > SEATS_IN_PLACE;
    if (!sink->is_named) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (const Level *outer = sink->levels; outer <= level; outer++)
            if (outer->is_tabular && outer->kind != LEVEL_TABLE && outer->key)
                g_string_append_printf(name, "%s_", outer->key);
        g_string_append_printf(name, "%s%s", key ? key : figure_printf("%d", level->count).text,
                               suffix);
        escape_append(name->str, FORMAT_CSV, g_string_append_c(sink->csv[is_late].names, ','));
    }
    return g_string_append_c(sink->csv[is_late].values, ',');
}

static void show_text(Sink *sink, const char *heading, ColumnKind kind, const char *text) {
    static const char *const roles[] = {"player", "opponent", "third",   "fourth",
                                        "fifth",  "sixth",    "seventh", "eighth"};
    const Level *level = top(sink);
    if (level->kind == LEVEL_PLAYERS)
        heading = roles[level->count - 1];
    g_autofree char *grouped =
        level->heading && *level->heading ? g_strconcat(level->heading, "\n", heading, NULL) : NULL;
    if (level->is_tabular) {
        table_put(&sink->table, grouped ? grouped : heading, kind, text);
    } else if (*text && sink_begin_block(sink, BLOCK_ITEM)) {
        g_autofree char *line = g_strconcat(grouped ? grouped : heading, ": ", text, NULL);
        fputs(sink->format == FORMAT_MARKDOWN ? "- "
              : sink->format == FORMAT_LATEX  ? "\\par\\noindent "
                                              : "",
              sink->out);
        escape_print(line, sink->format, sink->out);
        fputc('\n', sink->out);
    }
}

static void put_text(Sink *sink, const char *key, const char *heading, ColumnKind kind,
                     const char *text) {
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON)
        json_string(&sink->json, key, text);
    else if (target == TO_CSV)
        escape_append(text ? text : "", FORMAT_CSV, csv_field(sink, key, ""));
    else if (target == TO_PEOPLE)
        show_text(sink, heading, kind, text ? text : "");
}

void sink_null(Sink *sink, const char *key, const char *heading) {
    put_text(sink, key, heading, COLUMN_NUMBER, NULL);
}

void sink_text(Sink *sink, const char *key, const char *heading, const char *text) {
    put_text(sink, key, heading, COLUMN_TEXT, text);
}

void sink_value(Sink *sink, const char *key, const char *heading, const char *text) {
    char *end = NULL;
    double number = text && !text[strspn(text, "0123456789+-.e")] ? strtod(text, &end) : 0;
    if (!end || end == text || *end) {
        sink_text(sink, key, heading, text);
        return;
    }
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON)
        json_real(&sink->json, key, number);
    else if (target == TO_CSV)
        g_string_append(csv_field(sink, key, ""), text);
    else if (target == TO_PEOPLE)
        show_text(sink, heading, COLUMN_NUMBER, text);
}

void sink_flag(Sink *sink, const char *key, const char *heading, bool value) {
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON)
        json_boolean(&sink->json, key, value);
    else if (target == TO_CSV)
        g_string_append(csv_field(sink, key, ""), value ? "1" : "0");
    else if (target == TO_PEOPLE)
        show_text(sink, heading, COLUMN_TEXT, value ? "yes" : "no");
}

static void put_whole(Sink *sink, const char *key, const char *heading, uint64_t number,
                      bool has_commas) {
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON)
        json_unsigned(&sink->json, key, number);
    else if (target == TO_CSV)
        g_string_append(csv_field(sink, key, ""), figure_printf("%" PRIu64, number).text);
    else if (target == TO_PEOPLE)
        show_text(sink, heading, COLUMN_NUMBER,
                  (has_commas ? figure_count(number) : figure_printf("%" PRIu64, number)).text);
}

void sink_count(Sink *sink, const char *key, const char *heading, uint64_t count) {
    put_whole(sink, key, heading, count, sink->format != FORMAT_CSV);
}

void sink_count_if(Sink *sink, const char *key, const char *heading, uint64_t count, bool known) {
    if (known)
        sink_count(sink, key, heading, count);
    else
        sink_null(sink, key, heading);
}

void sink_ordinal(Sink *sink, const char *key, const char *heading, int64_t number) {
    if (number > 0)
        put_whole(sink, key, heading, (uint64_t)number, false);
    else
        sink_null(sink, key, heading);
}

static void append_real(GString *field, double value) {
    if (isfinite(value))
        g_string_append(field, figure_printf("%.9g", value + 0.0).text);
}

void sink_real(Sink *sink, const char *key, const char *heading, double value,
               Figure (*show)(double)) {
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON)
        json_real(&sink->json, key, value);
    else if (target == TO_CSV)
        append_real(csv_field(sink, key, ""), value);
    else if (target == TO_PEOPLE)
        show_text(sink, heading, COLUMN_NUMBER,
                  isfinite(value) ? (show ? show(value) : figure_printf("%g", value + 0.0)).text
                                  : "");
}

void sink_estimate(Sink *sink, const char *key, const char *heading, Estimate estimate,
                   Figure (*show)(Estimate)) {
    Target target = begin_field(sink, key, heading);
    if (target == TO_JSON) {
        json_object(&sink->json, key);
        json_real(&sink->json, "value", estimate.value);
        json_real(&sink->json, "low", estimate.interval.low);
        json_real(&sink->json, "high", estimate.interval.high);
        json_end(&sink->json);
    } else if (target == TO_CSV) {
        append_real(csv_field(sink, key, ""), estimate.value);
        append_real(csv_field(sink, key, "_low"), estimate.interval.low);
        append_real(csv_field(sink, key, "_high"), estimate.interval.high);
    } else if (target == TO_PEOPLE) {
        show_text(sink, heading, COLUMN_NUMBER, show(estimate).text);
    }
}

void sink_reals(Sink *sink, const char *key, const double *values, int count) {
    sink_list(sink, key);
    for (int i = 0; i < count; i++)
        sink_real(sink, NULL, NULL, values[i], NULL);
    sink_end(sink);
}

void sink_interval(Sink *sink, const char *key, Interval interval) {
    sink_reals(sink, key, (double[]){interval.low, interval.high}, 2);
}

void sink_cell(Sink *sink, const char *heading, ColumnKind kind, const char *format, ...) {
    if (!sink_is_for_people(sink))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    put_text(sink, NULL, heading, kind, text);
}
