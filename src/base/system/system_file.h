/* The small text files in which the kernel describes the machine. */
#ifndef GOL_BASE_SYSTEM_SYSTEM_FILE_H
#define GOL_BASE_SYSTEM_SYSTEM_FILE_H

#include <stdbool.h>
#include <stdint.h>

enum { SYSTEM_FILE_SIZE = 8192 };

/* Reads the start of folder/name. Post: whether it could; `text` is terminated, and is empty if not. */
bool system_file_read(const char *folder, const char *name, char text[SYSTEM_FILE_SIZE]);

/* Finds the number that follows `key` on the first line that starts with it, or `otherwise` if there is none. */
uint64_t system_file_field(const char *text, const char *key, uint64_t otherwise);

/* Reads the number that folder/name starts with. Post: that, or `otherwise`. */
uint64_t system_file_number(const char *folder, const char *name, uint64_t otherwise);

#endif
