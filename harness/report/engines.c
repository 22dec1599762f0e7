#include "harness/report/engines.h"

#include "harness/report/sections.h"
#include "harness/runner/engines.h"

// Moves the engine with this label, if there is one, to the end of the first `placed`.
static void place_engine(EngineUses *uses, int *placed, const char *label) {
    for (int i = *placed; i < uses->count; i++)
        if (strcmp(uses->engines[i].label, label) == 0) {
            EngineUse found = uses->engines[i];
            uses->engines[i] = uses->engines[*placed];
            uses->engines[(*placed)++] = found;
            return;
        }
}

bool report_load_engines(Report *report, Error *error) {
    const Experiment *experiment = &report->run.experiment;
    if (most_engines_in_a_match(experiment) &&
        !store_load_engine_uses(report->store, report->run.id, &report->engine_uses, error))
        return false;
    for (int i = 0, placed = 0; i < experiment->match_count; i++)
        for (int player = 0; player < experiment->matches[i].game->players; player++)
            place_engine(&report->engine_uses, &placed,
                         experiment->matches[i].players[player].label);
    return true;
}

void section_engines(Document *document, const Report *report) {
    const EngineUses *uses = &report->engine_uses;
    if (!uses->count)
        return;
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_numbers(
        &table, (const char *[]){"moves", "slowest", "overruns", "CPU time", "peak memory", NULL});
    for (int i = 0; i < uses->count && i < MAX_LISTED_MATCHES; i++) {
        const EngineUse *use = &uses->engines[i];
        table_cell(&table, "%s", use->label);
        table_cell(&table, "%s", figure_count(use->moves).text);
        table_cell(&table, "%s", use->moves ? figure_seconds(use->slowest_move).text : "");
        table_cell(&table, "%s", use->overruns ? figure_count(use->overruns).text : "");
        table_cell(&table, "%s", figure_seconds(use->cpu_seconds).text);
        table_cell(&table, "%.1f MiB", (double)use->peak_memory / (1 << 20));
    }
    document_heading(document, "Engines");
    document_table(document, &table);
    if (uses->count > MAX_LISTED_MATCHES)
        document_paragraph(document, "%d more are in --format json.",
                           uses->count - MAX_LISTED_MATCHES);
}

void report_json_engines(Json *json, const Report *report) {
    json_array(json, "engines");
    for (int i = 0; i < report->engine_uses.count; i++) {
        const EngineUse *use = &report->engine_uses.engines[i];
        json_object(json, NULL);
        json_string(json, "player", use->label);
        json_unsigned(json, "moves", use->moves);
        json_unsigned(json, "overruns", use->overruns);
        json_real(json, "slowest_move_seconds", use->slowest_move);
        json_real(json, "cpu_seconds", use->cpu_seconds);
        json_unsigned(json, "peak_memory_bytes", use->peak_memory);
        json_end(json);
    }
    json_end(json);
}

void note_overruns(const Report *report, FILE *out) {
    const EngineUse *worst = NULL;
    int others = -1;
    for (int i = 0; i < report->engine_uses.count; i++) {
        const EngineUse *use = &report->engine_uses.engines[i];
        others += use->overruns > 0;
        if (use->overruns > (worst ? worst->overruns : 0))
            worst = use;
    }
    if (!worst)
        return;
    fprintf(out, "%s overran its time in %s of %s, and its slowest took %s.", worst->label,
            figure_count(worst->overruns).text, figure_counted(worst->moves, "move").text,
            figure_seconds(worst->slowest_move).text);
    if (others)
        fprintf(out, " %s overran too.", figure_counted((uint64_t)others, "other engine").text);
    fputs(" An overrun within the margin loses nothing; lower margin to make it a loss.", out);
}

void note_endings(const Report *report, FILE *out) {
    const EngineUses *uses = &report->engine_uses;
    const uint64_t counts[] = {uses->resigned, uses->adjudicated, uses->capped};
    static const char *const kinds[] = {"resigned", "adjudicated by the engines' scores",
                                        "drawn at max_plies"};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i]) {
            fprintf(out, "%s %s %s",
                    any ? "," : "Not played to the end:", figure_counted(counts[i], "game").text,
                    kinds[i]);
            any = true;
        }
    fputs(any ? "." : "", out);
}
