#include "harness/config/commits.h"

#include "harness/identity/dependencies.h"
#include "harness/process/git.h"
#include "harness/support/paths.h"

static bool add_range(const Reader *reader, Spec *spec, Sweep *sweep) {
    Error *error = reader->error;
    const char *range = spec_text(spec, "git"), *dir = spec_text(spec, "dir");
    char *folder =
        reader_keep(reader, paths_resolve(reader->folder, dir ? dir : ".", PARAM_FOLDER, error));
    char *list = folder ? reader_keep(reader, git_list(folder, range, error)) : NULL;
    if (!list)
        return false;
    if (!*list)
        return error_input(error, "%.200s holds no commit; write OLD..NEW, as in HEAD~10..HEAD",
                           range);
    const char **values = reader_allocate(reader, strlen(list), sizeof *values);
    Axis axis = {{"git"}, values};
    while (values && *list)
        values[axis.count++] = strsep(&list, "\n");
    spec->values[spec_find(spec, "git", error)].set = false;
    sweep->common = values ? reader_keep(reader, spec_format(spec, SPEC_FULL, error)) : NULL;
    return sweep->common && sweep_add(sweep, axis, error);
}

bool commits_sweep(const Reader *reader, const cJSON *node, Sweep *sweep) {
    if (!strstr(sweep->common, ".."))
        return true;
    Spec spec;
    // Without its axes a spec may not be readable, as when its formula is swept.
    bool is_range = spec_read(&spec, sweep->catalog, sweep->common, reader->error) &&
                    spec_text(&spec, "git") && strstr(spec_text(&spec, "git"), "..");
    bool ok = !is_range || add_range(reader, &spec, sweep) || reader_blame(reader, node);
    spec_destroy(&spec);
    return ok;
}

bool commits_pin(Spec *spec, Error *error) {
    Commit commit;
    if (!spec_text(spec, "git"))
        return true;
    int index = spec_find(spec, "git", error);
    return (git_find(spec_text(spec, "dir"), spec_text(spec, "git"), &commit, error) &&
            param_parse(&spec->schema->params[index], commit.hash, &spec->values[index], error)) ||
           error_at(error, "git");
}
