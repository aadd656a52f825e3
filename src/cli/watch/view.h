/* Which part of a grid or of the plane the viewer shows, and how large. A character is one dot wide and two high. */
#ifndef GOL_CLI_WATCH_VIEW_H
#define GOL_CLI_WATCH_VIEW_H

#include <gol/rows.h>

#include <stdbool.h>
#include <stdint.h>

/* A dot stands for `scale` cells a side, and a cell takes `zoom` dots a side.
 * Invariant: all sizes are positive; `scale` or `zoom` is 1, and a larger `zoom` is even, so that cells fill whole
 * characters. */
typedef struct watch_view {
    int64_t rows, cols;             /* the grid's, or those of all that life can reach on the plane */
    int64_t margin;                 /* how far that lies above and left of cell 0,0 */
    int64_t height, width;          /* the window's, in dots */
    int64_t centre_row, centre_col; /* a cell, counted from that corner */
    int64_t scale, zoom;
    bool fitted;      /* it shows the whole grid, whatever the window's size */
    gol_region cells; /* where view_track last saw any; empty in a view that does not track them */
    bool follows;     /* it keeps those in sight, until it is moved */
} watch_view;

/* Makes a fitted view of a grid, in the smallest window. Pre: both sides are positive. */
watch_view view_start(int64_t rows, int64_t cols);

/* The same for the plane, around a first frame of that size. */
watch_view view_start_on_plane(int64_t rows, int64_t cols);

/* Gives the view a window of that many dots. Pre: both sides are positive. */
void view_resize(watch_view *view, int64_t height, int64_t width);

/* Shows the whole grid, from now on whatever the window's size; or, in a view that tracks the cells, follows them. */
void view_fit(watch_view *view);

/* Tells the view where the cells are, if anywhere. One that follows them moves only when they leave its sight or have
 * become small in it, so that it stays calm. */
void view_track(watch_view *view, gol_region cells);

/* Puts `region` in the middle, about as large as the window allows. Pre: it lies within the grid. */
void view_focus(watch_view *view, gol_region region);

/* Go one step closer to, or further from, the same centre; no further than the whole grid. */
void view_zoom_in(watch_view *view);
void view_zoom_out(watch_view *view);

/* Moves the view by that many quarters of the window, but not off the grid. */
void view_pan(watch_view *view, int down, int right);

/* The cells in sight. Post: they lie within the grid. */
gol_region view_region(const watch_view *view);

#endif
