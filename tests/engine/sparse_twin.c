#include "engine/sparse_twin.h"

#include "sim/play/arrange.h"
#include "sim/play/rebuild.h"

enum { MOST_RANKS = 16 };

gol_config *plane_config(int64_t rows, int64_t cols, gol_rule rule) {
    char name[GOL_RULE_NAME_SIZE];
    gol_rule_name(rule, name);
    gol_config *config = NULL;
    gol_error error;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    assert_int_equal(gol_config_set_size(config, rows, cols, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "rule", name, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "plane", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "cycle_checked", "false", &error), GOL_OK);
    return config;
}

void add_picture(cell_set *set, int64_t row, int64_t col, const char *picture) {
    for (int64_t x = col; *picture != '\0'; picture++, x++) {
        if (*picture == '/') {
            row++;
            x = col - 1;
        } else if (*picture == 'O') {
            cell_set_add(set, row, x);
        }
    }
}

gol_status set_as_patches(void *context, gol_patch_sink *sink, void *sink_context, gol_error *error) {
    const cell_set *const set = context;
    gol_status status = GOL_OK;
    for (size_t i = 0; i < set->count && status == GOL_OK;) {
        uint64_t word = 0;
        gol_patch patch = {{set->cells[i].row, set->cells[i].col / 64 * 64, 1, 0}, 1, &word};
        for (; i < set->count && set->cells[i].row == patch.region.row && set->cells[i].col < patch.region.col + 64;
             i++) {
            word |= UINT64_C(1) << set->cells[i].col % 64;
            patch.region.cols = set->cells[i].col % 64 + 1;
        }
        status = sink(sink_context, &patch, error);
    }
    return status;
}

sparse_twin sparse_twin_start(const gol_team *team, gol_config *config, gol_rule rule, cell_set cells,
                              gol_tuning tuning) {
    sparse_twin pair = {NULL, cells, rule};
    cell_set_sort(&pair.model);
    gol_error error;
    assert_int_equal(gol_game_new(team, config, &tuning, &pair.game, &error), GOL_OK);
    assert_int_equal(gol_game_load_patches(pair.game, set_as_patches, &pair.model, 0, &error), GOL_OK);
    gol_config_free(config);
    return pair;
}

void sparse_twin_free(sparse_twin *pair) {
    gol_game_free(pair->game);
    cell_set_free(&pair->model);
}

/* The cells are not sorted afterwards, so their order is checked too. */
static gol_status collect(void *context, const gol_patch *patch, gol_error *error) {
    (void)error;
    assert_int_equal(patch->region.col % 64, 0);
    for (int64_t row = 0; row < patch->region.rows; row++) {
        for (int64_t col = 0; col < 64 * gol_row_words(patch->region.cols); col++) {
            if ((gol_patch_plane(patch, row, 0)[col / 64] >> col % 64 & 1) != 0) {
                cell_set_add(context, patch->region.row + row, patch->region.col + col);
            }
        }
    }
    return GOL_OK;
}

void assert_sparse_shows(const sparse_twin *pair) {
    cell_set cells = {0};
    gol_error error;
    assert_int_equal(gol_game_export_patches(pair->game, collect, &cells, &error), GOL_OK);
    assert_true(!game_is_root(pair->game) || cell_set_equals(&cells, &pair->model));
    cell_set_free(&cells);

    const gol_config *const config = gol_game_config(pair->game);
    const gol_region expected[2] = {cell_set_around(&pair->model, (gol_region){0}),
                                    cell_set_around(&pair->model, (gol_region){0, 0, config->rows, config->cols})};
    gol_region found[2];
    assert_int_equal(gol_game_bounds(pair->game, &found[0], &error), GOL_OK);
    assert_int_equal(gol_game_frame(pair->game, &found[1], &error), GOL_OK);
    assert_memory_equal(found, expected, sizeof found);
    int64_t counts[2];
    uint64_t checksum = 0;
    assert_int_equal(gol_game_count(pair->game, counts, &error), GOL_OK);
    assert_int_equal(counts[0], pair->model.count);
    assert_int_equal(gol_game_checksum(pair->game, &checksum, &error), GOL_OK);
    assert_int_equal(checksum, cell_set_checksum(&pair->model, expected[1]));
}

static gol_status check_population(void *context, int64_t generation, const int64_t *counts, gol_error *error) {
    (void)generation, (void)error;
    sparse_twin *const pair = context;
    cell_set_step(&pair->model, pair->rule.birth, pair->rule.survival);
    assert_int_equal(counts[0], pair->model.count);
    return GOL_OK;
}

void sparse_twin_play(sparse_twin *pair, int64_t generation, bool counting) {
    int64_t shown = gol_game_generation(pair->game);
    const gol_hooks hooks = {pair, .counted = counting ? check_population : NULL};
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_advance(pair->game, generation, &hooks, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_REACHED);
    for (; shown < generation && !(counting && game_is_root(pair->game)); shown++) {
        cell_set_step(&pair->model, pair->rule.birth, pair->rule.survival);
    }
    assert_sparse_shows(pair);
}

void rearrange_at_random(gol_game *game, seeded *random, int64_t first, int64_t last) {
    assert_true(game->split.ranks <= MOST_RANKS);
    assert_true(arrange_width(game, (width_choice)seeded_between(random, 0, WIDTH_CHOICES - 1)));
    if (borders_can_move(game)) {
        int64_t first_rows[MOST_RANKS + 1] = {0};
        for (int rank = 1; rank < game->split.ranks; rank++) {
            first = seeded_between(random, first, first + 2 * (last - first) / (game->split.ranks - rank + 1));
            first_rows[rank] = game->origin + first;
        }
        borders_settle(game, first_rows);
        assert_true(game_rebuild(game, first_rows, &game->spec));
    }
}
