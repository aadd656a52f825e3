#include "base/clock.h"

#include <time.h>

double clock_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_pause(double seconds) { (void)nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL); }
