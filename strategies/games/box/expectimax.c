#include "strategies/games/box/expectimax.h"

typedef struct {
    const BoxView *view;
    int own_slot, other_slot;
    int level;
} Deal;

static BoxValue search_position(BoxSearch *search, const BoxView *view, int depth, int level);

static BoxValue search_move(BoxSearch *search, const Deal *deal, const BoxRating *rating,
                            int depth) {
    if (depth < 0 || !rating->room)
        return (BoxValue){box_rated_value(rating, deal->own_slot, deal->other_slot), !rating->room};
    // Leaving out a colour where it is useless makes many tiles lead to one position.
    BoxView next =
        box_view_after(deal->view, rating->placement,
                       rating->matters[0] >> deal->own_slot & 1 ? deal->own_slot : BOX_SLOTS,
                       rating->matters[1] >> deal->other_slot & 1 ? deal->other_slot : BOX_SLOTS);
    BoxValue reply = search_position(search, &next, depth, deal->level + 1);
    return (BoxValue){-reply.value, reply.exact};
}

static int index_of_most(const float *values, int count) {
    int most = 0;
    for (int i = 1; i < count; i++)
        if (values[i] > values[most])
            most = i;
    return most;
}

// The value of the best placement for one tile, among those that the depth lets it try.
static BoxValue search_tile(BoxSearch *search, const Deal *deal, int depth) {
    const BoxRatings *ratings = &search->levels[deal->level];
    BoxValue best = {-INFINITY, true};
    float untried[BOX_MAX_PLACEMENTS], first = -INFINITY;
    int count = ratings->count, open = 0;
    for (int i = 0; i < count; i++) {
        float value = box_rated_value(&ratings->of[i], deal->own_slot, deal->other_slot);
        bool ends = !ratings->of[i].room;
        first = value > first ? value : first;
        untried[i] = ends ? -INFINITY : value;
        open += !ends;
        if (ends && value > best.value)
            best.value = value;
    }
    if (depth < BOX_PLY)
        return (BoxValue){first, open == 0};
    for (int rank = 0; rank < open && !search->aborted; rank++) {
        int i = index_of_most(untried, count);
        int full = depth - BOX_PLY, reduced = full - box_reduction(rank, first - untried[i]);
        if (reduced < 0)
            return (BoxValue){best.value, false};
        BoxValue tried = search_move(search, deal, &ratings->of[i], reduced);
        if (tried.value > best.value && reduced < full)
            tried = search_move(search, deal, &ratings->of[i], full);
        best.value = tried.value > best.value ? tried.value : best.value;
        best.exact &= tried.exact;
        untried[i] = -INFINITY;
    }
    return best;
}

static uint64_t hash_view(const BoxView *view) {
    uint64_t hash = 0;
    for (int i = 0; i < BOX_CELLS / 64; i++) {
        hash = hash_add(hash, view->filled.words[i]);
        hash = hash_add(hash_add(hash, view->own.words[i]), view->other.words[i]);
    }
    return hash;
}

// The mover's value before the deal, searched at least to `depth`.
static BoxValue search_position(BoxSearch *search, const BoxView *view, int depth, int level) {
    depth = depth < BOX_PLY ? 0 : depth; // the last ply has every move anyway
    uint64_t hash = hash_view(view);
    BoxEntry *entry = &search->table[hash % search->table_size];
    if (entry->key == (hash ^ search->salt) && entry->depth >= depth)
        return (BoxValue){entry->value, entry->depth == BOX_MAX_DEPTH};
    search->aborted |=
        search->nodes >= search->budget.nodes || budget_is_out_of_time(&search->budget);
    if (search->aborted)
        return (BoxValue){0};
    search->rate(&search->model, view, &search->levels[level]);
    search->nodes += (uint64_t)search->levels[level].count;
    BoxValue mean = {0, true};
    for (int own = 0; own < BOX_SLOTS; own++)
        for (int other = 0; other < BOX_SLOTS && !search->aborted; other++)
            if (own != other) {
                BoxValue best = search_tile(search, &(Deal){view, own, other, level}, depth);
                mean.value += best.value;
                mean.exact &= best.exact;
            }
    mean.value /= BOX_SLOT_PAIRS;
    if (!search->aborted)
        *entry = (BoxEntry){hash ^ search->salt, mean.value, mean.exact ? BOX_MAX_DEPTH : depth};
    return mean;
}

BoxValue box_search_move(BoxSearch *search, const BoxView *view, const BoxRating *rating,
                         int own_slot, int other_slot, int depth) {
    return search_move(search, &(Deal){view, own_slot, other_slot, -1}, rating, depth);
}
