#include "viruses/moves.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <Random123/philox.h>

static const int32_t row_steps[] = {-1, -1, -1, 0, 0, 1, 1, 1};
static const int32_t col_steps[] = {-1, 0, 1, -1, 1, -1, 0, 1};

static inline virus_place step_from(const gol_config *config, virus_place walker, uint64_t direction) {
    const int64_t row = (int64_t)walker.row + row_steps[direction % 8];
    const int64_t col = (int64_t)walker.col + col_steps[direction % 8];
    if ((uint64_t)row < (uint64_t)config->rows && (uint64_t)col < (uint64_t)config->cols) {
        return (virus_place){(int32_t)row, (int32_t)col, {walker.virus}};
    }
    return config->wraps
               ? (virus_place){(int32_t)modulo(row, config->rows), (int32_t)modulo(col, config->cols), {walker.virus}}
               : walker;
}

void moves_jump(const gol_config *config, const kernel_table *kernel, int64_t generation, uint32_t step, int64_t first,
                int count, virus_place *places) {
    REQUIRE(first >= 0 && first + count <= config->viruses);
    kernel->jump((move_recipe){config->seed, config->rows, config->cols}, generation, step, first, count, places);
}

void moves_directions(const gol_config *config, const kernel_table *kernel, int64_t generation, int depth,
                      const virus_place *walkers, int count, uint64_t *directions) {
    kernel->walk(config->seed, generation + 1, depth, walkers, count, directions);
}

void moves_walk(const gol_config *config, uint32_t step, const uint64_t *directions, virus_place *walkers, int count,
                virus_place *landings) {
    REQUIRE(step < MAX_DEPTH);
    for (int i = 0; i < count; i++) {
        const virus_place next = step_from(config, walkers[i], directions[i] >> DIRECTION_BITS * step);
        walkers[i].row = next.row;
        walkers[i].col = next.col;
        landings[i] = (virus_place){next.row, next.col, {step}};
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
    return (virus_place){
        scale(random.v[0], random.v[1], config->rows), scale(random.v[2], random.v[3], config->cols), {virus}};
}

virus_place move_walk(const gol_config *config, virus_place walker, int64_t generation) {
    return step_from(config, walker, draw(config, walker.virus, generation).v[0]);
}
