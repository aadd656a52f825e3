#include "formats/draw.h"

#include <gol/writer.h>

#include "base/contract.h"

#include <string.h>

#define LANE(bits, lane) ((((bits) >> (lane)) & 1) * 0xFF)
#define SPREAD_1(n) \
    { LANE(n, 0), LANE(n, 1), LANE(n, 2), LANE(n, 3), LANE(n, 4), LANE(n, 5), LANE(n, 6), LANE(n, 7) }
#define SPREAD_4(n) SPREAD_1(n), SPREAD_1((n) + 1), SPREAD_1((n) + 2), SPREAD_1((n) + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4((n) + 4), SPREAD_4((n) + 8), SPREAD_4((n) + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16((n) + 16), SPREAD_16((n) + 32), SPREAD_16((n) + 48)

static const _Alignas(8) uint8_t spread_table[256][8] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

/* Post: eight bytes, of which byte i in memory is 0xFF if bit i is set, else 0. */
static inline uint64_t spread(uint64_t bits) {
    uint64_t lanes = 0;
    memcpy(&lanes, spread_table[bits & 0xFF], sizeof lanes);
    return lanes;
}

static inline uint64_t eight_of(int byte) { return UINT64_C(0x0101010101010101) * (uint64_t)byte; }

/* Up to 64 cells: `marked` ones are drawn as `mark` plus a number whose bits are in `digit`, the others as `dead`. */
typedef struct word_marks {
    uint64_t marked, digit[3];
    char dead, mark;
} word_marks;

static inline uint64_t eight_marks(const word_marks *word, int shift) {
    uint64_t marks = eight_of(word->dead) ^ (spread(word->marked >> shift) & eight_of(word->dead ^ word->mark));
    for (int bit = 0; bit < 3; bit++) {
        marks |= spread(word->digit[bit] >> shift) & eight_of(1 << bit);
    }
    return marks;
}

/* Always inlined, so that the two-state caller's digits, which are 0, cost nothing. */
__attribute__((always_inline)) static inline void draw_word(word_marks word, int64_t count, char *text) {
    if (count >= 64) {
#pragma GCC unroll 8
        for (int shift = 0; shift < 64; shift += 8) {
            const uint64_t marks = eight_marks(&word, shift);
            memcpy(text + shift, &marks, sizeof marks);
        }
        return;
    }
    int shift = 0;
    for (; shift + 8 <= count; shift += 8) {
        const uint64_t marks = eight_marks(&word, shift);
        memcpy(text + shift, &marks, sizeof marks);
    }
    if (shift < count) {
        const uint64_t marks = eight_marks(&word, shift);
        memcpy(text + shift, &marks, (size_t)(count - shift));
    }
}

static inline void draw_two_states(const uint64_t *words, int64_t count, char dead, char alive, char *text) {
    for (int64_t col = 0; col < count; col += 64) {
        draw_word((word_marks){.marked = *words++, .dead = dead, .mark = alive}, count - col, text + col);
    }
}

/* The hidden counts are not shown: GOL_OLD_LAST is drawn as old, and every stage of an infection alike. */
static word_marks extended_marks(uint64_t ones, uint64_t twos, uint64_t fours, draw_style style) {
    const uint64_t old_last = ones & ~twos & fours;
    const uint64_t infected = fours & ~old_last;
    const uint64_t any = ones | twos | fours;
    if (style == DRAW_PLAINTEXT) {
        return (word_marks){.marked = any & ~infected, .dead = '.', .mark = 'O'};
    }
    return (word_marks){any, {ones & ~infected, (twos & ~infected) | old_last, infected}, '.', '0'};
}

void draw_cells(const gol_rows *rows, gol_region part, draw_style style, char *text) {
    REQUIRE(part.rows == 1 && part.row < rows->count && part.col % 64 == 0 && part.col + part.cols <= rows->cols);
    const uint64_t *words = gol_rows_plane(rows, part.row, 0) + part.col / 64;
    if (rows->planes == 1) {
        static const char *const marks[] = {[DRAW_REPORT] = ".*", [DRAW_GAME_FILE] = " X", [DRAW_PLAINTEXT] = ".O"};
        draw_two_states(words, part.cols, marks[style][0], marks[style][1], text);
        return;
    }
    const int64_t stride = gol_row_words(rows->cols);
    for (int64_t col = 0; col < part.cols; col += 64, words++) {
        draw_word(extended_marks(words[0], words[stride], words[2 * stride], style), part.cols - col, text + col);
    }
}

/* Rows of one word, in whole eights of marks; what a row writes past its end, the next one writes over.
 * Post: returns how many are drawn, which leaves out the last few unless the eights end within a line. */
static int64_t draw_narrow_rows(const uint64_t *words, int64_t count, int64_t cols, char *text) {
    const int64_t eights = (cols + 7) / 8;
    const int64_t spill = 1 + 8 * eights - (cols + 3);
    const int64_t rows = spill <= 0 ? count : count - (spill + cols + 2) / (cols + 3);
    for (int64_t row = 0; row < rows; row++, text += cols + 3) {
        word_marks word = {.marked = words[row], .dead = '.', .mark = '*'};
        text[0] = '|';
        for (char *to = text + 1; to <= text + cols; to += 8, word.marked >>= 8) {
            const uint64_t marks = eight_marks(&word, 0);
            memcpy(to, &marks, sizeof marks);
        }
        text[cols + 1] = '|';
        text[cols + 2] = '\n';
    }
    return rows > 0 ? rows : 0;
}

size_t gol_rows_draw(const gol_rows *rows, char *text) {
    REQUIRE(rows != NULL && text != NULL && rows->count > 0 && rows->cols > 0);
    const gol_rows block = *rows; /* a copy, which stores to `text` cannot change */
    const bool is_narrow = block.planes == 1 && block.cols <= 64;
    for (int64_t row = is_narrow ? draw_narrow_rows(block.words, block.count, block.cols, text) : 0; row < block.count;
         row++) {
        char *const line = text + row * (block.cols + 3);
        line[0] = '|';
        if (block.planes == 1) {
            draw_two_states(gol_rows_plane(&block, row, 0), block.cols, '.', '*', line + 1);
        } else {
            draw_cells(rows, (gol_region){.row = row, .rows = 1, .cols = block.cols}, DRAW_REPORT, line + 1);
        }
        line[block.cols + 1] = '|';
        line[block.cols + 2] = '\n';
    }
    return (size_t)(block.count * (block.cols + 3));
}
