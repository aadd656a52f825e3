/* What the library tells of a configuration before it is played: its stripes, its checkpoints and its saved files. */
#include "base/scratch.h"
#include "configs.h"

#include <sys/stat.h>

static void plans_cover_the_grid_and_have_room_for_its_cells(void **state) {
    (void)state;
    enum { ROWS = 10, COLS = 64000, PLANES = 3 };
    gol_error error;
    gol_plan plan;
    gol_config *const config = config_with(PAIRS("size", "10x64000", "rule", "extended", "soup", "true"));
    for (int ranks = 1; ranks <= ROWS + 2; ranks++) {
        int64_t next = 0;
        for (int rank = 0; rank < ranks; rank++) {
            assert_int_equal(gol_config_plan(config, NULL, ranks, rank, &plan, &error), GOL_OK);
            assert_int_equal(plan.first_row, next);
            assert_in_range(plan.rows, ROWS / ranks, (ROWS + ranks - 1) / ranks);
            assert_true(plan.memory >= (uint64_t)plan.rows * COLS * PLANES / 8);
            next += plan.rows;
        }
        assert_int_equal(next, ROWS);
        assert_refused(gol_config_plan(config, NULL, ranks, ranks, &plan, &error), GOL_BAD_ARGUMENT, &error, "no rank");
        assert_refused(gol_config_plan(config, NULL, ranks, -1, &plan, &error), GOL_BAD_ARGUMENT, &error, "no rank");
    }
    gol_config_free(config);
}

static void a_grid_too_large_for_any_machine_can_be_foreseen(void **state) {
    (void)state;
    const uint64_t one_grid = (uint64_t)(GOL_MAX_SIDE * GOL_MAX_SIDE / 8);
    gol_error error;
    gol_plan plan;
    gol_game *game = NULL;
    gol_config *const config = config_with(PAIRS("size", "2147483647x2147483647", "soup", "true"));
    assert_int_equal(gol_config_plan(config, NULL, 1, 0, &plan, &error), GOL_OK);
    assert_true(plan.memory >= one_grid);
    assert_true(gol_config_checkpoint_size(config, 0) >= one_grid);
    assert_true(gol_config_checkpoint_size(config, GOL_MAX_GENERATION) == UINT64_MAX);
    assert_refused(gol_game_new(NULL, config, NULL, &game, &error), GOL_NO_MEMORY, &error, "needs");
    gol_config_free(config);
}

static void check_checkpoint(const char *const *pairs) {
    enum { LAST = 40 };
    gol_error error;
    gol_config *const config = config_with(pairs);
    gol_game *game = NULL;
    gol_outcome outcome = GOL_PAUSED;
    assert_int_equal(gol_game_new(NULL, config, &(gol_tuning){.look_back = 5}, &game, &error), GOL_OK);
    assert_int_equal(gol_game_advance(game, LAST, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(gol_game_checkpoint(game, "a.ckpt", &(gol_memo){.title = ""}, &error), GOL_OK);
    gol_game_free(game);

    struct stat file;
    assert_int_equal(stat("a.ckpt", &file), 0);
    assert_in_range(gol_config_checkpoint_size(config, LAST), file.st_size, 5 * file.st_size);

    gol_checkpoint *checkpoint = NULL;
    assert_int_equal(gol_checkpoint_open("a.ckpt", &checkpoint, &error), GOL_OK);
    assert_config_has(gol_checkpoint_config(checkpoint), pairs);
    assert_int_equal(gol_config_checkpoint_size(gol_checkpoint_config(checkpoint), LAST),
                     gol_config_checkpoint_size(config, LAST));
    gol_checkpoint_close(checkpoint);
    assert_int_equal(gol_game_restore(NULL, "a.ckpt", NULL, &game, &error), GOL_OK);
    assert_config_has(gol_game_config(game), pairs);
    gol_game_free(game);
    gol_config_free(config);
}

static void a_checkpoint_has_every_setting_and_fits_its_forecast(void **state) {
    (void)state;
    check_checkpoint(PAIRS("size", "9x7", "rule", "B3/S23", "edges", "dead", "soup", "false", "cycle_checked", "true"));
    check_checkpoint(PAIRS("size", "50x200", "rule", "B36/S125", "soup", "true", "cycle_checked", "false"));
    check_checkpoint(PAIRS("size", "30x130", "rule", "extended", "edges", "wrap", "soup", "true", "density", "0.3",
                           "seed", "18446744073709551615", "viruses", "7", "virus_move", "walk", "old_cycles", "0"));
    check_checkpoint(PAIRS("size", "30x130", "rule", "extended", "soup", "true", "viruses", "0", "virus_move", "jump",
                           "old_cycles", "1", "cycle_checked", "true"));
}

/* `words` is NULL if there must be none. */
static void assert_says(const char *said, const char *words) {
    assert_string_equal(said != NULL ? said : "(none)", words != NULL ? words : "(none)");
}

static void check_loses(const char *const *pairs, const char *rle, const char *cells, const char *txt) {
    gol_config *const config = config_with(pairs);
    assert_says(gol_config_save_loses(config, "a.rle"), rle);
    assert_says(gol_config_save_loses(config, "a.rle.gz"), rle);
    assert_says(gol_config_save_loses(config, "a.cells"), cells);
    assert_says(gol_config_save_loses(config, "a.txt"), txt);
    gol_config_free(config);
}

static void each_format_tells_what_it_loses(void **state) {
    (void)state;
    static const char ages[] = "the rule, the edges, the cells' ages and the infections";
    static const char times[] = "the rule, the edges, or how long cells have been old or infected";
    check_loses(PAIRS("rule", "life"), NULL, NULL, NULL);
    check_loses(PAIRS("size", "4x4"), NULL, NULL, NULL);
    check_loses(PAIRS("edges", "wrap"), NULL, "the wrapped edges", "the wrapped edges");
    check_loses(PAIRS("rule", "B36/S23"), NULL, "the rule", "the rule");
    check_loses(PAIRS("rule", "B36/S23:T4,4"), NULL, "the rule or the wrapped edges", "the rule or the wrapped edges");
    check_loses(PAIRS("rule", "extended"), "the viruses", ages, times);
    check_loses(PAIRS("rule", "extended", "viruses", "0"), NULL, ages, times);
    check_loses(PAIRS("rule", "extended", "viruses", "0", "old_cycles", "0"),
                "--old-cycles 0 in a form that Golly plays", ages, times);
}

static void only_a_very_wide_plaintext_file_has_a_caveat(void **state) {
    (void)state;
    gol_error error;
    gol_config *const config = config_with(PAIRS("size", "1x20000"));
    assert_non_null(gol_config_save_caveat(config, "a.cells"));
    assert_null(gol_config_save_caveat(config, "a.rle"));
    assert_int_equal(gol_config_set_size(config, 20000, 19999, &error), GOL_OK);
    assert_null(gol_config_save_caveat(config, "a.cells"));
    gol_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_cover_the_grid_and_have_room_for_its_cells),
        cmocka_unit_test(a_grid_too_large_for_any_machine_can_be_foreseen),
        scratch_test(a_checkpoint_has_every_setting_and_fits_its_forecast),
        cmocka_unit_test(each_format_tells_what_it_loses),
        cmocka_unit_test(only_a_very_wide_plaintext_file_has_a_caveat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
