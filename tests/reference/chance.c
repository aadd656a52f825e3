#include "chance.h"

#include <Random123/philox.h>

#include <math.h>
#include <string.h>

enum { WORD_CELLS = 64, STREAM_ALIVE = 0, STREAM_AGE = 1 };

__extension__ typedef unsigned __int128 wide;

void reference_philox(const uint32_t counter[4], uint64_t seed, uint32_t words[4]) {
    const philox4x32_ctr_t input = {{counter[0], counter[1], counter[2], counter[3]}};
    const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    const philox4x32_ctr_t output = philox4x32_R(10, input, key);
    memcpy(words, output.v, sizeof output.v);
}

/* The 32-bit numbers of the 64 cells from column 64 * word: random word k gives each of them its bit 31 - k. */
static void draw_numbers(uint64_t seed, int64_t row, int64_t word, uint32_t stream, uint32_t numbers[WORD_CELLS]) {
    memset(numbers, 0, WORD_CELLS * sizeof *numbers);
    for (uint32_t k = 0; k < 32; k++) {
        const uint32_t counter[4] = {(uint32_t)word, 1 + k / 2, (uint32_t)row, stream};
        uint32_t x[4];
        reference_philox(counter, seed, x);
        const uint64_t random = k % 2 == 0 ? x[0] + ((uint64_t)x[1] << 32) : x[2] + ((uint64_t)x[3] << 32);
        for (int cell = 0; cell < WORD_CELLS; cell++) {
            numbers[cell] |= (uint32_t)(random >> cell & 1) << (31 - k);
        }
    }
}

static uint8_t age_of(uint32_t number) {
    if (number < 0x55555555U) {
        return GOL_YOUNG;
    }
    return number < 0xAAAAAAABU ? GOL_MIDDLE_AGED : GOL_OLD;
}

void chance_make_soup(reference *game) {
    const gol_setup *setup = &game->setup;
    const uint64_t threshold = (uint64_t)llround(ldexp(setup->density, 32));
    uint32_t alive[WORD_CELLS] = {0};
    uint32_t age[WORD_CELLS] = {0}; /* stays 0, which is GOL_ALIVE, under a two-state rule */
    for (int64_t row = 0; row < setup->rows; row++) {
        for (int64_t col = 0; col < setup->cols; col++) {
            const int64_t bit = col % WORD_CELLS;
            if (bit == 0) {
                draw_numbers(setup->seed, row, col / WORD_CELLS, STREAM_ALIVE, alive);
            }
            if (bit == 0 && setup->rule.kind == GOL_RULE_EXTENDED) {
                draw_numbers(setup->seed, row, col / WORD_CELLS, STREAM_AGE, age);
            }
            *reference_cell(game, row, col) = alive[bit] < threshold ? age_of(age[bit]) : GOL_DEAD;
        }
    }
}

static int64_t scale(uint32_t high, uint32_t low, int64_t side) {
    return (int64_t)((wide)((uint64_t)high << 32 | low) * (uint64_t)side >> 64);
}

static reference_place walk(const gol_setup *setup, reference_place from, uint32_t direction) {
    static const reference_place steps[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    const reference_place to = {from.row + steps[direction].row, from.col + steps[direction].col};
    if (setup->edges == GOL_EDGES_WRAP) {
        return (reference_place){(to.row + setup->rows) % setup->rows, (to.col + setup->cols) % setup->cols};
    }
    return to.row >= 0 && to.row < setup->rows && to.col >= 0 && to.col < setup->cols ? to : from;
}

void chance_move_virus(reference *game, uint32_t virus) {
    const gol_setup *setup = &game->setup;
    const uint32_t counter[4] = {virus, 0, (uint32_t)game->generation, (uint32_t)(game->generation >> 32)};
    uint32_t x[4];
    reference_philox(counter, setup->seed, x);
    if (game->generation == 0 || setup->virus_move == GOL_VIRUS_JUMP) {
        game->viruses[virus] = (reference_place){scale(x[0], x[1], setup->rows), scale(x[2], x[3], setup->cols)};
    } else {
        game->viruses[virus] = walk(setup, game->viruses[virus], x[0] % 8);
    }
}
