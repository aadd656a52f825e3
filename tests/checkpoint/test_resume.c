/* A game that goes through a checkpoint after every pass is still the model's game. */
#include "checkpoint/disk.h"

#include "sim/game.h"
#include "sim/play/timeline.h"

#include <sys/stat.h>

enum { MOST_LEGS = 3000 };

/* A game that is played in legs of one pass. */
typedef struct relay {
    const gol_team *team;
    seeded *random;
    gol_tuning tuning;
    uint64_t key_mask;
    bool is_thrifty;
    int moves; /* how many more times it changes between the team and single processes */
    int64_t counted;
    int legs, legs_confirming;
} relay;

static gol_status expect_next(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    (void)counts;
    (void)error;
    assert_int_equal(generation, ++((relay *)context)->counted);
    return GOL_OK;
}

static bool always(void *context, int64_t generation) {
    (void)context;
    (void)generation;
    return true;
}

static const char *any_kernel(seeded *random) {
    const char *const name = gol_kernel_name((int)seeded_between(random, 0, 3));
    return name != NULL && gol_kernel_is_usable(name) ? name : NULL;
}

static void adjust(const relay *race, gol_game *game) {
    game->search.key_mask = race->key_mask;
    if (race->is_thrifty && !gol_game_is_over(game)) {
        if (game->played == 0) {
            avoid_medium_grid(game); /* its keys then keep it in tiles */
        }
        assert_true(stripe_can_rearrange(&game->spec));
        game->spec.is_thrifty = true;
        game->spec.snapshot_interval = MAX_DEPTH;
    }
}

/* While the game is off the team, every rank plays a copy, and the root writes its own. */
static gol_game *hand_over(relay *race, gol_game *game) {
    const gol_team *team = gol_game_team(game);
    gol_error error;
    assert_int_equal(gol_team_agree(race->team, GOL_OK, &error), GOL_OK);
    const bool writes = team != NULL || gol_team_rank(race->team) == 0;
    assert_int_equal(gol_team_agree(race->team, writes ? write_game(game, &error) : GOL_OK, &error), GOL_OK);
    struct stat facts;
    assert_int_equal(stat(CHECKPOINT, &facts), 0);
    assert_true((uint64_t)facts.st_size <=
                gol_config_checkpoint_size(gol_game_config(game), game->played) + sizeof "A game");
    gol_game_free(game);

    if (race->moves > 0 && seeded_chance(race->random, 0.3)) {
        race->moves--;
        team = team == NULL ? race->team : NULL;
    }
    race->tuning.kernel = any_kernel(race->random);
    gol_team_broadcast(race->team, &race->counted, sizeof race->counted);
    gol_game *const next = restore_game(team, race->tuning);
    adjust(race, next);
    return next;
}

/* Post: the game has been played to `last` or its cycle, and restored once more. */
static gol_game *run_relay(relay *race, gol_game *game, int64_t last) {
    gol_outcome outcome = GOL_PAUSED;
    adjust(race, game);
    while (outcome == GOL_PAUSED) {
        gol_error error;
        assert_int_equal(gol_game_play(game, last, &(gol_observer){race, expect_next, always}, &outcome, &error),
                         GOL_OK);
        assert_true(++race->legs < MOST_LEGS);
        race->legs_confirming += game->search.state == CYCLE_SUSPECTED && gol_game_generation(game) < game->played;
        game = hand_over(race, game);
    }
    return game;
}

