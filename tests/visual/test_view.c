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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_stays_on_the_grid_and_in_the_window),
        cmocka_unit_test(panning_reaches_both_corners_and_turns_back_at_once),
        cmocka_unit_test(zooming_in_keeps_the_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
