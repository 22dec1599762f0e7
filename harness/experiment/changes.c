#include "harness/experiment/changes.h"

#include <stdlib.h>

#include "harness/experiment/config_tree.h"
#include "harness/experiment/identity.h"
#include "harness/experiment/stored.h"

enum { MOST_FILES_NAMED = 5 };

// Names the files of `these` that `those` has with other content, or else those that it lacks.
static bool name_files(const cJSON *these, const cJSON *those, bool lacking, const char *verb,
                       Error *change) {
    int count = 0;
    for (const cJSON *file = these ? these->child : NULL; file && those; file = file->next) {
        const cJSON *other = cJSON_GetObjectItemCaseSensitive(those, file->string);
        if ((lacking ? !other : other && !cJSON_Compare(file, other, true)) &&
            count++ < MOST_FILES_NAMED)
            error_append(change, "%s%.300s", count > 1 ? ", " : "", file->string);
    }
    if (count > MOST_FILES_NAMED)
        error_append(change, " and %d more", count - MOST_FILES_NAMED);
    if (count)
        error_append(change, " %s", verb);
    return count > 0;
}

static const char *show(const cJSON *node) {
    return !node ? "absent" : node->valuestring ? node->valuestring : "given";
}

// The first value that differs. Numbers are compared as written, since a seed fills 64 bits.
static bool name_setting(const cJSON *before, const cJSON *now, const char *path, Error *change) {
    if (!before || !now || before->type != now->type || strcmp(show(before), show(now)) != 0) {
        error_append(change, "%s was %.400s, and is now %.400s", path, show(before), show(now));
        return true;
    }
    const cJSON *old = before->child, *new = now->child;
    for (int index = 0; old || new; index++) {
        bool old_only =
            old && (!new || (old->string && !cJSON_GetObjectItemCaseSensitive(now, old->string)));
        const char *key = (old_only ? old : new)->string;
        char below[256];
        if (key)
            snprintf(below, sizeof below, "%.120s%s%.120s", path, *path ? "." : "", key);
        else
            snprintf(below, sizeof below, "%.200s[%d]", path, index);
        if (name_setting(key ? cJSON_GetObjectItemCaseSensitive(before, key) : old,
                         old_only ? NULL : new, below, change))
            return true;
        old = old ? old->next : NULL;
        new = new ? new->next : NULL;
    }
    return false;
}

bool changes_describe(const Experiment *experiment, const char *config, const char *files,
                      Error *change) {
    char *config_now = experiment_to_json(experiment, change);
    char *files_now = inputs_format(experiment_inputs(experiment), change);
    const char *texts[] = {config, config_now, files ? files : "{}", files_now};
    ConfigTree trees[COUNT_OF(texts)] = {0};
    bool ok = config_now && files_now;
    for (size_t i = 0; ok && i < COUNT_OF(texts); i++)
        ok = config_tree_parse(&trees[i], "the stored run", texts[i], change);
    if (ok) {
        const cJSON *old = files ? trees[2].root : NULL, *new = trees[3].root;
        *change = (Error){0};
        cJSON_DeleteItemFromObject(trees[0].root, "description");
        cJSON_DeleteItemFromObject(trees[1].root, "description");
        if (!name_files(new, old, false, "changed", change) &&
            !name_setting(trees[0].root, trees[1].root, "", change) &&
            !name_files(old, new, true, "went away", change) &&
            !name_files(new, old, true, "appeared (if an engine writes it, list it under writes)",
                        change))
            error_append(change, "a file that it used has changed");
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        config_tree_destroy(&trees[i]);
    free(files_now);
    free(config_now);
    return ok;
}
