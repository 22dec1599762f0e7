// Lists a board's patterns. Each is found once, from its lowest cell and two steps to higher ones.
#include <stdlib.h>

#include "engine/games/hip/board.h"
#include "engine/grid.h"

typedef struct {
    int x, y, z;
} Point;

static int dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point minus(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static bool has_squares(HipKind kind) {
    return kind == HIP_HIP || kind == HIP_SQUARES;
}

// Whether this can be the step from the lowest cell of a pattern to the next.
static bool may_start(HipKind kind, Point step) {
    if (kind == HIP_TRIPLES)
        return dot(step, step) <= 2;
    return kind != HIP_TRIANON || !step.x || !step.y || abs(step.x) == abs(step.y);
}

static bool is_pattern(const HipRules *rules, Point origin, Point a, Point b) {
    if (rules->kind == HIP_TRIPLES)
        return b.x == 2 * a.x && b.y == 2 * a.y;
    if (rules->kind == HIP_TRIANON)
        return a.x * b.y == a.y * b.x;
    Point far = {origin.x + a.x + b.x, origin.y + a.y + b.y, origin.z + a.z + b.z};
    return dot(a, b) == 0 && dot(a, a) == dot(b, b) && far.x >= 0 && far.x < rules->columns &&
           far.y >= 0 && far.y < rules->rows && far.z < rules->layers;
}

// Returns their number. `patterns` may be NULL.
static int list_patterns(const HipRules *rules, Bits *patterns) {
    int cells = rules->columns * rules->rows * rules->layers, count = 0;
    Point points[BITS_CELLS];
    for (int cell = 0; cell < cells; cell++)
        points[cell] = (Point){cell % rules->columns, cell / rules->columns % rules->rows,
                               cell / rules->columns / rules->rows};
    for (int low = 0; low < cells; low++)
        for (int a = low + 1; a < cells; a++) {
            Point step = minus(points[a], points[low]);
            for (int b = a + 1; b < cells && may_start(rules->kind, step); b++) {
                if (!is_pattern(rules, points[low], step, minus(points[b], points[low])))
                    continue;
                if (patterns)
                    patterns[count] = bits_cell(low) | bits_cell(a) | bits_cell(b) |
                                      bits_cell(has_squares(rules->kind) ? a + b - low : b);
                count++;
            }
        }
    return count;
}

static void join_group(Hip *hip, int cell, int group) {
    hip->groups[cell * hip->group_blocks + group / 256][group / 64 % 4] |= UINT64_C(1)
                                                                           << group % 64;
}

// Lists the patterns and the groups that a cell lies in, after those of the cell before it.
static void index_cell(Hip *hip, int cell) {
    int end = hip->first[cell], x = cell % hip->base.columns, y = cell / hip->base.columns;
    for (int i = 0; i < hip->pattern_count; i++) {
        if (!bits_has(hip->patterns[i], cell))
            continue;
        hip->patterns[end++] = hip->patterns[i];
        if (has_squares(hip->kind))
            join_group(hip, cell, i);
    }
    hip->first[cell + 1] = end;
    const int lines[4] = {y, x, x + y, 16 + x - y}; // a word of groups for each direction
    for (int i = 0; i < 4 && hip->kind == HIP_TRIANON; i++)
        join_group(hip, cell, 64 * i + lines[i]);
}

Hip *VARIANT(hip_with_patterns)(const HipRules *rules, Error *error) {
    int cells = rules->columns * rules->rows * rules->layers, count = list_patterns(rules, NULL);
    // Each pattern is in the whole list, and in the list of each of its cells.
    int entries = count * (has_squares(rules->kind) ? 5 : 4);
    int blocks = has_squares(rules->kind) ? (count + 255) / 256 : 1;
    Hip *hip = allocate(
        1, sizeof *hip + sizeof(Bits) * entries + sizeof(HipGroups) * blocks * cells, error);
    if (!hip)
        return NULL;
    grid_init(&hip->base, rules->columns, rules->rows, rules->layers);
    hip->kind = rules->kind;
    hip->groups = (HipGroups *)(hip->patterns + entries);
    hip->group_blocks = blocks;
    hip->first[0] = hip->pattern_count = list_patterns(rules, hip->patterns);
    for (int cell = 0; cell < cells; cell++) {
        hip->board |= bits_cell(cell);
        if (cell % rules->columns == 0)
            hip->left_edge |= bits_cell(cell);
        index_cell(hip, cell);
    }
    hip->right_edge = bits_up(hip->left_edge, rules->columns - 1);
    return hip;
}
