#include "grid/geometry/layout.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "base/system/machine.h"

/* What a pass spends beyond its cells, in the time of one word column and of one row. Both are rough measurements. */
enum { TILE_OVERHEAD_WORDS = 1, BAND_OVERHEAD_ROWS = MAX_DEPTH + 8 };

void layout_plan_passes(stripe_spec *spec, bool is_alone, int64_t shortest) {
    enum { FEW_LANDINGS = 1 << 22, CELLS_PER_LANDING = 8 };
    int64_t depth = MAX_DEPTH;
    if (spec->wrap || (!is_alone && spec->grid_rows > 1)) {
        depth = min64(depth, shortest); /* a halo comes from one neighbour alone */
    }
    if (spec->viruses > 0) {
        /* A pass's landings are held at once, with their images around a torus; keep them smaller than the grid. */
        const int64_t landings = max64(FEW_LANDINGS, spec->grid_rows * spec->cols / CELLS_PER_LANDING);
        depth = min64(depth, max64(landings / spec->viruses, 1));
        depth = spec->wrap ? min64(depth, spec->cols) : depth;
    }
    spec->max_depth = (int)(depth > 1 ? depth - depth % 2 : depth); /* an even depth lets blinkers sleep */
    /* A snapshot costs little time but up to a grid of memory, which a game of the default length never pays. */
    spec->snapshot_interval = 256;
    /* Fewer rows give too few counts to tell generations apart, and fewer columns leave little choice of width. */
    enum { FEWEST_ROWS_TO_COUNT = 1024, FEWEST_COLS_TO_COUNT = 2048 };
    spec->samples_by_count = spec->grid_rows >= FEWEST_ROWS_TO_COUNT && spec->cols >= FEWEST_COLS_TO_COUNT;
}

/* Tries every width. A lone tile column with dead edges has no neighbours, so it needs no margins. */
tile_shape tile_shape_of(const stripe_spec *spec) {
    static const int most_words[WIDTH_CHOICES] = {2, 4, 8, MAX_TILE_WORDS, MAX_TILE_WORDS};
    const int planes = spec->rule->planes;
    tile_shape best = {planes, 2, MAX_DEPTH / 2};
    int64_t least = INT64_MAX;
    for (int words = 2; words <= most_words[spec->width]; words += 2) {
        const bool alone = !spec->wrap && spec->cols <= (int64_t)64 * words;
        const tile_shape shape = {planes, words, alone ? 0 : (int)divide_up(MAX_DEPTH, words)};
        const int64_t tile_cols = divide_up(spec->cols, tile_width(shape));
        /* Wide tiles make quiet regions coarse, so beyond MAX_DEPTH words their lower overhead earns nothing. */
        const int64_t cost = tile_cols * ((int64_t)words * MAX_DEPTH + TILE_OVERHEAD_WORDS * max64(words, MAX_DEPTH) +
                                          (words > MAX_DEPTH ? words / 4 : 0));
        if (cost < least) {
            least = cost;
            best = shape;
        }
    }
    return best;
}

/* Tall bands recompute fewer halo rows; short ones keep a batch in the cache and every lane and thread busy. */
static void choose_bands(tile_layout *layout, int lanes) {
    const int64_t batch_bytes_per_tile = tile_size(layout->shape) * lanes * (int64_t)sizeof(uint64_t);
    /* The tiles that are fetched meanwhile need room too, but very short bands lose more than that is worth. With the
     * widest vectors, only a shorter band's word columns stay in the first cache from one pair to the next. */
    const int short_band = lanes < MAX_LANES ? 8 : 4;
    const int64_t in_cache = machine_cache_size() / batch_bytes_per_tile;
    const int64_t roomy = max64(in_cache / 5, min64(in_cache * 7 / 8, short_band));
    int64_t tallest = min64(min64(max64(roomy, 2), MAX_BAND_TILES), layout->tile_rows);
    if (layout->threads > 1) {
        /* A thread holds a few bands twice during a pass, so those should be a small part of its share. */
        enum { BANDS_PER_THREAD = 16, SHORTEST_BAND = 6 };
        tallest = min64(tallest, max64(layout->tile_rows / BANDS_PER_THREAD / layout->threads, SHORTEST_BAND));
    }
    int64_t least = INT64_MAX;
    for (int64_t height = tallest; height >= 1; height--) {
        const int64_t bands = divide_up(layout->tile_rows, height);
        const int64_t batches_per_thread = divide_up(bands * layout->tile_cols, (int64_t)lanes * layout->threads);
        const int64_t cost = batches_per_thread * (height * TILE_ROWS + BAND_OVERHEAD_ROWS);
        if (cost < least) {
            least = cost;
            layout->band_tiles = height;
            layout->bands = bands;
        }
    }
}

tile_layout layout_of(const stripe_spec *spec) {
    tile_layout layout = {.cols = spec->cols, .rows = spec->rows, .tile_rows = divide_up(spec->rows, TILE_ROWS)};
    layout.shape = tile_shape_of(spec);
    layout.tile_cols = divide_up(spec->cols, tile_width(layout.shape));
    layout.threads = (int)min64(spec->threads, divide_up(tile_count(&layout), spec->kernel->lanes));
    choose_bands(&layout, spec->kernel->lanes);
    ENSURE(layout.tile_cols * tile_width(layout.shape) >= spec->cols && layout.threads >= 1);
    ENSURE(layout.bands * layout.band_tiles * TILE_ROWS >= spec->rows);
    return layout;
}

/* Two rows more, as a step rounds its rows up to a pair. */
int batch_height(const tile_layout *layout) { return (int)layout->band_tiles * TILE_ROWS + 2 * MAX_DEPTH + 2; }

bool layout_place(const tile_layout *layout, int64_t tile_col, int64_t col, column_place *place) {
    const tile_shape shape = layout->shape;
    const int64_t local = col - tile_col * tile_width(shape) + (int64_t)shape.margin * shape.words;
    if (local < 0 || local >= (int64_t)64 * shape.words) {
        return false;
    }
    *place = (column_place){(int)local % shape.words, (int)local / shape.words};
    return true;
}
