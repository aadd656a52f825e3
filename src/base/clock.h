/* Wall time. */
#ifndef GOL_BASE_CLOCK_H
#define GOL_BASE_CLOCK_H

/* Post: seconds from an arbitrary start; never less than an earlier result. */
double clock_seconds(void);

/* Sleeps, unless a signal comes. Pre: 0 <= seconds < 1. */
void clock_pause(double seconds);

#endif
