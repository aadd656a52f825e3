/* Between plain bit order and a tile's, for a vector of rows at a time.
 *
 * Cut a plain row into fields of `words` bits. Field f is then bit margin + f of all the tile's words, so the change is
 * the transpose of a bit matrix. It is done as two 32x32 squares, one in each half of a word. */
#ifndef GOL_KERNEL_BODY_PLAIN_H
#define GOL_KERNEL_BODY_PLAIN_H

#include "base/numbers.h"
#include "kernel/logic/all.h"

enum { SQUARE = 32 };
_Static_assert((int)MAX_TILE_WORDS <= (int)SQUARE, "a field fits in half a word");

SPECIALISED void swap_blocks(vec *matrix, int size, uint64_t low_blocks) {
    for (int block = 0; block < SQUARE; block += 2 * size) {
        for (int i = block; i < block + size; i++) {
            const vec differ = (matrix[i] >> size ^ matrix[i + size]) & low_blocks;
            matrix[i + size] ^= differ;
            matrix[i] ^= differ << size;
        }
    }
}

static inline void transpose_bits(vec matrix[SQUARE]) {
    swap_blocks(matrix, 16, UINT64_C(0x0000FFFF0000FFFF));
    swap_blocks(matrix, 8, UINT64_C(0x00FF00FF00FF00FF));
    swap_blocks(matrix, 4, UINT64_C(0x0F0F0F0F0F0F0F0F));
    swap_blocks(matrix, 2, UINT64_C(0x3333333333333333));
    swap_blocks(matrix, 1, UINT64_C(0x5555555555555555));
}

static void interleave(tile_shape shape, const plain_tile *plain, uint64_t *tile) {
    REQUIRE(plain->shift >= 0 && plain->shift < 64);
    const vec field_mask = splat(low_bits(shape.words));
    for (int plane = 0; plane < shape.planes; plane++) {
        for (int row = 0; row < TILE_ROWS; row += LANES) {
            vec matrix[SQUARE] = {0};
            unsigned at = (unsigned)plain->shift;
            for (unsigned bit = (unsigned)shape.margin; bit < 64U - (unsigned)shape.margin; bit++) {
                vec field = get(&plain->word[plane][at / 64][row]) >> at % 64;
                if (at % 64 + (unsigned)shape.words > 64) {
                    field |= get(&plain->word[plane][at / 64 + 1][row]) << (64 - at % 64);
                }
                matrix[bit % SQUARE] |= (field & field_mask) << (bit & SQUARE);
                at += (unsigned)shape.words;
            }
            transpose_bits(matrix);
            for (int word = 0; word < shape.words; word++) {
                put(tile + ((ptrdiff_t)plane * shape.words + word) * TILE_ROWS + row, matrix[word]);
            }
        }
    }
}

static void deinterleave(tile_shape shape, const uint64_t *tile, plain_tile *plain) {
    REQUIRE(plain->shift >= 0 && plain->shift < 64);
    for (int plane = 0; plane < shape.planes; plane++) {
        for (int row = 0; row < TILE_ROWS; row += LANES) {
            vec matrix[SQUARE] = {0};
            for (int word = 0; word < shape.words; word++) {
                matrix[word] = get(tile + ((ptrdiff_t)plane * shape.words + word) * TILE_ROWS + row);
            }
            transpose_bits(matrix);
            vec pending = splat(0);
            int filled = plain->shift;
            int written = 0;
            for (unsigned bit = (unsigned)shape.margin; bit < 64U - (unsigned)shape.margin; bit++) {
                const vec field = matrix[bit % SQUARE] >> (bit & SQUARE) & UINT32_MAX;
                pending |= field << filled;
                filled += shape.words;
                if (filled >= 64) {
                    put(&plain->word[plane][written++][row], pending);
                    filled -= 64;
                    pending = field >> (shape.words - filled);
                }
            }
            for (; written <= shape.words; written++) {
                put(&plain->word[plane][written][row], pending);
                pending = splat(0);
            }
        }
    }
}

/* A loop over words, which the compiler unrolls and vectorises. */
SPECIALISED void recode(logic_kind kind, uint64_t *words, int64_t stride, int64_t count, bool to_logic) {
    const plane_layout *const layout = layout_for(kind);
    for (int64_t i = 0; layout->planes > 1 && i < count; i++) {
        uint64_t result[MAX_PLANES] = {0};
        for (unsigned state = 1; state < MAX_STATES; state++) {
            const unsigned from = to_logic ? state : layout->of_state[state];
            const unsigned to = to_logic ? layout->of_state[state] : state;
            uint64_t matches = layout->of_state[state] != 0 ? UINT64_MAX : 0;
            for (int plane = 0; plane < layout->planes; plane++) {
                matches &= from >> plane & 1 ? words[plane * stride + i] : ~words[plane * stride + i];
            }
            for (int plane = 0; plane < layout->planes; plane++) {
                result[plane] |= to >> plane & 1 ? matches : 0;
            }
        }
        for (int plane = 0; plane < layout->planes; plane++) {
            words[plane * stride + i] = result[plane];
        }
    }
}

static void encode_states(logic_kind kind, uint64_t *words, int64_t stride, int64_t count) {
#define ENCODE(ID, name) \
    case LOGIC_##ID: \
        recode(LOGIC_##ID, words, stride, count, true); \
        break;
    switch (kind) { RULE_LOGICS(ENCODE) }
}

static void decode_states(logic_kind kind, uint64_t *words, int64_t stride, int64_t count) {
#define DECODE(ID, name) \
    case LOGIC_##ID: \
        recode(LOGIC_##ID, words, stride, count, false); \
        break;
    switch (kind) { RULE_LOGICS(DECODE) }
}

#endif
