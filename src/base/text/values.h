/* Strict readers for the values of options. Each takes the whole text or nothing: no blanks, signs or trailing
 * characters. Post, for all: true and the value, or false. */
#ifndef GOL_BASE_TEXT_VALUES_H
#define GOL_BASE_TEXT_VALUES_H

#include <gol/rows.h>

#include <stdbool.h>
#include <stdint.h>

/* Decimal digits. */
bool value_unsigned(const char *text, uint64_t most, uint64_t *value);

/* Decimal digits, for a number in least..most. Pre: 0 <= least <= most. */
bool value_count(const char *text, int64_t least, int64_t most, int64_t *value);

/* A decimal number from 0 to 1, which may have an exponent. */
bool value_share(const char *text, double *value);

/* ROWSxCOLS, each in 1..GOL_MAX_SIDE. */
bool value_size(const char *text, int64_t *rows, int64_t *cols);

/* ROW,COL, each within `limit` of 0. */
bool value_point(const char *text, int64_t limit, int64_t *row, int64_t *col);

/* ROW,COL,ROWSxCOLS, with the corner within 2^32 of 0. */
bool value_region(const char *text, gol_region *region);

/* A decimal number and one of the units s, m and h; or [D-]H:MM:SS. */
bool value_duration(const char *text, double *seconds);

/* One of `choices`, which are separated by '|'. *index counts from 0. */
bool value_choice(const char *text, const char *choices, int64_t *index);

#endif
