/* What the headers promise of a game after a failure, and during a call to its observer. */
#include "engine/twin.h"

#include <gol/info.h>

/* Fills every block but the last, which it refuses. */
static gol_status refuse_at_the_end(void *context, const gol_rows *rows, gol_error *error) {
    const gol_setup *const setup = context;
    for (int64_t row = 0; row < rows->count; row++) {
        gol_rows_plane(rows, row, 0)[0] = 0x77;
    }
    if (rows->first + rows->count < setup->rows) {
        return GOL_OK;
    }
    *error = (gol_error){GOL_BAD_ARGUMENT, "refused"};
    return GOL_BAD_ARGUMENT;
}

static void a_refused_load_changes_nothing(void **team) {
    for (int kind = 0; kind < 8; kind++) {
        gol_setup setup =
            kind & 1 ? setup_for(100, 40000, gol_rule_life(), false) : setup_for(9, 9, gol_rule_life(), true);
        setup.soup = kind & 2;
        const int64_t played = kind & 4 ? 3 : 0;
        twin pair = {.model = reference_create(&setup)};
        gol_error error;
        assert_int_equal(gol_game_create(*team, &setup, NULL, &pair.game, &error), GOL_OK);
        twin_play(pair, played, false);
        assert_int_equal(gol_game_load(pair.game, refuse_at_the_end, &setup, &error), GOL_BAD_ARGUMENT);
        assert_string_equal(error.message, "refused");
        assert_int_equal(gol_game_setup(pair.game)->soup, setup.soup);
        assert_game_shows(pair.game, pair.model);
        twin_play(pair, played + 1, false);
        twin_free(pair);
    }
}

static gol_status compare_viruses(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    (void)counts;
    (void)error;
    const twin *const pair = context;
    reference_step(pair->model);
    assert_int_equal(gol_game_generation(pair->game), generation);
    for (uint32_t virus = 0; virus < gol_game_setup(pair->game)->viruses; virus++) {
        reference_place place;
        gol_game_virus(pair->game, virus, &place.row, &place.col);
        assert_memory_equal(&place, &pair->model->viruses[virus], sizeof place);
    }
    return GOL_OK;
}

static void an_observer_sees_the_generation_that_it_is_given(void **team) {
    for (int kind = 0; kind < 4; kind++) {
        gol_setup setup = setup_for(60, 3, gol_rule_extended(), kind & 1);
        setup.viruses = 20;
        setup.virus_move = kind & 2 ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
        twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){0});
        gol_outcome outcome = GOL_PAUSED;
        gol_error error;
        assert_int_equal(gol_game_play(pair.game, 40, &(gol_observer){&pair, compare_viruses, NULL}, &outcome, &error),
                         GOL_OK);
        assert_int_equal(gol_game_generation(pair.game), 40);
        twin_free(pair);
    }
}

static void only_cells_that_are_awake_count_as_computed(void **team) {
    (void)team;
    for (int soup = 0; soup < 2; soup++) {
        gol_setup setup = setup_for(333, 2001, gol_rule_life(), true);
        setup.soup = soup;
        gol_game *game = NULL;
        gol_outcome outcome = GOL_PAUSED;
        gol_error error;
        assert_int_equal(gol_game_create(NULL, &setup, NULL, &game, &error), GOL_OK);
        assert_int_equal(gol_game_play(game, 40, NULL, &outcome, &error), GOL_OK);
        assert_int_equal((int64_t)gol_game_updates(game), soup * 333 * 2001 * 40);
        gol_game_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_load_changes_nothing),
        cmocka_unit_test(an_observer_sees_the_generation_that_it_is_given),
        cmocka_unit_test(only_cells_that_are_awake_count_as_computed),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
