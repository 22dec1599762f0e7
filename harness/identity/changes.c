#include "harness/identity/changes.h"

#include "harness/plan/tables.h"

enum { MOST_FILES_NAMED = 5 };

static GHashTable *index_files(const Plan *plan) {
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->files->len; i++) {
        PlanFile *file = &g_array_index(plan->files, PlanFile, i);
        g_hash_table_insert(files, (char *)file->path, file);
    }
    return files;
}

// Names the files of one plan that the other has with other content, or else those that it lacks.
static char *name_files(const Plan *plan, const Plan *other, bool lacking, const char *verb) {
    g_autoptr(GHashTable) own = index_files(plan);
    g_autoptr(GHashTable) others = index_files(other);
    g_autoptr(GString) text = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < plan->files->len; i++) {
        const PlanFile *file = &g_array_index(plan->files, PlanFile, i);
        const PlanFile *same = g_hash_table_lookup(others, file->path);
        if (g_hash_table_remove(own, file->path) &&
            (lacking ? !same : same && same->content != file->content) &&
            count++ < MOST_FILES_NAMED)
            g_string_append_printf(text, "%s%.300s", count > 1 ? ", " : "", file->path);
    }
    if (count > MOST_FILES_NAMED)
        g_string_append_printf(text, " and %d more", count - MOST_FILES_NAMED);
    return count ? g_strdup_printf("%s %s", text->str, verb) : NULL;
}

char *changes_describe(const Plan *before, const Plan *now) {
    char *text = name_files(now, before, false, "changed");
    text = text ? text : plan_describe_difference(before, now);
    text = text ? text : name_files(before, now, true, "went away");
    text = text ? text
                : name_files(now, before, true,
                             "appeared (if an engine writes it, list it under writes)");
    return text ? text : g_strdup("a file that it used has changed");
}
