#include "harness/identity/likeness.h"

#include "harness/support/files.h"

static const char *carry(const char *path, const char *from, const char *to) {
    g_autofree char *carried = from && to && from != to ? path_carry(path, from, to) : NULL;
    return carried ? g_intern_string(carried) : NULL;
}

// Where `to` has this file of `from`'s: beside its own program or script, or by its own folder.
static const char *translate(const Manifest *from, const Manifest *to, const char *path,
                             bool by_words) {
    const char *beside = NULL;
    for (guint i = 0; i < MIN(from->words->len, to->words->len); i++) {
        const Word *own = manifest_word(from, i), *other = manifest_word(to, i);
        if (!own->path || !other->path)
            continue;
        if (path == own->path)
            return other->path;
        if (beside || !by_words || own->text == other->text)
            continue;
        g_autofree char *old = g_path_get_dirname(own->path),
                        *new = g_path_get_dirname(other->path);
        beside = carry(path, g_intern_string(old), g_intern_string(new));
    }
    beside = beside ? beside : carry(path, from->folder, to->folder);
    return beside ? beside : path;
}

static const char *counterpart(const Manifest *from, const Manifest *to, const char *path) {
    const char *by_folder = translate(from, to, path, false);
    return g_tree_lookup(to->files, by_folder) ? by_folder : translate(from, to, path, true);
}

static PlanFile find(const Manifest *manifest, const char *path) {
    return manifest->disk && !g_tree_lookup(manifest->files, path)
               ? manifest_look(manifest, path, 0)
               : manifest_recall(manifest, path);
}

static bool is_open(PlanFile row) {
    return row.content == CONTENT_WRITTEN || row.content == CONTENT_UNKNOWN;
}

static void hold(PlanFile before, PlanFile now, Difference *difference) {
    if (is_open(before) || is_open(now) ||
        (before.content == now.content &&
         (!before.variables || !now.variables || before.variables == now.variables)))
        return;
    // The spec's row differs along with the program's, and sorts before every file.
    difference->count += *before.path == '/';
    difference->before = before;
    difference->now = now;
}

// Of the files' contents, whatever their names.
static uint64_t sum_contents(const Manifest *manifest) {
    uint64_t sum = 0;
    const PlanFile *row;
    FOR_EACH_ROW (row, manifest)
        sum += row->modified && !is_open(*row) ? row->content : 0;
    return sum;
}

// Words may differ only where they name a file with the same content. A program that was renamed
// may find other files by its own name.
static bool have_same_words(const Manifest *before, const Manifest *now, Difference *difference) {
    bool is_renamed = false;
    for (guint i = 0; i < before->words->len; i++) {
        const Word *old = manifest_word(before, i), *new = manifest_word(now, i);
        if (old->text == new->text || (old->role == WORD_LISTED && new->role == WORD_LISTED))
            continue;
        if (!old->path || !new->path || old->prefix != new->prefix ||
            strncmp(old->text, new->text, old->prefix) != 0)
            return false;
        if (carry(old->path, before->folder, now->folder) == new->path)
            continue;
        PlanFile was = find(before, old->path), is = find(now, new->path);
        hold(was, is, difference);
        if (was.content != is.content || (was.content && was.content <= CONTENT_UNKNOWN))
            return false;
        is_renamed |= strcmp(basename(old->path), basename(new->path)) != 0;
    }
    return !is_renamed || before->unwatched_since || now->unwatched_since ||
           sum_contents(before) == sum_contents(now);
}

// A release's rows are those of all its players, so it is only asked about the other's. What it did
// not hash must be older than its run.
static bool hold_rows(const Manifest *own, const Manifest *other, bool is_before,
                      Difference *difference) {
    bool is_vouched = true;
    const PlanFile *row;
    FOR_EACH_ROW (row, own) {
        if (is_open(*row) || (!row->reader && !other->disk) ||
            g_str_equal(row->path, ROW_OF_UNSEEN))
            continue;
        PlanFile same = find(other, counterpart(own, other, row->path));
        const char *by_folder = translate(own, other, row->path, false);
        if (other->disk && same.path != by_folder && same.content == row->content &&
            g_file_test(by_folder, G_FILE_TEST_IS_REGULAR)) // it may read either
            same = find(other, by_folder);
        if (is_before || !same.reader)
            hold(is_before ? *row : same, is_before ? same : *row, difference);
        else if (!difference->before.path)
            hold(same, *row, difference);
        is_vouched &= !other->unwatched_since || same.content != CONTENT_UNKNOWN ||
                      (int64_t)row->modified < other->unwatched_since;
    }
    return is_vouched;
}

static bool is_unseen(const Manifest *manifest) {
    return !manifest->lists_files && g_tree_lookup(manifest->files, ROW_OF_UNSEEN);
}

bool manifest_differs(const Manifest *before, const Manifest *now, Difference *difference) {
    bool goes_by_identity = !now->folder || (before->unwatched_since && now->unwatched_since);
    bool has_same_identity = before->identity == now->identity;
    if (goes_by_identity && (has_same_identity || !difference))
        return !has_same_identity;
    Difference own = {0};
    difference = difference ? difference : &own;
    if (before->settings != now->settings || before->words->len != now->words->len ||
        !have_same_words(before, now, difference))
        return true;
    if (is_unseen(before) || (before->unwatched_since && now->disk && !now->lists_files))
        difference->unseen = before;
    else if (is_unseen(now))
        difference->unseen = now;
    bool is_vouched = hold_rows(before, now, true, difference);
    is_vouched &= hold_rows(now, before, false, difference);
    return !is_vouched || difference->unseen || difference->before.path ||
           ((goes_by_identity || now->commit) && !has_same_identity);
}

