/* The baseline for many small games: Conway's Life as one would first write it, a byte for each cell and every
 * generation kept. It reads strict game files from standard input and prints gol's text report.
 *
 * usage: plain LAST, where LAST is gol's --last */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_GENERATION = 250, NO_CYCLE = -1 };

/* Each generation has a frame of dead cells, so that counting neighbours needs no test for the edge. */
typedef struct history {
    long rows, cols;
    size_t grid_bytes;
    unsigned char *grids;
} history;

static unsigned char *row_of(const history *game, int generation, long row) {
    return game->grids + (size_t)generation * game->grid_bytes + (row + 1) * (game->cols + 2) + 1;
}

static void step(const history *game, int from) {
    const long cols = game->cols;
    for (long row = 0; row < game->rows; row++) {
        const unsigned char *above = row_of(game, from, row - 1);
        const unsigned char *here = row_of(game, from, row);
        const unsigned char *below = row_of(game, from, row + 1);
        unsigned char *next = row_of(game, from + 1, row);
        for (long col = 0; col < cols; col++) {
            const int neighbours = above[col - 1] + above[col] + above[col + 1] + here[col - 1] + here[col + 1] +
                                   below[col - 1] + below[col] + below[col + 1];
            next[col] = neighbours == 3 || (neighbours == 2 && here[col]);
        }
    }
}

static int earlier_equal(const history *game, int generation) {
    const unsigned char *newest = game->grids + (size_t)generation * game->grid_bytes;
    for (int earlier = 0; earlier < generation; earlier++) {
        if (memcmp(game->grids + (size_t)earlier * game->grid_bytes, newest, game->grid_bytes) == 0) {
            return earlier;
        }
    }
    return NO_CYCLE;
}

static void print_border(long cols) {
    putchar('+');
    for (long col = 0; col < cols; col++) {
        putchar('-');
    }
    puts("+");
}

static void print_generation(const history *game, int generation) {
    printf("Generation %d:\n", generation);
    print_border(game->cols);
    for (long row = 0; row < game->rows; row++) {
        const unsigned char *cells = row_of(game, generation, row);
        putchar('|');
        for (long col = 0; col < game->cols; col++) {
            putchar(cells[col] ? '*' : '.');
        }
        puts("|");
    }
    print_border(game->cols);
}

static void play(const history *game, long last) {
    int end = 0;
    int first = NO_CYCLE;
    while (end < LAST_GENERATION && first == NO_CYCLE) {
        step(game, end++);
        first = earlier_equal(game, end);
    }
    print_generation(game, 0);
    if (first != NO_CYCLE) {
        printf("Found a cycle between generation %d and generation %d\n", first, end);
    }
    for (int generation = last < end ? end - (int)last + 1 : 1; generation <= end; generation++) {
        print_generation(game, generation);
    }
    putchar('\n');
}

/* Reads what follows a title. Post: whether it was a game; the caller frees game->grids either way. */
static bool read_game(history *game, char **line, size_t *capacity) {
    if (getline(line, capacity, stdin) < 0) {
        return false;
    }
    char *rest = NULL;
    game->rows = strtol(*line, &rest, 10);
    game->cols = strtol(rest, NULL, 10);
    if (game->rows < 1 || game->cols < 1) {
        return false;
    }
    game->grid_bytes = (size_t)(game->rows + 2) * (size_t)(game->cols + 2);
    game->grids = calloc(LAST_GENERATION + 1, game->grid_bytes);
    for (long row = 0; row < game->rows; row++) {
        if (game->grids == NULL || getline(line, capacity, stdin) < game->cols) {
            return false;
        }
        unsigned char *cells = row_of(game, 0, row);
        for (long col = 0; col < game->cols; col++) {
            cells[col] = (*line)[col] == 'X';
        }
    }
    return true;
}

int main(int argc, char **argv) {
    char *line = NULL;
    size_t capacity = 0;
    bool well = argc == 2;
    while (well && getline(&line, &capacity, stdin) >= 0) {
        history game = {0};
        printf("%s", line);
        well = read_game(&game, &line, &capacity);
        if (well) {
            play(&game, strtol(argv[1], NULL, 10));
        }
        free(game.grids);
    }
    free(line);
    if (!well) {
        (void)fputs("usage: plain LAST < STRICT_GAME_FILE\n", stderr);
    }
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
