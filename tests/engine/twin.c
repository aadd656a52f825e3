#include "engine/twin.h"

#include "base/numbers.h"
#include "grid/storage.h"
#include "sim/play/rebuild.h"

#include <gol/info.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int twin_launch(void **team) {
    gol_error error;
    return gol_team_launch((gol_team **)team, &error) == GOL_OK ? 0 : -1;
}

int twin_finish(void **team) {
    gol_team_free(*team);
    return 0;
}

static gol_region whole_grid(const reference *model) {
    return (gol_region){0, 0, model->setup.rows, model->setup.cols};
}

void avoid_medium_grid(gol_game *game) {
    if (game->spec.storage == &medium_storage) {
        const stripe_spec other = stripe_spec_fallback(&game->spec);
        assert_true(game_rebuild(game, game->first_rows, &other) && (!game->config.soup || game_sow(game)));
        game_start_afresh(game);
    }
}

void move_into(gol_game *game, width_choice width) {
    stripe_spec other = game->spec;
    while (!stripe_can_rearrange(&other)) {
        other = stripe_spec_fallback(&other);
    }
    other.storage = width == WHOLE_ROWS ? &panel_storage : &tiled_storage;
    other.width = width;
    other.samples_by_count = true;
    if (game->config.soup) {
        assert_true(stripe_sow(game->stripe, (soup_recipe){0}, (gol_region){0})); /* it is sown again, not moved */
    }
    assert_true(game_rebuild(game, game->first_rows, &other) && (!game->config.soup || game_sow(game)));
    game_start_afresh(game);
}

static twin start(const gol_team *team, reference *model, gol_tuning tuning, bool may_be_medium) {
    twin pair = {.model = model};
    gol_error error;
    assert_int_equal(gol_game_create(team, &model->setup, &tuning, &pair.game, &error), GOL_OK);
    if (!may_be_medium) {
        avoid_medium_grid(pair.game);
    }
    if (!model->setup.soup) {
        assert_int_equal(gol_game_set_cells(pair.game, whole_grid(model), model->cells, &error), GOL_OK);
    }
    return pair;
}

twin twin_start(const gol_team *team, reference *model, gol_tuning tuning) { return start(team, model, tuning, false); }

twin twin_start_as_chosen(const gol_team *team, reference *model, gol_tuning tuning) {
    return start(team, model, tuning, true);
}

void twin_free(twin pair) {
    gol_game_free(pair.game);
    reference_free(pair.model);
}

static void assert_same_cells(gol_game *game, const reference *model) {
    const gol_setup *const setup = &model->setup;
    uint8_t *const cells = calloc((size_t)setup->rows, (size_t)setup->cols);
    gol_error error;
    assert_non_null(cells);
    assert_int_equal(gol_game_get_cells(game, whole_grid(model), cells, &error), GOL_OK);
    const int64_t count = gol_team_rank(gol_game_team(game)) == 0 ? setup->rows * setup->cols : 0;
    int64_t same = 0;
    while (same < count && cells[same] == model->cells[same]) {
        same++;
    }
    free(cells);
    if (same < count) {
        char rule[GOL_RULE_NAME_SIZE];
        gol_rule_name(setup->rule, rule);
        fail_msg("%s on %" PRId64 "x%" PRId64 " with edges %d: row %" PRId64 ", column %" PRId64
                 " in generation %" PRId64 ", by %s on %d threads",
                 rule, setup->rows, setup->cols, (int)setup->edges, same / setup->cols, same % setup->cols,
                 model->generation, gol_game_kernel(game), gol_game_threads(game));
    }
}

void assert_game_shows(gol_game *game, const reference *model) {
    assert_int_equal(gol_game_generation(game), model->generation);
    assert_same_cells(game, model);
    gol_counts counts;
    uint64_t checksum = 0;
    gol_error error;
    assert_int_equal(gol_game_census(game, &counts, &checksum, &error), GOL_OK);
    const gol_counts expected = reference_counts(model);
    assert_memory_equal(&counts, &expected, sizeof counts);
    assert_int_equal(checksum, reference_checksum(model));
    for (uint32_t virus = 0; virus < model->setup.viruses; virus++) {
        reference_place place;
        gol_game_virus(game, virus, &place.row, &place.col);
        assert_memory_equal(&place, &model->viruses[virus], sizeof place);
    }
}

