/* Games in different threads of the caller's, each with threads of its own, do not disturb each other. */
#include <gol/gol.h>

#include "unit.h"

#include <pthread.h>

enum { PLAYERS = 2, LAST = 80, LOOK_BACK = 5 };

typedef struct player {
    gol_setup setup;
    gol_status status;
    uint64_t checksum;
} player;

static void *play(void *context) {
    player *const self = context;
    const gol_tuning tuning = {.threads = 2, .look_back = LOOK_BACK};
    gol_error error;
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    const bool done = gol_game_create(NULL, &self->setup, &tuning, &game, &error) == GOL_OK &&
                      gol_game_play(game, LAST, NULL, &outcome, &error) == GOL_OK &&
                      gol_game_seek(game, gol_game_generation(game) - LOOK_BACK, &error) == GOL_OK &&
                      gol_game_census(game, NULL, &self->checksum, &error) == GOL_OK;
    self->status = done ? GOL_OK : error.status;
    gol_game_free(game);
    return NULL;
}

static void check_together_as_alone(gol_setup setup) {
    player alone[PLAYERS];
    player together[PLAYERS];
    pthread_t threads[PLAYERS];
    setup.soup = true;
    for (int i = 0; i < PLAYERS; i++) {
        setup.seed++;
        alone[i] = together[i] = (player){.setup = setup};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    }
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (int i = 0; i < PLAYERS; i++) {
        (void)play(&alone[i]);
        assert_int_equal(alone[i].status, GOL_OK);
        assert_int_equal(together[i].status, GOL_OK);
        assert_int_equal(together[i].checksum, alone[i].checksum);
    }
    assert_int_not_equal(together[0].checksum, together[1].checksum);
}

static void small_games(void **state) {
    (void)state;
    check_together_as_alone(gol_setup_default(60, 60));
}

static void large_games(void **state) {
    (void)state;
    check_together_as_alone(gol_setup_default(1100, 2100));
}

static void extended_games(void **state) {
    (void)state;
    gol_setup setup = gol_setup_default(600, 1100);
    setup.rule = gol_rule_extended();
    setup.edges = GOL_EDGES_WRAP;
    setup.viruses = 100;
    check_together_as_alone(setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_games),
        cmocka_unit_test(large_games),
        cmocka_unit_test(extended_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
