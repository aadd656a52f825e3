/* Panels, with every kernel that this CPU has, against the cell-by-cell model. Only a large grid is given panels, so
 * these small ones are moved there. */
#include "engine/twin.h"

#include "sim/play/pass.h"
#include "sim/play/rebuild.h"

static gol_team *team;

static int64_t ranks(void) { return gol_team_size(team); }

static twin start_panels(const char *kernel, reference *model, int threads) {
    const twin pair = twin_start(team, model, (gol_tuning){.kernel = kernel, .threads = threads, .look_back = 1});
    move_into(pair.game, WHOLE_ROWS);
    return pair;
}

/* A survey may have found tiles cheaper, and then they were tested instead. */
static void finish(twin pair) {
    assert_int_equal(pair.game->spec.width, WHOLE_ROWS);
    twin_free(pair);
}

/* Under the parity rule, any wrong neighbour shows at once. The widths end at and around the ends of words, tiles and
 * lanes; the last three need more than one tile in the widest vector's lanes. */
static void edges_in_every_word_and_lane(void **kernel) {
    static const int64_t widths[] = {1,    2,    3,    63,   127,  128,  129,  255,  256,   511,   512,  1022,
                                     1023, 1024, 1025, 2046, 2047, 2048, 2049, 3001, 14335, 14336, 24577};
    seeded random = {.seed = 31};
    for (size_t i = 0; i < 4 * sizeof widths / sizeof *widths; i++) {
        const int64_t height = 2 * seeded_between(&random, 1, 2) + (i % 4 < 2);
        const gol_setup setup = setup_for(ranks() * height, widths[i / 4], parity_rule(), i % 2 == 1);
        const twin pair = start_panels(*kernel, random_start(&random, setup, 0.4), 1);
        twin_play(pair, 3, i % 8 < 4);
        twin_play(pair, 4, true); /* one step of an even height plays only counted rows, so it can count as it goes */
        finish(pair);
    }
}

/* The heights end at and around the ends of slices, and the passes have every depth that changes their rounding. */
static void slices_and_halos_meet(void **kernel) {
    static const int64_t heights[] = {1, 15, 16, 17, 33, 63, 64, 127, 128, 129, 191, 193, 300};
    seeded random = {.seed = 32};
    for (size_t i = 0; i < 2 * sizeof heights / sizeof *heights; i++) {
        const gol_setup setup =
            setup_for(ranks() * heights[i / 2], seeded_between(&random, 20, 40), parity_rule(), i % 2 == 1);
        const twin pair = start_panels(*kernel, random_start(&random, setup, 0.4), (int)seeded_between(&random, 1, 4));
        twin_play(pair, 1, true);
        twin_play(pair, 3, false);
        twin_play(pair, 3 + MAX_DEPTH + 15, i % 3 == 0);
        finish(pair);
    }
}

/* Each thread has several panels, of which the inner ones are played while the halos travel. */
static void threads_share_many_panels(void **kernel) {
    for (int wrap = 0; wrap <= 1; wrap++) {
        seeded random = {.seed = 33};
        const gol_setup setup = setup_for(ranks() * 6200, 5, parity_rule(), wrap);
        const twin pair = start_panels(*kernel, random_start(&random, setup, 0.4), wrap ? 3 : 2);
        pair.game->costs.passes = 16; /* past the early surveys, as tiles are far cheaper */
        twin_play(pair, MAX_DEPTH + 1, wrap);
        finish(pair);
    }
}

/* Within another team, a game gets one thread however many it was made for. */
static void a_smaller_team_plays_all_shares(void **kernel) {
    const gol_setup setup = setup_for(200, 30, parity_rule(), true);
    twin pairs[2];
    gol_status statuses[2];
    for (int i = 0; i < 2; i++) {
        pairs[i] = twin_start(NULL, random_start(&(seeded){.seed = 37}, setup, 0.4),
                              (gol_tuning){.kernel = *kernel, .threads = 1 + 2 * i});
        move_into(pairs[i].game, WHOLE_ROWS);
    }
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2; i++) {
        gol_outcome outcome = GOL_PAUSED;
        gol_error error;
        statuses[i] = gol_game_advance(pairs[i].game, 20, NULL, &outcome, &error);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(statuses[i], GOL_OK);
        twin_play(pairs[i], 20, false);
        finish(pairs[i]);
    }
}

