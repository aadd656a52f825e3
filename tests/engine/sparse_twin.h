/* A game on the plane or on a vast grid, and the model of its set of cells, played side by side. */
#ifndef GOL_TESTS_ENGINE_SPARSE_TWIN_H
#define GOL_TESTS_ENGINE_SPARSE_TWIN_H

#include "engine/twin.h"
#include "reference/cell_set.h"

/* Invariant: between the calls below, both show the same generation. */
typedef struct sparse_twin {
    gol_game *game;
    cell_set model;
    gol_rule rule;
} sparse_twin;

/* Post: the plane, without the cycle check. It is for gol_config_free. */
gol_config *plane_config(int64_t rows, int64_t cols, gol_rule rule);

/* Adds a picture, as draw_picture has them. */
void add_picture(cell_set *set, int64_t row, int64_t col, const char *picture);

/* A gol_patch_source whose context is a sorted cell_set of a game with one plane. */
gol_status set_as_patches(void *context, gol_patch_sink *sink, void *sink_context, gol_error *error);

/* Takes over `cells` and `config`. Post: the game starts from those cells. */
sparse_twin sparse_twin_start(const gol_team *team, gol_config *config, gol_rule rule, cell_set cells,
                              gol_tuning tuning);

void sparse_twin_free(sparse_twin *pair);

/* Fails unless the game has the model's cells, population, bounds, frame and checksum. */
void assert_sparse_shows(const sparse_twin *pair);

/* Plays both to `generation`, which comes before any cycle, and compares them and the population of each generation. */
void sparse_twin_play(sparse_twin *pair, int64_t generation, bool counting);

/* Collective. Rebuilds the stripes with any width, and any borders among rows first..last as the caller counts. */
void rearrange_at_random(gol_game *game, seeded *random, int64_t first, int64_t last);

#endif
