/* The table of the rows that each rank owns. */
#include "unit.h"

#include "comm/partition.h"

#include <gol/rows.h>

enum { MOST_RANKS = 20 };

static void check_even(int64_t rows, int ranks) {
    int64_t table[MOST_RANKS + 2];
    table[ranks + 1] = -1;
    const partition split = partition_evenly(rows, ranks, table);
    assert_int_equal(table[ranks + 1], -1);
    assert_int_equal(split.ranks, ranks);
    assert_int_equal(split.first_row[0], 0);
    assert_int_equal(split.first_row[ranks], rows);
    assert_in_range(split.stripes, 1, ranks);
    for (int rank = 0; rank < ranks; rank++) {
        const int64_t first = split.first_row[rank];
        const int64_t count = split.first_row[rank + 1] - first;
        assert_int_equal(first, even_first_row(rows, ranks, rank));
        assert_in_range(count, rows / ranks, (rows + ranks - 1) / ranks);
        assert_int_equal(count > 0, rank < split.stripes);
        /* The planner takes the last stripe for the thinnest. */
        assert_true(count >= rows - split.first_row[ranks - 1]);
        if (count > 0) {
            assert_int_equal(partition_owner(&split, first), rank);
            assert_int_equal(partition_owner(&split, first + count - 1), rank);
        }
    }
}

static void even_stripes_differ_by_one_row_at_most(void **state) {
    (void)state;
    for (int ranks = 1; ranks <= MOST_RANKS; ranks++) {
        for (int64_t rows = 1; rows <= 70; rows++) {
            check_even(rows, ranks);
        }
        check_even(GOL_MAX_SIDE, ranks);
    }
}

static void the_owner_follows_an_uneven_table(void **state) {
    (void)state;
    static const char owners[] = "0111111123334";
    const partition split = {.ranks = 7, .stripes = 5, .first_row = (int64_t[]){0, 1, 8, 9, 12, 13, 13, 13}};
    for (int64_t row = 0; owners[row] != '\0'; row++) {
        assert_int_equal(partition_owner(&split, row), owners[row] - '0');
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_stripes_differ_by_one_row_at_most),
        cmocka_unit_test(the_owner_follows_an_uneven_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
