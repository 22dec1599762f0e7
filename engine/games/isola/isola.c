#include "engine/games/isola/isola.h"

enum { SIZE, STARTS };
enum { STARTS_REMOVABLE, STARTS_FIXED };

static const Param params[] = {
    [SIZE] = {"size", PARAM_SIZE, "8x6", 3, 16, .always_shown = true, .help = "the board"},
    [STARTS] = {"starts", PARAM_CHOICE, "removable",
                .choices = (const char *const[]){"removable", "fixed", NULL},
                .help = "fixed: the two start tiles cannot be removed, as in the boxed game"},
};

static Game *create(const Spec *spec, Error *error) {
    const ParamValue *size = &spec->values[SIZE];
    return BITS_PICK(isola_create, size->columns * size->rows)(
        size->columns, size->rows, spec->values[STARTS].integer == STARTS_FIXED, error);
}

const GameType isola_type = {
    .schema = {"isola", "step, remove a tile, and strand the other pawn", params, COUNT_OF(params)},
    .create = create,
};
