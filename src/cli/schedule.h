/* When the next checkpoint is due: every so often, and in time to be whole before the time limit. Times are in seconds,
 * and the caller reads the clock. */
#ifndef GOL_CLI_SCHEDULE_H
#define GOL_CLI_SCHEDULE_H

#include <stdbool.h>

/* Invariant: no duration is negative. */
typedef struct schedule {
    double every, next;
    double deadline; /* by which the last write must be done; infinite without a limit */
    double pass_began, longest_pass;
    double write; /* the longest that one is expected to take */
    bool measured;
} schedule;

/* `limit` counts from `started`, and is infinite for none. `bytes` is the most that a checkpoint will have. */
schedule schedule_start(double every, double limit, double started, double bytes, double now);

/* To be called after each pass. Post: whether a checkpoint is due. */
bool schedule_after_pass(schedule *plan, double now);

/* Pre: a write ran from `began` to `now`, and later ones may be `growth` times as large. */
void schedule_after_write(schedule *plan, double began, double now, double growth);

/* Post: whether another pass and a write might end too late. */
bool schedule_is_over(const schedule *plan, double now);

#endif
