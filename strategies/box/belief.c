#include "strategies/box/belief.h"

// How readily a player gives up `loss` points of lead. This is near exp(-loss / 0.75), with a
// longer tail, and needs no libm, whose last bits differ between CPUs.
static float readiness(float loss) {
    float root = 1 / (1 + loss / 6);
    root *= root;
    root *= root;
    return root * root;
}

// The chance that a player of `colour`, against `mine`, makes the move that was played at `ply`.
static float likelihood(const Box *box, const BoxModel *model, const BoxState *state, int ply,
                        int colour, int mine) {
    const float aimless = 0.05f; // the share of moves that follow no reason that we can see
    BoxView view = box_view(box, state, ply, colour, mine);
    BoxRatings ratings;
    CPU_PICK(box_rate)(model, &view, &ratings);
    Move move = state->laid[ply + 1];
    const uint8_t *slots = box->slots[box_tile(move)];
    float best =
        box_lead(box_best_rating(&ratings, slots[colour], slots[mine]), slots[colour], slots[mine]);
    float played = 0, all = 0;
    for (const BoxRating *rating = ratings.of; rating < ratings.of + ratings.count; rating++) {
        float weight = readiness(best - box_lead(rating, slots[colour], slots[mine]));
        all += weight;
        if (rating->placement == box_placement(move))
            played = weight;
    }
    return (1 - aimless) * played / all + aimless / (float)ratings.count;
}

static void normalize(BoxBelief *belief) {
    float sum = 0;
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        sum += belief->chances[colour];
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        belief->chances[colour] /= sum;
}

static uint64_t hash_history(const BoxState *state, int plies) {
    uint64_t hash = hash_bytes((uint64_t)state->to_move, state->colours, sizeof state->colours);
    return hash_bytes(hash, state->laid, (size_t)(plies + 1) * sizeof *state->laid);
}

void box_belief_update(BoxBelief *belief, const Box *box, const BoxModel *model,
                       const BoxState *state) {
    int mine = state->colours[state->to_move], known = state->colours[!state->to_move];
    if (belief->plies > state->plies || belief->history != hash_history(state, belief->plies)) {
        belief->plies = 0;
        for (int colour = 1; colour <= BOX_COLOURS; colour++)
            belief->chances[colour] = known ? colour == known : colour != mine;
        normalize(belief);
    }
    for (; belief->plies < state->plies; belief->plies++) {
        if (known || belief->plies % 2 == state->to_move)
            continue;
        for (int colour = 1; colour <= BOX_COLOURS; colour++)
            if (colour != mine)
                belief->chances[colour] *=
                    likelihood(box, model, state, belief->plies, colour, mine);
        normalize(belief);
    }
    belief->history = hash_history(state, belief->plies);
}
