#include "base/system/cgroup.h"
#include "base/system/machine.h"
#include "scratch.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t room(void) { return cgroup_memory_room("proc", "groups"); }
static uint64_t quota(void) { return cgroup_cpu_quota("proc", "groups"); }

static void no_groups_mean_no_limits(void **state) {
    (void)state;
    assert_int_equal(room(), UINT64_MAX);
    scratch_write("proc/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n0::/job\n");
    scratch_write("groups/job/memory.max", "max\n");
    scratch_write("groups/job/cpu.max", "max 100000\n");
    scratch_write("groups/memory/job/memory.limit_in_bytes", "9223372036854771712\n");
    scratch_write("groups/cpu/job/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(room(), UINT64_MAX);
    assert_int_equal(quota(), UINT64_MAX);
}

static void version_2_takes_the_tightest_ancestor(void **state) {
    (void)state;
    scratch_write("proc/cgroup", "0::/job/step/task\n");
    scratch_write("groups/job/step/task/memory.max", "max\n");
    scratch_write("groups/job/step/memory.max", "9000\n");
    scratch_write("groups/job/step/memory.current", "1000\n");
    assert_int_equal(room(), 8000);
    scratch_write("groups/job/memory.max", "10000\n");
    scratch_write("groups/job/memory.current", "7000\n");
    assert_int_equal(room(), 3000);
    scratch_write("groups/job/memory.stat", "anon 1\nfile 5000\ninactive_file 400\nactive_file 30\nshmem 4570\n");
    assert_int_equal(room(), 3430);
    scratch_write("groups/job/memory.current", "20000\n");
    assert_int_equal(room(), 0);
}

static void version_1_counts_the_cache_of_child_groups(void **state) {
    (void)state;
    scratch_write("proc/cgroup", "9:name=systemd:/other\n4:blkio,memory:/job\n0::/\n");
    scratch_write("groups/memory/other/memory.limit_in_bytes", "1\n");
    scratch_write("groups/memory/job/memory.limit_in_bytes", "10000\n");
    scratch_write("groups/memory/job/memory.usage_in_bytes", "7000\n");
    scratch_write("groups/memory/job/memory.stat", "active_file 1\ntotal_inactive_file 400\ntotal_active_file 30\n");
    assert_int_equal(room(), 3430);
}

static void a_container_has_its_group_at_the_top(void **state) {
    (void)state;
    scratch_write("proc/cgroup", "4:memory:/docker/name:with:colons\n");
    scratch_write("groups/memory/memory.limit_in_bytes", "500\n");
    assert_int_equal(room(), 500);
}

static void cpu_quotas_round_up(void **state) {
    (void)state;
    scratch_write("proc/cgroup", "0::/\n");
    scratch_write("groups/cpu.max", "250000 100000\n");
    assert_int_equal(quota(), 3);
    scratch_write("proc/cgroup", "5:cpuset:/other\n3:cpu,cpuacct:/job\n");
    scratch_write("groups/cpu/job/cpu.cfs_quota_us", "200000\n");
    scratch_write("groups/cpu/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota(), 2);
}

/* The limits are far above what any build uses, a sanitizer's shadow memory included. */
static void resource_limits_leave_what_is_not_yet_used(void **state) {
    (void)state;
    const unsigned resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        struct rlimit before;
        assert_int_equal(getrlimit(resources[i], &before), 0);
        if (before.rlim_max != RLIM_INFINITY) {
            assert_null(getenv("GOL_TEST_NO_SKIP"));
            skip();
        }
        const struct rlimit lowered = {.rlim_cur = UINT64_C(1) << 50, .rlim_max = RLIM_INFINITY};
        assert_int_equal(setrlimit(resources[i], &lowered), 0);
        const uint64_t left = machine_process_memory();
        assert_int_equal(setrlimit(resources[i], &before), 0);
        assert_in_range(left, lowered.rlim_cur / 2, lowered.rlim_cur - 1);
    }
}

static void this_machine_is_plausible(void **state) {
    (void)state;
    assert_in_range(machine_node_memory(), 1 << 20, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    assert_in_range(machine_cache_size(), 64 << 10, 256 << 20);
    assert_true(machine_cpu_quota() >= 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(no_groups_mean_no_limits),
        scratch_test(version_2_takes_the_tightest_ancestor),
        scratch_test(version_1_counts_the_cache_of_child_groups),
        scratch_test(a_container_has_its_group_at_the_top),
        scratch_test(cpu_quotas_round_up),
        cmocka_unit_test(resource_limits_leave_what_is_not_yet_used),
        cmocka_unit_test(this_machine_is_plausible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
