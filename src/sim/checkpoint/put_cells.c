#include "sim/checkpoint/put_cells.h"

#include "base/error.h"
#include "base/memory.h"

_Static_assert((int)BRIDGED_WORDS >= (int)MOST_DEAD_IN_RUN,
               "a run never goes on in the next patch, so no split changes it");

static const char PURPOSE[] = "the checkpoint's cells";

/* Words that are held back, so that each write is large. */
typedef struct word_queue {
    uint64_t *words;
    int64_t count, capacity;
} word_queue;

/* `rows` and `words` are first the share's own amounts, and then those before its next in the file. */
struct cell_share {
    _Alignas(CACHE_LINE) uint64_t rows;
    uint64_t words;
    word_queue index, runs;
    uint64_t sums[2];
};

typedef struct cell_writer {
    int64_t origin;
    cell_share *shares;
    stored_cells to;
} cell_writer;

static tier_source source_of(const gol_game *game, slot_id slot) {
    return (tier_source){game->stripe, slot, game_whole_grid(game)};
}

static int64_t words_of_row(tier cells, int64_t row) {
    int64_t words = 0;
    for (int64_t i = 0; i < cells.count; i++) {
        words += runs_from_row(&cells.patches[i], row, NULL);
    }
    return words;
}

static gol_status count_tier(void *context, int share, tier cells, gol_error *error) {
    (void)error;
    cell_share *const own = (cell_share *)context + share;
    for (int64_t row = 0; row < cells.patches->region.rows; row++) {
        const int64_t words = words_of_row(cells, row);
        own->rows += words > 0;
        own->words += (uint64_t)words;
    }
    return GOL_OK;
}

/* Collective. Turns the shares' amounts into their places. `amounts` is zeros, two for each rank. */
static void place_shares(const gol_game *game, cell_share *shares, uint64_t *amounts, grid_plan *plan) {
    const ptrdiff_t own = gol_team_rank(game->team);
    const ptrdiff_t ranks = gol_team_size(game->team);
    const int threads = stripe_threads(game->stripe);
    for (const cell_share *share = shares; share < shares + threads; share++) {
        amounts[2 * own] += share->rows;
        amounts[2 * own + 1] += share->words;
    }
    comm_sum(game->team, amounts, 2 * (size_t)ranks);
    for (ptrdiff_t rank = 0; rank < ranks; rank++) {
        for (cell_share *share = shares; share < shares + threads && rank == own; share++) {
            const cell_share counted = *share;
            *share = (cell_share){.rows = plan->rows, .words = plan->words};
            plan->rows += counted.rows;
            plan->words += counted.words;
        }
        plan->rows += rank == own ? 0 : amounts[2 * rank];
        plan->words += rank == own ? 0 : amounts[2 * rank + 1];
    }
}

gol_status cells_plan(const gol_game *game, slot_id slot, grid_plan *plan, cell_share **shares, gol_error *error) {
    enum { ONE_MORE_SECTION = 32 };
    const gol_config *const config = &game->config;
    *plan = (grid_plan){game->generation[slot], .is_dense = config_fills_grid(config)};
    *shares = NULL;
    if (plan->is_dense) {
        return GOL_OK;
    }
    const int threads = stripe_threads(game->stripe);
    *shares = memory_aligned((uint64_t)threads, sizeof **shares);
    uint64_t *const amounts = memory_zeroed(2 * (uint64_t)gol_team_size(game->team), sizeof *amounts);
    const bool has_room = *shares != NULL && amounts != NULL;
    for (int share = 0; share < threads && has_room; share++) {
        (*shares)[share] = (cell_share){0};
    }
    gol_status status = has_room ? tiers_visit(source_of(game, slot), threads, count_tier, *shares, error)
                                 : FAIL_NO_MEMORY(error, PURPOSE);
    status = gol_team_agree(game->team, status, error);
    if (status == GOL_OK && has_room) {
        place_shares(game, *shares, amounts, plan);
        const uint64_t size = plan->rows * sizeof(row_entry) + plan->words * sizeof(uint64_t) + ONE_MORE_SECTION;
        plan->is_dense = !config->plane && (uint64_t)config->rows * stored_row_size(config) <= size;
    }
    memory_free(amounts);
    return status;
}

/* Post: room for that many more words, or NULL if memory is short. */
static uint64_t *room_in(word_queue *queue, int64_t more) {
    uint64_t *const words = memory_reserve(queue->words, &queue->capacity, queue->count + more, sizeof *words);
    queue->words = words != NULL ? words : queue->words;
    return words != NULL ? words + queue->count : NULL;
}

static gol_status flush(cell_share *own, stored_cells to, gol_error *error) {
    const size_t index_size = (size_t)own->index.count * sizeof(uint64_t);
    const size_t runs_size = (size_t)own->runs.count * sizeof(uint64_t);
    if (index_size == 0) {
        return GOL_OK;
    }
    swap_words(own->index.words, (size_t)own->index.count);
    swap_words(own->runs.words, (size_t)own->runs.count);
    own->index.count = own->runs.count = 0;
    if (section_write(to.file, to.index, own->rows * sizeof(row_entry) - index_size, own->index.words, index_size,
                      &own->sums[0], error) != GOL_OK) {
        return error->status;
    }
    return section_put(to.file, to.runs, own->words * sizeof(uint64_t) - runs_size, own->runs.words, runs_size, error);
}

static gol_patch as_stored(const cell_writer *writer, gol_patch patch) {
    patch.region.row -= writer->origin;
    patch.region.col -= writer->origin;
    return patch;
}

static gol_status write_tier(void *context, int share, tier cells, gol_error *error) {
    const cell_writer *const writer = context;
    cell_share *const own = &writer->shares[share];
    for (int64_t row = 0; row < cells.patches->region.rows; row++) {
        const int64_t words = words_of_row(cells, row);
        uint64_t *runs = room_in(&own->runs, words);
        uint64_t *const entry = room_in(&own->index, ENTRY_WORDS);
        if (runs == NULL || entry == NULL) {
            return FAIL_NO_MEMORY(error, PURPOSE);
        }
        for (int64_t i = 0; i < cells.count && words > 0; i++) {
            const gol_patch patch = as_stored(writer, cells.patches[i]);
            runs += runs_from_row(&patch, row, runs);
        }
        own->runs.count += words;
        own->words += (uint64_t)words;
        entry[0] = (uint64_t)(cells.patches->region.row + row - writer->origin);
        entry[1] = own->words * sizeof(uint64_t);
        own->index.count += words > 0 ? ENTRY_WORDS : 0;
        own->rows += words > 0;
        if (own->runs.count >= BLOCK_WORDS && flush(own, writer->to, error) != GOL_OK) {
            return error->status;
        }
    }
    for (int64_t i = 0; i < cells.count; i++) {
        const gol_patch patch = as_stored(writer, cells.patches[i]);
        own->sums[1] += patch_checksum(&patch);
    }
    return GOL_OK;
}

gol_status cells_to_file(const gol_game *game, slot_id slot, cell_share *shares, stored_cells to, uint64_t sums[2],
                         gol_error *error) {
    const int threads = stripe_threads(game->stripe);
    gol_status status =
        tiers_visit(source_of(game, slot), threads, write_tier, &(cell_writer){game->origin, shares, to}, error);
    for (cell_share *own = shares; own < shares + threads; own++) {
        status = status == GOL_OK ? flush(own, to, error) : status;
        sums[0] += own->sums[0];
        sums[1] += own->sums[1];
        memory_free(own->index.words);
        memory_free(own->runs.words);
    }
    return status;
}
