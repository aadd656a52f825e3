/* Medium grids, with every kernel that this CPU has, against the cell-by-cell model. */
#include "engine/twin.h"

#include "grid/storage.h"
#include "sim/game.h"

static twin start_medium(const char *kernel, reference *model) {
    const twin pair = twin_start_as_chosen(NULL, model, (gol_tuning){.kernel = kernel, .look_back = 3});
    assert_ptr_equal(pair.game->spec.storage, &medium_storage);
    return pair;
}

/* Under the parity rule, any wrong neighbour beyond an edge shows at once. */
static void edges_in_every_word_and_bit(void **kernel) {
    static const int64_t extremes[][2] = {{1, 1536}, {2, 1473}, {9, 1536}, {4000, 1}, {1100, 2}, {520, 3}, {129, 128}};
    enum { EXTREMES = sizeof extremes / sizeof extremes[0], SIDES_TRIED = 48 };
    seeded random = {.seed = 21};
    for (int size = 0; size < EXTREMES + SIDES_TRIED; size++) {
        const int64_t rows = size < EXTREMES ? extremes[size][0] : 49 + size - EXTREMES;
        const int64_t cols = size < EXTREMES ? extremes[size][1] : seeded_between(&random, 49, 100);
        for (int wrap = 0; wrap <= 1; wrap++) {
            const twin pair =
                start_medium(*kernel, random_start(&random, setup_for(rows, cols, parity_rule(), wrap), 0.4));
            twin_play(pair, 3, size % 2 == 0);
            twin_free(pair);
        }
    }
}

static void every_logic(void **kernel) {
    static const uint32_t viruses[] = {0, 2, 60, 3000};
    seeded random = {.seed = 22};
    for (int game = 0; game < 24; game++) {
        const gol_rule rule = game < 8 ? gol_rule_extended() : game < 12 ? gol_rule_life() : seeded_rule(&random);
        const int64_t most = game % 8 == 1 ? 200 : 80;
        gol_setup setup = setup_for(seeded_between(&random, most - 30, most), seeded_between(&random, most - 30, most),
                                    rule, seeded_chance(&random, 0.5));
        if (rule.kind == GOL_RULE_EXTENDED) {
            setup.rule.old_cycles = seeded_chance(&random, 0.7);
            setup.viruses = viruses[game % 4];
            setup.virus_move = game < 4 ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
        }
        const twin pair = start_medium(*kernel, random_start(&random, setup, 0.4));
        twin_play(pair, 2, true);
        twin_play(pair, 19, game % 2 == 0);
        twin_free(pair);
    }
}

static void rectangles_go_in_and_out(void **kernel) {
    const gol_setup setup = setup_for(230, 170, gol_rule_extended(), false);
    const twin pair = start_medium(*kernel, reference_create(&setup));
    twin_swap_rectangles(pair, &(seeded){.seed = 23});
    twin_play(pair, 1, true);
    twin_free(pair);
}

/* A beacon has 6 and 8 cells in turn. The glider ends as a block in the corner. */
static void a_grid_at_rest_is_hardly_played(void **kernel) {
    enum { SIDE = 50, AT_REST = 400, LONG = 160 };
    const gol_setup setup = setup_for(SIDE, SIDE, gol_rule_life(), false);
    reference *const model = reference_create(&setup);
    draw_picture(model, 40, 3, "OO../OO../..OO/..OO");
    draw_picture(model, 5, 5, ".O./..O/OOO");
    reference *const earlier = reference_copy(model);
    const twin pair = start_medium(*kernel, model);
    twin_play(pair, AT_REST, false);
    const double updates = gol_game_updates(pair.game);
    twin_play(pair, AT_REST + LONG + 1, false);
    twin_play(pair, AT_REST + 2 * LONG + 4, true);
    assert_true(gol_game_updates(pair.game) - updates < SIDE * SIDE * LONG / 2.0);
    gol_error error;
    assert_int_equal(gol_game_seek(pair.game, 20, &error), GOL_OK);
    reference_step_to(earlier, 20);
    assert_game_shows(pair.game, earlier);
    reference_free(earlier);
    twin_free(pair);
}

static bool count_pass(void *passes, int64_t generation) {
    (void)generation;
    ++*(int64_t *)passes;
    return false;
}

