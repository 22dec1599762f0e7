#include "strategies/games/box/root.h"

enum { DEPTH_STEP = 2 };

static BoxValue search_choice(const BoxRoot *root, BoxSearch *search, const BoxChoice *choice,
                              int depth) {
    BoxValue mean = {0, true};
    for (int i = 0; i < root->hypothesis_count; i++) {
        const BoxHypothesis *hypothesis = &root->hypotheses[i];
        BoxValue one =
            box_search_move(search, &hypothesis->view, &hypothesis->ratings.of[choice->index],
                            root->own_slot, hypothesis->slot, depth);
        mean.value += hypothesis->chance * one.value;
        mean.exact &= one.exact;
    }
    return mean;
}

// Stable, unlike qsort, so that ties fall the same way everywhere.
static void sort_choices(BoxChoice *choices, int count) {
    for (int i = 1; i < count; i++) {
        BoxChoice choice = choices[i];
        int at = i;
        for (; at > 0 && choices[at - 1].worth.value < choice.worth.value; at--)
            choices[at] = choices[at - 1];
        choices[at] = choice;
    }
}

// Colours far less likely than the likeliest are not worth the time that they would take.
static void list_hypotheses(BoxRoot *root, const Box *box, const BoxState *state,
                            const BoxBelief *belief) {
    float most = 0, sum = 0;
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        most = fmaxf(most, belief->chances[colour]);
    root->hypothesis_count = 0;
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        if (belief->chances[colour] >= most / 16) {
            BoxHypothesis *hypothesis = &root->hypotheses[root->hypothesis_count++];
            sum += hypothesis->chance = belief->chances[colour];
            hypothesis->slot = box->slots[state->hand][colour];
            hypothesis->view =
                box_view(box, state, state->plies, state->colours[state->to_move], colour);
        }
    for (int i = 0; i < root->hypothesis_count; i++)
        root->hypotheses[i].chance /= sum;
}

void box_root_begin(BoxRoot *root, BoxSearch *search, const Box *box, const BoxState *state,
                    const BoxBelief *belief) {
    list_hypotheses(root, box, state, belief);
    for (int i = 0; i < root->hypothesis_count; i++) {
        search->rate(&search->model, &root->hypotheses[i].view, &root->hypotheses[i].ratings);
        search->nodes += (uint64_t)root->hypotheses[i].ratings.count;
    }
    root->own_slot = box->slots[state->hand][state->colours[state->to_move]];
    root->count = root->hypotheses[0].ratings.count;
    root->depth = 2 * BOX_PLY - DEPTH_STEP;
    for (int i = 0; i < root->count; i++) {
        BoxChoice *choice = &root->choices[i];
        *choice = (BoxChoice){i, root->hypotheses[0].ratings.of[i].placement};
        choice->worth = search_choice(root, search, choice, -1);
    }
    sort_choices(root->choices, root->count);
}

bool box_root_deepen(BoxRoot *root, BoxSearch *search) {
    BoxChoice *choices = root->choices;
    if ((root->depth + DEPTH_STEP) / BOX_PLY > search->budget.depth)
        return false;
    int full = root->depth + DEPTH_STEP - 2 * BOX_PLY;
    float first = choices[0].worth.value;
    bool exact = true;
    for (int rank = 0; rank < root->count; rank++) {
        BoxChoice tried = choices[rank];
        int reduced = full - box_reduction(rank, fabsf(first - tried.worth.value));
        if (!tried.worth.exact && reduced >= 0)
            tried.worth = search_choice(root, search, &tried, reduced);
        if (!tried.worth.exact && reduced < full && tried.worth.value > choices[0].worth.value)
            tried.worth = search_choice(root, search, &tried, full);
        if (search->aborted)
            return false;
        exact &= tried.worth.exact;
        choices[rank] = tried;
        if (tried.worth.value > choices[0].worth.value) {
            choices[rank] = choices[0];
            choices[0] = tried;
        }
        root->depth = full + 2 * BOX_PLY;
    }
    sort_choices(choices, root->count);
    return !exact && root->depth + DEPTH_STEP < BOX_MAX_DEPTH;
}
