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
    if (sink->format == FORMAT_JSON || sink->format == FORMAT_CSV ||
        (sink->only && block != BLOCK_TABLE))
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
    if (sink->json)
        g_string_free(g_steal_pointer(&sink->json), true);
    for (int part = 0; part < 2 && sink->csv[part].names; part++) {
        g_string_free(g_steal_pointer(&sink->csv[part].names), true);
        g_string_free(g_steal_pointer(&sink->csv[part].values), true);
    }
}

// Returns what to append the value to. Objects in a list start a line each; all else runs on.
static GString *json_field(Sink *sink, const char *key, bool is_object) {
    sink->json = sink->json ? sink->json : g_string_new(NULL);
    if (sink->json->len > BUFSIZ) {
        fputs(sink->json->str, sink->out);
        g_string_truncate(sink->json, 0);
    }
    bool starts_line = is_object && sink->depth > 0 && !key;
    if (sink->needs_comma)
        g_string_append(sink->json, starts_line ? "," : ", ");
    for (int i = 0; starts_line && i <= sink->depth; i++)
        g_string_append_c(sink->json, i ? ' ' : '\n');
    if (key) {
        escape_append(key, FORMAT_JSON, sink->json);
        g_string_append(sink->json, ": ");
    }
    sink->needs_comma = true;
    return sink->json;
}

static void end_json_level(Sink *sink) {
    g_string_append_c(sink->json, is_listed(top(sink)) ? ']' : '}');
    sink->needs_comma = sink->depth > 1;
    if (sink->depth == 1) {
        fprintf(sink->out, "%s\n", sink->json->str);
        sink_clear(sink);
    }
}

static void open_level(Sink *sink, LevelKind kind, const char *key, const char *heading,
                       bool is_shown) {
    const Level *outer = top(sink);
    if (sink_is_json(sink))
        is_shown = !sink->names_only && (key || sink->depth == 0 || is_listed(outer));
    Level level = {kind, key, heading, outer->is_hidden || !is_shown,
                   outer->is_tabular || kind == LEVEL_TABLE};
    if (sink_is_json(sink) && !level.is_hidden) {
        GString *json = json_field(sink, key, !is_listed(&level));
        g_string_append_c(json, is_listed(&level) ? '[' : '{');
        sink->needs_comma = false;
    }
    sink->levels[++sink->depth] = level;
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
        sink_begin_block(sink, BLOCK_TABLE);
        sink->is_named = true;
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
        end_json_level(sink);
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

// Our own text, which needs no escaping.
static void put(Sink *sink, Target target, const char *key, const char *heading, ColumnKind kind,
                const char *text) {
    if (target == TO_JSON)
        g_string_append(json_field(sink, key, false), *text ? text : "null");
    else if (target == TO_CSV)
        g_string_append(csv_field(sink, key, ""), text);
    else if (target == TO_PEOPLE)
        show_text(sink, heading, kind, text);
}

void sink_null(Sink *sink, const char *key, const char *heading) {
    put(sink, begin_field(sink, key, heading), key, heading, COLUMN_NUMBER, "");
}

void sink_text(Sink *sink, const char *key, const char *heading, const char *text) {
    Target target = begin_field(sink, key, heading);
    if (text && target == TO_JSON)
        escape_append(text, FORMAT_JSON, json_field(sink, key, false));
    else if (text && target == TO_CSV)
        escape_append(text, FORMAT_CSV, csv_field(sink, key, ""));
    else
        put(sink, target, key, heading, COLUMN_TEXT, text ? text : "");
}

void sink_value(Sink *sink, const char *key, const char *heading, const char *text) {
    char *end = NULL;
    double number = text && !text[strspn(text, "0123456789+-.e")] ? strtod(text, &end) : 0;
    if (!end || end == text || *end)
        sink_text(sink, key, heading, text);
    else if (sink_is_json(sink))
        sink_real(sink, key, heading, number, NULL);
    else
        put(sink, begin_field(sink, key, heading), key, heading, COLUMN_NUMBER, text);
}

void sink_flag(Sink *sink, const char *key, const char *heading, bool value) {
    static const char *const words[][2] = {
        [TO_JSON] = {"false", "true"}, [TO_CSV] = {"0", "1"}, [TO_PEOPLE] = {"no", "yes"}};
    Target target = begin_field(sink, key, heading);
    put(sink, target, key, heading, COLUMN_TEXT, words[target][value]);
}

static void put_whole(Sink *sink, const char *key, const char *heading, uint64_t number,
                      bool has_commas) {
    Target target = begin_field(sink, key, heading);
    if (target != TO_NOWHERE)
        put(sink, target, key, heading, COLUMN_NUMBER,
            (has_commas ? figure_count(number) : figure_printf("%" PRIu64, number)).text);
}

void sink_count(Sink *sink, const char *key, const char *heading, uint64_t count) {
    put_whole(sink, key, heading, count, !sink_is_json(sink) && sink->format != FORMAT_CSV);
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

// In JSON it reads back as the same double.
static Figure real_text(Target target, double value, Figure (*show)(double)) {
    if (target == TO_NOWHERE || !isfinite(value))
        return (Figure){""};
    if (target == TO_PEOPLE)
        return show ? show(value) : figure_printf("%g", value + 0.0);
    Figure text = figure_printf("%.*g", target == TO_CSV ? 9 : 15, value + 0.0);
    return target == TO_CSV || strtod(text.text, NULL) == value ? text
                                                                : figure_printf("%.17g", value);
}

void sink_real(Sink *sink, const char *key, const char *heading, double value,
               Figure (*show)(double)) {
    Target target = begin_field(sink, key, heading);
    put(sink, target, key, heading, COLUMN_NUMBER, real_text(target, value, show).text);
}

void sink_estimate(Sink *sink, const char *key, const char *heading, Estimate estimate,
                   Figure (*show)(Estimate)) {
    static const char *const keys[] = {"value", "low", "high"}, *const suffixes[] = {"", "_low",
                                                                                     "_high"};
    const double values[] = {estimate.value, estimate.interval.low, estimate.interval.high};
    Target target = begin_field(sink, key, heading);
    if (target == TO_PEOPLE)
        show_text(sink, heading, COLUMN_NUMBER, show(estimate).text);
    for (size_t i = 0; target == TO_CSV && i < G_N_ELEMENTS(values); i++)
        g_string_append(csv_field(sink, key, suffixes[i]), real_text(target, values[i], NULL).text);
    if (target == TO_JSON) {
        sink_object(sink, key, NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
            sink_real(sink, keys[i], NULL, values[i], NULL);
        sink_end(sink);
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
    put(sink, begin_field(sink, NULL, heading), NULL, heading, kind, text);
}
