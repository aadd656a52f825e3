/* The plane and vast grids, against a model on a set of cells. */
#include "engine/sparse_twin.h"

#include "grid/tiled/state/tiles.h"
#include "sim/play/arrange.h"

#include <gol/info.h>

#include <string.h>

static const char *const gliders[4] = {"OOO/O../.O.", "OOO/..O/.O.", ".O./O../OOO", ".O./..O/OOO"}; /* NW NE SW SE */
static const char pulsar[] = "..OOO...OOO//O....O.O....O/O....O.O....O/O....O.O....O/..OOO...OOO//"
                             "..OOO...OOO/O....O.O....O/O....O.O....O/O....O.O....O//..OOO...OOO";

static gol_rule any_rule(seeded *random, int game) {
    gol_rule rule = game % 3 == 0 ? gol_rule_life() : game % 3 == 1 ? parity_rule() : seeded_rule(random);
    rule.birth &= (uint16_t)~1U;
    return rule;
}

/* Bursts in the first frame's corners, and anywhere in it. */
static cell_set bursts(seeded *random, int64_t rows, int64_t cols) {
    enum { SIDE = 6 };
    cell_set cells = {0};
    for (int burst = 0; burst < 6; burst++) {
        const int64_t row = burst < 4 ? burst / 2 * (rows - SIDE) : seeded_between(random, 0, rows - SIDE);
        const int64_t col = burst < 4 ? burst % 2 * (cols - SIDE) : seeded_between(random, 0, cols - SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            add_picture(&cells, row + i / SIDE, col + i % SIDE, seeded_chance(random, 0.45) ? "O" : "");
        }
    }
    return cells;
}

static const char *any_kernel(seeded *random) {
    const char *const name = gol_kernel_name((int)seeded_between(random, 0, 3));
    return name != NULL && gol_kernel_is_usable(name) ? name : NULL;
}

static void patterns_spread_in_all_directions(void **team) {
    static const int64_t sides[] = {6, 150, 3000, GOL_MAX_SIDE};
    seeded random = {.seed = 140};
    for (int game = 0; game < 12; game++) {
        const gol_rule rule = any_rule(&random, game);
        const int64_t rows = sides[game % 4];
        const int64_t cols = sides[seeded_between(&random, 0, 3)];
        sparse_twin pair = sparse_twin_start(*team, plane_config(rows, cols, rule), rule, bursts(&random, rows, cols),
                                             (gol_tuning){.threads = 1 + game % 3, .kernel = any_kernel(&random)});
        for (int64_t generation = 0; generation < (game % 3 == 0 ? 500 : 40);) {
            generation += seeded_between(&random, 1, game % 3 == 0 ? 90 : 20);
            sparse_twin_play(&pair, generation, game % 2 == 0);
            if (seeded_chance(&random, 0.4)) {
                rearrange_at_random(pair.game, &random, -generation, rows + generation);
            }
        }
        sparse_twin_free(&pair);
    }
}

static void the_largest_grid_costs_only_its_cells(void **team) {
    gol_config *const config = plane_config(GOL_MAX_SIDE, GOL_MAX_SIDE, gol_rule_life());
    gol_error error;
    assert_int_equal(gol_config_set(config, "plane", "false", &error), GOL_OK);
    cell_set cells = {0};
    for (int i = 0; i < 4; i++) {
        add_picture(&cells, i / 2 * (GOL_MAX_SIDE - 3), i % 2 * (GOL_MAX_SIDE - 3), gliders[3 - i]);
    }
    sparse_twin pair = sparse_twin_start(*team, config, gol_rule_life(), cells, (gol_tuning){0});
    sparse_twin_play(&pair, 0, false);
    sparse_twin_play(&pair, 600, true);
    sparse_twin_free(&pair);
}