static gol_status check_counts(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    (void)error;
    reference *const model = context;
    reference_step(model);
    assert_int_equal(generation, model->generation);
    const gol_counts expected = reference_counts(model);
    assert_memory_equal(counts, &expected, sizeof expected);
    return GOL_OK;
}

void twin_play(twin pair, int64_t generation, bool counting) {
    const gol_observer observer = {pair.model, counting ? check_counts : NULL, NULL};
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_play(pair.game, generation, &observer, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_REACHED);
    if (counting && gol_team_rank(gol_game_team(pair.game)) == 0) {
        assert_int_equal(pair.model->generation, generation);
    }
    reference_step_to(pair.model, generation);
    assert_game_shows(pair.game, pair.model);
}

static gol_region random_region(seeded *random, const gol_setup *setup) {
    const int64_t row = seeded_between(random, 0, setup->rows - 1);
    const int64_t col = seeded_between(random, 0, setup->cols - 1);
    return (gol_region){row, col, seeded_between(random, 1, setup->rows - row),
                        seeded_between(random, 1, setup->cols - col)};
}

void twin_swap_rectangles(twin pair, seeded *random) {
    const gol_setup *const setup = &pair.model->setup;
    uint8_t *const cells = calloc((size_t)setup->rows, (size_t)setup->cols);
    assert_non_null(cells);
    gol_error error;
    for (int turn = 0; turn < 20; turn++) {
        const gol_region written = random_region(random, setup);
        seeded_cells(random, setup->rule, 0.4, cells, written.rows * written.cols);
        assert_int_equal(gol_game_set_cells(pair.game, written, cells, &error), GOL_OK);
        for (int64_t i = 0; i < written.rows * written.cols; i++) {
            *reference_cell(pair.model, written.row + i / written.cols, written.col + i % written.cols) = cells[i];
        }
        const gol_region read = random_region(random, setup);
        assert_int_equal(gol_game_get_cells(pair.game, read, cells, &error), GOL_OK);
        for (int64_t row = 0; row < read.rows && game_is_root(pair.game); row++) {
            assert_memory_equal(cells + row * read.cols, reference_cell(pair.model, read.row + row, read.col),
                                (size_t)read.cols);
        }
    }
    free(cells);
}

int run_with_kernels(const char *chosen, int (*run)(char *kernel)) {
    int failed = 0;
    int kernels = 0;
    for (int index = 0; gol_kernel_name(index) != NULL; index++) {
        if (is_kernel_tested(gol_kernel_name(index), chosen)) {
            char name[32];
            (void)snprintf(name, sizeof name, "%s", gol_kernel_name(index));
            printf("kernel %s\n", name);
            failed += run(name);
            kernels++;
        }
    }
    return failed > 0 || kernels == 0;
}

bool is_kernel_tested(const char *kernel, const char *chosen) {
    return chosen != NULL ? strcmp(kernel, chosen) == 0 : gol_kernel_is_usable(kernel);
}

uint64_t checksum_of(gol_game *game) {
    uint64_t checksum = 0;
    gol_error error;
    assert_int_equal(gol_game_census(game, NULL, &checksum, &error), GOL_OK);
    return checksum;
}

reference *random_start(seeded *random, gol_setup setup, double density) {
    setup.soup = seeded_chance(random, 0.5);
    setup.seed = seeded_word(random);
    reference *const model = reference_create(&setup);
    if (!setup.soup) {
        seeded_cells(random, setup.rule, density, model->cells, setup.rows * setup.cols);
    }
    return model;
}

gol_rule parity_rule(void) {
    enum { ODD = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 7 };
    return (gol_rule){.kind = GOL_RULE_LIFE_LIKE, .birth = ODD, .survival = ODD};
}

gol_setup setup_for(int64_t rows, int64_t cols, gol_rule rule, bool wrap) {
    gol_setup setup = gol_setup_default(rows, cols);
    setup.rule = rule;
    setup.edges = wrap ? GOL_EDGES_WRAP : GOL_EDGES_DEAD;
    setup.cycle_check = false;
    return setup;
}

void draw_picture(reference *model, int64_t row, int64_t col, const char *picture) {
    for (int64_t x = col; *picture != '\0'; picture++, x++) {
        if (*picture == '/') {
            row++;
            x = col - 1;
        } else if (*picture == 'O') {
            *reference_cell(model, modulo(row, model->setup.rows), modulo(x, model->setup.cols)) = GOL_ALIVE;
        }
    }
}
