#include "base/utf8.h"

#include "base/contract.h"

#include <string.h>

utf8_character utf8_decode_any(const char *at, const char *end) {
    REQUIRE(at < end);
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)*at;
    const utf8_character one_byte = {.size = 1, .code = lead, .valid = lead < 0x80};
    const size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || (size_t)(end - at) < size) {
        return one_byte;
    }
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        const uint32_t next = (unsigned char)at[i];
        if ((next & 0xC0) != 0x80) {
            return one_byte;
        }
        code = code << 6 | (next & 0x3F);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_code[size] || code > 0x10FFFF || surrogate) {
        return one_byte;
    }
    return (utf8_character){.size = size, .code = code, .valid = true};
}

char *utf8_mask_controls(char *copy, const char *text) {
    for (const char *const end = text + strlen(text); text < end;) {
        const utf8_character next = utf8_decode(text, end);
        if (utf8_is_control(next.code)) {
            *copy++ = '?';
        } else {
            for (size_t i = 0; i < next.size; i++) {
                *copy++ = text[i];
            }
        }
        text += next.size;
    }
    return copy;
}
