/* When the next checkpoint is due: every so often, and in time to be whole before the time limit. Times are in seconds,
 * and the caller reads the clock. */
#ifndef GOL_CLI_CHECKPOINT_SCHEDULE_H
#define GOL_CLI_CHECKPOINT_SCHEDULE_H

#include <stdbool.h>

/* Invariant: no duration is negative. */
typedef struct schedule {
    double every, next;
    double deadline; /* by which the last write must be done; infinite without a limit */
    double pass_began, longest_pass;
    double write; /* the longest that one is expected to take, at the size that was last known */
    double bytes_per_second, added_bytes; /* the cycle check's history makes each checkpoint larger */
    bool measured;
} schedule;

/* Makes a schedule. `limit` counts from `started`, and is infinite for none; a checkpoint has up to `bytes`. */
schedule schedule_start(double every, double limit, double started, double bytes, double now);

/* For a checkpoint that grows in ways that nothing foretells: has one written, and so timed, by when half of the time
 * that is left has passed. */
void schedule_expect_growth(schedule *plan, double now);

/* Times a pass, and takes the bytes that a checkpoint has gained since the last write. Post: whether one is due. */
bool schedule_after_pass(schedule *plan, double now, double added_bytes);

/* Learns from a write of `bytes`, which ran from `began` to `now` and might have had up to `most_bytes`. */
void schedule_after_write(schedule *plan, double began, double now, double bytes, double most_bytes);

/* Whether another pass and a write might end too late. */
bool schedule_is_over(const schedule *plan, double now);

#endif
