/* A game and the cell-by-cell model of it, played side by side. Under a launcher the game is split over all ranks. */
#ifndef GOL_TESTS_ENGINE_TWIN_H
#define GOL_TESTS_ENGINE_TWIN_H

#include "grid/stripe.h"
#include "reference/reference.h"
#include "reference/seeded.h"
#include "unit.h"

#include <gol/game.h>

/* Invariant: between the calls below, both show the same generation. */
typedef struct twin {
    gol_game *game;
    reference *model;
} twin;

/* cmocka's group set-up and tear-down. Each test's state is the team. */
int twin_launch(void **team);
int twin_finish(void **team);

/* Moves a new game out of a medium grid, so that sizes which the model plays quickly reach tiles. */
void avoid_medium_grid(gol_game *game);

/* Collective. Moves a new game into that width, however badly it suits, with the samples that a large grid has. */
void move_into(gol_game *game, width_choice width);

/* Take over `model`. Post: the game starts from its cells, or makes its own soup if the setup is one. Only the second
 * may leave it in a medium grid. */
twin twin_start(const gol_team *team, reference *model, gol_tuning tuning);
twin twin_start_as_chosen(const gol_team *team, reference *model, gol_tuning tuning);

/* Post: both are freed. */
void twin_free(twin pair);

/* Fails unless the game's generation, cells, counts, checksum and viruses are those of `model`. */
void assert_game_shows(gol_game *game, const reference *model);

/* Pre: the setup has no cycle check. Plays both to `generation` and compares them; `counting` also compares the counts
 * of each generation on the way. */
void twin_play(twin pair, int64_t generation, bool counting);

/* Writes random rectangles into both, and fails unless others that are read from the game are the model's. */
void twin_swap_rectangles(twin pair, seeded *random);

/* Runs a group of tests with each kernel that is_kernel_tested. Post: the program's exit status. */
int run_with_kernels(const char *chosen, int (*run)(char *kernel));

/* Post: whether `kernel` is the `chosen` one; or, if that is NULL, whether this CPU can run it. */
bool is_kernel_tested(const char *kernel, const char *chosen);

/* Collective. Fails unless the game gives its checksum. */
uint64_t checksum_of(gol_game *game);

/* Post: a model that is either the setup's soup under a random seed, or has random cells of that density. */
reference *random_start(seeded *random, gol_setup setup, double density);

/* Post: B1357/S1357, under which a cell becomes the parity of its neighbours. Every change then travels one cell in
 * each generation, in all eight directions, so a margin or a halo that is one cell short shows. Life seldom shows it.
 */
gol_rule parity_rule(void);

/* Post: a setup without the cycle check. */
gol_setup setup_for(int64_t rows, int64_t cols, gol_rule rule, bool wrap);

/* Draws a picture, of 'O' for alive and '/' between rows, with its corner at that cell; it wraps around the edges. */
void draw_picture(reference *model, int64_t row, int64_t col, const char *picture);

#endif