static void check_relay(relay *race, reference *model, int64_t last) {
    gol_cycle expected = {0, last};
    const bool cycles = model->setup.cycle_check && reference_find_cycle(model, last, &expected);
    const int64_t end = cycles ? expected.repeat : last;
    twin pair = twin_start(race->team, model, race->tuning);
    pair.game = run_relay(race, hand_over(race, pair.game), last);

    gol_cycle found = expected;
    assert_int_equal(gol_game_cycle(pair.game, &found), cycles);
    assert_memory_equal(&found, &expected, sizeof found);
    assert_int_equal(race->counted, end);
    assert_int_equal(gol_game_generation(pair.game), end);
    const int64_t look_back = race->tuning.look_back;
    const int64_t stops[] = {look_back > 0 ? 0 : end, end > look_back ? end - look_back : 0, end};
    for (int i = 0; i < 3; i++) {
        gol_error error;
        assert_int_equal(gol_game_seek(pair.game, stops[i], &error), GOL_OK);
        reference_step_to(model, stops[i]);
        assert_game_shows(pair.game, model);
    }
    twin_free(pair);
}

static relay new_relay(const gol_team *team, seeded *random, int64_t look_back) {
    return (relay){team, random, {.threads = 1, .look_back = look_back}, UINT64_MAX, .moves = 3};
}

static gol_setup any_grid(seeded *random, gol_rule rule) {
    const int64_t rows = seeded_chance(random, 0.5) ? seeded_between(random, 1, 24) : seeded_between(random, 65, 80);
    return setup_for(rows, seeded_between(random, 1, rows > 64 ? 16 : 80), rule, seeded_chance(random, 0.4));
}

static void cycles_are_found_across_checkpoints(void **team) {
    seeded random = {.seed = 61};
    int confirming = 0;
    for (int game = 0; game < 24; game++) {
        gol_setup setup = any_grid(&random, game % 4 == 3 ? gol_rule_extended() : gol_rule_life());
        setup.cycle_check = true;
        relay race = new_relay(*team, &random, seeded_between(&random, 1, 40));
        check_relay(&race, random_start(&random, setup, 0.35), seeded_between(&random, 0, 600));
        confirming += race.legs_confirming;
    }
    assert_true(confirming > 0);
}

static void false_suspects_are_cleared_across_checkpoints(void **team) {
    seeded random = {.seed = 62};
    for (int game = 0; game < 6; game++) {
        gol_setup setup = any_grid(&random, gol_rule_life());
        setup.cycle_check = true;
        relay race = new_relay(*team, &random, 5);
        race.key_mask = 0x3f00;
        check_relay(&race, random_start(&random, setup, 0.35), 40);
    }
}

static void thrifty_games_find_their_cycles_across_checkpoints(void **team) {
    seeded random = {.seed = 66};
    int confirming = 0;
    for (int game = 0; game < 8; game++) {
        gol_setup setup = setup_for(70, seeded_between(&random, 6, 12), gol_rule_life(), game % 2 == 0);
        setup.cycle_check = setup.soup = true;
        setup.seed = seeded_word(&random);
        relay race = new_relay(*team, &random, 0);
        race.is_thrifty = true;
        race.key_mask = game < 2 ? 0x3f00 : UINT64_MAX;
        check_relay(&race, reference_create(&setup), game < 2 ? 40 : 600);
        confirming += race.legs_confirming;
    }
    assert_true(confirming > 0);
}

/* Each run must get further, though it lasts one pass and the replay starts from generation 0. */
static void a_cycle_from_generation_0_is_confirmed_in_legs(void **team) {
    seeded random = {.seed = 63};
    for (int64_t side = 12; side <= 72; side += 60) {
        gol_setup setup = setup_for(side, side, gol_rule_life(), true);
        setup.cycle_check = true;
        reference *const model = reference_create(&setup);
        draw_picture(model, 1, 1, ".O./..O/OOO");
        relay race = new_relay(*team, &random, 10);
        check_relay(&race, model, 1000);
        assert_int_equal(race.counted, 4 * side);
        assert_true(race.legs_confirming > 0);
    }
    /* A soup's generation 0 is stored only for this. Under that rule the grid blinks as a whole. */
    gol_setup blinking = setup_for(70, 9, (gol_rule){.birth = 511}, false);
    blinking.cycle_check = blinking.soup = true;
    relay race = new_relay(*team, &random, 1);
    check_relay(&race, reference_create(&blinking), 100);
    assert_int_equal(race.counted, 2);
}