static void a_region_may_lie_outside_the_first_frame(void **team) {
    cell_set cells = {0};
    add_picture(&cells, 0, 0, gliders[0]);
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(3, 3, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
    sparse_twin_play(&pair, 400, false);
    uint8_t states[4 * 70];
    gol_error error;
    assert_int_equal(gol_game_get_cells(pair.game, (gol_region){-101, -166, 4, 70}, states, &error), GOL_OK);
    for (int i = 0; i < 4 * 70 && game_is_root(pair.game); i++) {
        assert_int_equal(states[i], i == 136 || i == 137 || i == 138 || i == 206 || i == 277);
    }
    assert_int_equal(gol_game_get_cells(pair.game, (gol_region){-MAX_STRIPE_SIDE, 0, 4, 70}, states, &error), GOL_OK);
    assert_true(!game_is_root(pair.game) || memchr(states, 1, sizeof states) == NULL);
    assert_int_equal(gol_game_get_cells(pair.game, (gol_region){0, MAX_STRIPE_SIDE, 1, 1}, states, &error),
                     GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_set_cells(pair.game, (gol_region){0, 0, 1, 1}, (uint8_t[]){1}, &error), GOL_BAD_ARGUMENT);
    assert_sparse_shows(&pair);
    sparse_twin_free(&pair);
}

static void a_patch_outside_the_first_frame_is_refused(void **team) {
    cell_set outside = {0};
    add_picture(&outside, 2, 1, "O/O");
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(3, 3, gol_rule_life()), gol_rule_life(), (cell_set){0}, (gol_tuning){0});
    gol_error error;
    assert_int_equal(gol_game_load_patches(pair.game, set_as_patches, &outside, 0, &error), GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_load_patches(pair.game, set_as_patches, &outside, UINT64_C(1) << 62, &error),
                     GOL_NO_MEMORY);
    assert_sparse_shows(&pair);
    cell_set_free(&outside);
    sparse_twin_free(&pair);
}

static void a_soup_lies_in_the_middle_of_its_first_frame(void **team) {
    gol_setup setup = setup_for(41, 200, gol_rule_life(), false);
    setup.soup = true;
    reference *const soup = reference_create(&setup);
    sparse_twin pair = {.rule = setup.rule};
    for (int64_t i = 0; i < setup.rows * setup.cols; i++) {
        add_picture(&pair.model, 30 + i / setup.cols, 400 + i % setup.cols, soup->cells[i] == GOL_ALIVE ? "O" : "");
    }
    reference_free(soup);
    gol_config *const config = plane_config(100, 1001, setup.rule);
    gol_error error;
    assert_int_equal(gol_config_set(config, "soup", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "soup_size", "41x200", &error), GOL_OK);
    assert_int_equal(gol_game_new(*team, config, &(gol_tuning){.look_back = 1}, &pair.game, &error), GOL_OK);
    gol_config_free(config);
    const cell_set first = cell_set_copy(&pair.model);
    sparse_twin_play(&pair, 200, false);
    cell_set_free(&pair.model);
    pair.model = first;
    assert_int_equal(gol_game_seek(pair.game, 0, &error), GOL_OK);
    assert_sparse_shows(&pair);
    sparse_twin_free(&pair);
}

/* Blinkers along a border, in more tile columns than one box of halos holds. */
static void a_long_halo_goes_in_several_rounds(void **team) {
    enum { COLS = 120000 };
    cell_set cells = {0};
    for (int64_t col = 0; col < COLS - 3; col += 50) {
        add_picture(&cells, TILE_ROWS - 1, col, col % 3 == 0 ? "OOO" : "OO/O./O.");
    }
    sparse_twin pair = sparse_twin_start(*team, plane_config(TILE_ROWS + 2, COLS, gol_rule_life()), gol_rule_life(),
                                         cells, (gol_tuning){0});
    assert_true(arrange_width(pair.game, TWO_WORDS));
    assert_true(stripe_halo_size(&pair.game->spec) < (size_t)COLS / 96 * 2 * MAX_DEPTH * sizeof(uint64_t));
    sparse_twin_play(&pair, 1, true);
    sparse_twin_play(&pair, 20, true);
    sparse_twin_free(&pair);
}

