/* Sleeping tiles: they must sleep, and wake for whatever comes near. */
#include "engine/tile_width.h"
#include "engine/twin.h"

#include "grid/tiled/state/tiles.h"
#include "sim/play/arrange.h"

static const char *const gliders[4] = {"OOO/O../.O.", "OOO/..O/.O.", ".O./O../OOO", ".O./..O/OOO"}; /* NW NE SW SE */
static const char *const ships[4] = {".O..O/O..../O...O/OOOO.", "O..O./....O/O...O/.OOOO",          /* W, E, N, S */
                                     "OOO./O..O/O.../O.../.O.O", ".O.O/O.../O.../O..O/OOO."};

static int64_t awake_tiles(const gol_game *game) {
    const tiled *const self = (const tiled *)game->stripe;
    uint64_t count = 0;
    for (int64_t i = 0; self != NULL && i < self->sectors.count; i++) {
        count += (uint64_t)__builtin_popcount(self->sectors.all[i]->woken);
    }
    comm_sum(game->team, &count, 1);
    return (int64_t)count;
}

static void settled_tiles_sleep_and_still_count(void **team) {
    const gol_setup setup = setup_for(400, 2000, gol_rule_life(), false);
    reference *const model = reference_create(&setup);
    for (int64_t row = 3; row < 390; row += 15) {
        for (int64_t col = 2; col < 1990; col += 33) {
            draw_picture(model, row, col, (row + col) % 2 == 0 ? "OO/OO" : "OOO");
        }
    }
    const twin pair = twin_start(*team, model, (gol_tuning){0});
    twin_play(pair, 48, true);
    assert_int_equal(awake_tiles(pair.game), 0);
    twin_play(pair, 53, true);
    twin_free(pair);
}

static void a_glider_wakes_only_its_surroundings(void **team) {
    const gol_setup setup = setup_for(600, 3000, gol_rule_life(), false);
    reference *const model = reference_create(&setup);
    draw_picture(model, 40, 1500, gliders[3]);
    const twin pair = twin_start(*team, model, (gol_tuning){0});
    pair.game->costs.passes = INT64_C(1) << 30; /* far from a survey, after which the clock may rebuild all */
    twin_play(pair, 32, false);
    assert_in_range(awake_tiles(pair.game), 1, 6);
    twin_free(pair);
}

/* Sends a ship towards the corner of four tiles from each of eight directions, with a blinker asleep in its way. */
static void ships_enter_from_every_side(const gol_team *team, gol_setup setup, int64_t row, int64_t col) {
    static const int from[8][2] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, 2}, {0, -2}, {2, 0}, {-2, 0}};
    enum { DISTANCE = 26 };
    for (int i = 0; i < 8; i++) {
        reference *const model = reference_create(&setup);
        draw_picture(model, row + (int64_t)from[i][0] * DISTANCE, col + (int64_t)from[i][1] * DISTANCE,
                     i < 4 ? gliders[i] : ships[i - 4]);
        draw_picture(model, row - (int64_t)from[i][0] * 3 + 1, col - (int64_t)from[i][1] * 3, "OOO");
        const twin pair = twin_start(team, model, (gol_tuning){.threads = 1 + i % 3});
        twin_play(pair, 160, i % 2 == 0);
        twin_free(pair);
    }
}

static void ships_enter_quiet_tiles(void **team) {
    const gol_setup setup = setup_for(192, 1600, gol_rule_life(), false);
    ships_enter_from_every_side(*team, setup, 64, tile_width_of(&setup));
}

static void ships_cross_the_seam_of_a_torus(void **team) {
    ships_enter_from_every_side(*team, setup_for(130, 1600, gol_rule_life(), true), 0, 0);
}