/* A ship goes round a torus, with fingerprints from the start. The move into tiles has to make those again. */
static void a_search_in_panels_goes_on_and_can_move_into_tiles(void **team) {
    const gol_rule seeds = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 2};
    gol_setup setup = setup_for(1024, 3072, seeds, true);
    setup.cycle_check = true;
    reference *const model = reference_create(&setup);
    draw_picture(model, 5, 5, "O..O/.OO.");
    twin pair = twin_start(*team, model, (gol_tuning){.threads = 1});
    move_into(pair.game, WHOLE_ROWS);
    pair.game->search.thorough_from = 0;
    relay race = {*team, &(seeded){.seed = 67}, {.threads = 2}, .key_mask = UINT64_MAX};
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_advance(pair.game, 10, NULL, &outcome, &error), GOL_OK);
    pair.game = hand_over(&race, pair.game);
    assert_true(pair.game->spec.width == WHOLE_ROWS && pair.game->search.checked == 10 &&
                pair.game->search.thorough_from == 0);
    assert_int_equal(gol_game_advance(pair.game, 5000, NULL, &outcome, &error), GOL_OK);
    gol_cycle cycle = {0};
    assert_true(gol_game_cycle(pair.game, &cycle) && cycle.first == 0 && cycle.repeat == setup.rows);
    assert_int_not_equal(pair.game->spec.width, WHOLE_ROWS);
    twin_free(pair);
}

static void viruses_go_on_where_they_were(void **team) {
    seeded random = {.seed = 64};
    for (int game = 0; game < 8; game++) {
        gol_setup setup = any_grid(&random, gol_rule_extended());
        setup.rule.old_cycles = (uint8_t)(game % 2);
        setup.viruses = game == 0 ? 9000 : (uint32_t)seeded_between(&random, 1, 9); /* more than one piece */
        setup.virus_move = game % 3 == 2 ? GOL_VIRUS_JUMP : GOL_VIRUS_WALK;
        relay race = new_relay(*team, &random, seeded_between(&random, 1, 20));
        check_relay(&race, random_start(&random, setup, 0.35), game == 0 ? 20 : seeded_between(&random, 0, 300));
    }
}

static void the_end_stays_near_a_snapshot(void **team) {
    enum { LAST = 1500, LOOK_BACK = 50 };
    seeded random = {.seed = 65};
    const gol_setup setup = setup_for(100, 1600, gol_rule_life(), false); /* in tiles on any team */
    relay race = new_relay(*team, &random, LOOK_BACK);
    twin pair = twin_start(*team, random_start(&random, setup, 0.35), race.tuning);
    pair.game = run_relay(&race, pair.game, LAST);
    assert_in_range(timeline_start_before(pair.game, LAST - LOOK_BACK), LAST - 2 * snapshot_interval(pair.game), LAST);
    assert_int_equal(race.legs, (LAST + MAX_DEPTH - 1) / MAX_DEPTH); /* nothing was replayed */
    twin_free(pair);
}

