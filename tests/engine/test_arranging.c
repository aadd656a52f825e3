/* Tiles that change their width or give way to panels, and borders that move: that they do when it pays, and that no
 * cell changes. */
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
    assert_true(!spec.samples_by_count && spec.width == WIDEST_TILES);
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
        assert_int_equal(game->spec.width <= FOUR_WORDS, is_thin);
        gol_game_free(game);
    }
}

static void only_a_large_lively_soup_starts_in_panels(void **team) {
    const gol_rule freezing = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 3, .survival = 0x1FF};
    const gol_rule from_nothing = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 0 | 1 << 3};
    const struct {
        int64_t rows, cols;
        gol_rule rule;
        double density;
        uint32_t viruses;
        bool has_panels;
    } cases[] = {{1024, 3072, gol_rule_life(), 0.5, 0, true},
                 {1023, 3072, gol_rule_life(), 0.5, 0, false},
                 {1024, 3073, gol_rule_life(), 0.5, 0, false},
                 {1024, 65536, gol_rule_life(), 0.5, 0, true},
                 {1024, 66560, gol_rule_life(), 0.5, 0, false},
                 {1024, 3072, gol_rule_life(), 0.01, 0, false},
                 {1024, 3072, gol_rule_life(), 0.9, 0, false},
                 {1024, 3072, gol_rule_life(), 0.08, 0, true},
                 {1024, 3072, freezing, 0.5, 0, false},
                 {1024, 3072, parity_rule(), 0.01, 0, true},
                 {1024, 3072, from_nothing, 0.5, 0, false},
                 {1024, 3072, gol_rule_extended(), 0.5, 768, true},
                 {1024, 3072, gol_rule_extended(), 0.5, 769, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gol_setup setup = setup_for(cases[i].rows, cases[i].cols, cases[i].rule, false);
        setup.soup = true;
        setup.density = cases[i].density;
        setup.viruses = cases[i].viruses;
        gol_game *game = NULL;
        gol_error error;
        assert_int_equal(gol_game_create(*team, &setup, NULL, &game, &error), GOL_OK);
        assert_int_equal(game->spec.width, cases[i].has_panels ? WHOLE_ROWS : WIDEST_TILES);
        gol_game_free(game);
    }
}

/* Under the first rule a soup stays busy, and under the second it soon freezes. Each game has a twin that starts where
 * it is to end. */
static void a_busy_game_moves_into_panels_and_a_quiet_one_out(void **team) {
    const gol_rule rules[2] = {parity_rule(), {.kind = GOL_RULE_LIFE_LIKE, .birth = 0x1E0, .survival = 0x1F0}};
    for (int is_quiet = 0; is_quiet <= 1; is_quiet++) {
        gol_setup setup = setup_for(1100, 3050, rules[is_quiet], false);
        setup.soup = true;
        setup.cycle_check = !is_quiet;
        gol_game *games[2] = {NULL};
        gol_error error;
        for (int i = 0; i < 2; i++) {
            assert_int_equal(gol_game_create(*team, &setup, &(gol_tuning){.threads = 1}, &games[i], &error), GOL_OK);
            move_into(games[i], i == is_quiet ? FOUR_WORDS : WHOLE_ROWS);
            play_to(games[i], 600);
            assert_int_equal(games[i]->spec.width == WHOLE_ROWS, !is_quiet);
        }
        assert_int_equal(checksum_of(games[0]), checksum_of(games[1]));
        gol_game_free(games[0]);
        gol_game_free(games[1]);
    }
}

/* Post: a grid that is large enough for panels, with that picture in every tile of any width. */
static twin wallpaper(const gol_team *team, const char *picture, int threads) {
    const gol_setup setup = setup_for(1024, 3072, gol_rule_life(), false);
    reference *const model = reference_create(&setup);
    for (int64_t row = 4; row < setup.rows; row += TILE_ROWS) {
        for (int64_t col = 4; col < setup.cols; col += TILE_ROWS) {
            draw_picture(model, row, col, picture);
        }
    }
    return twin_start(team, model, (gol_tuning){.threads = threads});
}

/* Molds have a period of 4, so they seem busy to the first probes. */
static void oscillators_that_would_sleep_leave_panels(void **team) {
    const twin pair = wallpaper(*team, "...OO./..O..O/O..O.O/....O./O.OO../.O....", 2);
    const uint64_t start = checksum_of(pair.game);
    move_into(pair.game, WHOLE_ROWS);
    play_to(pair.game, 15L * MAX_DEPTH);
    assert_int_equal(pair.game->spec.width, WHOLE_ROWS);
    play_to(pair.game, 33L * MAX_DEPTH);
    assert_int_not_equal(pair.game->spec.width, WHOLE_ROWS);
    assert_int_equal(checksum_of(pair.game), start);
    twin_free(pair);
}

