#include <glib.h>
#include <glib/gstdio.h>

#include "harness/process/pinning.h"
#include "tests/support/testing.h"

// Of a process whose /proc folder, and the cgroups that it names, are these pairs of a path and a
// text. An @ stands for the folder.
static int quota_of(const char *const *files) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (; *files; files += 2) {
        char *path = g_build_filename(folder, files[0], NULL), *parent = g_path_get_dirname(path);
        g_ptr_array_add(paths, parent);
        g_ptr_array_add(paths, path);
        g_autoptr(GString) text = g_string_new(files[1]);
        g_string_replace(text, "@", folder, 0);
        assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
        assert_true(g_file_set_contents(path, text->str, -1, NULL));
    }
    int quota = cpus_in_quota(folder);
    for (guint i = paths->len; i-- > 0;)
        g_remove(paths->pdata[i]);
    return quota;
}

static void the_least_quota_above_a_cgroup_counts(void **state) {
    (void)state;
    const char *files[] = {"mountinfo",
                           "1 0 0:1 / @/c\\040g rw shared:4 - cgroup2 cgroup2 rw\n",
                           "cgroup",
                           "0::/a/b\n",
                           "c g/cpu.max",
                           "800000 100000\n",
                           "c g/a/cpu.max",
                           "250000 100000\n",
                           "c g/a/b/cpu.max",
                           "max 100000\n",
                           NULL};
    assert_int_equal(quota_of(files), 3);
    files[3] = "0::/\n";
    assert_int_equal(quota_of(files), 8);
    files[5] = "max 100000\n";
    assert_int_equal(quota_of(files), INT_MAX);
}

static void version_1_counts_inside_a_container(void **state) {
    (void)state;
    const char *files[] = {"mountinfo",
                           "1 0 0:1 /box/7 @/cpu rw - cgroup cgroup rw,cpu,cpuacct\n",
                           "cgroup",
                           "3:cpuset:/\n2:cpu,cpuacct:/box/7/job\n0::/\n",
                           "cpu/cpu.cfs_quota_us",
                           "200000\n",
                           "cpu/cpu.cfs_period_us",
                           "100000\n",
                           "cpu/job/cpu.cfs_quota_us",
                           "5000\n",
                           "cpu/job/cpu.cfs_period_us",
                           "100000\n",
                           NULL};
    assert_int_equal(quota_of(files), 1);
    files[9] = "-1\n";
    assert_int_equal(quota_of(files), 2);
    assert_int_equal(cpus_in_quota("/no such process"), INT_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_quota_above_a_cgroup_counts),
        cmocka_unit_test(version_1_counts_inside_a_container),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
