/* Taking users' text apart into characters, to tell which of them a terminal would obey. */
#ifndef GOL_BASE_UTF8_H
#define GOL_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Invariant: 1 <= size <= 4. If it is not valid, it is a single byte, and `code` is what that means in Latin-1. */
typedef struct utf8_character {
    size_t size;   /* in bytes */
    uint32_t code; /* its number in Unicode */
    bool valid;
} utf8_character;

/* utf8_decode without its shortcut. Pre: at < end. */
utf8_character utf8_decode_any(const char *at, const char *end);

/* Decodes the first character of a text. Overlong forms, surrogates and codes past U+10FFFF are not valid.
 * Pre: at < end. Post: no byte from `end` on was read. */
static inline utf8_character utf8_decode(const char *at, const char *end) {
    const uint32_t lead = (unsigned char)*at;
    return lead < 0x80 ? (utf8_character){.size = 1, .code = lead, .valid = true} : utf8_decode_any(at, end);
}

/* Tells the control characters: C0, DEL and C1. */
static inline bool utf8_is_control(uint32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

/* Copies a text for a terminal, with '?' for each control character, be it in UTF-8 or a byte of an 8-bit code.
 * Pre: `copy` has room for the text, and may be the text itself. Post: returns its end, which is not terminated. */
char *utf8_mask_controls(char *copy, const char *text);

#endif
