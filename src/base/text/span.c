#include "base/text/span.h"

#include "base/contract.h"

#include <string.h>

span span_of(const char *terminated) {
    REQUIRE(terminated != NULL);
    return (span){terminated, terminated + strlen(terminated)};
}

bool span_skip_blanks(span *text) {
    const char *const start = text->at;
    for (;;) {
        const int c = span_first(*text);
        if (c == ' ' || c == '\t' || c == 0xA0) {
            text->at++;
        } else if (c != 0xC2 || !span_take(text, NO_BREAK_SPACE)) {
            return text->at != start;
        }
    }
}

span span_trim(span text) {
    span_skip_blanks(&text);
    /* Forwards, since the last byte of a non-breaking space also ends other characters. */
    span kept = {text.at, text.at};
    while (!span_is_empty(text)) {
        text.at += span_character(text).size;
        kept.end = text.at;
        span_skip_blanks(&text);
    }
    return kept;
}

bool span_is_blank(span text) {
    span_skip_blanks(&text);
    return span_is_empty(text);
}

/* Not tolower, which follows the caller's locale. */
static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool span_take(span *text, const char *word) {
    const char *at = text->at;
    for (; *word != '\0'; word++, at++) {
        if (at == text->end || lower_case(*at) != lower_case(*word)) {
            return false;
        }
    }
    text->at = at;
    return true;
}

bool span_is(span text, const char *word) { return span_take(&text, word) && span_is_empty(text); }

static bool is_in(char c, const char *set) { return c != '\0' && strchr(set, c) != NULL; }

span span_take_until(span *text, const char *stops) {
    const char *const start = text->at;
    while (!span_is_empty(*text) && !is_in(*text->at, stops)) {
        text->at++;
    }
    return (span){start, text->at};
}

bool span_has_any(span text, const char *set) {
    span_take_until(&text, set);
    return !span_is_empty(text);
}

bool span_has_only(span text, const char *set) {
    while (!span_is_empty(text) && is_in(*text.at, set)) {
        text.at++;
    }
    return span_is_empty(text);
}

bool span_take_count(span *text, int64_t *value) {
    if (!is_digit(span_first(*text))) {
        return false;
    }
    int64_t sum = 0;
    for (; is_digit(span_first(*text)); text->at++) {
        if (__builtin_mul_overflow(sum, 10, &sum) || __builtin_add_overflow(sum, *text->at - '0', &sum)) {
            sum = INT64_MAX;
        }
    }
    *value = sum;
    return true;
}

bool span_take_integer(span *text, int64_t *value) {
    span rest = *text;
    const bool negative = span_take(&rest, "-");
    if (!negative) {
        span_take(&rest, "+");
    }
    if (!span_take_count(&rest, value)) {
        return false;
    }
    *value = negative ? -*value : *value;
    *text = rest;
    return true;
}

size_t span_take_printable(span *text, char *copy, size_t room) {
    size_t used = 0;
    while (!span_is_empty(*text) && used < room) {
        const utf8_character next = span_character(*text);
        if (!next.valid || utf8_is_control(next.code)) {
            copy[used++] = '?';
        } else if (next.size <= room - used) {
            memcpy(copy + used, text->at, next.size);
            used += next.size;
        } else {
            break;
        }
        text->at += next.size;
    }
    ENSURE(used <= room);
    return used;
}

const char *span_quote(span text, char quote[QUOTE_SIZE]) {
    static const char more[] = "...";
    const size_t used = span_take_printable(&text, quote, QUOTE_SIZE - sizeof more);
    quote[used] = '\0';
    if (!span_is_empty(text)) {
        memcpy(quote + used, more, sizeof more);
    }
    return quote;
}
