/* The model's random parts against known answers and against chance. The worked cases in tests/e2e prove its rules. */
#include "reference/reference.h"
#include "reference/seeded.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <math.h>

static gol_setup extended_setup(int64_t rows, int64_t cols, uint32_t viruses) {
    return (gol_setup){.rows = rows,
                       .cols = cols,
                       .rule = {.kind = GOL_RULE_EXTENDED, .old_cycles = 1},
                       .seed = 1,
                       .viruses = viruses};
}

/* Five standard deviations: a fair generator fails once in a million seeds, and the seeds are fixed. */
static void assert_binomial(int64_t hits, int64_t trials, double probability) {
    const double mean = (double)trials * probability;
    assert_true(fabs((double)hits - mean) <= 5 * sqrt(mean * (1 - probability)));
}

/* The first three answers are the ones published with Random123; the last is virus 0 in generation 1 of seed 1. */
static void philox_gives_the_known_answers(void **state) {
    (void)state;
    static const struct {
        uint32_t counter[4];
        uint64_t seed;
        uint32_t words[4];
    } answers[] = {
        {{0, 0, 0, 0}, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
        {{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX},
         UINT64_MAX,
         {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
        {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
         0x299f31d0a4093822,
         {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
        {{0, 0, 1, 0}, 1, {0x07071c12, 0x428264b6, 0x3909104b, 0x6da2bda2}},
    };
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        uint32_t words[4];
        reference_philox(answers[i].counter, answers[i].seed, words);
        assert_memory_equal(words, answers[i].words, sizeof words);
    }
}

static void a_jump_scales_the_words_to_the_grid(void **state) {
    (void)state;
    const gol_setup setup = extended_setup(1000, 300, 1);
    reference *game = reference_create(&setup);
    assert_int_equal(reference_counts(game).infected, 0);
    reference_step(game);
    /* 0x07071c12 / 2^32 is 0.0274..., and 0x3909104b / 2^32 is 0.2227... */
    assert_int_equal(*reference_cell(game, 27, 66), GOL_INFECTED);
    assert_int_equal(reference_counts(game).infected, 1);
    reference_free(game);
}

static void jumps_land_evenly(void **state) {
    (void)state;
    enum { ROWS = 7, COLS = 11, VIRUSES = 5000, GENERATIONS = 40 };
    const gol_setup setup = extended_setup(ROWS, COLS, VIRUSES);
    reference *game = reference_create(&setup);
    int64_t landings[ROWS * COLS] = {0};
    while (game->generation < GENERATIONS) {
        reference_step(game);
        for (int virus = 0; virus < VIRUSES; virus++) {
            landings[game->viruses[virus].row * COLS + game->viruses[virus].col]++;
        }
    }
    for (int cell = 0; cell < ROWS * COLS; cell++) {
        assert_binomial(landings[cell], (int64_t)VIRUSES * GENERATIONS, 1.0 / (ROWS * COLS));
    }
    reference_free(game);
}

static void a_cycle_counts_the_hidden_states(void **state) {
    (void)state;
    gol_setup setup = extended_setup(1, 1, 0);
    setup.cycle_check = true;
    reference *game = reference_create(&setup);
    game->cells[0] = GOL_INFECTED;
    gol_cycle cycle = {0};
    assert_false(reference_find_cycle(game, 3, &cycle));
    assert_true(reference_find_cycle(game, 4, &cycle));
    assert_int_equal(cycle.first, 3);
    assert_int_equal(cycle.repeat, 4);
    assert_int_equal(game->generation, 0);
    reference_free(game);
}

static void seeded_choices_cover_their_range_evenly(void **state) {
    (void)state;
    enum { TRIALS = 30000 };
    seeded random = {.seed = 3};
    int64_t hits[3] = {0};
    int64_t heads = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const int64_t index = seeded_between(&random, -1, 1) + 1;
        assert_in_range(index, 0, 2);
        hits[index]++;
        heads += seeded_chance(&random, 0.2);
    }
    for (int index = 0; index < 3; index++) {
        assert_binomial(hits[index], TRIALS, 1.0 / 3);
    }
    assert_binomial(heads, TRIALS, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_the_known_answers),
        cmocka_unit_test(a_jump_scales_the_words_to_the_grid),
        cmocka_unit_test(jumps_land_evenly),
        cmocka_unit_test(a_cycle_counts_the_hidden_states),
        cmocka_unit_test(seeded_choices_cover_their_range_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
