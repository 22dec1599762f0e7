// A player or a game is its spec and its manifest: the files that it was seen to read, or to miss.
// Two are the same unless the manifests disagree, as in ccache's direct mode. A manifest grows.
#pragma once

#include "harness/identity/contents.h"
#include "harness/identity/dependencies.h"

// Rows that are no files. The first has the hash of the program and of `files`. The second is there
// if the program could not be watched, and its `names` say why.
#define ROW_OF_SPEC "$SPEC"
#define ROW_OF_UNSEEN "$UNSEEN"

typedef struct {
    Plan *plan; // whose files get each row that is put
    int reader;
    const char *label, *spec;
    uint64_t identity, settings; // the second leaves out all that `words` have
    const char *folder;          // NULL unless it is an outside program
    const char *commit;          // or NULL
    GArray *words;
    char **writes, **env;
    bool lists_files;
    int64_t unwatched_since; // when its run began, if a release that watched nothing stored it
    GTree *files;            // PlanFiles by path
    GHashTable *disk;        // see contents.h; NULL for a stored run, whose files are not touched
} Manifest;

// One for each reader of the plan, from its files, and then one for its plug-ins. Players with one
// spec share theirs. `started` is when a stored run did.
GPtrArray *manifests_new(Plan *plan, const char *started);
static inline Manifest *manifest_of(const GPtrArray *manifests, int reader) {
    return manifests->pdata[reader - 1];
}

#define FOR_EACH_ROW(row, manifest)                              \
    for (GTreeNode *node = g_tree_node_first((manifest)->files); \
         node && ((row) = g_tree_node_value(node)); node = g_tree_node_next(node))

static inline Word *manifest_word(const Manifest *manifest, guint index) {
    return &g_array_index(manifest->words, Word, index);
}

// Adds or replaces a row. The result lasts as long as the manifest.
PlanFile *manifest_put(Manifest *manifest, const char *path, PlanFile row);
// As contents_look, but with what this reader writes or sets left out.
PlanFile manifest_look(const Manifest *manifest, const char *path, uint64_t stamp);
// Its row, or else what its listing of the folder tells.
PlanFile manifest_recall(const Manifest *manifest, const char *path);