// The name of the first variable that the two rows disagree on, for g_free.
static char *name_variable(const Difference *difference) {
    const char *lists[] = {difference->before.variables, difference->now.variables};
    for (int i = 0; i < 2; i++) {
        g_auto(GStrv) pairs = g_strsplit(lists[i], " ", 0);
        for (char **pair = pairs; *pair; pair++)
            if (!strstr(lists[!i], *pair))
                return g_strndup(*pair, strcspn(*pair, "="));
    }
    return g_strdup("of a file");
}

char *difference_describe(const Difference *difference) {
    const PlanFile *before = &difference->before, *now = &difference->now;
    if (!before->path && difference->unseen) {
        const PlanFile *why = g_tree_lookup(difference->unseen->files, ROW_OF_UNSEEN);
        return g_strdup_printf("winrate could not watch what %.200s reads (%s); list its `files`",
                               difference->unseen->label,
                               why ? why->names : "an older version played it");
    }
    if (!before->path)
        return NULL;
    if (before->content == now->content) {
        g_autofree char *name = name_variable(difference);
        return g_strdup_printf("the variable %s changed", name);
    }
    g_autofree char *more = g_strdup_printf(", as did %d more", difference->count - 1);
    return g_strdup_printf("%.400s %s%s",
                           g_str_equal(now->path, ROW_OF_SPEC) ? "a program, or what `files` lists,"
                                                               : now->path,
                           before->content == CONTENT_MISSING ? "appeared"
                           : now->content == CONTENT_MISSING  ? "went away"
                                                              : "changed",
                           difference->count > 1 ? more : "");
}

void manifest_adopt(Manifest *manifest, const Manifest *same, bool listings) {
    const PlanFile *row;
    FOR_EACH_ROW (row, same) {
        const char *path = counterpart(same, manifest, row->path);
        const PlanFile *own = g_tree_lookup(manifest->files, path);
        bool is_listing = row->names && *path == '/';
        if (!row->reader || (is_listing && !listings) || (own && own->is_declared))
            continue;
        if (!own || !own->reader || row->content == CONTENT_WRITTEN || (is_listing && !own->names))
            manifest_put(manifest, path, *row);
    }
}

char *manifests_compare(const GPtrArray *before, const GPtrArray *now) {
    for (guint i = 0; i < MIN(before->len, now->len); i++) {
        Difference difference = {0};
        if (!manifest_differs(before->pdata[i], now->pdata[i], &difference))
            continue;
        char *text = difference_describe(&difference);
        return text ? text
                    : g_strdup_printf("%.200s has changed", ((Manifest *)now->pdata[i])->label);
    }
    return NULL;
}

void manifests_adopt(GPtrArray *manifests, const GPtrArray *same) {
    for (guint i = 0; i < MIN(manifests->len, same->len); i++)
        if (((Manifest *)same->pdata[i])->folder)
            manifest_adopt(manifests->pdata[i], same->pdata[i], true);
}

struct Cast {
    GPtrArray *runs;    // the manifests of each
    GPtrArray *members; // the first manifest of each, which takes in the later ones
};

Cast *cast_new(void) {
    Cast cast = {g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                 g_ptr_array_new()};
    return g_memdup2(&cast, sizeof cast);
}

void cast_free(Cast *cast) {
    g_ptr_array_unref(cast->runs);
    g_ptr_array_unref(cast->members);
    g_free(cast);
}

// One that fits several, since it read little, is taken for the latest. Counts from 1.
static uint64_t enrol(Cast *cast, Manifest *manifest) {
    for (guint number = cast->members->len; number > 0; number--) {
        Manifest *member = cast->members->pdata[number - 1];
        if (member != manifest && manifest_differs(member, manifest, NULL))
            continue;
        if (member != manifest && member->folder)
            manifest_adopt(member, manifest, true);
        return number;
    }
    g_ptr_array_add(cast->members, manifest);
    return cast->members->len;
}

void cast_add(Cast *cast, Plan *plan, const char *started) {
    GPtrArray *manifests = manifests_new(plan, started);
    g_ptr_array_add(cast->runs, manifests);
    int games = (int)plan->variants->len;
    for (int i = 0; i < games + (int)plan->entrants->len; i++)
        *(i < games ? &plan_variant(plan, i)->identity : &plan_entrant(plan, i - games)->identity) =
            hash_scramble(enrol(cast, manifests->pdata[i]));
}

static const Manifest *member_of(const Cast *cast, uint64_t identity) {
    guint index = 0;
    while (hash_scramble(index + 1) != identity)
        index++;
    return cast->members->pdata[index];
}

char *cast_tell_apart(const Cast *cast, uint64_t identity, uint64_t other) {
    const Manifest *own = member_of(cast, identity), *rival = member_of(cast, other);
    if (own->commit && own->commit != rival->commit)
        return g_strndup(own->commit, 8);
    Difference difference = {0};
    manifest_differs(own, rival, &difference);
    const PlanFile *row = &difference.before;
    if (!row->path)
        return NULL;
    if (row->content == difference.now.content)
        return name_variable(&difference);
    if (row->content == CONTENT_MISSING)
        return g_strconcat("no ", basename(row->path), NULL);
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_local((int64_t)row->modified);
    g_autofree char *text = row->modified && date ? g_date_time_format(date, "%F %R") : NULL;
    g_autofree char *name = text ? g_utf8_make_valid(basename(row->path), -1) : NULL;
    return text ? g_strconcat(name, " ", text, NULL) : NULL;
}
