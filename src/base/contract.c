#include "base/contract.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void contract_broken(const char *kind, const char *condition, const char *file, int line,
                               const char *function) {
    (void)fprintf(stderr, "gol: %s:%d: %s: broken %s: %s\n", file, line, function, kind, condition);
    abort();
}
