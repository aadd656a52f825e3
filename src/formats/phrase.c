#include "formats/phrase.h"

#include "base/contract.h"

#include <string.h>

phrase phrase_of(const char *terminated) {
    REQUIRE(terminated != NULL);
    return (phrase){terminated, terminated + strlen(terminated)};
}

/* Post: as phrase_character_size; if that is not 0, *code is the character. */
static size_t decode(phrase text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const int lead = phrase_first(text);
    if (lead < 0xC0 || lead > 0xF4) {
        *code = (uint32_t)lead;
        return lead >= 0 && lead < 0x80;
    }
    const size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (phrase_size(text) < size) {
        return 0;
    }
    *code = (uint32_t)lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        const unsigned char next = (unsigned char)text.at[i];
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (next & 0x3FU);
    }
    const bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[size] || *code > 0x10FFFF || surrogate ? 0 : size;
}

size_t phrase_character_size(phrase text) {
    uint32_t code = 0;
    return decode(text, &code);
}

uint32_t phrase_code_point(phrase text) {
    REQUIRE(phrase_character_size(text) > 0);
    uint32_t code = 0;
    (void)decode(text, &code);
    return code;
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
        const size_t size = phrase_character_size(text);
        text.at += size == 0 ? 1 : size;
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

static bool starts_with_control(phrase text, size_t size) {
    const int lead = phrase_first(text);
    return lead < ' ' || lead == 0x7F || (size == 2 && lead == 0xC2 && (unsigned char)text.at[1] < 0xA0);
}

size_t phrase_take_printable(phrase *text, char *copy, size_t room) {
    size_t used = 0;
    while (!phrase_is_empty(*text) && used < room) {
        const size_t size = phrase_character_size(*text);
        if (size == 0 || starts_with_control(*text, size)) {
            copy[used++] = '?';
            text->at += size == 0 ? 1 : size;
        } else if (size <= room - used) {
            memcpy(copy + used, text->at, size);
            used += size;
            text->at += size;
        } else {
            break;
        }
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
