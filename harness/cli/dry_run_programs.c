#include "harness/cli/dry_run_programs.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/config/programs.h"
#include "harness/identity/dependencies.h"
#include "harness/output/table.h"
#include "harness/support/escape.h"
#include "harness/support/words.h"

static bool write_program(void *json, const char *owner, const Spec *spec,
                          __attribute__((unused)) Error *error) {
    json_object(json, NULL);
    json_string(json, "player", owner);
    json_string(json, "cmd", spec_text(spec, "cmd"));
    json_string(json, "dir", spec_text(spec, "dir"));
    if (spec_text(spec, "env"))
        json_string(json, "env", spec_text(spec, "env"));
    if (spec_text(spec, "git")) {
        json_string(json, "commit", spec_text(spec, "git"));
        json_string(json, "build", spec_text(spec, "build"));
    }
    json_end(json);
    return true;
}

bool dry_run_programs_write(const Plan *plan, Json *json, Error *error) {
    json_array(json, "programs");
    bool ok = programs_visit(plan, write_program, json, error);
    json_end(json);
    json_array(json, "plugins");
    for (int i = 0; i < plan->plugins->count; i++)
        json_string(json, NULL, plan->plugins->files[i].path);
    json_end(json);
    return ok;
}

// As bash would read it back, with every byte in sight.
static void print_word(const char *word, FILE *out) {
    if (escape_is_faithful(word)) {
        words_print(word, out);
        return;
    }
    fputs("$'", out);
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (*at == '\n')
            fputs("\\n", out);
        else
            fprintf(out,
                    *at < ' ' || *at > '~' ? "\\x%02x"
                    : strchr("\\'", *at)   ? "\\%c"
                                           : "%c",
                    *at);
    fputc('\'', out);
}

static bool add_words(Table *table, const char *const *words, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    for (size_t i = 0; words[i]; i++) {
        fputs(i ? " " : "", text.out);
        print_word(words[i], text.out);
    }
    char *cell = text_finish(&text, error);
    bool ok = cell != NULL;
    table_cell(table, "%s", ok ? cell : "");
    free(cell);
    return ok;
}

static bool add_command(Table *table, const char *command, Error *error) {
    char **words = words_split(command ? command : "", error);
    bool ok = words && add_words(table, (const char *const *)words, error);
    free(words);
    return ok;
}

static bool add_word(Table *table, const char *word, Error *error) {
    return add_words(table, (const char *const[]){word, NULL}, error);
}

static bool add_program(void *table, const char *owner, const Spec *spec, Error *error) {
    const char *commit = spec_text(spec, "git"), *build = spec_text(spec, "build");
    table_cell(table, "%s", owner);
    table_cell(table, "%.12s", commit ? commit : "");
    return add_words(table, (const char *const[]){build ? "sh" : NULL, "-c", build, NULL}, error) &&
           add_command(table, spec_text(spec, "cmd"), error) &&
           add_word(table, spec_text(spec, "dir"), error) &&
           add_command(table, spec_text(spec, "env"), error);
}

static bool count_program(void *count, __attribute__((unused)) const char *owner,
                          __attribute__((unused)) const Spec *spec,
                          __attribute__((unused)) Error *error) {
    ++*(int *)count;
    return true;
}

static bool print_plugins(const Plugins *plugins, Format format, FILE *out, Error *error) {
    if (plugins->count == 0)
        return true;
    Table table = {0};
    bool ok = true;
    table_column(&table, "loads the plug-in", COLUMN_TEXT);
    for (int i = 0; ok && i < plugins->count; i++)
        ok = add_word(&table, plugins->files[i].path, error);
    fputs("\nNo plug-in was loaded, so unknown names were taken to be theirs, and not checked.\n\n",
          out);
    return table_finish(&table, format, out, error) && ok;
}

bool dry_run_programs_print(const Plan *plan, Format format, FILE *out, Error *error) {
    int count = 0;
    bool ok = print_plugins(plan->plugins, format, out, error) &&
              programs_visit(plan, count_program, &count, error);
    if (!ok || count == 0)
        return ok;
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_column(&table, "checks out", COLUMN_TEXT);
    table_column(&table, "builds it with", COLUMN_TEXT);
    table_column(&table, "starts the program", COLUMN_TEXT);
    table_column(&table, "in the folder", COLUMN_TEXT);
    table_column(&table, "with the variables", COLUMN_TEXT);
    ok = programs_visit(plan, add_program, &table, error);
    fputc('\n', out);
    return table_finish(&table, format, out, error) && ok;
}
