/* Wall time. */
#ifndef GOL_BASE_CLOCK_H
#define GOL_BASE_CLOCK_H

/* Reads the clock, in seconds from an arbitrary start. Post: never less than an earlier result. */
double clock_seconds(void);

/* Sleeps, unless a signal comes. Pre: 0 <= seconds < 1. */
void clock_pause(double seconds);

#endif