static void every_logic(void **kernel) {
    static const uint32_t viruses[] = {0, 2, 60, 3000};
    seeded random = {.seed = 34};
    for (int game = 0; game < 12; game++) {
        gol_rule rule = game < 8 ? gol_rule_extended() : game < 10 ? gol_rule_life() : seeded_rule(&random);
        rule.birth &= (uint16_t)~1U;
        const int64_t cols = game % 3 == 0 ? 1024 + game : seeded_between(&random, 20, 60);
        gol_setup setup = setup_for(ranks() * (game % 3 == 0 ? 16 : seeded_between(&random, 130, 200)), cols, rule,
                                    game % 2 == game / 4 % 2);
        if (rule.kind == GOL_RULE_EXTENDED) {
            setup.rule.old_cycles = game != 5;
            setup.viruses = viruses[game % 4];
            setup.virus_move = game < 4 ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
        }
        const twin pair = start_panels(*kernel, random_start(&random, setup, 0.4), 1 + game % 2);
        twin_play(pair, 2, true);
        twin_play(pair, 19, game % 4 > 0);
        finish(pair);
    }
}

/* A counter that is never drained overflows. */
static void a_full_grid_is_counted(void **kernel) {
    const gol_rule lasting = {.kind = GOL_RULE_LIFE_LIKE, .survival = 0x1FF};
    gol_setup setup = setup_for(ranks() * 127, 9000, lasting, false);
    setup.soup = true;
    setup.density = 1;
    const twin pair = start_panels(*kernel, reference_create(&setup), 1);
    assert_game_shows(pair.game, pair.model);
    twin_play(pair, 1, true);
    finish(pair);
}

static void rectangles_go_in_and_out(void **kernel) {
    seeded random = {.seed = 35};
    const gol_setup setup = setup_for(ranks() * 70, 1100, gol_rule_extended(), false);
    const twin pair = start_panels(*kernel, reference_create(&setup), 2);
    twin_swap_rectangles(pair, &random);
    twin_play(pair, 1, true);
    finish(pair);
}

/* Generation 0 is a slot of its own, or is sown again. */
static void earlier_generations_stay_as_they_were(void **kernel) {
    static const int64_t visits[] = {50, 33, 0, 7, 64};
    seeded random = {.seed = 36};
    for (int game = 0; game < 4; game++) {
        gol_setup setup = setup_for(ranks() * 70, 30, parity_rule(), game % 2 == 0);
        setup.soup = game < 2;
        reference *const start = reference_create(&setup);
        if (!setup.soup) {
            seeded_cells(&random, setup.rule, 0.4, start->cells, setup.rows * setup.cols);
        }
        const twin pair = start_panels(*kernel, reference_copy(start), 2);
        pair.game->spec.snapshot_interval = MAX_DEPTH;
        twin_play(pair, 70, false);
        for (size_t i = 0; i < sizeof visits / sizeof *visits; i++) {
            reference *const earlier = reference_copy(start);
            gol_error error;
            assert_int_equal(gol_game_seek(pair.game, visits[i], &error), GOL_OK);
            reference_step_to(earlier, visits[i]);
            assert_game_shows(pair.game, earlier);
            reference_free(earlier);
        }
        reference_free(start);
        finish(pair);
    }
}

/* Post: sums->of[m][step] is for the generation step + 1, but for the last step's, which is taken between passes. */
static void take_keys(const gol_team *players, const gol_setup *setup, gol_tuning tuning, width_choice width,
                      pass_sums *sums) {
    const measure_set keys = 1U << MEASURE_SAMPLE | 1U << MEASURE_FINGERPRINT;
    static pass_sums between;
    const twin pair = twin_start(players, reference_create(setup), tuning);
    move_into(pair.game, width);
    play_call call = {.game = pair.game, .error = &(gol_error){0}};
    assert_int_equal(pass_play(&call, MAX_DEPTH, keys, sums), GOL_OK);
    assert_int_equal(pass_play(&call, 0, keys, &between), GOL_OK);
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        assert_int_equal(between.of[measure][0], sums->of[measure][MAX_DEPTH - 1]);
        assert_int_not_equal(sums->of[measure][0], sums->of[measure][1]);
    }
    twin_free(pair);
}

