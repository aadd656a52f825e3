/* Reduces a region of the grid to shaded pixels.
 *
 * Each rank reduces its own rows. Its first and last rows of pixels may be shared with its neighbours, so those go to
 * the root as counts, which add up exactly, and are shaded there. No split can therefore change a pixel. */
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/game.h"

#include <gol/picture.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A rank's cell rows within the region, and the rows of pixels that they touch. Invariant: rows >= 0. */
typedef struct rank_part {
    int64_t first_row, rows;
    int64_t top, bottom;
} rank_part;

/* Invariant: `counts` belongs to pixel row `y`, and all rows above it are finished. */
typedef struct reducer {
    const gol_game *game;
    gol_region region;
    int64_t scale, width;
    int64_t kinds; /* the shown states but the dead one */
    int64_t y;
    uint64_t *counts; /* `kinds` for each pixel of a row */
    uint64_t *shared; /* the counts of a row that travels to the root */
    int64_t shared_y; /* the row that is kept in `shared` and not shaded, or -1 */
    uint8_t *pixels;  /* from row `pixels_y` down */
    int64_t pixels_y;
} reducer;

static rank_part part_of(const gol_game *game, int rank, const reducer *r) {
    const int64_t start = max64(game->split.first_row[rank] - game->origin, r->region.row);
    const int64_t end = min64(game->split.first_row[rank + 1] - game->origin, r->region.row + r->region.rows);
    if (start >= end) {
        return (rank_part){0};
    }
    return (rank_part){start, end - start, (start - r->region.row) / r->scale, (end - 1 - r->region.row) / r->scale};
}

static size_t counts_size(const reducer *r) { return (size_t)(r->width * r->kinds) * sizeof *r->counts; }

/* The pixels between a part's first and last rows, which no other rank touches. */
static size_t inner_size(const reducer *r, rank_part part) {
    return (size_t)(max64(part.bottom - part.top - 1, 0) * r->width);
}

/* The square root spreads the low densities, where most of Life happens. IEEE 754 fixes every step's result. */
static uint8_t shaded(gol_hue hue, uint64_t count, int64_t cells) {
    const int shade = (int)(sqrt((double)count / (double)cells) * (GOL_SHADES - 1));
    return count == 0 ? 0 : (uint8_t)((int)hue * GOL_SHADES + shade);
}

/* A state that is not living shows wherever any cell has it. Else the commonest does, shaded for all the living. */
static uint8_t pixel_of(const gol_ruleset *rule, const uint64_t *counts, int64_t cells) {
    uint64_t living = 0;
    int commonest = 0;
    for (int kind = 0; kind < rule->shown_states - 1; kind++) {
        if (!rule->shown[kind + 1].is_living && counts[kind] > 0) {
            return shaded(rule->shown[kind + 1].hue, counts[kind], cells);
        }
        living += counts[kind];
        commonest = counts[kind] > counts[commonest] ? kind : commonest;
    }
    return shaded(rule->shown[commonest + 1].hue, living, cells);
}