/* The grid is large enough to be thrifty by itself, once it looks back on its last generation at most. */
static void a_thrifty_game_goes_on_from_a_checkpoint_with_two_snapshots(void **team) {
    gol_config *config = NULL;
    gol_game *games[2] = {NULL, NULL};
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "size", "6000x6000", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "soup", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "soup_size", "40x40", &error), GOL_OK);
    assert_int_equal(gol_game_new(*team, config, &(gol_tuning){.look_back = 300}, &games[0], &error), GOL_OK);
    assert_int_equal(gol_game_advance(games[0], 700, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(write_game(games[0], &error), GOL_OK);
    gol_game *unchecked = NULL;
    assert_int_equal(gol_game_restore_unchecked(*team, CHECKPOINT, NULL, &unchecked, &error), GOL_OK);
    assert_int_equal(unchecked->generation[SLOT_SNAPSHOT_A], timeline_start_before(games[0], 700));
    assert_int_equal(unchecked->generation[SLOT_SNAPSHOT_B], NO_GENERATION);
    gol_game_free(unchecked);
    for (int64_t look_back = 2; look_back >= 0; look_back--) {
        gol_game_free(games[1]);
        games[1] = restore_game(*team, (gol_tuning){.look_back = look_back});
        assert_int_equal(games[1]->generation[SLOT_SNAPSHOT_B] != NO_GENERATION, look_back > 1);
        assert_int_equal(timeline_start_before(games[1], 700), timeline_start_before(games[0], 700));
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(gol_game_advance(games[i], 900, NULL, &outcome, &error), GOL_OK);
    }
    assert_int_equal(checksum_of(games[1]), checksum_of(games[0]));
    gol_game_free(games[0]);
    gol_game_free(games[1]);
    gol_config_free(config);
}

static void threads_share_the_rows_and_dead_ones_take_no_room(void **team) {
    static const uint8_t glider[9] = {0, 1, 0, 0, 0, 1, 1, 1, 1};
    for (int soup = 0; soup <= 1; soup++) {
        gol_setup setup = setup_for(soup ? 700 : 3001, 40001, gol_rule_life(), false);
        setup.soup = soup;
        gol_game *game = NULL;
        gol_error error;
        assert_int_equal(gol_game_create(*team, &setup, &(gol_tuning){.threads = 2, .look_back = 1}, &game, &error),
                         GOL_OK);
        for (int64_t row = 0; !soup && row < setup.rows - 3; row += 999) {
            assert_int_equal(gol_game_set_cells(game, (gol_region){row, 13 * row, 3, 3}, glider, &error), GOL_OK);
        }
        assert_int_equal(write_game(game, &error), GOL_OK);
        struct stat facts;
        assert_int_equal(stat(CHECKPOINT, &facts), 0);
        assert_int_equal(facts.st_size < 2000, !soup);
        gol_game *const again = restore_game(*team, (gol_tuning){.threads = 3});
        assert_true(checksum_of(game) != 0 && checksum_of(game) == checksum_of(again));
        gol_game_free(again);
        gol_game_free(game);
    }
}

static void wrong_arguments_leave_the_game_usable(void **team) {
    const gol_setup setup = setup_for(9, 9, gol_rule_life(), false);
    const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){0});
    gol_error error;
    assert_int_equal(gol_game_checkpoint(pair.game, CHECKPOINT, &(gol_memo){.title = "a\nb"}, &error),
                     GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_checkpoint(pair.game, "no/such", &(gol_memo){.title = ""}, &error), GOL_IO_ERROR);
    twin_play(pair, 3, false);
    assert_int_equal(write_game(pair.game, &error), GOL_BAD_ARGUMENT); /* generation 0 is gone */
    twin_play(pair, 4, false);
    twin_free(pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_are_found_across_checkpoints),
        cmocka_unit_test(false_suspects_are_cleared_across_checkpoints),
        cmocka_unit_test(thrifty_games_find_their_cycles_across_checkpoints),
        cmocka_unit_test(a_cycle_from_generation_0_is_confirmed_in_legs),
        cmocka_unit_test(a_search_in_panels_goes_on_and_can_move_into_tiles),
        cmocka_unit_test(viruses_go_on_where_they_were),
        cmocka_unit_test(the_end_stays_near_a_snapshot),
        cmocka_unit_test(a_thrifty_game_goes_on_from_a_checkpoint_with_two_snapshots),
        cmocka_unit_test(threads_share_the_rows_and_dead_ones_take_no_room),
        cmocka_unit_test(wrong_arguments_leave_the_game_usable),
    };
    return cmocka_run_group_tests(tests, disk_launch, disk_finish);
}
