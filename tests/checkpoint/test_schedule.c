/* When checkpoints are written, on a made-up clock. */
#include "unit.h"

#include "cli/checkpoint/schedule.h"

#include <math.h>

typedef struct job {
    double every, limit, bytes, pass, write;
    double gain, seconds_per_byte; /* bytes that each pass adds to the checkpoint, and their cost */
    double now;
    int passes, writes;
} job;

/* Plays as a run does, until the schedule stops it or `end` has come. */
static job simulate(job run, double end) {
    schedule plan = schedule_start(run.every, run.limit, 0, run.bytes, run.now);
    int sized_at = 0;
    while (run.now < end) {
        run.now += run.pass;
        run.passes++;
        if (schedule_after_pass(&plan, run.now, (run.passes - sized_at) * run.gain)) {
            const double bytes = 1 + run.bytes + run.passes * run.gain;
            const double seconds = run.write + run.passes * run.gain * run.seconds_per_byte;
            schedule_after_write(&plan, run.now, run.now + seconds, bytes, bytes);
            sized_at = run.passes;
            run.now += seconds;
            run.writes++;
            if (schedule_is_over(&plan, run.now)) {
                break;
            }
        }
    }
    return run;
}

static void a_slow_disk_leaves_the_full_time_between_writes(void **state) {
    (void)state;
    const job run = simulate((job){.every = 10, .limit = INFINITY, .pass = 1, .write = 90}, 1000);
    assert_int_equal(run.writes, 10);
    assert_int_equal(run.passes, 100);
}

static void the_last_write_ends_shortly_before_the_limit(void **state) {
    (void)state;
    static const job jobs[] = {
        {.every = 600, .limit = 3600, .bytes = 1e6, .pass = 0.001, .write = 0.01},
        {.every = 600, .limit = 3600, .bytes = 1e9, .pass = 60, .write = 120},
        {.every = 1e9, .limit = 3600, .bytes = 1e10, .pass = 1, .write = 150}, /* none is timed before the last */
        {.every = 1e9, .limit = 3600, .bytes = 1e12, .pass = 1, .write = 100}, /* a far faster disk than assumed */
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        const job run = simulate(jobs[i], 1e5);
        assert_true(run.now < run.limit && run.now > 0.9 * run.limit);
    }
}

static void a_growing_history_is_allowed_for(void **state) {
    (void)state;
    const job run =
        simulate((job){.every = 1e9, .limit = 100, .pass = 0.01, .gain = 1e6, .seconds_per_byte = 1e-8}, 1e5);
    assert_true(run.now < run.limit && run.now > 0.75 * run.limit);
}

static void a_limit_that_has_passed_still_allows_one_pass(void **state) {
    (void)state;
    const job run = simulate((job){.every = 600, .limit = 1, .pass = 1, .write = 1, .now = 5}, 100);
    assert_true(run.passes == 1 && run.writes == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_disk_leaves_the_full_time_between_writes),
        cmocka_unit_test(the_last_write_ends_shortly_before_the_limit),
        cmocka_unit_test(a_growing_history_is_allowed_for),
        cmocka_unit_test(a_limit_that_has_passed_still_allows_one_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
