#include "harness/output/engines.h"

#include "harness/identity/identity.h"
#include "harness/output/sections.h"

static EngineUse *use_at(const EngineUses *uses, guint index) {
    return &g_array_index(uses->engines, EngineUse, index);
}

bool report_load_engines(Report *report, Error *error) {
    const Plan *plan = report->run.plan;
    EngineUses *uses = &report->engine_uses;
    bool has_engines = false;
    for (guint i = 0; i < plan->entrants->len; i++)
        has_engines |= entrant_is_engine(plan_entrant(plan, (int)i));
    if (!has_engines)
        return (uses->engines = g_array_new(false, false, sizeof(EngineUse))) != NULL;
    if (!store_load_engine_uses(report->store, report->run.id, uses, error))
        return false;
    for (guint player = 0, placed = 0; player < plan->entrants->len; player++)
        for (guint i = placed; i < uses->engines->len; i++)
            if (strcmp(use_at(uses, i)->label, plan_entrant(plan, (int)player)->label) == 0) {
                EngineUse found = *use_at(uses, i);
                *use_at(uses, i) = *use_at(uses, placed);
                *use_at(uses, placed++) = found;
            }
    return true;
}

void section_engines(Document *document, const Report *report) {
    const EngineUses *uses = &report->engine_uses;
    if (!uses->engines->len)
        return;
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_numbers(
        &table, (const char *[]){"moves", "slowest", "overruns", "CPU time", "peak memory", NULL});
    for (int i = 0; i < (int)uses->engines->len && i < MAX_LISTED_MATCHES; i++) {
        const EngineUse *use = use_at(uses, (guint)i);
        table_cell(&table, "%s", use->label);
        table_cell(&table, "%s", figure_count(use->moves).text);
        table_cell(&table, "%s", use->moves ? figure_seconds(use->slowest_move).text : "");
        table_cell(&table, "%s", use->overruns ? figure_count(use->overruns).text : "");
        table_cell(&table, "%s", figure_seconds(use->cpu_seconds).text);
        table_cell(&table, "%.1f MiB", (double)use->peak_memory / (1 << 20));
    }
    document_heading(document, "Engines");
    document_table(document, &table);
    if ((int)uses->engines->len > MAX_LISTED_MATCHES)
        document_paragraph(document, "%d more are in --format json.",
                           (int)uses->engines->len - MAX_LISTED_MATCHES);
}

void report_json_engines(Json *json, const Report *report) {
    json_array(json, "engines");
    for (int i = 0; i < (int)report->engine_uses.engines->len; i++) {
        const EngineUse *use = use_at(&report->engine_uses, (guint)i);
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
    for (int i = 0; i < (int)report->engine_uses.engines->len; i++) {
        const EngineUse *use = use_at(&report->engine_uses, (guint)i);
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
