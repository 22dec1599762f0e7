#include "harness/results/slices.h"

#include <cJSON.h>
#include <math.h>

#include "harness/process/lines.h"

enum { MOST_NUMBERS = 8, MOST_WORDS = 100 };

char *record_fact(const GameRecord *record, const char *key) {
    cJSON *facts = record->facts ? cJSON_Parse(record->facts) : NULL;
    char *value = g_strdup(cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(facts, key)));
    cJSON_Delete(facts);
    return value;
}

static int by_number(const void *a, const void *b) {
    return (strtod(a, NULL) > strtod(b, NULL)) - (strtod(a, NULL) < strtod(b, NULL));
}

static void clear_slice(void *slice) {
    g_free(((Slice *)slice)->label);
}

GArray *slices_new(const char *key, GHashTable *values, Error *error) {
    g_autoptr(GList) list = g_hash_table_get_keys(values);
    guint count = g_hash_table_size(values);
    bool are_numbers = true;
    for (const GList *own = list; own; own = own->next)
        are_numbers &= line_number(own->data, &(double){0});
    if (count == 0 || (!are_numbers && count > MOST_WORDS)) {
        error_input(error, "--by: %s \"%.100s\"; the view fact_log lists the facts",
                    count ? "too many values that are no numbers in" : "no game has the fact", key);
        return NULL;
    }
    list = g_list_sort(list, are_numbers ? by_number : (GCompareFunc)strcmp);
    GArray *slices = g_array_new(false, false, sizeof(Slice));
    g_array_set_clear_func(slices, clear_slice);
    double least = strtod(list->data, NULL), most = strtod(g_list_last(list)->data, NULL);
    double last_step = NAN;
    for (const GList *own = list, *first = list; own; own = own->next) {
        double value = are_numbers ? strtod(own->data, NULL) : NAN;
        double step = count > MOST_NUMBERS && are_numbers
                          ? fmin(3, floor(4 * (value - least) / (most - least)))
                          : value;
        first = step == last_step ? first : own;
        g_array_set_size(slices, slices->len - (step == last_step));
        Slice slice = {key, NULL, are_numbers ? strtod(first->data, NULL) : NAN, value};
        slice.label = slice.low < value ? g_strconcat(first->data, "..", own->data, NULL)
                                        : g_strdup(first->data);
        g_array_append_val(slices, slice);
        last_step = step;
    }
    return slices;
}

bool slice_has(const Slice *slice, const GameRecord *record) {
    g_autofree char *value = record_fact(record, slice->key);
    return value && (isnan(slice->low)
                         ? g_str_equal(value, slice->label)
                         : strtod(value, NULL) >= slice->low && strtod(value, NULL) <= slice->high);
}
