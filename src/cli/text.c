#include "cli/text.h"

#include "base/contract.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static const char HEX_DIGITS[] = "0123456789abcdef";

/* Post: the last `width` decimal digits of `number`, with leading zeros. */
static char *put_digits(char *at, uint64_t number, int width) {
    for (int i = width - 1; i >= 0; i--, number /= 10) {
        at[i] = (char)('0' + number % 10);
    }
    return at + width;
}

char *text_unsigned(char *at, uint64_t number) {
    int width = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        width++;
    }
    return put_digits(at, number, width);
}

char *text_hex(char *at, uint64_t number) {
    for (int shift = 60; shift >= 0; shift -= 4) {
        *at++ = HEX_DIGITS[number >> shift & 15];
    }
    return at;
}

char *text_share(char *at, double share) {
    REQUIRE(share >= 0 && share <= 1);
    if (share == 0 || share == 1) {
        return text_unsigned(at, (uint64_t)share);
    }
    /* Both operands are exact, so the quotient is rounded just as a reader rounds those decimals. */
    double scale = 1;
    for (int places = 1; places <= DBL_DIG; places++) {
        scale *= 10;
        const uint64_t digits = (uint64_t)llround(share * scale);
        if ((double)digits / scale == share) {
            return put_digits(text_string(at, "0."), digits, places);
        }
    }
    return at + snprintf(at, TEXT_NUMBER_SIZE, "%.17g", share);
}

/* Post: the length of the well-formed UTF-8 sequence of several bytes that starts at `bytes`, or 0. */
static size_t sequence_length(const unsigned char *bytes) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_code[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

static char *put_ascii(char *at, char c) {
    if (c < ' ' || c == '\x7f') {
        at = text_string(at, "\\u00");
        *at++ = HEX_DIGITS[c >> 4];
        *at++ = HEX_DIGITS[c & 15];
        return at;
    }
    if (c == '"' || c == '\\') {
        *at++ = '\\';
    }
    *at++ = c;
    return at;
}

char *text_json(char *at, const char *string) {
    while (*string != '\0') {
        if ((unsigned char)*string < 0x80) {
            at = put_ascii(at, *string++);
            continue;
        }
        const size_t length = sequence_length((const unsigned char *)string);
        at = length == 0 ? text_string(at, "\\ufffd") : text_bytes(at, string, length);
        string += length == 0 ? 1 : length;
    }
    return at;
}
