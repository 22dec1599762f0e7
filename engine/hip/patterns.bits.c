// Lists a board's patterns. Each is found once, from its lowest cell and two steps to higher ones.
#include <stdlib.h>

#include "engine/grid.h"
#include "engine/hip/board.h"

typedef struct {
    int x, y, z;
} Point;

static int dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point minus(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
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
    bool squares = rules->kind == HIP_HIP || rules->kind == HIP_SQUARES;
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
                                      bits_cell(squares ? a + b - low : b);
                count++;
            }
        }
    return count;
}

Hip *VARIANT(hip_with_patterns)(const HipRules *rules, Error *error) {
    enum { MOST_COPIES = 5 }; // one in the whole list, and one for each cell
    int count = list_patterns(rules, NULL);
    Hip *hip = allocate(1, sizeof *hip + sizeof(Bits) * MOST_COPIES * count, error);
    if (!hip)
        return NULL;
    grid_init(&hip->base, rules->columns, rules->rows, rules->layers);
    hip->kind = rules->kind;
    int end = hip->first[0] = hip->pattern_count = list_patterns(rules, hip->patterns);
    for (int cell = 0; cell < hip->base.cells; cell++) {
        hip->board |= bits_cell(cell);
        for (int i = 0; i < count; i++)
            if (bits_has(hip->patterns[i], cell))
                hip->patterns[end++] = hip->patterns[i];
        hip->first[cell + 1] = end;
    }
    return hip;
}
