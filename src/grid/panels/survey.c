/* What a pass would cost in tiles. Panels do not know what changes, so a few probes are copied out and played. */
#include "base/contract.h"
#include "base/numbers.h"
#include "grid/geometry/costs.h"
#include "grid/geometry/layout.h"
#include "grid/panels/calls.h"

/* Rows of a panel that are played for `depth` generations. Invariant: it has that many more at each end. */
typedef struct probe {
    const panel *of;
    int first, rows, depth;
} probe;

/* Adds to changes[t] the bits in which any word of tile column t differs. Pre: `rows` is a multiple of MAX_LANES. */
static void find_changes(const panel_layout *layout, panel_cells a, panel_cells b, int rows, uint64_t *changes) {
    const panel_shape *const shape = &layout->shape;
    const ptrdiff_t lanes = layout->lanes;
    const int of_lane = panel_tiles_in_lane(layout);
    for (int column = 0; column < shape->columns; column++) {
        uint64_t differ[MAX_LANES] = {0};
        for (int plane = 0; plane < shape->tile.planes; plane++) {
            const uint64_t *const one = panel_column(shape, a, column) + plane * a.plane_stride;
            const uint64_t *const other = panel_column(shape, b, column) + plane * b.plane_stride;
            for (ptrdiff_t at = 0; at < rows * lanes; at += MAX_LANES) {
                for (int i = 0; i < MAX_LANES; i++) {
                    differ[i] |= one[at + i] ^ other[at + i];
                }
            }
        }
        for (int i = 0; i < MAX_LANES; i++) {
            changes[i % lanes * of_lane + column / shape->tile.words] |= differ[i];
        }
    }
}

/* Post: false if memory is short; else `changes` has gained what find_changes sees. */
static bool play_probe(const panelled *self, const panel_worker *worker, probe taken, uint64_t *changes) {
    const stripe_spec *const spec = &self->base.spec;
    panel_cells old = taken.of->of_slot[SLOT_LIVE];
    if (old.words == NULL) {
        return true;
    }
    panel_cells copy = cells_create(&self->layout, PROBE_ROWS);
    if (copy.words == NULL) {
        return false;
    }
    cells_copy_rows(&self->layout, copy, -taken.depth, old, taken.first - taken.depth, taken.rows + 2 * taken.depth);
    for (int reach = taken.depth - 1; reach >= 0; reach--) {
        const panel_slice slice = {{-reach, taken.rows + reach}, .room = worker->room};
        spec->kernel->step_panel(&self->layout.shape, &spec->rule->logic, copy, &slice, NULL);
        copy = panel_turned(&self->layout.shape, copy);
    }
    old.words += (ptrdiff_t)taken.first * self->layout.lanes;
    find_changes(&self->layout, old, copy, taken.rows, changes);
    cells_free(&self->layout, copy, PROBE_ROWS);
    return true;
}

/* Whether any of those columns changed, as far as the bits tell, each of which stands for several. */
static bool has_change(const panel_layout *layout, const uint64_t *changes, int64_t left, int64_t right) {
    const int64_t first = max64(left, 0) / layout->shape.tile.words;
    const int64_t end = divide_up(min64(right, layout->shape.cols), layout->shape.tile.words);
    uint64_t any = 0;
    for (int64_t word = first / 64; 64 * word < end; word++) {
        any |= changes[word] & low_bits(min64(end - 64 * word, 64)) & ~low_bits(max64(first - 64 * word, 0));
    }
    return any != 0;
}

/* The share of a row of such tiles that would be awake. */
static double share_awake(const panel_layout *layout, const uint64_t *changes, const tile_layout *tiles) {
    const int64_t width = tile_width(tiles->shape);
    int64_t awake = 0;
    for (int64_t left = 0; left < tiles->cols; left += width) {
        awake += has_change(layout, changes, left - MAX_DEPTH, left + width + MAX_DEPTH);
    }
    return (double)awake / (double)tiles->tile_cols;
}

/* The longest period, of 1, 2, 4, 8 and 16, that tiles would have slept through in one of the last passes. */
static int sleeping_period(const panelled *self, uint64_t chance) {
    const int depth = self->depths[chance % (uint64_t)min64(self->passes, REMEMBERED_PASSES)];
    return depth & -depth;
}

/* The first surveys come too often for a deep probe, and most of what sleeps has a period of 2.
 * Post: it has no rows if the panel is too short. */
