/* gol_game_get_pixels against a cell-by-cell reduction, alone and on several ranks. */
#include "base/numbers.h"
#include "reference/seeded.h"

#include <gol/picture.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum { GRIDS = 40, VIEWS = 6 };

static uint8_t expected_pixel(const gol_setup *setup, const uint8_t *cells, gol_region square) {
    int64_t states[8] = {0};
    for (int64_t row = square.row; row < square.row + square.rows; row++) {
        for (int64_t col = square.col; col < square.col + square.cols; col++) {
            states[cells[row * setup->cols + col]]++;
        }
    }
    const int64_t ages[3] = {states[GOL_YOUNG], states[GOL_MIDDLE_AGED], states[GOL_OLD] + states[GOL_OLD_LAST]};
    const int64_t infected = states[GOL_INFECTED] + states[GOL_INFECTED_1] + states[GOL_INFECTED_2];
    int commonest = 0;
    for (int age = 1; age < 3; age++) {
        commonest = ages[age] > ages[commonest] ? age : commonest;
    }
    int hue = setup->rule.kind == GOL_RULE_EXTENDED ? GOL_HUE_YOUNG + commonest : GOL_HUE_ALIVE;
    hue = infected > 0 ? GOL_HUE_INFECTED : hue;
    const int64_t count = infected > 0 ? infected : ages[0] + ages[1] + ages[2];
    const double share = (double)count / (double)(square.rows * square.cols);
    return (uint8_t)(count == 0 ? 0 : hue * GOL_SHADES + (int)(sqrt(share) * (GOL_SHADES - 1)));
}

/* Counted and not asserted, so that the root stays in step with the other ranks. */
static int64_t wrong_pixels(gol_game *game, const uint8_t *cells, gol_region region, int64_t scale) {
    const int64_t height = divide_up(region.rows, scale);
    const int64_t width = divide_up(region.cols, scale);
    const bool root = gol_team_rank(gol_game_team(game)) == 0;
    uint8_t *pixels = root ? memset(test_malloc((size_t)(height * width)), 0xff, (size_t)(height * width)) : NULL;
    gol_error error;
    assert_int_equal(gol_game_get_pixels(game, region, scale, pixels, &error), GOL_OK);
    int64_t wrong = 0;
    for (int64_t i = 0; root && i < height * width; i++) {
        const int64_t row = i / width * scale;
        const int64_t col = i % width * scale;
        const gol_region square = {region.row + row, region.col + col, min64(scale, region.rows - row),
                                   min64(scale, region.cols - col)};
        wrong += pixels[i] != expected_pixel(gol_game_setup(game), cells, square);
    }
    test_free(pixels);
    return wrong;
}

static gol_region any_region(seeded *random, const gol_setup *setup) {
    const int64_t row = seeded_between(random, 0, setup->rows - 1);
    const int64_t col = seeded_between(random, 0, setup->cols - 1);
    return (gol_region){row, col, seeded_between(random, 1, setup->rows - row),
                        seeded_between(random, 1, setup->cols - col)};
}

static void every_pixel_matches_its_cells(void **state) {
    static const int64_t scales[] = {1, 2, 3, 5, 10, 31, 63, 64, 65, 129, GOL_MAX_SIDE};
    static const double densities[] = {0, 0.0003, 0.01, 0.4, 1};
    seeded random = {.seed = 7};
    int64_t wrong = 0;
    for (int grid = 0; grid < GRIDS; grid++) {
        const int64_t rows = seeded_between(&random, 1, grid % 3 == 0 ? 9 : 300);
        gol_setup setup = gol_setup_default(rows, seeded_between(&random, 1, 700));
        setup.rule = grid % 2 == 0 ? gol_rule_life() : gol_rule_extended();
        const gol_region whole = {0, 0, setup.rows, setup.cols};
        uint8_t *cells = test_malloc((size_t)(setup.rows * setup.cols));
        seeded_cells(&random, setup.rule, densities[grid % 5], cells, setup.rows * setup.cols);
        gol_game *game = NULL;
        gol_error error;
        assert_int_equal(gol_game_create(*state, &setup, NULL, &game, &error), GOL_OK);
        assert_int_equal(gol_game_set_cells(game, whole, cells, &error), GOL_OK);
        for (int view = 0; view < VIEWS; view++) {
            const int64_t scale = scales[seeded_between(&random, 0, sizeof scales / sizeof *scales - 1)];
            wrong += wrong_pixels(game, cells, view < 2 ? whole : any_region(&random, &setup), scale);
        }
        gol_game_free(game);
        test_free(cells);
    }
    assert_int_equal(wrong, 0);
}

static void bad_regions_and_scales_are_refused(void **state) {
    static const gol_region outside[] = {
        {-1, 0, 2, 2}, {0, -1, 2, 2}, {0, 0, 0, 2},         {0, 0, 2, 0},
        {9, 0, 2, 2},  {0, 19, 2, 2}, {INT64_MAX, 0, 2, 2}, {1, 1, INT64_MAX, INT64_MAX},
    };
    const gol_setup setup = gol_setup_default(10, 20);
    gol_game *game = NULL;
    gol_error error;
    uint8_t pixels[4];
    assert_int_equal(gol_game_create(*state, &setup, NULL, &game, &error), GOL_OK);
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        assert_int_equal(gol_game_get_pixels(game, outside[i], 1, pixels, &error), GOL_BAD_ARGUMENT);
        assert_non_null(strstr(error.message, "10x20"));
        assert_int_equal(gol_game_save_image(game, "unused.png", &outside[i], &error), GOL_BAD_ARGUMENT);
    }
    const gol_region corner = {8, 18, 2, 2};
    assert_int_equal(gol_game_get_pixels(game, corner, 0, pixels, &error), GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_get_pixels(game, corner, GOL_MAX_SIDE + 1, pixels, &error), GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_get_pixels(game, corner, 1, pixels, &error), GOL_OK);
    gol_game_free(game);
}

int main(void) {
    gol_team *team = NULL;
    gol_error error;
    int failures = 1;
    if (gol_team_launch(&team, &error) == GOL_OK) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(every_pixel_matches_its_cells, team),
            cmocka_unit_test_prestate(bad_regions_and_scales_are_refused, team),
        };
        failures = cmocka_run_group_tests(tests, NULL, NULL);
    }
    gol_team_free(team);
    return failures;
}
