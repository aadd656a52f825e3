/* Tiles that change their width and borders that move: that they do when it pays, and that no cell changes. */
#include "engine/sparse_twin.h"

#include "grid/tiled/state/tiles.h"
#include "sim/play/arrange.h"
#include "sim/play/rebuild.h"

static void seek_and_compare(twin pair, int64_t generation) {
    gol_error error;
    assert_int_equal(gol_game_seek(pair.game, generation, &error), GOL_OK);
    reference *const earlier = reference_create(&pair.model->setup);
    reference_step_to(earlier, generation);
    assert_game_shows(pair.game, earlier);
    reference_free(earlier);
}

static gol_setup any_setup(seeded *random, int game, int ranks) {
    const bool has_viruses = game % 2 == 1;
    const gol_rule rule = has_viruses ? gol_rule_extended() : game % 4 == 0 ? gol_rule_life() : seeded_rule(random);
    gol_setup setup =
        setup_for(64L * ranks + seeded_between(random, 0, 60), seeded_between(random, 90, 400), rule, game % 3 == 0);
    setup.soup = true;
    setup.seed = seeded_word(random);
    setup.viruses = has_viruses ? (uint32_t)(game % 8 == 1 ? 3 : 400) : 0;
    setup.virus_move = has_viruses && game % 8 != 7 ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
    return setup;
}

static void a_rebuilding_keeps_cells_snapshots_and_walkers(void **team) {
    enum { INTERVAL = 20, LAST = 75 };
    seeded random = {.seed = 143};
    for (int game = 0; game < 8; game++) {
        const gol_setup setup = any_setup(&random, game, gol_team_size(*team));
        const twin pair =
            twin_start(*team, reference_create(&setup), (gol_tuning){.threads = 1 + game % 3, .look_back = 1});
        pair.game->spec.snapshot_interval = INTERVAL;
        for (int64_t generation = 25; generation <= LAST; generation += 25) {
            twin_play(pair, generation, game % 4 < 2);
            rearrange_at_random(pair.game, &random, 0, setup.rows);
            assert_game_shows(pair.game, pair.model);
        }
        assert_true(pair.game->generation[SLOT_SNAPSHOT_A] > 0 && pair.game->generation[SLOT_SNAPSHOT_B] > 0);
        for (slot_id slot = SLOT_SNAPSHOT_A; slot <= SLOT_SNAPSHOT_B; slot++) {
            seek_and_compare(pair, pair.game->generation[slot]);
        }
        twin_free(pair);
    }
}

/* Most sectors get no landing, so the lists are found through the sectors that do. */
static void a_few_viruses_land_among_many_sectors(void **team) {
    for (int game = 0; game < 2; game++) {
        gol_setup setup = setup_for(30000L * gol_team_size(*team), 8, gol_rule_extended(), game == 0);
        setup.viruses = (uint32_t)(4 * gol_team_size(*team));
        setup.soup = true;
        setup.density = 0.2;
        const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){.threads = 2});
        assert_true(((const tiled *)pair.game->stripe)->landings.is_sparse);
        twin_play(pair, 20, game == 0);
        twin_free(pair);
    }
}

/* A long soup of release 1.0 must not be replayed for its samples. Its tiles were 16 words wide, with margins of 1. */
static void the_first_releases_samples_are_kept(void **state) {
    (void)state;
    gol_setup setup = setup_for(2000, 2976, gol_rule_life(), false);
    gol_game *game = NULL;
    gol_error error;
    assert_int_equal(gol_game_create(NULL, &setup, NULL, &game, &error), GOL_OK);
    stripe_spec spec = game->spec;
    assert_true(spec.samples_by_count);
    assert_int_equal(stripe_adopt_keys(&spec, stripe_fingerprint_kind(&spec)), KEPT_ALL);
    assert_int_equal(stripe_adopt_keys(&spec, 1 << 17 | 1 << 8 | 22), KEPT_NONE);
    assert_int_equal(stripe_adopt_keys(&spec, 1 << 17 | 1 << 8 | 16), KEPT_SAMPLES);
    assert_true(!spec.samples_by_count && spec.most_words == MAX_TILE_WORDS);
    gol_game_free(game);
}

