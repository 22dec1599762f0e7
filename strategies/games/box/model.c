#include "strategies/games/box/model.h"

static BoxBlend blend(const int *knots, int at) {
    int knot = 0;
    while (at > knots[knot + 1])
        knot++;
    return (BoxBlend){knot, (float)(at - knots[knot]) / (float)(knots[knot + 1] - knots[knot])};
}

BoxBlend box_blend_phase(int phase) {
    static const int knots[BOX_PHASE_KNOTS] = {0, 6, 18, BOX_PHASES};
    return blend(knots, phase);
}

BoxBlend box_blend_exposure(int exposure) {
    static const int knots[BOX_EXPOSURE_KNOTS] = {0, 3, 7, 14, 24, 40, 64, 100, BOX_EXPOSURES};
    return blend(knots, exposure);
}

BoxBlend box_blend_side(int side) {
    static const int knots[BOX_SIDE_KNOTS] = {1, 2, 5, 9, BOX_ROWS - 1};
    return blend(knots, side);
}

int box_showing(BoxContent content, int lane) {
    if (content == BOX_EMPTY)
        return BOX_SHOWS_NOTHING;
    return content == (lane < BOX_LANES / 2 ? BOX_OWN : BOX_OTHER) ? BOX_SHOWS_COLOUR
                                                                   : BOX_SHOWS_ANOTHER;
}

static float mix(float from, float to, BoxBlend at) {
    return from + (to - from) * at.past;
}

static float read_line(const float *values, BoxBlend at) {
    return mix(values[at.knot], values[at.knot + 1], at);
}

static void build_lane(BoxTable *table, const BoxWeights *weights, BoxBlend phase, int lane) {
    const BoxTerm *from = &weights->terms[phase.knot][lane];
    const BoxTerm *to = &weights->terms[phase.knot + 1][lane];
    for (int exposure = 0; exposure < BOX_EXPOSURES; exposure++) {
        BoxBlend at = box_blend_exposure(exposure);
        for (BoxContent content = 0; content < BOX_CONTENTS; content++) {
            int showing = box_showing(content, lane);
            table->chances[content][exposure][lane] = mix(
                read_line(from->chances[showing], at), read_line(to->chances[showing], at), phase);
        }
    }
    for (int side = 1; side < BOX_ROWS; side++) {
        BoxBlend at = box_blend_side(side);
        table->sides[side][lane] = (float)(lane < BOX_LANES / 2 ? side : -side) *
                                   mix(read_line(from->sides, at), read_line(to->sides, at), phase);
    }
}

void box_model_build(BoxModel *model, const BoxWeights *weights) {
    for (int phase = 0; phase < BOX_PHASES; phase++) {
        BoxBlend at = box_blend_phase(phase);
        for (int lane = 0; lane < BOX_LANES; lane++)
            build_lane(&model->phases[phase], weights, at, lane);
        model->phases[phase].bias = read_line(weights->biases, at);
    }
    memset(&model->final, 0, sizeof model->final);
    model->final.chances[BOX_OWN][0][0] = model->final.chances[BOX_OTHER][0][2] = 1;
    for (int side = 1; side < BOX_ROWS; side++)
        model->final.sides[side] = (BoxLanes){(float)side, 0, (float)-side, 0};
}
