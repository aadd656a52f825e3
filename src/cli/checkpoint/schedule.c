#include "cli/checkpoint/schedule.h"

#include "base/contract.h"

/* Until a write has been timed. If the disk is faster, the first write shows it, and the play goes on. */
static const double assumed_bytes_per_second = 50e6;
static const double assumed_sync_seconds = 0.1;

/* For ending the processes: a share of the limit, but no more than this. */
static const double exit_share = 0.05;
static const double most_exit_seconds = 15;

/* Passes and writes may be this much slower than the slowest so far. */
static const double caution = 1.5;

static double larger(double a, double b) { return a > b ? a : b; }

schedule schedule_start(double every, double limit, double started, double bytes, double now) {
    REQUIRE(every >= 0 && limit >= 0 && bytes >= 0);
    const double for_exit = limit * exit_share < most_exit_seconds ? limit * exit_share : most_exit_seconds;
    return (schedule){.every = every,
                      .next = now + every,
                      .deadline = started + limit - for_exit,
                      .pass_began = now,
                      .write = assumed_sync_seconds + bytes / assumed_bytes_per_second,
                      .bytes_per_second = assumed_bytes_per_second};
}

void schedule_expect_growth(schedule *plan, double now) {
    const double half_way = (now + plan->deadline) / 2;
    plan->next = half_way < plan->next ? half_way : plan->next;
}

bool schedule_is_over(const schedule *plan, double now) {
    return now + caution * (plan->longest_pass + plan->write + plan->added_bytes / plan->bytes_per_second) >=
           plan->deadline;
}

bool schedule_after_pass(schedule *plan, double now, double added_bytes) {
    plan->added_bytes = added_bytes;
    plan->longest_pass = larger(plan->longest_pass, now - plan->pass_began);
    plan->pass_began = now;
    return now >= plan->next || schedule_is_over(plan, now);
}

void schedule_after_write(schedule *plan, double began, double now, double bytes, double most_bytes) {
    REQUIRE(now >= began && bytes > 0);
    plan->write = larger(plan->measured ? plan->write : 0, (now - began) * larger(most_bytes / bytes, 1));
    /* A short write tells the disk's delay, and not its speed. */
    if (now - began > assumed_sync_seconds && bytes > assumed_sync_seconds * assumed_bytes_per_second) {
        plan->bytes_per_second = bytes / (now - began);
    }
    plan->added_bytes = 0;
    plan->measured = true;
    plan->next = now + plan->every;
    plan->pass_began = now;
}
