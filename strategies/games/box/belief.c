#include "strategies/games/box/belief.h"

#include "strategies/games/box/facts.h"

// How much an opponent cares for our own evaluation, for points, and for squares that lack a
// corner.
static const struct {
    float deep, score, prepare;
} opponent_styles[BOX_OPPONENT_STYLES] = {
    {2, 0, 0}, {1.25f, 0.05f, 0.02f}, {0.4f, 0.2f, 0.05f}, {0, 2, 0.5f},
    {0, 2, 0}, {0.1f, 0.2f, 0.03f},
};

// The moves that the opponent had, judged for one colour.
typedef struct {
    int count, played;
    float deep[BOX_MAX_PLACEMENTS];
    double score[BOX_MAX_PLACEMENTS], prepare[BOX_MAX_PLACEMENTS];
} Options;

static void judge_options(const Box *box, const BoxModel *model, const BoxState *state, int ply,
                          int colour, Options *options) {
    int mine = state->colours[state->to_move], tile = box_tile(state->laid[ply + 1]);
    BoxView view = box_view(box, state, ply, colour, mine);
    BoxRatings ratings;
    CPU_PICK(box_rate)(model, &view, &ratings);
    Move moves[BOX_MAX_PLACEMENTS];
    options->count = ratings.count;
    options->played = 0;
    for (int i = 0; i < ratings.count; i++) {
        moves[i] = box_move(ratings.of[i].placement, tile);
        options->deep[i] =
            box_lead(&ratings.of[i], box->slots[tile][colour], box->slots[tile][mine]);
        if (moves[i] == state->laid[ply + 1])
            options->played = i;
    }
    BoxState then = {.plies = (uint8_t)ply, .colours = {(uint8_t)colour}, .filled = view.filled};
    memcpy(then.laid, state->laid, sizeof then.laid);
    BoxWeigh *weigh = &CPU_PICK(box_weigh);
    weigh(box, &then, (double[BOX_FACTS]){[BOX_SCORE] = 1}, moves, ratings.count, options->score);
    weigh(box, &then, (double[BOX_FACTS]){[BOX_PREPARE] = 1}, moves, ratings.count,
          options->prepare);
}

// How readily a player gives up `loss` points. This is near exp(-loss / 0.75), with a longer tail,
// and needs no libm, whose last bits differ between CPUs.
static float readiness(float loss) {
    float root = 1 / (1 + loss / 6);
    root *= root;
    root *= root;
    return root * root;
}

static float worth(const Options *options, int option, int style) {
    return opponent_styles[style].deep * options->deep[option] +
           opponent_styles[style].score * (float)options->score[option] +
           opponent_styles[style].prepare * (float)options->prepare[option];
}

// The chance that a player of that style picks the move that was played.
static float likelihood(const Options *options, int style) {
    const float aimless = 0.05f; // the share of moves that follow no reason that we can see
    float best = -INFINITY, played = 0, all = 0;
    for (int i = 0; i < options->count; i++)
        best = fmaxf(best, worth(options, i, style));
    for (int i = 0; i < options->count; i++) {
        float weight = readiness(best - worth(options, i, style));
        played = i == options->played ? weight : played;
        all += weight;
    }
    return (1 - aimless) * played / all + aimless / (float)options->count;
}

static void normalize(BoxBelief *belief) {
    float sum = 0;
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        belief->chances[colour] = 0;
        for (int style = 0; style < BOX_OPPONENT_STYLES; style++)
            belief->chances[colour] += belief->joint[colour][style];
        sum += belief->chances[colour];
    }
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        belief->chances[colour] /= sum;
        for (int style = 0; style < BOX_OPPONENT_STYLES; style++)
            belief->joint[colour][style] /= sum;
    }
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
            for (int style = 0; style < BOX_OPPONENT_STYLES; style++)
                belief->joint[colour][style] = known ? colour == known : colour != mine;
        normalize(belief);
    }
    for (; belief->plies < state->plies; belief->plies++) {
        if (known || belief->plies % 2 == state->to_move)
            continue;
        for (int colour = 1; colour <= BOX_COLOURS; colour++) {
            if (colour == mine)
                continue;
            Options options;
            judge_options(box, model, state, belief->plies, colour, &options);
            for (int style = 0; style < BOX_OPPONENT_STYLES; style++)
                belief->joint[colour][style] *= likelihood(&options, style);
        }
        normalize(belief);
    }
    belief->history = hash_history(state, belief->plies);
}