static probe probe_near(const panelled *self, int64_t row, uint64_t chance) {
    enum { EARLY_PASSES = 8 };
    const panel *const of = &self->panels[panel_at(&self->layout, row)];
    const int deepest = self->passes > EARLY_PASSES && of->rows >= PROBE_ROWS ? MAX_DEPTH : 2;
    const int depth = (int)min64(sleeping_period(self, chance), deepest);
    const int rows = (int)min64(PROBE_ROWS, max64(of->rows - 2 * depth, 0) / MAX_LANES * MAX_LANES);
    return (probe){of, (int)max64(min64(row - of->top, of->rows - rows - depth), depth), rows, depth};
}

/* Each probe lies in its own part of the stripe, at a place that changes from one survey to the next. One that cannot
 * be taken finds all awake. Post: awake[width] is the share of such tiles that would be. */
static void find_awake_shares(const panelled *self, const tile_layout *tiles, double *awake) {
    const int64_t rows = self->layout.rows;
    const int probes = probes_for(rows);
    double found[MOST_PROBES][WHOLE_ROWS];
#pragma omp parallel for schedule(static) num_threads(self->layout.threads)
    for (int i = 0; i < probes; i++) {
        const uint64_t chance = key_of((uint64_t)(self->passes * MOST_PROBES + i));
        const probe taken =
            probe_near(self, rows * i / probes + (int64_t)(chance % (uint64_t)(rows / probes)), key_of(chance));
        uint64_t changes[MOST_PANEL_COLS / 64] = {0};
        const bool is_known = taken.rows > 0 && play_probe(self, &self->workers[omp_get_thread_num()], taken, changes);
        for (width_choice width = TWO_WORDS; width <= WIDEST_TILES; width++) {
            found[i][width] = is_known ? share_awake(&self->layout, changes, &tiles[width]) : 1;
        }
    }
    for (width_choice width = TWO_WORDS; width <= WIDEST_TILES; width++) {
        awake[width] = 0;
        for (int i = 0; i < probes; i++) {
            awake[width] += found[i][width] / probes;
        }
    }
}

/* The tiles that the slots fill, as if of that shape. */
static double stored_tiles(const panelled *self, tile_shape shape) {
    double rows = 0;
    for (const panel *of = self->panels; of < self->panels + self->layout.panels; of++) {
        for (slot_id slot = SLOT_LIVE; slot < SLOTS; slot++) {
            rows += panel_is_first_with(of, slot) ? of->rows : 0;
        }
    }
    return rows / TILE_ROWS * (double)self->layout.shape.cols / tile_width(shape);
}

static double cost_of_converting(const panelled *self, tile_shape shape) {
    return stored_tiles(self, shape) * conversion_cost(shape);
}

void panels_survey(const stripe *base, stripe_survey *survey) {
    const panelled *const self = (const panelled *)base;
    REQUIRE(self->passes > 0);
    stripe_spec other = base->spec;
    other.threads = self->offered_threads;
    survey->present = survey->cost[WHOLE_ROWS] = (uint64_t)panels_cost(&other);
    const double reading = cost_of_converting(self, self->layout.shape.tile);
    survey->rebuilding[WHOLE_ROWS] = (uint64_t)(2 * reading);
    tile_layout tiles[WHOLE_ROWS];
    for (other.width = TWO_WORDS; other.width <= WIDEST_TILES; other.width++) {
        tiles[other.width] = layout_of(&other);
    }
    double awake[WHOLE_ROWS];
    find_awake_shares(self, tiles, awake);
    for (width_choice width = TWO_WORDS; width <= WIDEST_TILES; width++) {
        /* A stack starts with each band, and below about half as many sleeping tiles as chance would have it. */
        const double played = awake[width] * (double)tile_count(&tiles[width]);
        const double starts = 1 - (1 + awake[width]) / 2 * (1 - 1 / (double)tiles[width].band_tiles);
        survey->cost[width] = (uint64_t)tiles_cost(tiles[width].shape, played, played * starts);
        survey->rebuilding[width] = (uint64_t)(reading + cost_of_converting(self, tiles[width].shape));
    }
}

int64_t panels_row_after(const stripe *base, double share) {
    const int64_t tile_rows = (int64_t)(share * (double)base->spec.rows / TILE_ROWS + 0.5);
    return base->spec.first_row + min64(tile_rows * TILE_ROWS, base->spec.rows);
}
