#include "reference.h"

#include "chance.h"

#include <xxhash.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATES = 8, NEIGHBOURS = 8, WORD_CELLS = 64 };

/* What a cell adds to its neighbours' tallies: the living are counted in the low four bits, the old in the high. */
enum { ONE_LIVING = 1, ONE_OLD = 16, TALLIES = 256 };

static void *checked(void *memory) {
    if (memory == NULL) {
        (void)fputs("reference: out of memory\n", stderr);
        abort();
    }
    return memory;
}

static size_t cell_count(const reference *game) { return (size_t)(game->setup.rows * game->setup.cols); }

static bool is_old(int state) { return state == GOL_OLD || state == GOL_OLD_LAST; }

static bool is_living(int state) { return state == GOL_YOUNG || state == GOL_MIDDLE_AGED || is_old(state); }

static reference *allocate(const gol_setup *setup) {
    reference *game = checked(calloc(1, sizeof *game));
    game->setup = *setup;
    game->cells = checked(calloc(cell_count(game), 1));
    game->viruses = checked(calloc((size_t)setup->viruses + 1, sizeof *game->viruses));
    return game;
}

reference *reference_create(const gol_setup *setup) {
    reference *game = allocate(setup);
    if (setup->soup) {
        chance_make_soup(game);
    }
    for (uint32_t virus = 0; virus < setup->viruses; virus++) {
        chance_move_virus(game, virus);
    }
    return game;
}

reference *reference_copy(const reference *game) {
    reference *copy = allocate(&game->setup);
    copy->generation = game->generation;
    memcpy(copy->cells, game->cells, cell_count(game));
    memcpy(copy->viruses, game->viruses, game->setup.viruses * sizeof *game->viruses);
    return copy;
}

void reference_free(reference *game) {
    if (game != NULL) {
        free(game->cells);
        free(game->viruses);
        free(game);
    }
}

uint8_t *reference_cell(const reference *game, int64_t row, int64_t col) {
    return game->cells + row * game->setup.cols + col;
}

static uint8_t next_extended(gol_rule rule, int state, int living, int old) {
    switch (state) {
    case GOL_DEAD:
        return living == 3 || old == 4 ? GOL_YOUNG : GOL_DEAD;
    case GOL_YOUNG:
        return living == 2 || living == 3 ? GOL_MIDDLE_AGED : GOL_DEAD;
    case GOL_MIDDLE_AGED:
        return living >= 2 && living <= 4 ? GOL_OLD : GOL_DEAD;
    case GOL_OLD:
        return rule.old_cycles == 1 && living >= 1 && living <= 3 ? GOL_OLD_LAST : GOL_DEAD;
    case GOL_INFECTED:
        return GOL_INFECTED_1;
    case GOL_INFECTED_1:
        return GOL_INFECTED_2;
    default:
        return GOL_DEAD;
    }
}

static uint8_t next_state(gol_rule rule, int state, int living, int old) {
    if (rule.kind == GOL_RULE_EXTENDED) {
        return next_extended(rule, state, living, old);
    }
    return (uint8_t)((state == GOL_ALIVE ? rule.survival : rule.birth) >> living & 1);
}

/* The rule as a table, which keeps unpredictable branches out of the loop over the cells. */
static void tabulate(gol_rule rule, uint8_t next[STATES][TALLIES]) {
    const bool extended = rule.kind == GOL_RULE_EXTENDED;
    for (int state = 0; state < (extended ? STATES : 2); state++) {
        for (int living = 0; living <= NEIGHBOURS; living++) {
            for (int old = 0; old <= (extended ? living : 0); old++) {
                next[state][living * ONE_LIVING + old * ONE_OLD] = next_state(rule, state, living, old);
            }
        }
    }
}

/* Each cell's weight in a tally, inside a frame one cell wide: dead, or on a torus the opposite side. */
static uint8_t *framed_weights(const reference *game) {
    const int64_t rows = game->setup.rows;
    const int64_t cols = game->setup.cols;
    const int64_t width = cols + 2;
    const bool wrap = game->setup.edges == GOL_EDGES_WRAP;
    uint8_t *weights = checked(calloc((size_t)(rows + 2), (size_t)width));
    for (int64_t row = wrap ? -1 : 0; row < (wrap ? rows + 1 : rows); row++) {
        const uint8_t *cells = reference_cell(game, (row + rows) % rows, 0);
        uint8_t *line = weights + (row + 1) * width + 1;
        for (int64_t col = 0; col < cols; col++) {
            line[col] = (uint8_t)((is_living(cells[col]) ? ONE_LIVING : 0) + (is_old(cells[col]) ? ONE_OLD : 0));
        }
        if (wrap) {
            line[-1] = line[cols - 1];
            line[cols] = line[0];
        }
    }
    return weights;
}

