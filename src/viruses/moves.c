#include "viruses/moves.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <Random123/philox.h>

static const int32_t row_steps[] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int32_t col_steps[] = {-1, 0, 1, -1, 1, -1, 0, 1};

static virus_place step_from(const gol_config *config, virus_place walker, uint64_t direction) {
    const int64_t row = (int64_t)walker.row + row_steps[direction % 8];
    const int64_t col = (int64_t)walker.col + col_steps[direction % 8];
    if ((uint64_t)row < (uint64_t)config->rows && (uint64_t)col < (uint64_t)config->cols) {
        return (virus_place){(int32_t)row, (int32_t)col, walker.virus};
    }
    return config->wraps
               ? (virus_place){(int32_t)modulo(row, config->rows), (int32_t)modulo(col, config->cols), walker.virus}
               : walker;
}

void moves_jump(const gol_config *config, const kernel_table *kernel, int64_t generation, int64_t first, int count,
                uint64_t *cells) {
    REQUIRE(first >= 0 && first + count <= config->viruses);
    kernel->jump((move_recipe){config->seed, config->rows, config->cols}, generation, first, count, cells);
}

void moves_directions(const gol_config *config, const kernel_table *kernel, int64_t generation, int depth,
                      const virus_place *walkers, int count, uint64_t *directions) {
    kernel->walk(config->seed, generation + 1, depth, walkers, count, directions);
}

void moves_walk(const gol_config *config, int step, const uint64_t *directions, uint64_t *cells, int count) {
    REQUIRE(step >= 0 && step < MAX_DEPTH);
    uint64_t offsets[8];
    for (int direction = 0; direction < 8; direction++) {
        offsets[direction] = (uint64_t)(row_steps[direction] + col_steps[direction] * (INT64_C(1) << 32));
    }
    const uint64_t rows = (uint64_t)config->rows;
    const uint64_t cols = (uint64_t)config->cols;
    for (int i = 0; i < count; i++) {
        const uint64_t direction = directions[i] >> DIRECTION_BITS * step & 7;
        const uint64_t next = cells[i] + offsets[direction];
        const bool is_inside = (next & UINT32_MAX) < rows && next >> 32 < cols;
        cells[i] = is_inside ? next : cell_word(step_from(config, place_at(cells[i], 0), direction));
    }
}

static philox4x32_ctr_t draw(const gol_config *config, uint32_t virus, int64_t generation) {
    const philox4x32_ctr_t counter = {{virus, 0, (uint32_t)generation, (uint32_t)(generation >> 32)}};
    const philox4x32_key_t key = {{(uint32_t)config->seed, (uint32_t)(config->seed >> 32)}};
    return philox4x32(counter, key);
}

/* Post: (high * 2^32 + low) * side / 2^64, rounded down. */
static int32_t scale(uint32_t high, uint32_t low, int64_t side) {
    return (int32_t)((high * (uint64_t)side + (low * (uint64_t)side >> 32)) >> 32);
}

virus_place move_jump(const gol_config *config, uint32_t virus, int64_t generation) {
    const philox4x32_ctr_t random = draw(config, virus, generation);
    return (virus_place){scale(random.v[0], random.v[1], config->rows), scale(random.v[2], random.v[3], config->cols),
                         virus};
}

virus_place move_walk(const gol_config *config, virus_place walker, int64_t generation) {
    return step_from(config, walker, draw(config, walker.virus, generation).v[0]);
}
