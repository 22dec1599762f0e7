#include "tests/engine/bits_check.h"

#include "engine/base/bits.h"
#include "tests/support/testing.h"

void VARIANT(bits_check)(void) {
    Rng rng = rng_stream(1, 0, 0);
    for (int sample = 0; sample < 2000; sample++) {
        int cells[BITS_CELLS], count = 0, sparseness = 1 + sample % 100;
        Bits set = BITS_NONE;
        for (int cell = 0; cell < BITS_CELLS; cell++)
            if (rng_below(&rng, sparseness) == 0) {
                set |= bits_cell(cell);
                cells[count++] = cell;
            }
        assert_int_equal(bits_count(set), count);
        Bits rest = set;
        for (int rank = 0; rank < count; rank++) {
            assert_int_equal(bits_select(set, rank), cells[rank]);
            assert_int_equal(bits_pop(&rest), cells[rank]);
            // What processors with a slow PDEP run, whichever this one is.
            if (cells[rank] < 64)
                assert_int_equal(word_select_by_sums(BITS_WORD(set, 0), rank), cells[rank]);
        }
        assert_false(bits_any(rest));
    }
}