/* The tile columns on both sides of one that is narrower than a pass is deep must wake each other. */
static void changes_cross_a_narrow_last_tile_column(void **state) {
    (void)state;
    const tile_layout layout = {.shape = {1, 16, 1},
                                .cols = 3 * 992 + 5,
                                .tile_cols = 4,
                                .rows = 32,
                                .tile_rows = 1,
                                .band_tiles = 1,
                                .bands = 1};
    static const struct {
        int64_t tile_col;
        uint64_t change;
        uint16_t woken[4];
    } cases[] = {{2, UINT64_C(1) << 62, {1, 0, 1, 1}},
                 {0, UINT64_C(1) << 1, {1, 0, 1, 1}},
                 {1, UINT64_C(1) << 30, {0, 1, 0, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        tile_directory sectors = {0};
        memory_budget budget = {0};
        assert_true(directory_create(&sectors, &(stripe_spec){0}, &layout, &budget));
        tile_activity activity = {.layout = &layout, .sectors = &sectors, .wrap = true};
        assert_true(activity_wake_level(&activity, sector_made_at(&sectors, 0, cases[i].tile_col), 1, cases[i].change,
                                        WAKE_NEXT));
        for (int tile_col = 0; tile_col < 4; tile_col++) {
            assert_int_equal(sector_at(&sectors, 0, tile_col)->woken, cases[i].woken[tile_col]);
        }
        directory_free(&sectors);
    }
}

/* Small bursts that spread, settle and throw gliders, over many bands, so that threads replace tiles as they go. */
static void scattered_bursts(void **team) {
    seeded random = {.seed = 5};
    for (int game = 0; game < 6; game++) {
        const bool tall = game % 3 != 0;
        const int64_t rows = tall ? seeded_between(&random, 6000, 9000) : seeded_between(&random, 150, 250);
        const int64_t cols = tall ? seeded_between(&random, 30, 50) : seeded_between(&random, 1600, 2100);
        const gol_setup setup = setup_for(rows, cols, gol_rule_life(), game % 2 == 0);
        reference *const model = reference_create(&setup);
        for (int burst = 0; burst < 60; burst++) {
            const int64_t row = seeded_between(&random, 0, rows);
            const int64_t col = seeded_between(&random, 0, cols);
            for (int64_t i = 0; i < 36; i++) {
                draw_picture(model, row + i / 6, col + i % 6, seeded_chance(&random, 0.45) ? "O" : "");
            }
        }
        const twin pair = twin_start(*team, model, (gol_tuning){.threads = 1 + game % 4});
        twin_play(pair, 131, game % 2 == 1);
        twin_play(pair, 200, game < 3);
        twin_free(pair);
    }
}

static void viruses_wake_empty_tiles(void **team) {
    for (int game = 0; game < 4; game++) {
        gol_setup setup = setup_for(150, 1600, gol_rule_extended(), game % 2 == 0);
        setup.viruses = 1;
        setup.virus_move = game < 2 ? GOL_VIRUS_JUMP : GOL_VIRUS_WALK;
        const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){0});
        twin_play(pair, 80, true);
        twin_free(pair);
    }
}

/* A few bursts among narrow tiles, most of which are far from them. One is at a corner, and so at all four of a torus.
 */
static void viruses_wake_only_what_they_can_change(void **team) {
    seeded random = {.seed = 6};
    for (int game = 0; game < 6; game++) {
        gol_setup setup = setup_for(game < 4 ? 300 : 2000, game < 4 ? 700 : 200, gol_rule_extended(), game % 2 == 0);
        setup.viruses = game < 2 ? 300 : 2;
        reference *const model = reference_create(&setup);
        for (int64_t i = 0; i < 3L * 400 && game < 5; i++) {
            draw_picture(model, i / 400 * 91 + i % 400 / 20, i / 400 * 285 + i % 20,
                         seeded_chance(&random, 0.4) ? "O" : "");
        }
        const twin pair = twin_start(*team, model, (gol_tuning){.threads = 1 + game % 2});
        assert_true(arrange_width(pair.game, TWO_WORDS));
        pair.game->costs.passes = INT64_C(1) << 30; /* far from a survey, which might widen them */
        for (int leg = 0; leg < 4; leg++) {
            twin_play(pair, model->generation + (game == 5 ? PASS_DEPTH : seeded_between(&random, 1, 24)),
                      game == 1 || game == 2);
        }
        if (game == 5 && gol_team_size(*team) == 1) {
            assert_true(gol_game_updates(pair.game) < 64.0 * setup.viruses * PASS_DEPTH * TILE_HEIGHT * 96 / 2);
        }
        twin_free(pair);
    }
}

static void birth_on_zero_fills_empty_tiles(void **team) {
    gol_rule rule = gol_rule_life();
    rule.birth |= 1;
    const gol_setup setup = setup_for(150, 1600, rule, false);
    const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){0});
    twin_play(pair, 35, true);
    twin_free(pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settled_tiles_sleep_and_still_count),
        cmocka_unit_test(a_glider_wakes_only_its_surroundings),
        cmocka_unit_test(ships_enter_quiet_tiles),
        cmocka_unit_test(ships_cross_the_seam_of_a_torus),
        cmocka_unit_test(changes_cross_a_narrow_last_tile_column),
        cmocka_unit_test(scattered_bursts),
        cmocka_unit_test(viruses_wake_empty_tiles),
        cmocka_unit_test(viruses_wake_only_what_they_can_change),
        cmocka_unit_test(birth_on_zero_fills_empty_tiles),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
