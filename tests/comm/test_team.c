/* Every call of a team, on however many ranks this was started with. */
#include "base/error.h"
#include "base/memory.h"
#include "comm/comm.h"
#include "unit.h"

#include <stdbool.h>
#include <stdio.h>

/* LONG_MESSAGE words travel in more than one piece. */
enum { SHORT_MESSAGE = 3, LONG_MESSAGE = (2 << 20) + 5, LONG_HALO = 2 << 20 };

static gol_team *team;
static int rank, size;

/* Post: words that tell who sent them and where they belong. */
static uint64_t *message(int sender, size_t count) {
    uint64_t *const words = memory_zeroed(count, sizeof *words);
    assert_non_null(words);
    for (size_t i = 0; i < count; i++) {
        words[i] = (uint64_t)sender << 32 | i;
    }
    return words;
}

/* Frees `words`. */
static void expect_message(uint64_t *words, int sender, size_t count) {
    size_t right = 0;
    while (right < count && words[right] == ((uint64_t)sender << 32 | right)) {
        right++;
    }
    assert_int_equal(right, count);
    memory_free(words);
}

static void sums_wrap_around(void **state) {
    (void)state;
    uint64_t values[] = {(uint64_t)rank + 1, UINT64_MAX};
    comm_sum(team, values, 2);
    assert_int_equal(values[0], size * (size + 1) / 2);
    assert_int_equal(values[1], 0 - (uint64_t)size);
    comm_sum(team, NULL, 0);
}

static void long_sums_reach_every_rank(void **state) {
    (void)state;
    uint64_t *const values = message(0, LONG_MESSAGE);
    comm_sum(team, values, LONG_MESSAGE);
    for (uint64_t i = LONG_MESSAGE - 10; i < LONG_MESSAGE; i++) {
        assert_int_equal(values[i], i * (uint64_t)size);
    }
    memory_free(values);
}

static void a_node_sum_saturates(void **state) {
    (void)state;
    assert_int_equal(comm_sum_on_node(team, UINT64_C(0x1ffffffff)), UINT64_C(0x1ffffffff) * (uint64_t)size);
    assert_int_equal(comm_sum_on_node(team, rank == 0 ? UINT64_MAX : 1), UINT64_MAX);
}

static void the_greatest_is_unsigned(void **state) {
    (void)state;
    uint64_t values[] = {(uint64_t)rank, rank == 0 ? UINT64_MAX : 1};
    comm_max(team, values, 2);
    assert_int_equal(values[0], size - 1);
    assert_int_equal(values[1], UINT64_MAX);
}

static void the_lowest_failure_wins(void **state) {
    (void)state;
    gol_error error = {.message = "untouched"};
    assert_int_equal(gol_team_agree(team, GOL_OK, &error), GOL_OK);
    assert_string_equal(error.message, "untouched");
    for (int lowest = 0; lowest < size; lowest++) {
        gol_status status = GOL_OK;
        if (rank >= lowest) {
            status = FAIL(&error, rank == lowest ? GOL_NO_MEMORY : GOL_IO_ERROR, "rank %d failed", rank);
        }
        assert_int_equal(gol_team_agree(team, status, &error), GOL_NO_MEMORY);
        char expected[32];
        (void)snprintf(expected, sizeof expected, "rank %d failed", lowest);
        assert_string_equal(error.message, expected);
    }
}

static void a_broadcast_reaches_all(void **state) {
    (void)state;
    uint64_t *const words = message(rank, LONG_MESSAGE);
    gol_team_broadcast(team, words, LONG_MESSAGE * sizeof *words);
    expect_message(words, 0, LONG_MESSAGE);
}

static void messages_arrive_in_order(void **state) {
    (void)state;
    const size_t counts[] = {SHORT_MESSAGE, LONG_MESSAGE, 0, SHORT_MESSAGE};
    for (int i = 0; size > 1 && i < 4; i++) {
        uint64_t *const words = message(rank == 0 ? -1 : i, counts[i]);
        if (rank == 0) {
            gol_team_receive(team, size - 1, words, counts[i] * sizeof *words);
        } else if (rank == size - 1) {
            gol_team_send(team, 0, words, counts[i] * sizeof *words);
        }
        expect_message(words, i, counts[i]);
    }
}

/* A rank's top edge is message 2 * rank, and its bottom edge the next. */
static void check_exchange(comm_exchange *exchange, int above, int below, size_t count) {
    enum { UNTOUCHED = 1000 };
    uint64_t *const top = message(2 * rank, count);
    uint64_t *const bottom = message(2 * rank + 1, count);
    uint64_t *const from_above = message(UNTOUCHED, count);
    uint64_t *const from_below = message(UNTOUCHED, count);
    comm_exchange_start(exchange, (comm_side){above, top, count * sizeof *top, from_above},
                        (comm_side){below, bottom, count * sizeof *top, from_below});
    comm_exchange_poll(exchange);
    comm_exchange_finish(exchange);
    expect_message(from_above, above == NO_RANK ? UNTOUCHED : 2 * above + 1, count);
    expect_message(from_below, below == NO_RANK ? UNTOUCHED : 2 * below, count);
    memory_free(top);
    memory_free(bottom);
}

static void halos_reach_the_right_side(void **state) {
    (void)state;
    comm_exchange *const exchange = comm_exchange_create(team, 2, LONG_HALO * sizeof(uint64_t));
    assert_non_null(exchange);
    check_exchange(exchange, rank > 0 ? rank - 1 : NO_RANK, rank + 1 < size ? rank + 1 : NO_RANK, SHORT_MESSAGE);
    check_exchange(exchange, rank, rank, SHORT_MESSAGE);
    check_exchange(exchange, (rank + size - 1) % size, (rank + 1) % size, SHORT_MESSAGE);
    check_exchange(exchange, (rank + size - 1) % size, (rank + 1) % size, LONG_HALO);
    comm_exchange_free(exchange);
}

int main(void) {
    gol_error error;
    if (gol_team_launch(&team, &error) != GOL_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    rank = gol_team_rank(team);
    size = gol_team_size(team);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_wrap_around),         cmocka_unit_test(long_sums_reach_every_rank),
        cmocka_unit_test(a_node_sum_saturates),     cmocka_unit_test(the_greatest_is_unsigned),
        cmocka_unit_test(the_lowest_failure_wins),  cmocka_unit_test(a_broadcast_reaches_all),
        cmocka_unit_test(messages_arrive_in_order), cmocka_unit_test(halos_reach_the_right_side),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gol_team_free(team);
    return failures;
}
