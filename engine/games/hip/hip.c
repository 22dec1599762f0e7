#include "engine/games/hip/hip.h"

enum { SIZE, STONES, CUBE };
enum { LARGEST_CUBE = 6, USUAL_CUBE = 4 };

#define SIZE_PARAM(usual)                                                          \
    {                                                                              \
        "size", PARAM_SIZE, usual, 2, 16, .always_shown = true, .side_only = true, \
                                          .help = "the board"                      \
    }
#define STONES_PARAM                                                                 \
    {                                                                                \
        "stones", PARAM_INTEGER, "0", 0, 127,                                        \
            .help = "start from this many random stones each, which form no pattern" \
    }

// Triples has only those before CUBE.
static const Param params[] = {
    [SIZE] = SIZE_PARAM("7"),
    [STONES] = STONES_PARAM,
    [CUBE] = {"cube", PARAM_BOOLEAN, "false",
              .help = "play in space, on a cube whose size is 2 to 6 (4 if not given)"},
};

static const Param trianon_params[] = {[SIZE] = SIZE_PARAM("5"), [STONES] = STONES_PARAM};

static HipRules rules_of(const Spec *spec) {
    const GameType *type = (const GameType *)spec->schema;
    const ParamValue *size = &spec->values[SIZE];
    return (HipRules){.kind = type == &hip_type       ? HIP_HIP
                              : type == &squares_type ? HIP_SQUARES
                              : type == &trianon_type ? HIP_TRIANON
                                                      : HIP_TRIPLES,
                      .columns = size->columns,
                      .rows = size->rows,
                      .layers = spec->values[CUBE].integer ? size->rows : 1,
                      .stones = (int)spec->values[STONES].integer};
}

static bool complete(Spec *spec, Error *error) {
    ParamValue *size = &spec->values[SIZE];
    if (spec->values[CUBE].integer && !size->given)
        size->columns = size->rows = USUAL_CUBE;
    HipRules rules = rules_of(spec);
    if (rules.layers > 1 && (rules.columns != rules.rows || rules.rows > LARGEST_CUBE))
        return error_input(error,
                           "size: found %dx%d; allowed with cube=true: one number from 2 to %d",
                           rules.columns, rules.rows, LARGEST_CUBE);
    int cells = rules.columns * rules.rows * rules.layers;
    return 2 * rules.stones < cells ||
           error_input(error, "stones=%d leaves none of the %d cells to play on; use %d or fewer",
                       rules.stones, cells, (cells - 1) / 2);
}

static Game *create(const Spec *spec, Error *error) {
    HipRules rules = rules_of(spec);
    return BITS_PICK(hip_create, rules.columns * rules.rows * rules.layers)(&rules, error);
}

const GameType hip_type = {
    .schema = {"hip", "four own stones on the corners of a square lose", params, COUNT_OF(params),
               complete},
    .create = create,
};

const GameType squares_type = {
    .schema = {"squares", "make the most squares, tilted ones included", params, COUNT_OF(params),
               complete},
    .create = create,
};

const GameType trianon_type = {
    .schema = {"trianon", "three own stones on one row, column or diagonal lose", trianon_params,
               COUNT_OF(trianon_params), complete},
    .create = create,
};

const GameType triples_type = {
    .schema = {"triples", "make the most unbroken rows of three", params, CUBE, complete},
    .create = create,
};
