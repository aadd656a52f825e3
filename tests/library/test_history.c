/* The cycle check's history against a plain list, while it grows and is cut back. */
#include "unit.h"

#include "sim/history.h"

#include <stdlib.h>

enum { MOST = 20000, KEYS = 30000 };

static int64_t latest_in(const uint64_t *list, uint64_t key, int64_t before) {
    while (before > 0 && list[before - 1] != key) {
        before--;
    }
    return before - 1;
}

static void it_finds_what_a_list_does_and_never_moves_much_at_once(void **state) {
    (void)state;
    static uint64_t list[MOST];
    history past = {0};
    unsigned seed = 1;
    int64_t searches_while_moving = 0;
    while (past.count < MOST) {
        const uint64_t key = (uint64_t)(rand_r(&seed) % KEYS) * UINT64_C(0x9E3779B97F4A7C15);
        const int64_t count = past.count;
        const int64_t unmoved = past.entries == past.capacity ? count : past.unmoved;
        int64_t earlier = 0;
        assert_true(history_extend(&past, &key, 1, 0, &earlier));
        assert_int_equal(earlier, latest_in(list, key, count));
        assert_true(unmoved - past.unmoved <= 512);
        list[count] = key;
        const int64_t before = rand_r(&seed) % past.count;
        assert_int_equal(history_find(&past, list[before / 2], 0, before), latest_in(list, list[before / 2], before));
        searches_while_moving += past.unmoved > 0;
        if (rand_r(&seed) % (past.unmoved > 0 ? 8 : 500) == 0 && past.count > 100) {
            history_truncate(&past, past.count - rand_r(&seed) % 100);
        }
    }
    assert_true(searches_while_moving > 30);
    assert_true((uint64_t)past.capacity * 4 * sizeof(uint64_t) <= history_memory(MOST));
    history_free(&past);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_what_a_list_does_and_never_moves_much_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
