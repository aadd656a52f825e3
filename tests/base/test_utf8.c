#include "base/utf8.h"
#include "unit.h"

#include <string.h>

/* Post: `code` in `size` bytes, whether or not that is a legal form. */
static void encode(uint32_t code, size_t size, char bytes[4]) {
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(lead[size] | code);
}

static void assert_stray_byte(const char *at, size_t size) {
    const utf8_character found = utf8_decode(at, at + size);
    assert_true(!found.valid && found.size == 1 && found.code == (unsigned char)*at);
}

static void only_the_shortest_form_of_a_character_is_valid(void **state) {
    (void)state;
    for (uint32_t code = 0; code < 0x200000; code++) {
        const size_t shortest = 1U + (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
        const bool exists = code < 0xD800 || (code > 0xDFFF && code < 0x110000);
        for (size_t size = shortest; size <= 4; size++) {
            char bytes[4];
            encode(code, size, bytes);
            if (exists && size == shortest) {
                const utf8_character found = utf8_decode(bytes, bytes + size);
                assert_true(found.valid && found.size == size && found.code == code);
            } else {
                assert_stray_byte(bytes, size);
            }
        }
    }
}

static void a_broken_sequence_yields_its_first_byte(void **state) {
    (void)state;
    static const char *const broken[] = {"\x9b\x80", "\xe9t\xe9", "\xe2\x82z", "\xf0\x9f\x98\xc0", "\xf9\x80\x80\x80"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) {
        assert_stray_byte(broken[i], strlen(broken[i]));
    }
    for (size_t size = 1; size < 4; size++) {
        assert_stray_byte("\xf0\x9f\x98\x80", size);
    }
}

static void controls_are_c0_del_and_c1(void **state) {
    (void)state;
    assert_true(utf8_is_control(0) && utf8_is_control(0x1F) && utf8_is_control(0x7F) && utf8_is_control(0x9F));
    assert_false(utf8_is_control(' ') || utf8_is_control('~') || utf8_is_control(0xA0) || utf8_is_control(0x11B));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_shortest_form_of_a_character_is_valid),
        cmocka_unit_test(a_broken_sequence_yields_its_first_byte),
        cmocka_unit_test(controls_are_c0_del_and_c1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
