#include "cli/watch/view.h"

#include "base/contract.h"
#include "base/numbers.h"

enum { LARGEST_ZOOM = 8, PAN_STEPS_PER_WINDOW = 4 };

/* The cells in sight along one side of the grid. */
typedef struct view_range {
    int64_t first, count;
} view_range;

static bool view_is_valid(const watch_view *view) {
    return view->rows > 0 && view->cols > 0 && view->height > 0 && view->width > 0 && view->scale > 0 &&
           (view->zoom == 1 || (view->scale == 1 && view->zoom > 0 && view->zoom % 2 == 0));
}

static int64_t even_or_one(int64_t zoom) { return max64(1, zoom - zoom % 2); }

void view_focus(watch_view *view, gol_region region) {
    view->scale = max64(divide_up(region.rows, view->height), divide_up(region.cols, view->width));
    view->zoom = even_or_one(min64(min64(view->height / region.rows, view->width / region.cols), LARGEST_ZOOM));
    view->centre_row = region.row + region.rows / 2;
    view->centre_col = region.col + region.cols / 2;
    view->fitted = region.rows == view->rows && region.cols == view->cols;
    INVARIANT(view_is_valid(view));
}

void view_fit(watch_view *view) { view_focus(view, (gol_region){0, 0, view->rows, view->cols}); }

watch_view view_start(int64_t rows, int64_t cols) {
    REQUIRE(rows > 0 && cols > 0);
    watch_view view = {.rows = rows, .cols = cols, .height = 1, .width = 1};
    view_fit(&view);
    return view;
}

static void fit_if_all_is_in_sight(watch_view *view) {
    watch_view whole = *view;
    view_fit(&whole);
    if (view->fitted || (view->scale >= whole.scale && view->zoom <= whole.zoom)) {
        *view = whole;
    }
    INVARIANT(view_is_valid(view));
}

void view_resize(watch_view *view, int64_t height, int64_t width) {
    REQUIRE(height > 0 && width > 0);
    view->height = height;
    view->width = width;
    fit_if_all_is_in_sight(view);
}

void view_zoom_in(watch_view *view) {
    if (view->scale > 1) {
        view->scale /= 2;
    } else {
        view->zoom = min64(view->zoom * 2, LARGEST_ZOOM);
    }
    view->fitted = false;
    fit_if_all_is_in_sight(view);
}

void view_zoom_out(watch_view *view) {
    if (view->zoom > 1) {
        view->zoom = even_or_one(view->zoom / 2);
    } else {
        view->scale *= 2;
    }
    fit_if_all_is_in_sight(view);
}

/* It starts on a multiple of the scale, so that panning moves the dots without changing them. */
static view_range range_in_sight(const watch_view *view, int64_t side, int64_t dots, int64_t centre) {
    const int64_t room = max64(1, dots / view->zoom);
    const int64_t furthest = max64(0, divide_up(side, view->scale) - room);
    const int64_t first = min64(max64(0, centre / view->scale - room / 2), furthest) * view->scale;
    return (view_range){first, min64(room * view->scale, side - first)};
}

static int64_t panned_centre(const watch_view *view, int64_t side, int64_t dots, int64_t centre, int steps) {
    const int64_t room = max64(1, dots / view->zoom);
    const int64_t step = max64(1, room / PAN_STEPS_PER_WINDOW) * view->scale;
    /* From the middle of what is in sight: a centre beyond an edge would swallow the first steps back. */
    const int64_t middle = range_in_sight(view, side, dots, centre).first + room / 2 * view->scale;
    const bool all_in_sight = room * view->scale >= side;
    return steps == 0 || all_in_sight ? centre : min64(max64(0, middle + steps * step), side - 1);
}

void view_pan(watch_view *view, int down, int right) {
    view->centre_row = panned_centre(view, view->rows, view->height, view->centre_row, down);
    view->centre_col = panned_centre(view, view->cols, view->width, view->centre_col, right);
}

gol_region view_region(const watch_view *view) {
    INVARIANT(view_is_valid(view));
    const view_range rows = range_in_sight(view, view->rows, view->height, view->centre_row);
    const view_range cols = range_in_sight(view, view->cols, view->width, view->centre_col);
    ENSURE(rows.count > 0 && cols.count > 0);
    return (gol_region){rows.first, cols.first, rows.count, cols.count};
}