/* Checkpoints keep them for any CPU and split, and a game keeps its samples when it moves into tiles. */
static void keys_depend_on_no_kernel_or_split(void **kernel) {
    gol_setup setup = setup_for(ranks() * 141, 2100, gol_rule_extended(), true);
    setup.soup = true;
    static pass_sums plain;
    static pass_sums split;
    take_keys(NULL, &setup, (gol_tuning){.kernel = "portable", .threads = 1}, WHOLE_ROWS, &plain);
    take_keys(team, &setup, (gol_tuning){.kernel = *kernel, .threads = 2}, WHOLE_ROWS, &split);
    assert_memory_equal(plain.of, split.of, MEASURE_COUNT * sizeof plain.of[0]);
    take_keys(team, &setup, (gol_tuning){.kernel = *kernel, .threads = 1}, FOUR_WORDS, &split);
    assert_memory_equal(plain.of[MEASURE_SAMPLE], split.of[MEASURE_SAMPLE], sizeof plain.of[0]);
}

/* Checkpoints hold keys, so if this one must change, so must FINGERPRINT_VERSION. */
static void fingerprints_are_those_of_their_version(void **kernel) {
    gol_setup setup = setup_for(70, 2100, gol_rule_extended(), true);
    setup.soup = true;
    static pass_sums sums;
    take_keys(NULL, &setup, (gol_tuning){.kernel = *kernel, .threads = 1}, WHOLE_ROWS, &sums);
    assert_int_equal(FINGERPRINT_VERSION, 2);
    assert_int_equal(sums.of[MEASURE_FINGERPRINT][0], UINT64_C(0xFB0C5426B7A3889F));
}

/* A glider is back after four generations for each cell of the torus's side. */
static void a_cycle_is_exact(void **kernel) {
    enum { SIDE = 12 };
    gol_setup setup = setup_for(SIDE, SIDE, gol_rule_life(), true);
    setup.cycle_check = true;
    reference *const model = reference_create(&setup);
    draw_picture(model, 5, 5, ".O./..O/OOO");
    const twin pair = start_panels(*kernel, model, 1);
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_advance(pair.game, 1000, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_CYCLED);
    reference_step_to(model, 4L * SIDE);
    assert_game_shows(pair.game, model);
    finish(pair);
}

static int run_with(char *kernel) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(edges_in_every_word_and_lane, kernel),
        cmocka_unit_test_prestate(slices_and_halos_meet, kernel),
        cmocka_unit_test_prestate(threads_share_many_panels, kernel),
        cmocka_unit_test_prestate(a_smaller_team_plays_all_shares, kernel),
        cmocka_unit_test_prestate(every_logic, kernel),
        cmocka_unit_test_prestate(a_full_grid_is_counted, kernel),
        cmocka_unit_test_prestate(rectangles_go_in_and_out, kernel),
        cmocka_unit_test_prestate(earlier_generations_stay_as_they_were, kernel),
        cmocka_unit_test_prestate(keys_depend_on_no_kernel_or_split, kernel),
        cmocka_unit_test_prestate(fingerprints_are_those_of_their_version, kernel),
        cmocka_unit_test_prestate(a_cycle_is_exact, kernel),
    };
    return cmocka_run_group_tests_name(kernel, tests, NULL, NULL);
}

/* usage: test_panels [KERNEL]. By default, every kernel that this CPU can run. */
int main(int argc, char **argv) {
    if (twin_launch((void **)&team) != 0) {
        return 1;
    }
    const int status = run_with_kernels(argc > 1 ? argv[1] : NULL, run_with);
    gol_team_free(team);
    return status;
}
