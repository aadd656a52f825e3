/* Checkpoints whose size follows the cells. */
#include "checkpoint/disk.h"
#include "engine/sparse_twin.h"

#include "sim/game.h"

#include <stdio.h>
#include <string.h>

typedef struct file_bytes {
    char bytes[1 << 20];
    size_t size;
} file_bytes;

static void read_checkpoint(const gol_team *team, file_bytes *file) {
    FILE *const in = fopen(CHECKPOINT, "rb");
    file->size = in != NULL ? fread(file->bytes, 1, sizeof file->bytes, in) : 0;
    assert_true(in != NULL && feof(in) && fclose(in) == 0);
    gol_error error;
    assert_int_equal(gol_team_agree(team, GOL_OK, &error), GOL_OK);
}

/* Long lines both ways, so that threads share the rows and runs are longer than a patch; and bursts. */
static cell_set lines_and_bursts(seeded *random, int64_t rows, int64_t cols) {
    cell_set cells = {0};
    for (int64_t i = 0; i < 700; i++) {
        add_picture(&cells, 50 + 2 * i, 60, i % 2 == 0 ? "OO/OO" : "");
        add_picture(&cells, 30, 100 + 8 * i + i / 100 * i, "OOO");
    }
    for (int burst = 0; burst < 5; burst++) {
        add_picture(&cells, seeded_between(random, 2000, rows - 500), seeded_between(random, 500, cols - 500),
                    ".OO/OO/.O");
    }
    add_picture(&cells, 0, 0, rows % 2 == 0 ? "OOO/O../.O." : "");
    return cells;
}

/* The root also plays each leg alone, and must write the same bytes. */
static void a_sparse_game_goes_on_on_any_split_from_the_same_bytes(void **team) {
    static file_bytes files[2];
    seeded random = {.seed = 145};
    for (int game = 0; game < 2; game++) {
        const int64_t rows = game == 0 ? 3000 : GOL_MAX_SIDE;
        gol_config *const config = plane_config(rows, GOL_MAX_SIDE, gol_rule_life());
        gol_error error;
        assert_int_equal(gol_config_set(config, "plane", game == 0 ? "true" : "false", &error), GOL_OK);
        sparse_twin pair =
            sparse_twin_start(*team, config, gol_rule_life(), lines_and_bursts(&random, rows, GOL_MAX_SIDE),
                              (gol_tuning){.threads = 2, .look_back = 1});
        for (int64_t generation = 0; generation < 300; generation += 99) {
            sparse_twin_play(&pair, generation, false);
            rearrange_at_random(pair.game, &random, -generation, 1500);
            assert_int_equal(write_game(pair.game, &error), GOL_OK);
            read_checkpoint(*team, &files[0]);
            assert_in_range(files[0].size, 1, 200000);
            gol_game_free(pair.game);
            pair.game = restore_game(*team, (gol_tuning){.threads = 1 + (int)generation % 4});
            assert_sparse_shows(&pair);
            assert_int_equal(gol_team_agree(*team, GOL_OK, &error), GOL_OK);
            if (game_is_root(pair.game)) {
                gol_game *const alone = restore_game(NULL, (gol_tuning){.threads = 1});
                assert_int_equal(write_game(alone, &error), GOL_OK);
                gol_game_free(alone);
                read_checkpoint(NULL, &files[1]);
                assert_true(files[0].size == files[1].size &&
                            memcmp(files[0].bytes, files[1].bytes, files[0].size) == 0);
            }
        }
        sparse_twin_free(&pair);
    }
}

static void generation_0_is_recognised_in_either_form(void **team) {
    for (int is_dense = 0; is_dense <= 1; is_dense++) {
        cell_set cells = {0};
        for (int64_t row = 0; row < 100; row += is_dense ? 1 : 40) {
            add_picture(&cells, row, row, "O.O");
        }
        gol_config *const config = plane_config(100, is_dense ? 192 : 210, gol_rule_life());
        gol_error error;
        assert_int_equal(gol_config_set(config, "plane", "false", &error), GOL_OK);
        sparse_twin pair = sparse_twin_start(*team, config, gol_rule_life(), cells, (gol_tuning){.look_back = 1});
        assert_int_equal(write_game(pair.game, &error), GOL_OK);
        static file_bytes file;
        read_checkpoint(*team, &file);
        assert_int_equal(memmem(file.bytes, file.size, "GRID", 4) != NULL, is_dense);
        gol_checkpoint *checkpoint = NULL;
        assert_int_equal(gol_checkpoint_open(CHECKPOINT, &checkpoint, &error), GOL_OK);
        for (int moved = 0; moved <= 1; moved++) {
            pair.model.cells[1].col += moved;
            bool same = moved;
            assert_int_equal(gol_checkpoint_starts_as_patches(checkpoint, set_as_patches, &pair.model, &same, &error),
                             GOL_OK);
            assert_int_equal(same, !moved);
        }
        gol_checkpoint_close(checkpoint);
        assert_int_equal(gol_team_agree(*team, GOL_OK, &error), GOL_OK);
        sparse_twin_free(&pair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sparse_game_goes_on_on_any_split_from_the_same_bytes),
        cmocka_unit_test(generation_0_is_recognised_in_either_form),
    };
    return cmocka_run_group_tests(tests, disk_launch, disk_finish);
}
