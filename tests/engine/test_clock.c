#include "engine/base/clock.h"
#include "tests/support/testing.h"

static void work_for(int64_t nanoseconds) {
    for (int64_t until = clock_thread_nanoseconds() + nanoseconds;
         clock_thread_nanoseconds() < until;)
        ;
}

static void a_cpu_timer_counts_work_and_not_waiting(void **state) {
    (void)state;
    CpuTimer timer = {0};
    work_for(20000000);
    int64_t before = clock_thread_nanoseconds();
    cpu_timer_start(&timer);
    work_for(2000000);
    nanosleep(&(struct timespec){0, 50000000}, NULL);
    int64_t measured = cpu_timer_nanoseconds(&timer);
    assert_in_range(measured, 2000000 - CPU_TIMER_PAUSE_NANOSECONDS,
                    clock_thread_nanoseconds() - before);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cpu_timer_counts_work_and_not_waiting)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
