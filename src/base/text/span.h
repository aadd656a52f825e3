/* A piece of a line, and the means to take it apart from the front. */
#ifndef GOL_BASE_TEXT_SPAN_H
#define GOL_BASE_TEXT_SPAN_H

#include "base/utf8.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Invariant: at <= end. The bytes are someone else's, and are not terminated. */
typedef struct span {
    const char *at, *end;
} span;

enum { QUOTE_SIZE = 80 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

static inline size_t span_size(span text) { return (size_t)(text.end - text.at); }
static inline bool span_is_empty(span text) { return text.at == text.end; }
static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }

/* The first byte, or -1 if there is none. */
static inline int span_first(span text) { return span_is_empty(text) ? -1 : (unsigned char)*text.at; }

/* Decodes the first character. Pre: the text is not empty. */
static inline utf8_character span_character(span text) { return utf8_decode(text.at, text.end); }

span span_of(const char *terminated);

/* Takes off leading spaces, tabs and non-breaking spaces (UTF-8 or Latin-1). Post: whether there were such blanks. */
bool span_skip_blanks(span *text);

/* The text without blanks at either end. */
span span_trim(span text);

/* Whether it holds nothing but blanks. */
bool span_is_blank(span text);

/* Takes `word` off the front, if it is there in either case. Post: whether it was. */
bool span_take(span *text, const char *word);

/* Whether it is `word`, in either case. */
bool span_is(span text, const char *word);

/* Takes off, and returns, all that comes before the first of the bytes in `stops`. */
span span_take_until(span *text, const char *stops);

/* Whether it holds one of the bytes in `set`; whether it holds no others. */
bool span_has_any(span text, const char *set);
bool span_has_only(span text, const char *set);

/* Takes off a leading number; one that is too large reads as INT64_MAX. Post: whether it started with a digit. */
bool span_take_count(span *text, int64_t *value);

/* As span_take_count, after an optional sign. */
bool span_take_integer(span *text, int64_t *value);

/* Quotes the start of the text as printable UTF-8, for a message. Post: returns `quote`. */
const char *span_quote(span text, char quote[QUOTE_SIZE]);

/* Copies whole characters while they fit, with '?' for control characters and invalid UTF-8.
 * Post: they are taken off `text`; returns the bytes written, which are not terminated. */
size_t span_take_printable(span *text, char *copy, size_t room);

#endif