static gol_cycle cycle_of(const cell_set *start) {
    enum { MOST = 200 };
    cell_set seen[MOST] = {cell_set_copy(start)};
    gol_cycle cycle = {0};
    while (cycle.first == cycle.repeat) {
        assert_true(++cycle.repeat < MOST);
        seen[cycle.repeat] = cell_set_copy(&seen[cycle.repeat - 1]);
        cell_set_step(&seen[cycle.repeat], gol_rule_life().birth, gol_rule_life().survival);
        for (cycle.first = 0; !cell_set_equals(&seen[cycle.first], &seen[cycle.repeat]);) {
            cycle.first++;
        }
    }
    for (int i = 0; i < MOST; i++) {
        cell_set_free(&seen[i]);
    }
    return cycle;
}

static bool always(void *context, int64_t generation) {
    (void)context, (void)generation;
    return true;
}

/* A diehard, a pulsar and a pentadecathlon. The tiles change whenever the game has got further. */
static void a_cycle_is_found_whatever_the_tiles_do(void **team) {
    seeded random = {.seed = 141};
    for (int game = 0; game < 8; game++) {
        cell_set cells = {0};
        add_picture(&cells, 60 + seeded_between(&random, 0, 31), 80, "......O/OO/.O...OOO");
        add_picture(&cells, 10 + seeded_between(&random, 0, 31), 300, pulsar);
        add_picture(&cells, 150, 190, game % 4 < 2 ? "..O....O/OO.OOOO.OO/..O....O" : "");
        gol_config *const config = plane_config(200, 600, gol_rule_life());
        gol_error error;
        assert_int_equal(gol_config_set(config, "cycle_checked", "true", &error), GOL_OK);
        assert_int_equal(gol_config_set(config, "plane", game % 2 == 0 ? "true" : "false", &error), GOL_OK);
        sparse_twin pair = sparse_twin_start(*team, config, gol_rule_life(), cells, (gol_tuning){0});
        assert_int_equal(pair.game->spec.samples_by_count, game % 2 == 0);
        gol_outcome outcome = GOL_PAUSED;
        for (int64_t played = 0; outcome == GOL_PAUSED;) {
            if (pair.game->played > played && pair.game->search.state == CYCLE_NONE) {
                played = pair.game->played;
                rearrange_at_random(pair.game, &random, 0, 200);
            }
            assert_int_equal(gol_game_advance(pair.game, 1000, &(gol_hooks){.wants_pause = always}, &outcome, &error),
                             GOL_OK);
        }
        const gol_cycle expected = cycle_of(&pair.model);
        gol_cycle found = {0};
        assert_true(gol_game_cycle(pair.game, &found));
        assert_memory_equal(&found, &expected, sizeof found);
        sparse_twin_free(&pair);
    }
}

