/* An empty working folder for each test, and small files in it. */
#ifndef GOL_TESTS_SCRATCH_H
#define GOL_TESTS_SCRATCH_H

#include "unit.h"

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Makes the folders on the way too. */
void scratch_write(const char *path, const char *text);

void assert_file_holds(const char *path, const char *text);

/* Post: how many names the working folder holds, hidden ones included. */
int scratch_count(void);

#endif
