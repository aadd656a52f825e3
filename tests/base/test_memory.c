#include "base/memory.h"
#include "base/numbers.h"
#include "unit.h"

static void sizes_saturate(void **state) {
    (void)state;
    assert_int_equal(size_add(UINT64_MAX - 1, 2), UINT64_MAX);
    assert_int_equal(size_multiply(UINT64_C(1) << 32, UINT64_C(1) << 32), UINT64_MAX);
    assert_int_equal(size_multiply(UINT64_C(1) << 32, 3), UINT64_C(3) << 32);
    assert_int_equal(size_subtract(2, 3), 0);
}

static void a_size_that_wraps_around_is_refused(void **state) {
    (void)state;
    const uint64_t wraps_to_eight = (UINT64_C(1) << 61) + 1;
    assert_null(memory_zeroed(wraps_to_eight, 8));
    assert_null(memory_aligned(wraps_to_eight, 8));
    assert_null(memory_resize(NULL, wraps_to_eight, 8));
}

static void null_means_only_failure(void **state) {
    (void)state;
    void *const empty = memory_resize(memory_zeroed(1, 1), 0, 8);
    assert_non_null(empty);
    memory_free(empty);
}

static void blocks_are_aligned(void **state) {
    (void)state;
    void *const small = memory_aligned(1, 1);
    assert_int_equal((uintptr_t)small % CACHE_LINE, 0);
    memory_free(small);
    char *const large = memory_map(HUGE_PAGE);
    assert_int_equal((uintptr_t)large % HUGE_PAGE, 0);
    assert_int_equal(large[0] | large[HUGE_PAGE - 1], 0);
    memory_unmap(large, HUGE_PAGE);
}

static void any_byte_keeps_a_block_from_being_zero(void **state) {
    (void)state;
    char bytes[70] = {0};
    for (size_t at = 0; at < sizeof bytes; at++) {
        bytes[at] = 1;
        assert_true(memory_is_zero(bytes, at));
        assert_false(memory_is_zero(bytes, at + 1) || memory_is_zero(bytes + at, 1) ||
                     memory_is_zero(bytes, sizeof bytes));
        bytes[at] = 0;
    }
}

static void sizes_read_well(void **state) {
    (void)state;
    char text[SIZE_TEXT_SIZE];
    assert_string_equal(size_text(1023, text), "1023 bytes");
    assert_string_equal(size_text(UINT64_C(3) << 29, text), "1.5 GiB");
    assert_string_equal(size_text(UINT64_MAX, text), "16.0 EiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_saturate),
        cmocka_unit_test(a_size_that_wraps_around_is_refused),
        cmocka_unit_test(null_means_only_failure),
        cmocka_unit_test(blocks_are_aligned),
        cmocka_unit_test(any_byte_keeps_a_block_from_being_zero),
        cmocka_unit_test(sizes_read_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
