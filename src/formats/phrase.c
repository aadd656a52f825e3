#include "formats/phrase.h"

#include "base/contract.h"

#include <string.h>

phrase phrase_of(const char *terminated) {
    REQUIRE(terminated != NULL);
    return (phrase){terminated, terminated + strlen(terminated)};
}

bool phrase_skip_blanks(phrase *text) {
    const char *const start = text->at;
    for (;;) {
        const int c = phrase_first(*text);
        if (c == ' ' || c == '\t' || c == 0xA0) {
            text->at++;
        } else if (c != 0xC2 || !phrase_take(text, NO_BREAK_SPACE)) {
            return text->at != start;
        }
    }
}

phrase phrase_trim(phrase text) {
    phrase_skip_blanks(&text);
    /* Forwards, since the last byte of a non-breaking space also ends other characters. */
    phrase kept = {text.at, text.at};
    while (!phrase_is_empty(text)) {
        text.at += phrase_character(text).size;
        kept.end = text.at;
        phrase_skip_blanks(&text);
    }
    return kept;
}

bool phrase_is_blank(phrase text) {
    phrase_skip_blanks(&text);
    return phrase_is_empty(text);
}

/* Not tolower, which follows the caller's locale. */
static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool phrase_take(phrase *text, const char *word) {
    const char *at = text->at;
    for (; *word != '\0'; word++, at++) {
        if (at == text->end || lower_case(*at) != lower_case(*word)) {
            return false;
        }
    }
    text->at = at;
    return true;
}

bool phrase_is(phrase text, const char *word) { return phrase_take(&text, word) && phrase_is_empty(text); }

static bool is_in(char c, const char *set) { return c != '\0' && strchr(set, c) != NULL; }

phrase phrase_take_until(phrase *text, const char *stops) {
    const char *const start = text->at;
    while (!phrase_is_empty(*text) && !is_in(*text->at, stops)) {
        text->at++;
    }
    return (phrase){start, text->at};
}

bool phrase_has_any(phrase text, const char *set) {
    phrase_take_until(&text, set);
    return !phrase_is_empty(text);
}

bool phrase_has_only(phrase text, const char *set) {
    while (!phrase_is_empty(text) && is_in(*text.at, set)) {
        text.at++;
    }
    return phrase_is_empty(text);
}

bool phrase_take_count(phrase *text, int64_t *value) {
    if (!is_digit(phrase_first(*text))) {
        return false;
    }
    int64_t sum = 0;
    for (; is_digit(phrase_first(*text)); text->at++) {
        if (__builtin_mul_overflow(sum, 10, &sum) || __builtin_add_overflow(sum, *text->at - '0', &sum)) {
            sum = INT64_MAX;
        }
    }
    *value = sum;
    return true;
}

bool phrase_take_integer(phrase *text, int64_t *value) {
    phrase rest = *text;
    const bool negative = phrase_take(&rest, "-");
    if (!negative) {
        phrase_take(&rest, "+");
    }
    if (!phrase_take_count(&rest, value)) {
        return false;
    }
    *value = negative ? -*value : *value;
    *text = rest;
    return true;
}

size_t phrase_take_printable(phrase *text, char *copy, size_t room) {
    size_t used = 0;
    while (!phrase_is_empty(*text) && used < room) {
        const utf8_character next = phrase_character(*text);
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

const char *phrase_quote(phrase text, char quote[QUOTE_SIZE]) {
    static const char more[] = "...";
    const size_t used = phrase_take_printable(&text, quote, QUOTE_SIZE - sizeof more);
    quote[used] = '\0';
    if (!phrase_is_empty(text)) {
        memcpy(quote + used, more, sizeof more);
    }
    return quote;
}
