// A config file. What is accepted must come back the same from its stored form.
#include "harness/config/experiment.h"
#include "harness/config/source.h"
#include "tests/fuzz/fuzz.h"

static char *stored_form(Experiment *experiment) {
    Error error;
    char *text = experiment_to_json(experiment, &error);
    promise(text, "cannot store: %s", error.message);
    experiment_destroy(experiment);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    Experiment experiment;
    char *text = source_decode("input", (const char *)data, size, &error);
    bool accepted =
        text && experiment_from_text(&experiment, "input", text, &(Overrides){0}, &error);
    free(text);
    if (!accepted) {
        promise_refusal(&error);
        return 0;
    }
    char *first = stored_form(&experiment);
    promise(experiment_from_stored(&experiment, first, &error), "%s\n%s", first, error.message);
    char *second = stored_form(&experiment);
    promise(strcmp(first, second) == 0, "%s\ncame back as\n%s", first, second);
    free(first);
    free(second);
    return 0;
}
