/* Reduces a region of the grid to shaded pixels.
 *
 * Each rank reduces its own rows. Its first and last rows of pixels may be shared with its neighbours, so those go to
 * the root as counts, which add up exactly, and are shaded there. No split can therefore change a pixel. */
#include "sim/picture.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/stripe_rows.h"

#include <gol/picture.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* What is counted for each pixel under the extended rule; a two-state rule has one count. */
enum { YOUNG, MIDDLE_AGED, OLD, INFECTED, EXTENDED_KINDS };

/* A rank's cell rows within the region, and the rows of pixels that they touch. Invariant: rows >= 0. */
typedef struct rank_band {
    int64_t first_row, rows;
    int64_t top, bottom;
} rank_band;

/* Invariant: `counts` belongs to pixel row `y`, and all rows above it are finished. */
typedef struct reducer {
    gol_region region;
    int64_t scale, width, kinds;
    int64_t y;
    uint64_t *counts; /* `kinds` for each pixel of a row */
    uint64_t *shared; /* the counts of a row that travels to the root */
    int64_t shared_y; /* the row that is kept in `shared` and not shaded, or -1 */
    uint8_t *pixels;  /* from row `pixels_y` down */
    int64_t pixels_y;
} reducer;

gol_status picture_check_region(const gol_setup *setup, gol_region region, gol_error *error) {
    if (region.row < 0 || region.col < 0 || region.rows < 1 || region.cols < 1 ||
        region.rows > setup->rows - region.row || region.cols > setup->cols - region.col) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "the region %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64 " does not lie within the %" PRId64
                    "x%" PRId64 " grid, whose rows and columns count from 0",
                    region.row, region.col, region.rows, region.cols, setup->rows, setup->cols);
    }
    return GOL_OK;
}

static rank_band band_of(const gol_game *game, int rank, const reducer *r) {
    int64_t first = 0;
    int64_t count = 0;
    game_stripe(game, rank, &first, &count);
    const int64_t start = max64(first, r->region.row);
    const int64_t end = min64(first + count, r->region.row + r->region.rows);
    if (start >= end) {
        return (rank_band){0};
    }
    return (rank_band){start, end - start, (start - r->region.row) / r->scale, (end - 1 - r->region.row) / r->scale};
}

static size_t counts_size(const reducer *r) { return (size_t)(r->width * r->kinds) * sizeof *r->counts; }

/* The pixels between a band's first and last rows, which no other rank touches. */
static size_t inner_size(const reducer *r, rank_band band) {
    return (size_t)(max64(band.bottom - band.top - 1, 0) * r->width);
}

/* The square root spreads the low densities, where most of Life happens. IEEE 754 fixes every step's result. */
static uint8_t shaded(gol_hue hue, uint64_t count, int64_t cells) {
    const int shade = (int)(sqrt((double)count / (double)cells) * (GOL_SHADES - 1));
    return count == 0 ? 0 : (uint8_t)((int)hue * GOL_SHADES + shade);
}

static uint8_t extended_pixel(const uint64_t counts[EXTENDED_KINDS], int64_t cells) {
    if (counts[INFECTED] > 0) {
        return shaded(GOL_HUE_INFECTED, counts[INFECTED], cells);
    }
    gol_hue hue = counts[MIDDLE_AGED] > counts[YOUNG] ? GOL_HUE_MIDDLE_AGED : GOL_HUE_YOUNG;
    if (counts[OLD] > counts[YOUNG] && counts[OLD] > counts[MIDDLE_AGED]) {
        hue = GOL_HUE_OLD;
    }
    return shaded(hue, counts[YOUNG] + counts[MIDDLE_AGED] + counts[OLD], cells);
}

static void shade_row(const reducer *r) {
    uint8_t *pixels = r->pixels + (r->y - r->pixels_y) * r->width;
    const int64_t rows = min64(r->scale, r->region.rows - r->y * r->scale);
    for (int64_t x = 0; x < r->width; x++) {
        const int64_t cells = rows * min64(r->scale, r->region.cols - x * r->scale);
        pixels[x] = r->kinds == 1 ? shaded(GOL_HUE_ALIVE, r->counts[x], cells)
                                  : extended_pixel(r->counts + x * EXTENDED_KINDS, cells);
    }
}

/* Rows that are passed over stay dead. */
static void move_down_to(reducer *r, int64_t y) {
    REQUIRE(y >= r->y);
    if (y == r->y) {
        return;
    }
    if (r->y == r->shared_y) {
        memcpy(r->shared, r->counts, counts_size(r));
    } else {
        shade_row(r);
    }
    memset(r->counts, 0, counts_size(r));
    r->y = y;
}

