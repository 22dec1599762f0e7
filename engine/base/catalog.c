#include "engine/base/catalog.h"

#include <stdlib.h>
#include <string.h>

const Schema *catalog_at(const Catalog *catalog, int index) {
    if (catalog->at(index) || !catalog->added)
        return catalog->at(index);
    int built_in = 0;
    while (catalog->at(built_in))
        built_in++;
    return index - built_in < catalog->added->count ? catalog->added->schemas[index - built_in]
                                                    : NULL;
}

const Schema *catalog_find(const Catalog *catalog, const char *name, Error *error) {
    const char *names[MAX_SCHEMAS];
    int count = 0;
    const Schema *found = NULL;
    for (const Schema *schema; count < MAX_SCHEMAS && (schema = catalog_at(catalog, count));) {
        if (strcasecmp(name, schema->name) == 0 && (!found || found->gives_way))
            found = schema;
        names[count++] = schema->name;
    }
    if (found)
        return found;
    for (int i = 0; catalog->elsewhere && catalog->elsewhere(i); i++)
        if (strcasecmp(name, catalog->elsewhere(i)->name) == 0) {
            error_input(error, "the %s \"%s\" %s", catalog->noun, name, catalog->refusal);
            return NULL;
        }
    if (catalog->added && catalog->added->invent) {
        Schema *invented = catalog->added->invent(name, error);
        return invented && catalog_add(catalog->added, invented, error) ? invented : NULL;
    }
    error_input(error, "unknown %s \"%.200s\"", catalog->noun, name);
    error_suggest(error, name, names, (size_t)count);
    return NULL;
}

bool catalog_add(CatalogAdditions *added, Schema *schema, Error *error) {
    if (added->count == MAX_ADDED_SCHEMAS) {
        free(schema);
        return error_input(error, "too many games or strategies from plug-ins; allowed: %d of each",
                           MAX_ADDED_SCHEMAS);
    }
    added->schemas[added->count++] = schema;
    return true;
}

void catalog_free_additions(CatalogAdditions *added) {
    while (added->count > 0)
        free(added->schemas[--added->count]);
}