/* Two ships go round a torus in opposite directions, through every word and bit. Each false alarm would be a replay. */
static void moving_ships_are_not_suspected(void **kernel) {
    const gol_rule seeds = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 2};
    static const int64_t sizes[][2] = {{30, 500}, {500, 30}, {60, 900}, {900, 60}};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        gol_setup setup = setup_for(sizes[i][0], sizes[i][1], seeds, true);
        setup.cycle_check = true;
        const bool across = setup.cols > setup.rows;
        const int64_t period = across ? setup.cols : setup.rows;
        reference *const model = reference_create(&setup);
        draw_picture(model, 5, 5, across ? "O./.O/.O/O." : "O..O/.OO.");
        draw_picture(model, 20, 20, across ? ".O/O./O./.O" : ".OO./O..O");
        const twin pair = start_medium(*kernel, model);
        int64_t passes = 0;
        gol_outcome outcome = GOL_PAUSED;
        gol_error error;
        assert_int_equal(
            gol_game_play(pair.game, 2 * period, &(gol_observer){&passes, NULL, count_pass}, &outcome, &error), GOL_OK);
        assert_int_equal(outcome, GOL_CYCLED);
        assert_int_equal(gol_game_generation(pair.game), period);
        assert_in_range(passes * MAX_DEPTH, period, 2 * (period + 4L * MAX_DEPTH) + pair.game->spec.snapshot_interval);
        twin_free(pair);
    }
}

/* Checkpoints keep them, for any CPU. */
static void keys_are_the_same_under_every_kernel(void **kernel) {
    gol_setup setup = setup_for(150, 131, gol_rule_extended(), true);
    setup.soup = true;
    static pass_sums sums[2];
    for (int i = 0; i < 2; i++) {
        const twin pair = start_medium(i == 0 ? "portable" : *kernel, reference_create(&setup));
        assert_true(stripe_advance(pair.game->stripe, MAX_DEPTH, 1U << MEASURE_SAMPLE | 1U << MEASURE_FINGERPRINT, NULL,
                                   &sums[i]));
        twin_free(pair);
    }
    assert_memory_equal(sums[0].of, sums[1].of, MEASURE_COUNT * sizeof sums[0].of[0]);
}

/* Those kinds are what release 1.0 gave a small grid of 64 words, and what tiles of two words give on several ranks. */
static void keys_from_another_storage_bring_it_back(void **kernel) {
    static const struct {
        int64_t side;
        uint64_t kind;
        const storage_table *storage;
        kept_keys kept;
    } cases[] = {{64, 2 << 17 | 1 << 16 | 64, &small_storage, KEPT_ALL},
                 {100, 2 << 17 | 2, &tiled_storage, KEPT_ALL},
                 {100, 1 << 17 | 2, &tiled_storage, KEPT_SAMPLES},
                 {100, 2 << 17 | 22, &medium_storage, KEPT_NONE}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const gol_setup setup = setup_for(cases[i].side, cases[i].side, gol_rule_life(), false);
        const twin pair = start_medium(*kernel, reference_create(&setup));
        stripe_spec spec = pair.game->spec;
        assert_int_equal(stripe_adopt_keys(&spec, stripe_fingerprint_kind(&spec)), KEPT_ALL);
        assert_ptr_equal(spec.storage, &medium_storage);
        assert_int_equal(stripe_adopt_keys(&spec, cases[i].kind), cases[i].kept);
        assert_ptr_equal(spec.storage, cases[i].storage);
        twin_free(pair);
    }
}

static int run_with(char *kernel) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(edges_in_every_word_and_bit, kernel),
        cmocka_unit_test_prestate(every_logic, kernel),
        cmocka_unit_test_prestate(rectangles_go_in_and_out, kernel),
        cmocka_unit_test_prestate(a_grid_at_rest_is_hardly_played, kernel),
        cmocka_unit_test_prestate(moving_ships_are_not_suspected, kernel),
        cmocka_unit_test_prestate(keys_are_the_same_under_every_kernel, kernel),
        cmocka_unit_test_prestate(keys_from_another_storage_bring_it_back, kernel),
    };
    return cmocka_run_group_tests_name(kernel, tests, NULL, NULL);
}

/* usage: test_medium [KERNEL]. By default, every kernel that this CPU can run. */
int main(int argc, char **argv) { return run_with_kernels(argc > 1 ? argv[1] : NULL, run_with); }
