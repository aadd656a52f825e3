/* Filling in a gol_error. */
#ifndef GOL_BASE_ERROR_H
#define GOL_BASE_ERROR_H

#include <gol/status.h>

#include <errno.h>
#include <string.h>

/* Records a failure and its message in *error, with '?' for each control character. Pre: status != GOL_OK. */
__attribute__((format(printf, 3, 4))) void error_set(gol_error *error, gol_status status, const char *format, ...);

/* error_set as an expression whose value is `status`, which is evaluated twice. A macro, so that the static analyser
 * can see that a failure is never GOL_OK. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (gol_status)(status))

#define FAIL_NO_MEMORY(error, purpose) FAIL(error, GOL_NO_MEMORY, "out of memory for %s", purpose)

/* For a system call that has just failed. `action` is a verb, such as "write". */
#define FAIL_ON_FILE(error, path, action) FAIL(error, GOL_IO_ERROR, "%s: cannot %s: %s", path, action, strerror(errno))

#endif
