/* Formatting without printf, which would cost more than playing a small game. Each call writes at `at`, adds no
 * terminator and returns the end of what it wrote. */
#ifndef GOL_BASE_TEXT_FORMAT_H
#define GOL_BASE_TEXT_FORMAT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { NUMBER_TEXT_SIZE = 32, JSON_GROWTH = 6 };

static inline char *format_bytes(char *at, const char *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}
static inline char *format_string(char *at, const char *string) { return format_bytes(at, string, strlen(string)); }

/* Write a number in decimal, or in hexadecimal. Pre, for all numbers: there is room for NUMBER_TEXT_SIZE bytes. */
char *format_unsigned(char *at, uint64_t number);
char *format_hex(char *at, uint64_t number); /* always 16 digits */

static inline char *format_signed(char *at, int64_t number) {
    return number < 0 ? format_unsigned(format_string(at, "-"), -(uint64_t)number)
                      : format_unsigned(at, (uint64_t)number);
}

/* Writes a count in decimal. Pre: number >= 0. */
static inline char *format_count(char *at, int64_t number) { return format_unsigned(at, (uint64_t)number); }

/* Writes a short JSON number that reads back as exactly `share`. Pre: 0 <= share <= 1. */
char *format_share(char *at, double share);

/* Writes the inside of a JSON string, with control characters escaped, and U+FFFD for each byte that is not part of
 * valid UTF-8. Pre: there is room for JSON_GROWTH bytes for each of the string's. */
char *format_json(char *at, const char *string);

#endif
