/* What lies west and east of a panel's tiles. They have no margins, so a ghost word column is made on each side. */
#ifndef GOL_KERNEL_PANEL_EDGES_H
#define GOL_KERNEL_PANEL_EDGES_H

#include "kernel/loops/pair.h"

/* A slice at work, as copies that no store to its cells can change. Its row 0 is the one above the slice. */
typedef struct slice_work {
    panel_shape shape;
    panel_cells cells;
    int rows;         /* the slice's own */
    ptrdiff_t stride; /* the words of a plane in the rows that are read */
    uint64_t *ghosts;
} slice_work;

static inline uint64_t *plane_in(const slice_work *work, int column, int plane) {
    return panel_column(&work->shape, work->cells, column) + plane * work->cells.plane_stride;
}

SPECIALISED uint64_t *ghost_in(logic_kind kind, const slice_work *work, int ghost, int plane) {
    return work->ghosts + (ghost * planes_of(kind) + plane) * work->stride;
}

/* That bit of one lane. */
static inline vec bit_at(panel_place place) {
    uint64_t lanes[LANES] = {0};
    if (place.lane < LANES) {
        lanes[place.lane] = UINT64_C(1) << place.bit;
    }
    return get(lanes);
}

/* Copies a torus's first column to `beyond`, the place after its last. */
static inline void wrap_east(const slice_work *work, int plane, panel_place beyond) {
    const uint64_t *const from = plane_in(work, 0, plane);
    uint64_t *const to = plane_in(work, beyond.column, plane);
    const vec bit = bit_at(beyond);
    for (ptrdiff_t at = 0; at < work->stride; at += LANES) {
        put(to + at, get(to + at) | (splat(from[at]) << beyond.bit & bit));
    }
}

/* Where the ghosts of each lane's tile come from: its own two ends, and the nearer ends of the tiles beside it. */
typedef struct ghost_sources {
    const uint64_t *before, *first, *last, *after;
} ghost_sources;

/* West of a tile's first word is its last, one bit up, above the last cell of the tile before. East is alike. */
static inline void put_ghosts(uint64_t *west, uint64_t *east, vec before, vec first, vec last, vec after) {
    put(west, last << 1 | before >> 63);
    put(east, first >> 1 | after << 63);
}

/* The tile before a lane's first is the last of the lane before, and the one after its last is the next lane's first.
 * That will be overwritten by then, so it is kept as the ghost LAST_BEYOND. */
SPECIALISED void make_first_ghosts(logic_kind kind, bool wrap, bool is_only, const slice_work *work, int plane,
                                   ghost_sources from) {
    uint64_t *const west = ghost_in(kind, work, WEST_GHOST, plane);
    uint64_t *const east = ghost_in(kind, work, EAST_GHOST, plane);
    uint64_t *const kept = ghost_in(kind, work, LAST_BEYOND, plane);
    const panel_place end = work->shape.last;
    const uint64_t *const of_end = plane_in(work, end.column, plane) + end.lane;
    const uint64_t if_full = work->shape.cols == 64L * LANES * work->shape.columns ? UINT64_MAX : 0;
    const ptrdiff_t words = work->stride;
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < words; at += LANES) {
        const vec first = get(from.first + at);
        const vec last = get(from.last + at);
        const vec before =
            lanes_before(wrap ? splat(of_end[at]) << (63 - end.bit) : splat(0), is_only ? last : get(from.before + at));
        const vec beyond = lanes_after(first, wrap ? first & if_full : splat(0));
        put_ghosts(west + at, east + at, before, first, last, is_only ? beyond : get(from.after + at));
        if (!is_only) {
            put(kept + at, beyond);
        }
    }
}

/* Makes the word columns west and east of each lane's tile whose first is `column`.
 * Pre: the columns before it were played, and no other. */
SPECIALISED void make_tile_ghosts(logic_kind kind, const slice_work *work, int column, int plane) {
    const int end = column + work->shape.tile.words;
    const bool is_last = end == work->shape.columns;
    const ghost_sources from = {plane_in(work, (column > 0 ? column : work->shape.columns) - 1, plane),
                                plane_in(work, column, plane), plane_in(work, end - 1, plane),
                                is_last ? ghost_in(kind, work, LAST_BEYOND, plane) : plane_in(work, end, plane)};
    if (column > 0) {
        uint64_t *const west = ghost_in(kind, work, WEST_GHOST, plane);
        uint64_t *const east = ghost_in(kind, work, EAST_GHOST, plane);
        const ptrdiff_t words = work->stride;
#pragma GCC unroll 2
        for (ptrdiff_t at = 0; at < words; at += LANES) {
            put_ghosts(west + at, east + at, get(from.before + at), get(from.first + at), get(from.last + at),
                       get(from.after + at));
        }
    } else if (work->shape.wrap) {
        is_last ? make_first_ghosts(kind, true, true, work, plane, from)
                : make_first_ghosts(kind, true, false, work, plane, from);
    } else {
        is_last ? make_first_ghosts(kind, false, true, work, plane, from)
                : make_first_ghosts(kind, false, false, work, plane, from);
    }
}

/* Whether the pair that starts at that word column plays the place. */
static inline bool is_in_pair(panel_place place, int column) {
    return place.lane < LANES && place.column / 2 == column / 2;
}

/* Makes a column of cells dead, if the pair has just played it. */
SPECIALISED void fence_pair(logic_kind kind, const slice_work *work, column_pair pair, int column, panel_place place) {
    if (!is_in_pair(place, column)) {
        return;
    }
    const vec keep = ~bit_at(place);
    for (int plane = 0; plane < planes_of(kind); plane++) {
        uint64_t *const words = (place.column == column ? pair.next_left : pair.next_right) + plane * pair.plane_stride;
        const ptrdiff_t end = work->stride - LANES;
#pragma GCC unroll 2
        for (ptrdiff_t at = LANES; at < end; at += LANES) {
            put(words + at, get(words + at) & keep);
        }
    }
}

#endif
