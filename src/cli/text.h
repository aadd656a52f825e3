/* Formatting without printf, which would cost more than playing a small game. Each call writes at `at`, adds no
 * terminator and returns the end of what it wrote. */
#ifndef GOL_CLI_TEXT_H
#define GOL_CLI_TEXT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TEXT_NUMBER_SIZE = 32, TEXT_JSON_GROWTH = 6 };

static inline char *text_bytes(char *at, const char *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}
static inline char *text_string(char *at, const char *string) { return text_bytes(at, string, strlen(string)); }

/* Pre, for these: there is room for TEXT_NUMBER_SIZE bytes. */
char *text_unsigned(char *at, uint64_t number);
char *text_hex(char *at, uint64_t number); /* always 16 digits */

/* Pre: number >= 0. */
static inline char *text_count(char *at, int64_t number) { return text_unsigned(at, (uint64_t)number); }

/* Pre: 0 <= share <= 1. Post: a short JSON number that reads back as exactly `share`. */
char *text_share(char *at, double share);

/* Pre: there is room for TEXT_JSON_GROWTH bytes for each of the string's.
 * Post: the inside of a JSON string, with control characters escaped, and U+FFFD for each byte that is not part of
 * valid UTF-8. */
char *text_json(char *at, const char *string);

#endif
