/* The viewer's fitting, zooming and panning, for grids and windows of any size. */
#include "base/numbers.h"
#include "cli/watch/view.h"
#include "reference/seeded.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { VIEWS = 500, MOVES = 40, ZOOMS_FROM_END_TO_END = 40 };

static int64_t any_side(seeded *random) {
    return seeded_between(random, 1, min64(INT64_C(1) << seeded_between(random, 0, 31), GOL_MAX_SIDE));
}

static void resize_at_random(watch_view *view, seeded *random) {
    const int64_t height = 2 * seeded_between(random, 1, 60);
    view_resize(view, height, seeded_between(random, 1, 200));
}

static watch_view any_view(seeded *random) {
    const int64_t rows = any_side(random);
    watch_view view = view_start(rows, any_side(random));
    resize_at_random(&view, random);
    return view;
}

static void assert_whole_grid(const watch_view *view) {
    const gol_region whole = {0, 0, view->rows, view->cols};
    const gol_region region = view_region(view);
    assert_memory_equal(&region, &whole, sizeof whole);
}

static void move_at_random(watch_view *view, seeded *random) {
    switch (seeded_between(random, 0, 5)) {
    case 0:
        view_zoom_out(view);
        break;
    case 1:
        resize_at_random(view, random);
        break;
    case 2:
        view_pan(view, (int)seeded_between(random, -9, 9), 0);
        break;
    case 3:
        view_pan(view, 0, (int)seeded_between(random, -9, 9));
        break;
    default:
        view_zoom_in(view);
    }
}

static void the_view_stays_on_the_grid_and_in_the_window(void **state) {
    (void)state;
    seeded random = {.seed = 1};
    for (int i = 0; i < VIEWS; i++) {
        watch_view view = any_view(&random);
        assert_whole_grid(&view);
        for (int move = 0; move < MOVES; move++) {
            move_at_random(&view, &random);
            const gol_region region = view_region(&view);
            assert_in_range(region.rows, 1, view.rows);
            assert_in_range(region.cols, 1, view.cols);
            assert_in_range(region.row, 0, view.rows - region.rows);
            assert_in_range(region.col, 0, view.cols - region.cols);
            assert_true(region.rows == 1 || divide_up(region.rows, view.scale) * view.zoom <= view.height);
            assert_true(region.cols == 1 || divide_up(region.cols, view.scale) * view.zoom <= view.width);
        }
        for (int step = 0; step < ZOOMS_FROM_END_TO_END; step++) {
            view_zoom_out(&view);
        }
        assert_true(view.fitted);
        assert_whole_grid(&view);
    }
}

static void panning_reaches_both_corners_and_turns_back_at_once(void **state) {
    (void)state;
    watch_view view = view_start(1001, 777);
    view_resize(&view, 44, 80);
    view_zoom_in(&view);
    view_zoom_in(&view);
    for (int step = 0; step < MOVES; step++) {
        view_pan(&view, 1, 1);
    }
    const gol_region corner = view_region(&view);
    assert_int_equal(corner.row + corner.rows, 1001);
    assert_int_equal(corner.col + corner.cols, 777);
    view_pan(&view, -1, -1);
    assert_int_equal(view_region(&view).row, corner.row - 11 * view.scale);
    assert_int_equal(view_region(&view).col, corner.col - 20 * view.scale);
    for (int step = 0; step < MOVES; step++) {
        view_pan(&view, -1, -1);
    }
    assert_int_equal(view_region(&view).row + view_region(&view).col, 0);
}

static void zooming_in_keeps_the_centre(void **state) {
    (void)state;
    watch_view view = view_start(GOL_MAX_SIDE, 40000);
    view_resize(&view, 48, 80);
    for (int step = 0; step < ZOOMS_FROM_END_TO_END; step++) {
        view_zoom_in(&view);
    }
    const gol_region expected = {GOL_MAX_SIDE / 2 - 3, 20000 - 5, 6, 10};
    const gol_region region = view_region(&view);
    assert_memory_equal(&region, &expected, sizeof expected);
}

static void assert_in_sight(const watch_view *view, gol_region cells) {
    const gol_region sight = view_region(view);
    assert_true(sight.row <= cells.row && cells.row + cells.rows <= sight.row + sight.rows);
    assert_true(sight.col <= cells.col && cells.col + cells.cols <= sight.col + sight.cols);
}

static void a_view_that_follows_keeps_the_cells_in_sight_and_large(void **state) {
    (void)state;
    seeded random = {.seed = 7};
    watch_view view = view_start_on_plane(35, 35);
    view_track(&view, (gol_region){16, 16, 3, 3});
    view_fit(&view);
    for (int i = 0; i < VIEWS; i++) {
        const int64_t reach = INT64_C(1) << seeded_between(&random, 0, 29);
        gol_region cells = {seeded_between(&random, -reach, reach), 0, 0, 0};
        cells.col = seeded_between(&random, -reach, reach);
        cells.rows = seeded_between(&random, 1, reach);
        cells.cols = seeded_between(&random, 1, reach);
        resize_at_random(&view, &random);
        view_track(&view, cells);
        assert_in_sight(&view, cells);
        const int64_t dots = min64(view.height, view.width);
        assert_true(dots < 20 || view.scale * dots <= 4 * (max64(cells.rows, cells.cols) + 12) + 2 * dots);
    }
}

static void following_is_calm_and_ends_when_the_view_is_moved(void **state) {
    (void)state;
    watch_view view = view_start_on_plane(35, 35);
    view_resize(&view, 44, 80);
    gol_region glider = {16, 16, 3, 3};
    view_track(&view, glider);
    view_fit(&view);
    int moves = 0;
    for (int step = 0; step < 100; step++) {
        const int64_t before = view_region(&view).row;
        glider.row--;
        view_track(&view, glider);
        assert_in_sight(&view, glider);
        moves += view_region(&view).row != before;
    }
    assert_in_range(moves, 1, 15);

    view_pan(&view, 0, 1);
    const gol_region panned = view_region(&view);
    glider.row -= 1000;
    view_track(&view, glider);
    view_track(&view, (gol_region){0});
    assert_int_equal(view_region(&view).row, panned.row);
    view_fit(&view);
    assert_in_sight(&view, glider);
    assert_int_equal(view.zoom, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_stays_on_the_grid_and_in_the_window),
        cmocka_unit_test(panning_reaches_both_corners_and_turns_back_at_once),
        cmocka_unit_test(zooming_in_keeps_the_centre),
        cmocka_unit_test(a_view_that_follows_keeps_the_cells_in_sight_and_large),
        cmocka_unit_test(following_is_calm_and_ends_when_the_view_is_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
