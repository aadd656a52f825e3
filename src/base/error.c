#include "base/error.h"

#include "base/contract.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(gol_error *error, gol_status status, const char *format, ...) {
    REQUIRE(error != NULL && status != GOL_OK);
    /* A copy, so that the old message can be an argument. */
    gol_error fresh = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    for (char *c = fresh.message; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') {
            *c = '?';
        }
    }
    *error = fresh;
}