static void life_may_go_as_far_as_the_reach_and_no_further(void **team) {
    enum { REACH = 50 };
    for (int i = 0; i < 4; i++) {
        cell_set cells = {0};
        add_picture(&cells, i == 0 ? 0 : i == 3 ? 17 : 8, i == 2 ? 0 : i == 1 ? 17 : 8, gliders[i]);
        sparse_twin pair =
            sparse_twin_start(*team, plane_config(20, 20, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
        pair.game->reach = REACH;
        game_start_afresh(pair.game);
        int64_t beyond = 0;
        for (gol_region frame = {0}; frame.row >= -REACH && frame.col >= -REACH &&
                                     frame.row + frame.rows <= 20 + REACH && frame.col + frame.cols <= 20 + REACH;
             beyond++) {
            cell_set_step(&pair.model, pair.rule.birth, pair.rule.survival);
            frame = cell_set_around(&pair.model, (gol_region){0});
        }
        gol_outcome outcome = GOL_PAUSED;
        gol_error error;
        assert_int_equal(gol_game_advance(pair.game, i % 2 * (beyond - 1), NULL, &outcome, &error), GOL_OK);
        assert_int_equal(gol_game_advance(pair.game, i < 2 ? beyond : 1000, NULL, &outcome, &error), GOL_TOO_FAR);
        assert_int_equal(gol_game_generation(pair.game), beyond);
        assert_sparse_shows(&pair);
        sparse_twin_free(&pair);
    }
}

static double updates_of(const gol_game *game) {
    uint64_t updates = (uint64_t)gol_game_updates(game);
    comm_sum(game->team, &updates, 1);
    return (double)updates;
}

/* The cell updates for each generation of a game that is played in those steps, once it has fallen asleep. */
static double cost_in_steps(sparse_twin *pair, int64_t step) {
    pair->game->costs.passes = INT64_C(1) << 30; /* a survey could move the borders, which wakes the tiles */
    const int64_t start = gol_game_generation(pair->game) + 3 * step;
    for (int64_t next = start - 2 * step; next <= start; next += step) {
        sparse_twin_play(pair, next, true);
    }
    const double before = updates_of(pair->game);
    sparse_twin_play(pair, start + step, true);
    return (updates_of(pair->game) - before) / (double)step;
}

static void still_lifes_sleep_through_steps_of_any_length(void **team) {
    cell_set cells = {0};
    for (int i = 0; i < 100; i++) {
        add_picture(&cells, 31L * (i / 10), 47L * (i % 10), "OO/OO");
    }
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(300, 500, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
    static const int64_t steps[] = {16, 20, 1, 7, 33, 20};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        assert_true(cost_in_steps(&pair, steps[i]) == 0);
    }
    sparse_twin_free(&pair);
}

/* A blinker sleeps in passes of even depth, and a pulsar in those of 3, 6 and so on. Neither may in the others. */
static void oscillators_wake_for_the_depths_that_change_them(void **team) {
    seeded random = {.seed = 142};
    cell_set cells = {0};
    add_picture(&cells, 20, 20, pulsar);
    add_picture(&cells, 31, 300, "OOO");
    add_picture(&cells, 100, 100, gliders[3]);
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(200, 400, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
    static const int64_t steps[] = {6, 6, 6, 4, 4, 3, 12, 1, 16};
    for (int i = 0; i < 150; i++) {
        sparse_twin_play(&pair, gol_game_generation(pair.game) + steps[seeded_between(&random, 0, i < 100 ? 5 : 8)],
                         true);
    }
    sparse_twin_free(&pair);
}

static void a_pulsar_costs_the_tiles_that_it_touches(void **team) {
    cell_set cells = {0};
    add_picture(&cells, 9, 9, pulsar);
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(31, 31, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
    assert_in_range(cost_in_steps(&pair, 16), 1, 6 * TILE_ROWS * 96);
    sparse_twin_free(&pair);
}

static void a_spaceship_leaves_no_sectors_behind(void **team) {
    cell_set cells = {0};
    add_picture(&cells, 0, 0, ".O..O/O..../O...O/OOOO.");
    sparse_twin pair = sparse_twin_start(*team, plane_config(4, 5, gol_rule_life()), gol_rule_life(), cells,
                                         (gol_tuning){.threads = 1});
    sparse_twin_play(&pair, 5, false); /* a depth that is never used again */
    sparse_twin_play(&pair, 100005, false);
    assert_in_range(((const tiled *)pair.game->stripe)->sectors.count, 0, 200);
    sparse_twin_free(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_spread_in_all_directions),
        cmocka_unit_test(the_largest_grid_costs_only_its_cells),
        cmocka_unit_test(a_region_may_lie_outside_the_first_frame),
        cmocka_unit_test(a_patch_outside_the_first_frame_is_refused),
        cmocka_unit_test(a_soup_lies_in_the_middle_of_its_first_frame),
        cmocka_unit_test(a_long_halo_goes_in_several_rounds),
        cmocka_unit_test(a_cycle_is_found_whatever_the_tiles_do),
        cmocka_unit_test(life_may_go_as_far_as_the_reach_and_no_further),
        cmocka_unit_test(still_lifes_sleep_through_steps_of_any_length),
        cmocka_unit_test(oscillators_wake_for_the_depths_that_change_them),
        cmocka_unit_test(a_pulsar_costs_the_tiles_that_it_touches),
        cmocka_unit_test(a_spaceship_leaves_no_sectors_behind),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
