#include "tests/engine/bits_check.h"
#include "tests/support/testing.h"

TEST(every_copy_lists_the_cells_of_a_set_in_order) {
    bits_check_narrow_portable();
    bits_check_wide_portable();
    BITS_PICK(bits_check, NARROW_CELLS)();
    BITS_PICK(bits_check, NARROW_CELLS + 1)();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_copy_lists_the_cells_of_a_set_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
