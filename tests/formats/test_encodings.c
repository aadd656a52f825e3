/* gzip and the wide encodings, which every format shares. */
#include "formats/stream/zlib_memory.h"
#include "formats/transcript.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define TITLE "Caf\xC3\xA9 \xF0\x9F\x99\x82"
#define FIRST "*" TITLE "\r\n1 3\r\n" NO_BREAK_SPACE "X\r\n"
#define SECOND "*B\n1 1\nX\n"
#define FIRST_READ "*" TITLE "|1x3 B3/S23|.1.\n"
#define BOTH_READ FIRST_READ "*B|1x1 B3/S23|1\n"

enum { ROOM = 1 << 16 };

/* Grows by one piece after another. */
typedef struct file {
    char bytes[ROOM];
    size_t size;
} file;

static span content(const file *from) { return (span){from->bytes, from->bytes + from->size}; }

static void append_encoded(file *to, span text, const char *encoding) {
    iconv_t converter = iconv_open(encoding, "UTF-8");
    char *in = (char *)text.at;
    char *out = to->bytes + to->size;
    size_t left = span_size(text);
    size_t room = ROOM - to->size;
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    assert_int_equal(iconv_close(converter), 0);
    to->size = ROOM - room;
}

static void append_member(file *to, span text) {
    z_stream stream = zlib_stream();
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, GZIP_WINDOW_BITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    stream.next_in = (Bytef *)text.at;
    stream.avail_in = (uInt)span_size(text);
    stream.next_out = (Bytef *)to->bytes + to->size;
    stream.avail_out = (uInt)(ROOM - to->size);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    to->size = ROOM - stream.avail_out;
    assert_int_equal(deflateEnd(&stream), Z_OK);
}

static void wide_encodings_are_read_with_or_without_marks(void **state) {
    (void)state;
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    static const char *const texts[] = {FIRST SECOND, BYTE_ORDER_MARK FIRST BYTE_ORDER_MARK SECOND};
    for (size_t i = 0; i < COUNT(encodings) * COUNT(texts); i++) {
        file wide = {0};
        append_encoded(&wide, span_of(texts[i % 2]), encodings[i / 2]);
        expect_transcript(content(&wide), NULL, BOTH_READ);
        file packed = {0};
        append_member(&packed, content(&wide));
        expect_transcript(content(&packed), NULL, BOTH_READ);
    }
}

static void broken_utf16_is_an_error_at_its_place(void **state) {
    (void)state;
    expect_error(BYTES("*\0A\0\n\0001\0 \0001\0\n\0X"), NULL, "3:1", "ends within a UTF-16LE character");
    expect_error(BYTES("\0001\0 \0002\0\n\0X\xDC\0\0\n"), NULL, "2:2", "not valid UTF-16BE");
}

static void gzip_members_may_split_the_text_anywhere(void **state) {
    (void)state;
    const span text = BYTES(FIRST SECOND);
    for (const char *split = text.at; split <= text.end; split++) {
        file packed = {0};
        append_member(&packed, (span){text.at, split});
        append_member(&packed, (span){split, text.end});
        packed.size += (size_t)(split - text.at) % 3; /* zeros */
        expect_transcript(content(&packed), NULL, BOTH_READ);
    }
}

static void gzip_cut_short_is_an_error_after_the_whole_games(void **state) {
    (void)state;
    file packed = {0};
    append_member(&packed, BYTES(FIRST));
    const size_t first_size = packed.size;
    append_member(&packed, BYTES(SECOND));
    for (packed.size--; packed.size >= 2; packed.size--) {
        if (packed.size != first_size) {
            expect_in_transcript(content(&packed), NULL, "the gzip data is cut short");
        }
        if (packed.size >= first_size) {
            expect_in_transcript(content(&packed), NULL, FIRST_READ);
        }
    }
}

static void a_damaged_gzipped_pattern_is_not_played(void **state) {
    (void)state;
    file packed = {0};
    append_member(&packed, BYTES("x = 2, y = 1\n2o!\n"));
    packed.bytes[packed.size - 8] ^= 1; /* the checksum */
    expect_transcript(
        content(&packed), NULL,
        "error: stdin:3:1: the gzip data is damaged (incorrect data check); get a whole copy of the file\n");
}

static void text_after_gzip_is_an_error(void **state) {
    (void)state;
    file packed = {0};
    append_member(&packed, BYTES(FIRST));
    append_encoded(&packed, BYTES(SECOND), "UTF-8");
    expect_error(content(&packed), NULL, "4:1", "damaged");
}

static void gzip_may_unpack_to_many_buffers(void **state) {
    (void)state;
    const span text = repeated_text("", SECOND, 100000, "");
    const span expected = repeated_text("", "*B|1x1 B3/S23|1\n", 100000, "");
    file packed = {0};
    append_member(&packed, text);
    char *const read = transcript_of(content(&packed), NULL, ROOM);
    assert_true(strcmp(read, expected.at) == 0);
    free(read);
    free_text(text);
    free_text(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_encodings_are_read_with_or_without_marks),
        cmocka_unit_test(broken_utf16_is_an_error_at_its_place),
        cmocka_unit_test(gzip_members_may_split_the_text_anywhere),
        cmocka_unit_test(gzip_cut_short_is_an_error_after_the_whole_games),
        cmocka_unit_test(a_damaged_gzipped_pattern_is_not_played),
        cmocka_unit_test(text_after_gzip_is_an_error),
        cmocka_unit_test(gzip_may_unpack_to_many_buffers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
