#include "base/error.h"

#include "base/contract.h"
#include "base/utf8.h"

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
    *utf8_mask_controls(fresh.message, fresh.message) = '\0';
    *error = fresh;
}
