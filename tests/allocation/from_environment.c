/* Fails the allocation that FAILING_ALLOCATION numbers, and says at the end whether the program came that far. */
#include "shortage.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void plan(void) {
    const char *const number = getenv("FAILING_ALLOCATION");
    shortage_plan(number == NULL ? 0 : strtol(number, NULL, 10));
}

__attribute__((destructor)) static void report(void) {
    if (shortage_happened()) {
        (void)fputs("an allocation failed\n", stderr);
    }
}
