// A config file. What is accepted must come back the same from its stored rows.
#include "harness/config/config.h"
#include "harness/config/files.h"
#include "harness/plan/tables.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    g_autofree char *text = source_decode("input", (const char *)data, size, &error);
    g_autoptr(Plan) first =
        text ? plan_from_text("input", text, NULL, &(Overrides){0}, &error) : NULL;
    if (!first) {
        promise_refusal(&error);
        return 0;
    }
    // A run records its plug-ins only once it is identified.
    for (int i = 0; i < first->plugins->count; i++)
        g_array_append_vals(first->plugin_files, &(PlanFile){first->plugins->files[i].path}, 1);
    g_autoptr(Plan) second = plan_from_stored(first, NULL, &(Overrides){0}, &error);
    promise(second, "%s\n%s", text, error.message);
    g_autofree char *difference = plan_describe_difference(first, second);
    promise(!difference, "%s\ncame back changed: %s", text, difference);
    return 0;
}
