#include "cli/watch/view.h"

#include "base/contract.h"
#include "base/numbers.h"

enum { LARGEST_ZOOM = 8, PAN_STEPS_PER_WINDOW = 4, LEAST_ROOM = 6 };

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
    view->centre_row = view->margin + region.row + region.rows / 2;
    view->centre_col = view->margin + region.col + region.cols / 2;
    view->fitted = region.rows == view->rows && region.cols == view->cols;
    view->follows = false;
    INVARIANT(view_is_valid(view));
}

static void show_all(watch_view *view) {
    view_focus(view, (gol_region){-view->margin, -view->margin, view->rows, view->cols});
}

/* Adds room to move in to the cells along one side, as far as the grid has any. */
static view_range with_room(const watch_view *view, int64_t side, view_range cells) {
    const int64_t room = max64(cells.count / 8, LEAST_ROOM);
    const int64_t first = max64(cells.first - room, -view->margin);
    return (view_range){first, min64(cells.first + cells.count + room, side - view->margin) - first};
}

void view_fit(watch_view *view) {
    if (view->cells.rows == 0) {
        show_all(view);
        return;
    }
    const view_range rows = with_room(view, view->rows, (view_range){view->cells.row, view->cells.rows});
    const view_range cols = with_room(view, view->cols, (view_range){view->cells.col, view->cells.cols});
    view_focus(view, (gol_region){rows.first, cols.first, rows.count, cols.count});
    view->follows = true;
}

static bool is_in_sight(const watch_view *view, gol_region cells) {
    const gol_region sight = view_region(view);
    return cells.row >= sight.row && cells.row + cells.rows <= sight.row + sight.rows && cells.col >= sight.col &&
           cells.col + cells.cols <= sight.col + sight.cols;
}

void view_track(watch_view *view, gol_region cells) {
    view->cells = cells.rows > 0 ? cells : view->cells;
    if (!view->follows) {
        return;
    }
    watch_view closest = *view;
    view_fit(&closest);
    const bool have_shrunk = view->scale * closest.zoom > 2 * closest.scale * view->zoom;
    if (have_shrunk || !is_in_sight(view, view->cells)) {
        *view = closest;
    }
    /* A dot's cells start on a multiple of the scale, which in a small window may cost more than the room. */
    while (!view->fitted && !is_in_sight(view, view->cells)) {
        view_zoom_out(view);
        view->follows = true;
    }
}

watch_view view_start(int64_t rows, int64_t cols) {
    REQUIRE(rows > 0 && cols > 0);
    watch_view view = {.rows = rows, .cols = cols, .height = 1, .width = 1};
    view_fit(&view);
    return view;
}

watch_view view_start_on_plane(int64_t rows, int64_t cols) {
    watch_view view = view_start(rows + 2 * GOL_PLANE_REACH, cols + 2 * GOL_PLANE_REACH);
    view.margin = GOL_PLANE_REACH;
    return view;
}

static void fit_if_all_is_in_sight(watch_view *view) {
    watch_view whole = *view;
    show_all(&whole);
    whole.follows = view->follows;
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
    view->fitted = view->follows = false;
    fit_if_all_is_in_sight(view);
}

void view_zoom_out(watch_view *view) {
    if (view->zoom > 1) {
        view->zoom = even_or_one(view->zoom / 2);
    } else {
        view->scale *= 2;
    }
    view->follows = false;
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
    view->follows = view->follows && down == 0 && right == 0;
    view->centre_row = panned_centre(view, view->rows, view->height, view->centre_row, down);
    view->centre_col = panned_centre(view, view->cols, view->width, view->centre_col, right);
}

gol_region view_region(const watch_view *view) {
    INVARIANT(view_is_valid(view));
    const view_range rows = range_in_sight(view, view->rows, view->height, view->centre_row);
    const view_range cols = range_in_sight(view, view->cols, view->width, view->centre_col);
    ENSURE(rows.count > 0 && cols.count > 0);
    return (gol_region){rows.first - view->margin, cols.first - view->margin, rows.count, cols.count};
}