static void play_to(gol_game *game, int64_t generation) {
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_advance(game, generation, NULL, &outcome, &error), GOL_OK);
}

static void tiles_narrow_for_a_thin_soup_and_not_for_a_busy_one(void **team) {
    for (int is_thin = 0; is_thin <= 1; is_thin++) {
        gol_setup setup = setup_for(1024, 2048, gol_rule_life(), true);
        setup.soup = true;
        setup.density = is_thin ? 0.03 : 0.5;
        gol_game *game = NULL;
        gol_error error;
        assert_int_equal(gol_game_create(*team, &setup, NULL, &game, &error), GOL_OK);
        play_to(game, is_thin ? 1024 : 128);
        assert_int_equal(game->spec.most_words <= 4, is_thin);
        gol_game_free(game);
    }
}

static void tiles_widen_for_a_pattern_that_explodes(void **team) {
    const gol_rule seeds = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 2};
    cell_set cells = {0};
    add_picture(&cells, 0, 0, "OO.O/O.OO/.O../OO.O");
    sparse_twin pair = sparse_twin_start(*team, plane_config(4, 4, seeds), seeds, cells, (gol_tuning){0});
    assert_int_equal(pair.game->spec.most_words, 2);
    play_to(pair.game, 2048);
    assert_true(pair.game->spec.most_words > 2);
    sparse_twin_free(&pair);
}

/* Plays one pass, after which the ranks seem to have taken that long for each of their rows. */
static void pretend(gol_game *game, double seconds_a_row) {
    game->costs.passes = 15;
    game->costs.busy_seconds = seconds_a_row * (double)game->spec.rows;
    game->costs.busy_work = (double)game->spec.rows * 1e6;
    play_to(game, game->played + MAX_DEPTH);
}

static void a_slow_rank_gets_fewer_rows(void **team) {
    const int ranks = gol_team_size(*team);
    gol_setup setup = setup_for(960L * ranks, 100, gol_rule_life(), true);
    setup.soup = true;
    const twin pair = twin_start(*team, reference_create(&setup), (gol_tuning){0});
    pretend(pair.game, 1);
    assert_int_equal(pair.game->spec.rows, 960);
    pretend(pair.game, game_is_root(pair.game) ? 3 : 1);
    const int64_t expected = setup.rows / (3 * ranks - 2);
    assert_in_range(pair.game->split.first_row[1], expected - TILE_ROWS, expected + TILE_ROWS);
    twin_play(pair, 40, false);
    twin_free(pair);
}

static void borders_go_to_where_the_life_is(void **team) {
    enum { BUSY_ROWS = 640, SIDE = 1000000 };
    seeded random = {.seed = 144};
    cell_set cells = {0};
    for (int i = 0; i < BUSY_ROWS * 20; i++) {
        add_picture(&cells, 100 + i / 20, 100 + i % 20, seeded_chance(&random, 0.4) ? "O" : "");
    }
    sparse_twin pair =
        sparse_twin_start(*team, plane_config(SIDE, SIDE, gol_rule_life()), gol_rule_life(), cells, (gol_tuning){0});
    gol_game *const game = pair.game;
    assert_true(arrange_width(game, 0));
    game->costs = (arrangement_costs){.passes = 15, .busy_seconds = game_is_root(game) ? 100 : 0};
    sparse_twin_play(&pair, MAX_DEPTH, false);
    for (int rank = 1; rank < game->split.ranks; rank++) {
        const int64_t expected = game->origin + 100 + BUSY_ROWS * rank / game->split.ranks;
        assert_in_range(game->split.first_row[rank], expected - 2L * TILE_ROWS, expected + 2L * TILE_ROWS);
    }
    sparse_twin_play(&pair, 50, true);
    sparse_twin_free(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebuilding_keeps_cells_snapshots_and_walkers),
        cmocka_unit_test(a_few_viruses_land_among_many_sectors),
        cmocka_unit_test(the_first_releases_samples_are_kept),
        cmocka_unit_test(tiles_narrow_for_a_thin_soup_and_not_for_a_busy_one),
        cmocka_unit_test(tiles_widen_for_a_pattern_that_explodes),
        cmocka_unit_test(a_slow_rank_gets_fewer_rows),
        cmocka_unit_test(borders_go_to_where_the_life_is),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
