#include "base/buffer.h"
#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static gol_status keep(void *context, const char *bytes, size_t size, gol_error *error) {
    buffer_put(context, bytes, size);
    return buffer_status(context, error);
}

static gol_status refuse(void *context, const char *bytes, size_t size, gol_error *error) {
    (void)bytes;
    (void)size;
    return FAIL(error, GOL_IO_ERROR, "refusal %d", ++*(int *)context);
}

static void write_mixture(buffer *out) {
    static const char large[BUFFER_PIECE + 1] = "large";
    for (size_t size = 1; size < (size_t)4 * BUFFER_PIECE; size *= 3) {
        buffer_print(out, "size %zu", size);
        buffer_put_repeated(out, (char)size, size);
        buffer_put(out, large, size < sizeof large ? size : sizeof large);
    }
}

static void test_a_drain_gets_all_bytes_in_order_from_a_bounded_buffer(void **state) {
    (void)state;
    buffer grown = {0};
    buffer kept = {0};
    buffer drained = {.drain = keep, .context = &kept};
    write_mixture(&grown);
    write_mixture(&drained);
    buffer_flush(&drained);
    assert_true(grown.size > (size_t)4 * BUFFER_PIECE);
    assert_int_equal(drained.capacity, BUFFER_PIECE);
    assert_int_equal(kept.size, grown.size);
    assert_memory_equal(kept.bytes, grown.bytes, grown.size);
    buffer_free(&grown);
    buffer_free(&kept);
    buffer_free(&drained);
}

static void test_the_first_failure_sticks(void **state) {
    (void)state;
    int calls = 0;
    buffer out = {.drain = refuse, .context = &calls};
    write_mixture(&out);
    buffer_flush(&out);
    gol_error error;
    assert_int_equal(buffer_status(&out, &error), GOL_IO_ERROR);
    assert_string_equal(error.message, "refusal 1");
    assert_int_equal(calls, 1);
    assert_null(buffer_reserve(&out, 1));
    buffer_free(&out);
}

static void test_a_buffer_that_cannot_grow_fails(void **state) {
    (void)state;
    buffer out = {0};
    buffer_put(&out, "x", 1);
    assert_null(buffer_reserve(&out, (size_t)PTRDIFF_MAX + 1));
    gol_error error;
    assert_int_equal(buffer_status(&out, &error), GOL_NO_MEMORY);
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_drain_gets_all_bytes_in_order_from_a_bounded_buffer),
        cmocka_unit_test(test_the_first_failure_sticks),
        cmocka_unit_test(test_a_buffer_that_cannot_grow_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
