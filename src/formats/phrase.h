/* A piece of a line, and the means to take it apart from the front. */
#ifndef GOL_FORMATS_PHRASE_H
#define GOL_FORMATS_PHRASE_H

#include "base/utf8.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Invariant: at <= end. The bytes are someone else's, and are not terminated. */
typedef struct phrase {
    const char *at, *end;
} phrase;

enum { QUOTE_SIZE = 80 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

static inline size_t phrase_size(phrase text) { return (size_t)(text.end - text.at); }
static inline bool phrase_is_empty(phrase text) { return text.at == text.end; }
static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }

/* Post: the first byte, or -1 if there is none. */
static inline int phrase_first(phrase text) { return phrase_is_empty(text) ? -1 : (unsigned char)*text.at; }

/* Pre: it is not empty. Post: its first character. */
static inline utf8_character phrase_character(phrase text) { return utf8_decode(text.at, text.end); }

phrase phrase_of(const char *terminated);

/* Blanks are spaces, tabs and non-breaking spaces, the last in UTF-8 or Latin-1. Post: whether there were any. */
bool phrase_skip_blanks(phrase *text);

/* Post: `text` without blanks at either end. */
phrase phrase_trim(phrase text);

/* Post: whether it holds nothing but blanks. */
bool phrase_is_blank(phrase text);

/* Post: whether it starts with `word`, in either case; if so the word is taken off. */
bool phrase_take(phrase *text, const char *word);

/* Post: whether it is `word`, in either case. */
bool phrase_is(phrase text, const char *word);

/* Post: returns all that comes before the first of the bytes in `stops`, and takes it off. */
phrase phrase_take_until(phrase *text, const char *stops);

/* Post: whether it holds one of the bytes in `set`; whether it holds no others. */
bool phrase_has_any(phrase text, const char *set);
bool phrase_has_only(phrase text, const char *set);

/* Post: whether it starts with a digit; if so the number is taken off. One that is too large reads as INT64_MAX. */
bool phrase_take_count(phrase *text, int64_t *value);

/* As phrase_take_count, after an optional sign. */
bool phrase_take_integer(phrase *text, int64_t *value);

/* Post: returns `quote`, which holds the start of the text as printable UTF-8, for a message. */
const char *phrase_quote(phrase text, char quote[QUOTE_SIZE]);

/* Copies whole characters while they fit, with '?' for control characters and invalid UTF-8.
 * Post: they are taken off `text`; returns the bytes written, which are not terminated. */
size_t phrase_take_printable(phrase *text, char *copy, size_t room);

#endif
