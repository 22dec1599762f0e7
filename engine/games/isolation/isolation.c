#include "engine/games/isolation/isolation.h"

enum { SIZE, REACH };

static const Param params[] = {
    [SIZE] = {"size", PARAM_SIZE, "11x9", 3, 16, .always_shown = true, .help = "the board"},
    [REACH] = {"reach", PARAM_CHOICE, "knight",
               .choices = (const char *const[]){"knight", "queen", "king", NULL},
               .help = "how a pawn moves; a queen crosses free tiles only"},
};

static Game *create(const Spec *spec, Error *error) {
    const ParamValue *size = &spec->values[SIZE];
    return BITS_PICK(isolation_create, size->columns * size->rows)(
        size->columns, size->rows, (IsolationReach)spec->values[REACH].integer, error);
}

const GameType isolation_type = {
    .schema = {"isolation", "move, leave a hole behind, and strand the other pawn", params,
               COUNT_OF(params)},
    .create = create,
};