static void update_cells(reference *game) {
    const int64_t cols = game->setup.cols;
    const int64_t width = cols + 2;
    uint8_t next[STATES][TALLIES] = {{0}};
    tabulate(game->setup.rule, next);
    uint8_t *weights = framed_weights(game);
    for (int64_t row = 0; row < game->setup.rows; row++) {
        uint8_t *cells = reference_cell(game, row, 0);
        for (int64_t col = 0; col < cols; col++) {
            const uint8_t *here = weights + (row + 1) * width + col + 1;
            const int tally = here[-width - 1] + here[-width] + here[-width + 1] + here[-1] + here[1] +
                              here[width - 1] + here[width] + here[width + 1];
            cells[col] = next[cells[col]][tally];
        }
    }
    free(weights);
}

void reference_step(reference *game) {
    update_cells(game);
    game->generation++;
    for (uint32_t virus = 0; virus < game->setup.viruses; virus++) {
        chance_move_virus(game, virus);
        *reference_cell(game, game->viruses[virus].row, game->viruses[virus].col) = GOL_INFECTED;
    }
}

void reference_step_to(reference *game, int64_t generation) {
    while (game->generation < generation) {
        reference_step(game);
    }
}

gol_counts reference_counts(const reference *game) {
    int64_t in_state[STATES] = {0};
    for (size_t cell = 0; cell < cell_count(game); cell++) {
        in_state[game->cells[cell]]++;
    }
    if (game->setup.rule.kind != GOL_RULE_EXTENDED) {
        return (gol_counts){.population = in_state[GOL_ALIVE]};
    }
    gol_counts counts = {.young = in_state[GOL_YOUNG],
                         .middle_aged = in_state[GOL_MIDDLE_AGED],
                         .old = in_state[GOL_OLD] + in_state[GOL_OLD_LAST],
                         .infected = in_state[GOL_INFECTED] + in_state[GOL_INFECTED_1] + in_state[GOL_INFECTED_2]};
    counts.population = counts.young + counts.middle_aged + counts.old;
    return counts;
}

static uint64_t checksum_term(const reference *game, int64_t row, int64_t word, int plane) {
    static const uint8_t dead[WORD_CELLS / 8] = {0};
    uint8_t bytes[WORD_CELLS / 8] = {0};
    for (int bit = 0; bit < WORD_CELLS && word * WORD_CELLS + bit < game->setup.cols; bit++) {
        bytes[bit / 8] |= (uint8_t)((*reference_cell(game, row, word * WORD_CELLS + bit) >> plane & 1) << bit % 8);
    }
    if (memcmp(bytes, dead, sizeof bytes) == 0) {
        return 0;
    }
    return XXH3_64bits_withSeed(bytes, sizeof bytes, ((uint64_t)row << 32) + (uint64_t)(word * 4 + plane));
}

uint64_t reference_checksum(const reference *game) {
    const int planes = game->setup.rule.kind == GOL_RULE_EXTENDED ? 3 : 1;
    uint64_t sum = 0;
    for (int64_t row = 0; row < game->setup.rows; row++) {
        for (int64_t word = 0; word * WORD_CELLS < game->setup.cols; word++) {
            for (int plane = 0; plane < planes; plane++) {
                sum += checksum_term(game, row, word, plane);
            }
        }
    }
    return sum;
}

/* Post: which of the `count` grids in `kept` equals the game's, or `count` if none does. */
static size_t find_equal(const reference *game, uint8_t *const *kept, size_t count) {
    size_t index = 0;
    while (index < count && memcmp(kept[index], game->cells, cell_count(game)) != 0) {
        index++;
    }
    return index;
}

bool reference_find_cycle(const reference *game, int64_t last, gol_cycle *cycle) {
    if (!game->setup.cycle_check || game->setup.viruses > 0) {
        return false;
    }
    reference *player = reference_copy(game);
    uint8_t **kept = NULL;
    size_t count = 0;
    size_t match = 0;
    while (match == count && player->generation < last) {
        kept = (uint8_t **)checked(realloc((void *)kept, (count + 1) * sizeof *kept));
        kept[count++] = memcpy(checked(malloc(cell_count(game))), player->cells, cell_count(game));
        reference_step(player);
        match = find_equal(player, kept, count);
    }
    const bool found = match < count;
    if (found) {
        *cycle = (gol_cycle){game->generation + (int64_t)match, player->generation};
    }
    while (count > 0) {
        free(kept[--count]);
    }
    free((void *)kept);
    reference_free(player);
    return found;
}