/* Plays so many times for so many generations. Post: returns how often the width has changed. */
static int changes_in(gol_game *game, int stops, int generations) {
    int changes = 0;
    for (int stop = 0; stop < stops; stop++) {
        const width_choice before = game->spec.width;
        play_to(game, game->played + generations);
        changes += game->spec.width != before;
    }
    return changes;
}

/* Blinkers keep tiles awake in passes of odd depth, but one of those now and then does little harm. */
static void blinkers_leave_panels_only_if_they_could_sleep(void **team) {
    const twin pair = wallpaper(*team, "OOO", 1);
    move_into(pair.game, WHOLE_ROWS);
    assert_int_equal(changes_in(pair.game, 160, 3), 0);
    assert_int_equal(changes_in(pair.game, 4, 201), 1);
    twin_free(pair);
}

/* Stops of odd and even length take turns, so that each width soon seems wrong. */
static void a_game_does_not_keep_changing_its_mind(void **state) {
    (void)state;
    const twin pair = wallpaper(NULL, "OOO", 1);
    int changes = 0;
    for (int turn = 0; turn < 24; turn++) {
        changes += changes_in(pair.game, 64, turn % 2 == 0 ? 15 : 16);
    }
    assert_in_range(changes, 2, 8);
    twin_free(pair);
}

static void keys_say_whether_they_are_from_panels(void **state) {
    (void)state;
    const gol_setup setup = setup_for(1024, 4096, gol_rule_life(), false);
    gol_game *game = NULL;
    gol_error error;
    assert_int_equal(gol_game_create(NULL, &setup, NULL, &game, &error), GOL_OK);
    for (width_choice written = TWO_WORDS; written < WIDTH_CHOICES; written++) {
        for (width_choice first = EIGHT_WORDS; first < WIDTH_CHOICES; first++) {
            const stripe_spec old = stripe_spec_in_width(&game->spec, written);
            stripe_spec spec = stripe_spec_in_width(&game->spec, first);
            assert_int_equal(stripe_adopt_keys(&spec, stripe_fingerprint_kind(&old)), KEPT_ALL);
            assert_true(spec.width == written && spec.storage == old.storage);
        }
    }
    gol_game_free(game);
}

static void tiles_widen_for_a_pattern_that_explodes(void **team) {
    const gol_rule seeds = {.kind = GOL_RULE_LIFE_LIKE, .birth = 1 << 2};
    cell_set cells = {0};
    add_picture(&cells, 0, 0, "OO.O/O.OO/.O../OO.O");
    sparse_twin pair = sparse_twin_start(*team, plane_config(4, 4, seeds), seeds, cells, (gol_tuning){0});
    assert_int_equal(pair.game->spec.width, TWO_WORDS);
    play_to(pair.game, 2048);
    assert_true(pair.game->spec.width > TWO_WORDS);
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

/* The model would take too long over a grid that is large enough for panels. */
static void a_slow_rank_gets_fewer_rows_of_panels(void **team) {
    const int ranks = gol_team_size(*team);
    gol_setup setup = setup_for(1024L * ranks, 3072, parity_rule(), true);
    setup.soup = true;
    gol_game *alone = NULL;
    gol_game *game = NULL;
    gol_error error;
    assert_int_equal(gol_game_create(NULL, &setup, NULL, &alone, &error), GOL_OK);
    assert_int_equal(gol_game_create(*team, &setup, &(gol_tuning){.threads = 1}, &game, &error), GOL_OK);
    pretend(game, game_is_root(game) ? 3 : 1);
    const int64_t expected = setup.rows / (3 * ranks - 2);
    assert_in_range(game->split.first_row[1], expected - TILE_ROWS, expected + TILE_ROWS);
    assert_int_equal(game->spec.width, WHOLE_ROWS);
    play_to(alone, 40);
    play_to(game, 40);
    assert_int_equal(checksum_of(game), checksum_of(alone));
    gol_game_free(alone);
    gol_game_free(game);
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
    assert_true(arrange_width(game, TWO_WORDS));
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
        cmocka_unit_test(only_a_large_lively_soup_starts_in_panels),
        cmocka_unit_test(a_busy_game_moves_into_panels_and_a_quiet_one_out),
        cmocka_unit_test(oscillators_that_would_sleep_leave_panels),
        cmocka_unit_test(blinkers_leave_panels_only_if_they_could_sleep),
        cmocka_unit_test(a_game_does_not_keep_changing_its_mind),
        cmocka_unit_test(keys_say_whether_they_are_from_panels),
        cmocka_unit_test(tiles_widen_for_a_pattern_that_explodes),
        cmocka_unit_test(a_slow_rank_gets_fewer_rows),
        cmocka_unit_test(a_slow_rank_gets_fewer_rows_of_panels),
        cmocka_unit_test(borders_go_to_where_the_life_is),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