static void shade_row(const reducer *r) {
    uint8_t *pixels = r->pixels + (r->y - r->pixels_y) * r->width;
    const int64_t rows = min64(r->scale, r->region.rows - r->y * r->scale);
    for (int64_t x = 0; x < r->width; x++) {
        const int64_t cells = rows * min64(r->scale, r->region.cols - x * r->scale);
        pixels[x] = pixel_of(&r->game->config.rule, r->counts + x * r->kinds, cells);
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
    const int64_t x = col <= UINT32_MAX ? (uint32_t)col / (uint32_t)scale : col / scale; /* the first is faster */
    int64_t slot = x * kinds + kind;
    for (int64_t width = (x + 1) * scale - col; width < 64; width = scale) {
        r->counts[slot] += bits_set(cells & low_bits(width));
        cells >>= width;
        if (cells == 0) {
            return;
        }
        slot += kinds;
    }
    r->counts[slot] += bits_set(cells);
}

static void count_row(const reducer *r, const gol_patch *patch, int64_t row) {
    const gol_ruleset *const rule = &r->game->config.rule;
    const uint64_t *const words = gol_patch_plane(patch, row, 0);
    const int64_t count = gol_row_words(patch->region.cols);
    uint64_t shown[MAX_STATES] = {0};
    for (int64_t word = 0; word < count; word++) {
        shown[1] = words[word];
        if (rule->states > 2) {
            rule_sort_cells(rule, words + word, count, shown);
        }
        for (int kind = 0; kind < r->kinds; kind++) {
            count_cells(r, kind, shown[kind + 1], patch->region.col + 64 * word);
        }
    }
}

static gol_status count_tier(void *context, int share, tier cells, gol_error *error) {
    (void)share, (void)error;
    reducer *const r = context;
    for (int64_t row = 0; row < cells.patches->region.rows; row++) {
        move_down_to(r, (cells.patches->region.row + row) / r->scale);
        for (int64_t i = 0; i < cells.count; i++) {
            count_row(r, &cells.patches[i], row);
        }
    }
    return GOL_OK;
}

static void send_part(const gol_team *team, reducer *r, rank_part part) {
    move_down_to(r, part.bottom);
    if (part.bottom > part.top) {
        gol_team_send(team, 0, r->shared, counts_size(r));
    }
    if (inner_size(r, part) > 0) {
        gol_team_send(team, 0, r->pixels, inner_size(r, part));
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

static void receive_parts(const gol_game *game, reducer *r) {
    const gol_team *team = gol_game_team(game);
    for (int rank = 1; rank < gol_team_size(team); rank++) {
        const rank_part part = part_of(game, rank, r);
        if (part.bottom > part.top) {
            receive_counts(team, rank, r, part.top);
        }
        if (inner_size(r, part) > 0) {
            gol_team_receive(team, rank, r->pixels + (part.top + 1) * r->width, inner_size(r, part));
        }
        if (part.rows > 0) {
            receive_counts(team, rank, r, part.bottom);
        }
    }
    shade_row(r);
}

/* Pre: the reducer's buffers are all dead, or NULL if memory was short. */
static gol_status reduce(gol_game *game, reducer *r, rank_part part, gol_error *error) {
    const gol_team *team = gol_game_team(game);
    if (r->counts == NULL || r->shared == NULL || r->pixels == NULL) {
        return gol_team_agree(team, FAIL_NO_MEMORY(error, "the picture"), error);
    }
    gol_status status = tiers_visit(game_cells_in(game, r->region), 1, count_tier, r, error);
    status = gol_team_agree(team, status, error);
    if (status == GOL_OK && gol_team_rank(team) == 0) {
        receive_parts(game, r);
    } else if (status == GOL_OK && part.rows > 0) {
        send_part(team, r, part);
    }
    return status;
}

gol_status gol_game_get_pixels(gol_game *game, gol_region region, int64_t scale, uint8_t *pixels, gol_error *error) {
    const gol_config *config = gol_game_config(game);
    if (scale < 1 || scale > GOL_MAX_SIDE) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a picture's scale must be from 1 to %" PRId64 ", not %" PRId64,
                    GOL_MAX_SIDE, scale);
    }
    gol_status status = game_check_region(game, region, error);
    if (status != GOL_OK) {
        return status;
    }
    reducer r = {
        .game = game, .region = region, .scale = scale, .width = divide_up(region.cols, scale), .shared_y = -1};
    r.kinds = config->rule.shown_states - 1;
    r.counts = memory_zeroed(counts_size(&r), 1);
    r.shared = memory_zeroed(counts_size(&r), 1);

    const int rank = gol_team_rank(gol_game_team(game));
    const rank_part part = part_of(game, rank, &r);
    uint8_t *inner = NULL;
    if (rank == 0) {
        r.pixels = memset(pixels, 0, (size_t)(divide_up(region.rows, scale) * r.width));
    } else {
        inner = memory_zeroed(inner_size(&r, part) + 1, 1);
        r.pixels = inner;
        r.pixels_y = part.top + 1;
        r.y = r.shared_y = part.top;
    }
    status = reduce(game, &r, part, error);
    memory_free(inner);
    memory_free(r.shared);
    memory_free(r.counts);
    return status;
}
