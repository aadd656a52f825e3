/* A tile must wake for the farthest change that can reach it, and forget its sleep when the cells are replaced. */
#include "engine/tile_width.h"
#include "engine/twin.h"

#include <gol/info.h>

#include <string.h>

enum { TWO_PASSES = 2 * PASS_DEPTH };

/* Post: both start afresh from the model's cells. The game keeps its tiles' width, even if it was made as a soup. */
static void restart(twin pair) {
    const gol_region all = {0, 0, pair.model->setup.rows, pair.model->setup.cols};
    gol_error error;
    assert_int_equal(gol_game_set_cells(pair.game, all, pair.model->cells, &error), GOL_OK);
    pair.model->generation = 0;
}

static void restart_from_one_cell(twin pair, int64_t row, int64_t col) {
    memset(pair.model->cells, GOL_DEAD, (size_t)(pair.model->setup.rows * pair.model->setup.cols));
    draw_picture(pair.model, row, col, "O");
    restart(pair);
}

static void seek(gol_game *game, int64_t generation) {
    gol_error error;
    assert_int_equal(gol_game_seek(game, generation, &error), GOL_OK);
}

/* A lone cell's front comes at the upper left corner of cell (row, col) along each diagonal. It crosses in the second
 * pass, when the tiles beyond have fallen asleep: in that pass's first generation, or in its last. */
static void fronts_cross_the_corner(const gol_team *team, gol_setup setup, int64_t row, int64_t col) {
    const twin pair = twin_start(team, reference_create(&setup), (gol_tuning){.threads = 1});
    for (int i = 0; i < 8; i++) {
        const int64_t distance = i < 4 ? PASS_DEPTH + 1 : TWO_PASSES;
        restart_from_one_cell(pair, i & 1 ? row - distance : row + distance - 1,
                              i & 2 ? col - distance : col + distance - 1);
        twin_play(pair, TWO_PASSES, false);
    }
    twin_free(pair);
}

/* Each stripe ends in a tile that is one row less than a pass deep. */
static gol_setup parity_grid(const gol_team *team, int64_t cols, bool wrap) {
    const int ranks = gol_team_size(team);
    const int64_t whole_tiles = ranks == 1 ? 3 : 2;
    return setup_for(ranks * (whole_tiles * TILE_HEIGHT + PASS_DEPTH - 1), cols, parity_rule(), wrap);
}

/* Post: the first row of the last stripe; or, on one rank, of a tile. */
static int64_t inner_border(const gol_team *team, const gol_setup *setup) {
    const int ranks = gol_team_size(team);
    gol_plan plan;
    gol_error error;
    assert_int_equal(gol_plan_rank(setup, NULL, ranks, ranks - 1, &plan, &error), GOL_OK);
    return ranks > 1 ? plan.first_row : TILE_HEIGHT;
}

static void fronts_enter_narrow_and_wide_tiles(void **team) {
    static const int64_t widths[] = {1600, 1600, 1984};
    for (int game = 0; game < 3; game++) {
        gol_setup setup = parity_grid(*team, widths[game], false);
        setup.soup = game > 0;
        fronts_cross_the_corner(*team, setup, inner_border(*team, &setup), tile_width_of(&setup));
    }
}

static void fronts_cross_the_seams_of_a_torus(void **team) {
    fronts_cross_the_corner(*team, parity_grid(*team, 960, true), 0, 0);
}

/* The widest last tile that a pass can cross, on its way round the torus. */
static void fronts_pass_through_a_narrow_last_tile(void **team) {
    gol_setup setup = parity_grid(*team, 1000, true);
    while (setup.cols % tile_width_of(&setup) != PASS_DEPTH - 1) {
        setup.cols++;
    }
    const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){.threads = 1});
    const int64_t starts[2] = {PASS_DEPTH, setup.cols - TWO_PASSES};
    for (int i = 0; i < 2; i++) {
        /* Too far from the first and the last row for the halos to wake anything. */
        restart_from_one_cell(pair, setup.rows / 2, starts[i]);
        twin_play(pair, TWO_PASSES, false);
    }
    twin_free(pair);
}

/* The replay's halo equals the last one that the empty tiles beyond the seam saw, yet it is news to them. */
static void a_replay_crosses_the_seam_again(void **team) {
    const gol_setup setup = parity_grid(*team, 100, true);
    const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){.look_back = 1000});
    restart_from_one_cell(pair, PASS_DEPTH - 1, 50);
    twin_play(pair, PASS_DEPTH, false);
    seek(pair.game, 0);
    twin_play(pair, PASS_DEPTH, false);
    twin_free(pair);
}

/* Every pass here is a whole one, so only the change of cells tells the tiles that they may not sleep on. */
static void a_settled_game_wakes_when_it_is_rewound_or_edited(void **team) {
    enum { SETTLED = 8 * PASS_DEPTH };
    for (int soup = 0; soup <= 1; soup++) {
        gol_setup setup = setup_for(100, 100, gol_rule_life(), false);
        setup.soup = soup;
        setup.density = 0.02;
        reference *const model = reference_create(&setup);
        if (!soup) {
            draw_picture(model, 50, 50, "OO/O");
        }
        const twin pair = twin_start(*team, reference_copy(model), (gol_tuning){.look_back = 1000});
        twin_play(pair, SETTLED, false);
        seek(pair.game, 0);
        assert_game_shows(pair.game, model);
        twin_play(pair, SETTLED, false);
        draw_picture(pair.model, 70, 20, ".OO/OO/.O");
        restart(pair);
        twin_play(pair, PASS_DEPTH, false);
        reference_free(model);
        twin_free(pair);
    }
}

/* Without `old_cycles`, a block of these four states repeats every four generations, so its tiles sleep. */
static void draw_ageing_block(reference *model, int64_t row, int64_t col) {
    static const uint8_t states[4] = {GOL_DEAD, GOL_YOUNG, GOL_MIDDLE_AGED, GOL_OLD};
    for (int i = 0; i < 4; i++) {
        *reference_cell(model, row + i / 2, col + i % 2) = states[i];
    }
}

/* Blocks lie across the borders of a long line of tiles. A virus that lands on one half must end the other too. */
static void a_landing_wakes_the_tile_beside_it(void **team) {
    for (int tall = 0; tall <= 1; tall++) {
        gol_setup setup = setup_for(tall ? 100 * TILE_HEIGHT : 2, tall ? 2 : 48000, gol_rule_extended(), false);
        setup.rule.old_cycles = 0;
        setup.viruses = tall ? 1 : 3;
        reference *const model = reference_create(&setup);
        const int64_t side = tall ? TILE_HEIGHT : tile_width_of(&setup);
        for (int64_t border = side; border < (tall ? setup.rows : setup.cols); border += side) {
            draw_ageing_block(model, tall ? border - 1 : 0, tall ? 0 : border - 1);
        }
        const int64_t before = reference_counts(model).population;
        const twin pair = twin_start(*team, model, (gol_tuning){.threads = 1});
        twin_play(pair, (int64_t)20 * PASS_DEPTH, true);
        assert_in_range(reference_counts(model).population, before / 2, before - 1);
        twin_free(pair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fronts_enter_narrow_and_wide_tiles),
        cmocka_unit_test(fronts_cross_the_seams_of_a_torus),
        cmocka_unit_test(fronts_pass_through_a_narrow_last_tile),
        cmocka_unit_test(a_replay_crosses_the_seam_again),
        cmocka_unit_test(a_settled_game_wakes_when_it_is_rewound_or_edited),
        cmocka_unit_test(a_landing_wakes_the_tile_beside_it),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