/* Inline, since the portable builtin is a library call. */
static uint64_t bits_set(uint64_t word) {
    word -= (word >> 1) & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + ((word >> 2) & UINT64_C(0x3333333333333333));
    return (((word + (word >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101)) >> 56;
}

/* Bit 0 of `cells` is the region's column `col`. */
static void count_cells(const reducer *r, int kind, uint64_t cells, int64_t col) {
    if (cells == 0) {
        return;
    }
    const int64_t scale = r->scale;
    const int64_t kinds = r->kinds;
    const int64_t x = (uint32_t)col / (uint32_t)scale;
    int64_t slot = x * kinds + kind;
    for (int64_t span = (x + 1) * scale - col; span < 64; span = scale) {
        r->counts[slot] += bits_set(cells & low_bits(span));
        cells >>= span;
        if (cells == 0) {
            return;
        }
        slot += kinds;
    }
    r->counts[slot] += bits_set(cells);
}

static void count_row(const reducer *r, const gol_rows *rows, int64_t row) {
    const uint64_t *plane = gol_rows_plane(rows, row, 0);
    const int64_t words = gol_row_words(rows->cols);
    const int64_t end = r->region.col + r->region.cols;
    for (int64_t col = r->region.col; col < end; col = (col | 63) + 1) {
        const int64_t word = col / 64;
        const uint64_t inside = low_bits(end - col);
        const uint64_t low = (plane[word] >> (col % 64)) & inside;
        const int64_t offset = col - r->region.col;
        if (r->kinds == 1) {
            count_cells(r, 0, low, offset);
            continue;
        }
        const uint64_t middle = (plane[words + word] >> (col % 64)) & inside;
        const uint64_t high = (plane[2 * words + word] >> (col % 64)) & inside;
        count_cells(r, YOUNG, low & ~middle & ~high, offset);
        count_cells(r, MIDDLE_AGED, ~low & middle & ~high, offset);
        count_cells(r, OLD, low & (middle ^ high), offset);
        count_cells(r, INFECTED, high & (~low | middle), offset);
    }
}

static gol_status count_rows(void *context, const gol_rows *rows, gol_error *error) {
    (void)error;
    reducer *r = context;
    for (int64_t row = 0; row < rows->count; row++) {
        move_down_to(r, (rows->first + row - r->region.row) / r->scale);
        count_row(r, rows, row);
    }
    return GOL_OK;
}

static void send_band(const gol_team *team, reducer *r, rank_band band) {
    move_down_to(r, band.bottom);
    if (band.bottom > band.top) {
        gol_team_send(team, 0, r->shared, counts_size(r));
    }
    if (inner_size(r, band) > 0) {
        gol_team_send(team, 0, r->pixels, inner_size(r, band));
    }
    gol_team_send(team, 0, r->counts, counts_size(r));
}

static void receive_counts(const gol_team *team, int rank, reducer *r, int64_t y) {
    gol_team_receive(team, rank, r->shared, counts_size(r));
    move_down_to(r, y);
    for (int64_t slot = 0; slot < r->width * r->kinds; slot++) {
        r->counts[slot] += r->shared[slot];
    }
}

static void receive_bands(const gol_game *game, reducer *r) {
    const gol_team *team = gol_game_team(game);
    for (int rank = 1; rank < gol_team_size(team); rank++) {
        const rank_band band = band_of(game, rank, r);
        if (band.bottom > band.top) {
            receive_counts(team, rank, r, band.top);
        }
        if (inner_size(r, band) > 0) {
            gol_team_receive(team, rank, r->pixels + (band.top + 1) * r->width, inner_size(r, band));
        }
        if (band.rows > 0) {
            receive_counts(team, rank, r, band.bottom);
        }
    }
    shade_row(r);
}

/* Pre: the reducer's buffers are all dead, or NULL if memory was short. */
static gol_status reduce(gol_game *game, reducer *r, rank_band band, gol_error *error) {
    const gol_team *team = gol_game_team(game);
    if (r->counts == NULL || r->shared == NULL || r->pixels == NULL) {
        return gol_team_agree(team, FAIL_NO_MEMORY(error, "the picture"), error);
    }
    gol_status status = GOL_OK;
    if (band.rows > 0) {
        status = game_visit_own_rows(game, band.first_row, band.rows, count_rows, r, error);
    }
    status = gol_team_agree(team, status, error);
    if (status == GOL_OK && gol_team_rank(team) == 0) {
        receive_bands(game, r);
    } else if (status == GOL_OK && band.rows > 0) {
        send_band(team, r, band);
    }
    return status;
}

gol_status gol_game_get_pixels(gol_game *game, gol_region region, int64_t scale, uint8_t *pixels, gol_error *error) {
    const gol_setup *setup = gol_game_setup(game);
    if (scale < 1 || scale > GOL_MAX_SIDE) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a picture's scale must be from 1 to %" PRId64 ", not %" PRId64,
                    GOL_MAX_SIDE, scale);
    }
    gol_status status = picture_check_region(setup, region, error);
    if (status != GOL_OK) {
        return status;
    }
    reducer r = {.region = region, .scale = scale, .width = divide_up(region.cols, scale), .shared_y = -1};
    r.kinds = setup->rule.kind == GOL_RULE_EXTENDED ? EXTENDED_KINDS : 1;
    r.counts = memory_zeroed(counts_size(&r), 1);
    r.shared = memory_zeroed(counts_size(&r), 1);

    const int rank = gol_team_rank(gol_game_team(game));
    const rank_band band = band_of(game, rank, &r);
    uint8_t *inner = NULL;
    if (rank == 0) {
        r.pixels = memset(pixels, 0, (size_t)(divide_up(region.rows, scale) * r.width));
    } else {
        inner = memory_zeroed(inner_size(&r, band) + 1, 1);
        r.pixels = inner;
        r.pixels_y = band.top + 1;
        r.y = r.shared_y = band.top;
    }
    status = reduce(game, &r, band, error);
    memory_free(inner);
    memory_free(r.shared);
    memory_free(r.counts);
    return status;
}
