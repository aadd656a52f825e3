/* Makes one of gol's allocations fail. */
#ifndef GOL_TESTS_SHORTAGE_H
#define GOL_TESTS_SHORTAGE_H

#include <stdbool.h>

/* Post: allocation `number` from now on, counted from 1, will fail; with 0 none will. */
void shortage_plan(long number);

/* Post: whether the planned failure has happened. */
bool shortage_happened(void);

/* Post: a number that is the same whenever the same blocks are held. */
long shortage_balance(void);

#endif
