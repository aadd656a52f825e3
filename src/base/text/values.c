#include "base/text/values.h"

#include "base/contract.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* The `take` functions move *text past what they accept. */
static bool take_char(const char **text, char wanted) {
    const bool found = **text == wanted;
    *text += found;
    return found;
}

static bool take_unsigned(const char **text, uint64_t most, uint64_t *value) {
    const size_t length = strspn(*text, DIGITS);
    errno = 0;
    *value = strtoull(*text, NULL, 10);
    *text += length;
    return length > 0 && errno == 0 && *value <= most;
}

static bool take_count(const char **text, int64_t least, int64_t most, int64_t *value) {
    uint64_t number = 0;
    if (!take_unsigned(text, (uint64_t)most, &number)) {
        return false;
    }
    *value = (int64_t)number;
    return *value >= least;
}

static bool take_decimal(const char **text, double *value) {
    /* strtod would also take signs, blanks, "nan" and hexadecimal. */
    if (strspn(*text, "0123456789.") == 0) {
        return false;
    }
    const char *const limit = *text + strspn(*text, "0123456789.eE+-");
    char *end = NULL;
    errno = 0;
    const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0); /* a library's caller may have another */
    *value = strtod_l(*text, &end, plain);
    freelocale(plain);
    const bool found = end > *text && end <= limit && errno == 0;
    *text = end;
    return found;
}

static bool take_sixtieths(const char **text, int64_t *value) {
    return take_char(text, ':') && strspn(*text, DIGITS) == 2 && take_count(text, 0, 59, value);
}

bool value_unsigned(const char *text, uint64_t most, uint64_t *value) {
    return take_unsigned(&text, most, value) && *text == '\0';
}

bool value_count(const char *text, int64_t least, int64_t most, int64_t *value) {
    REQUIRE(0 <= least && least <= most);
    return take_count(&text, least, most, value) && *text == '\0';
}

bool value_share(const char *text, double *value) { return take_decimal(&text, value) && *text == '\0' && *value <= 1; }

bool value_size(const char *text, int64_t *rows, int64_t *cols) {
    return take_count(&text, 1, GOL_MAX_SIDE, rows) && (take_char(&text, 'x') || take_char(&text, 'X')) &&
           value_count(text, 1, GOL_MAX_SIDE, cols);
}

static bool take_signed(const char **text, int64_t limit, int64_t *value) {
    const bool is_negative = take_char(text, '-');
    const bool found = take_count(text, 0, limit, value);
    *value = found && is_negative ? -*value : *value;
    return found;
}

bool value_point(const char *text, int64_t limit, int64_t *row, int64_t *col) {
    return take_signed(&text, limit, row) && take_char(&text, ',') && take_signed(&text, limit, col) && *text == '\0';
}

bool value_region(const char *text, gol_region *region) {
    const int64_t limit = INT64_C(1) << 32;
    return take_signed(&text, limit, &region->row) && take_char(&text, ',') &&
           take_signed(&text, limit, &region->col) && take_char(&text, ',') &&
           value_size(text, &region->rows, &region->cols);
}

static bool clock_duration(const char *text, double *seconds) {
    int64_t days = 0;
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t rest = 0;
    const bool has_days = strchr(text, '-') != NULL;
    if (has_days && !(take_count(&text, 0, INT32_MAX, &days) && take_char(&text, '-'))) {
        return false;
    }
    const bool found = take_count(&text, 0, has_days ? 23 : INT32_MAX, &hours) && take_sixtieths(&text, &minutes) &&
                       take_sixtieths(&text, &rest) && *text == '\0';
    *seconds = (double)(((days * 24 + hours) * 60 + minutes) * 60 + rest);
    return found;
}

bool value_duration(const char *text, double *seconds) {
    if (strchr(text, ':') != NULL) {
        return clock_duration(text, seconds);
    }
    double amount = 0;
    int64_t unit = 0;
    if (!take_decimal(&text, &amount) || amount > INT32_MAX || !value_choice(text, "s|m|h", &unit)) {
        return false;
    }
    *seconds = amount * pow(60, (double)unit);
    return true;
}

bool value_choice(const char *text, const char *choices, int64_t *index) {
    for (*index = 0;; ++*index) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0) {
            return true;
        }
        if (choices[length] == '\0') {
            return false;
        }
        choices += length + 1;
    }
}
