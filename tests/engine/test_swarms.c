/* Dense swarms against the model. On several ranks they are spread, so these games cover the router too. */
#include "base/numbers.h"
#include "engine/twin.h"
#include "viruses/moves.h"

#include <gol/checkpoint.h>

#include <stdio.h>

/* The kernels draw with a Philox of their own; one virus at a time goes through Random123's. */
static void every_kernel_draws_as_random123_does(void **team) {
    (void)team;
    enum { COUNT = 37 };
    seeded random = {.seed = 1};
    gol_error error;
    const kernel_table *kernel = NULL;
    for (int index = 0; kernel_at(index) != NULL && kernel_choose(kernel_at(index)->name, &kernel, &error) == GOL_OK;
         index++) {
        for (int trial = 0; trial < 200; trial++) {
            const int64_t most = trial % 2 == 0 ? GOL_MAX_SIDE : 20;
            const gol_config config = {.rows = seeded_between(&random, 1, most),
                                       .cols = seeded_between(&random, 1, most),
                                       .seed = seeded_word(&random),
                                       .viruses = UINT32_MAX,
                                       .wraps = trial % 4 < 2};
            const int64_t generation = trial % 3 == 0 ? (int64_t)UINT32_MAX - 5 : (int64_t)(seeded_word(&random) >> 3);
            const int64_t first = trial % 5 == 0 ? UINT32_MAX - COUNT : seeded_between(&random, 0, UINT32_MAX - COUNT);
            const int depth = 1 + trial % MAX_DEPTH;
            virus_place walkers[COUNT];
            uint64_t cells[COUNT + MAX_LANES];
            uint64_t directions[COUNT + MAX_LANES];
            moves_jump(&config, kernel, generation, first, COUNT, cells);
            for (int i = 0; i < COUNT; i++) {
                walkers[i] = move_jump(&config, (uint32_t)(first + i), generation);
                assert_int_equal(cells[i], cell_word(walkers[i]));
            }
            moves_directions(&config, kernel, generation, depth, walkers, COUNT, directions);
            for (int step = 0; step < depth; step++) {
                moves_walk(&config, step, directions, cells, COUNT);
                for (int i = 0; i < COUNT; i++) {
                    walkers[i] = move_walk(&config, walkers[i], generation + 1 + step);
                    assert_int_equal(cells[i], cell_word(walkers[i]));
                }
            }
        }
    }
    assert_non_null(kernel);
}

static void a_reciprocal_divides_exactly(void **team) {
    (void)team;
    for (int64_t divisor = 1; divisor <= 1536; divisor++) {
        const int64_t top = INT32_MAX / divisor * divisor;
        const int64_t numbers[] = {0, divisor - 1, divisor, top - 1, top, INT32_MAX};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            const reciprocal by = reciprocal_of(divisor);
            assert_int_equal((uint64_t)numbers[i] * (uint32_t)by.factor >> by.shift, numbers[i] / divisor);
        }
    }
}

/* Bit 0 of `kind` makes a torus, and bit 1 walkers. */
static gol_setup swarm_of(int64_t rows, int64_t cols, int64_t viruses, int kind) {
    gol_setup setup = setup_for(rows, cols, gol_rule_extended(), (kind & 1) != 0);
    setup.soup = true;
    setup.density = 0.3;
    setup.seed = (uint64_t)(rows * cols + kind);
    setup.viruses = (uint32_t)viruses;
    setup.virus_move = kind & 2 ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
    return setup;
}

/* Whole passes with counts, then short ones; and back, to a snapshot and to the start. */
static void follow(const gol_team *team, gol_setup setup, int threads) {
    const twin pair = twin_start(team, reference_create(&setup), (gol_tuning){.threads = threads, .look_back = 3});
    twin_play(pair, 17, true);
    twin_play(pair, 18, false);
    twin_play(pair, 37, false);
    for (int64_t generation = 35; generation > 0; generation -= 33) {
        gol_error error;
        reference *const earlier = reference_create(&setup);
        reference_step_to(earlier, generation);
        assert_int_equal(gol_game_seek(pair.game, generation, &error), GOL_OK);
        assert_game_shows(pair.game, earlier);
        reference_free(earlier);
    }
    twin_free(pair);
}

/* Stripes of one row, beside idle ranks or not; of two and three; just under and at a pass's depth; and of two bands.
 * Over a few passes, walkers cross many of the thin ones. */
static void every_kind_of_stripe(void **team) {
    const int64_t ranks = gol_team_size(*team);
    const int64_t heights[] = {max64(ranks - 2, 1), ranks, 2 * ranks + 1, 15 * ranks, 16 * ranks + 1, 70 * ranks};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        for (int kind = 0; kind < 4; kind++) {
            const int64_t cols = min64(60000 / heights[i], 3300) + kind;
            follow(*team, swarm_of(heights[i], cols, max64(heights[i] * cols / 300, 40 * ranks), kind), 1 + kind % 3);
        }
    }
}

/* So many that boxes fill, and a pass takes many rounds. Ranks differ in their threads. */
static void many_rounds_and_threads(void **team) {
    for (int kind = 0; kind < 4; kind++) {
        follow(*team, swarm_of(130, 1700, kind == 0 ? 40000 : 20000, kind), 1 + (kind + gol_team_rank(*team)) % 4);
    }
}

static void a_torus_narrower_than_a_pass_is_deep(void **team) {
    for (int64_t cols = 1; cols <= 17; cols += 4) {
        follow(*team, swarm_of(700, cols, 33L * gol_team_size(*team), 1), 1);
        follow(*team, swarm_of(700, cols, 33L * gol_team_size(*team), 3), 2);
    }
}

/* The file has more walkers than one piece holds. Every rank also resumes it alone, and the root writes it again. */
static void walkers_resume_on_another_split(void **team) {
    char path[64];
    (void)snprintf(path, sizeof path, "swarm-on-%d.checkpoint", gol_team_size(*team));
    const gol_memo memo = {.title = ""};
    const gol_setup setup = swarm_of(100, 2000, 3 * 8192 + 5, 3);
    twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){.look_back = 3});
    for (int leg = 0; leg < 4; leg++) {
        gol_error error;
        twin_play(pair, 21L * leg, false);
        const bool writes = leg % 2 == 0 || gol_team_rank(*team) == 0;
        assert_int_equal(gol_team_agree(*team, GOL_OK, &error), GOL_OK);
        assert_int_equal(
            gol_team_agree(*team, writes ? gol_game_checkpoint(pair.game, path, &memo, &error) : GOL_OK, &error),
            GOL_OK);
        gol_game_free(pair.game);
        assert_int_equal(
            gol_game_restore(leg % 2 == 0 ? NULL : *team, path, &(gol_tuning){.look_back = 3}, &pair.game, &error),
            GOL_OK);
        assert_game_shows(pair.game, pair.model);
    }
    twin_play(pair, 90, true);
    twin_free(pair);
    assert_true(gol_team_rank(*team) != 0 || remove(path) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_draws_as_random123_does),
        cmocka_unit_test(a_reciprocal_divides_exactly),
        cmocka_unit_test(every_kind_of_stripe),
        cmocka_unit_test(many_rounds_and_threads),
        cmocka_unit_test(a_torus_narrower_than_a_pass_is_deep),
        cmocka_unit_test(walkers_resume_on_another_split),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
