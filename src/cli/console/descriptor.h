/* Writing to a file that is open in place, so that a run which is ended leaves no piece half written. */
#ifndef GOL_CLI_CONSOLE_DESCRIPTOR_H
#define GOL_CLI_CONSOLE_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>

/* Whether it is a regular file, which never keeps a writer waiting. */
bool descriptor_is_on_disk(int descriptor);

/* Writes all the bytes, however long that takes. On a disk, a signal that ends the process waits for them.
 * Post: returns `size`; or how many were written before a failure, with errno set. */
size_t descriptor_write(int descriptor, bool on_disk, const char *bytes, size_t size);

#endif
