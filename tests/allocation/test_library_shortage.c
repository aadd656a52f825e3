/* Each allocation of a game's life fails in turn, on each rank in turn. All ranks must then get GOL_NO_MEMORY or the
 * right result, none may be left waiting, and nothing may leak. */
#include <gol/gol.h>

#include "comm/comm.h"
#include "objects/find/pool.h"
#include "shortage.h"
#include "sim/play/arrange.h"
#include "sim/play/rebuild.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

enum { LAST = 70, SIDE = 4, SMALL = 20 };

static gol_team *team;

/* Plays the game that `start` describes, and frees all that it made. */
typedef gol_status game_life(const void *start, uint64_t *checksum, gol_error *error);

static gol_status draw_stripes(void *context, const gol_rows *rows, gol_error *error) {
    (void)context, (void)error;
    for (int64_t row = 0; row < rows->count; row++) {
        gol_rows_plane(rows, row, 0)[0] = (rows->first + row) % 5 == 0 ? 0x7 : 0;
    }
    return GOL_OK;
}

static gol_status take_rows(void *context, const gol_rows *rows, gol_error *error) {
    (void)context, (void)rows, (void)error;
    return GOL_OK;
}

static gol_status take_states(void *context, int64_t generation, const int64_t *counts, gol_error *error) {
    (void)context, (void)generation, (void)counts, (void)error;
    return GOL_OK;
}

static gol_status take_counts(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    (void)context, (void)generation, (void)counts, (void)error;
    return GOL_OK;
}

static const char *checkpoint_path(void) { return team == NULL ? "alone.checkpoint" : "team.checkpoint"; }

/* Post: whether *game was replaced by its own checkpoint. */
static bool stop_and_resume(gol_game **game, const gol_tuning *tuning, gol_error *error) {
    const char *const path = checkpoint_path();
    if (gol_game_checkpoint(*game, path, &(gol_memo){.title = "short of memory"}, error) != GOL_OK) {
        return false;
    }
    gol_game_free(*game);
    return gol_game_restore(team, path, tuning, game, error) == GOL_OK;
}

static gol_status live_from_setup(const void *start, uint64_t *checksum, gol_error *error) {
    const gol_setup *const setup = start;
    const gol_tuning tuning = {.threads = 1, .look_back = 2};
    const gol_observer observer = {.counted = take_counts};
    const gol_region corner = {.row = 1, .col = 5, .rows = SIDE, .cols = SIDE};
    uint8_t cells[SIDE * SIDE] = {1, 1, 0, 0, 1, 1};
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    const bool done = gol_game_create(team, setup, &tuning, &game, error) == GOL_OK &&
                      (setup->soup || (gol_game_load(game, draw_stripes, NULL, error) == GOL_OK &&
                                       gol_game_set_cells(game, corner, cells, error) == GOL_OK)) &&
                      gol_game_play(game, LAST, &observer, &outcome, error) == GOL_OK &&
                      (setup->cols > SMALL || stop_and_resume(&game, &tuning, error)) &&
                      gol_game_seek(game, gol_game_generation(game) - 1, error) == GOL_OK &&
                      gol_game_export(game, take_rows, NULL, error) == GOL_OK &&
                      gol_game_get_cells(game, corner, cells, error) == GOL_OK &&
                      gol_game_get_pixels(game, corner, 2, cells, error) == GOL_OK &&
                      gol_game_census(game, NULL, checksum, error) == GOL_OK;
    gol_game_free(game);
    return done ? GOL_OK : error->status;
}

/* Not collective. Opens a pattern file, to be played under the extended rule. Post: *config is the file's game. */
static gol_status read_config(const char *path, gol_reader **reader, gol_config **config, gol_error *error) {
    gol_ruleset *rule = NULL;
    gol_config *overrides = NULL;
    const gol_entry *entry = NULL;
    bool done =
        gol_ruleset_parse("extended", &rule, error) == GOL_OK && gol_config_new(NULL, &overrides, error) == GOL_OK;
    if (done) {
        assert_int_equal(gol_config_set_rule(overrides, rule, &(gol_error){0}), GOL_OK);
        done = gol_config_set_size(overrides, SMALL, SMALL, error) == GOL_OK &&
               gol_reader_new(path, overrides, reader, error) == GOL_OK &&
               gol_reader_read(*reader, 1, &entry, error) == GOL_OK &&
               gol_config_new(entry->config, config, error) == GOL_OK;
    }
    gol_config_free(overrides);
    gol_ruleset_free(rule);
    return done ? GOL_OK : error->status;
}

static gol_status live_from_file(const void *path, uint64_t *checksum, gol_error *error) {
    const gol_tuning tuning = {.threads = 1, .look_back = 2};
    const gol_hooks hooks = {.counted = take_states};
    gol_reader *reader = NULL;
    gol_config *config = NULL;
    gol_game *game = NULL;
    gol_checkpoint *checkpoint = NULL;
    gol_outcome outcome = GOL_REACHED;
    int64_t counts[GOL_INFECTED + 1];
    const bool done =
        gol_team_agree(team, read_config(path, &reader, &config, error), error) == GOL_OK &&
        gol_game_new(team, config, &tuning, &game, error) == GOL_OK &&
        gol_game_load(game, gol_reader_rows, reader, error) == GOL_OK &&
        gol_game_advance(game, SIDE, &hooks, &outcome, error) == GOL_OK && stop_and_resume(&game, &tuning, error) &&
        gol_team_agree(team, gol_checkpoint_open(checkpoint_path(), &checkpoint, error), error) == GOL_OK &&
        gol_game_count(game, counts, error) == GOL_OK && gol_game_checksum(game, checksum, error) == GOL_OK;
    gol_checkpoint_close(checkpoint);
    gol_game_free(game);
    gol_config_free(config);
    gol_reader_close(reader);
    return done ? GOL_OK : error->status;
}

/* A rebuilding that lacks the memory must leave the game as it was. */
static gol_status live_on_the_plane(const void *config, uint64_t *checksum, gol_error *error) {
    enum { MOST_RANKS = 8 };
    const gol_tuning tuning = {.threads = 1, .look_back = 2};
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    bool done = gol_game_new(team, config, &tuning, &game, error) == GOL_OK &&
                gol_game_advance(game, SIDE, NULL, &outcome, error) == GOL_OK;
    if (done && arrange_width(game, FOUR_WORDS) && borders_can_move(game) && game->split.ranks <= MOST_RANKS) {
        int64_t first_rows[MOST_RANKS + 1] = {0, game->origin + 2L * TILE_ROWS};
        borders_settle(game, first_rows);
        (void)game_rebuild(game, first_rows, &game->spec);
    }
    done = done && stop_and_resume(&game, &tuning, error) && gol_game_checksum(game, checksum, error) == GOL_OK;
    gol_game_free(game);
    return done ? GOL_OK : error->status;
}

/* Each step has lists of landings, and a pass after a snapshot makes a copy. */
static gol_status live_in_panels(const void *setup, uint64_t *checksum, gol_error *error) {
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    bool done = gol_game_create(team, setup, &(gol_tuning){.threads = 1, .look_back = 1}, &game, error) == GOL_OK;
    if (done) {
        uint64_t shortages = shortage_happened();
        comm_sum(team, &shortages, 1);
        assert_true(game->spec.width == WHOLE_ROWS || shortages > 0); /* its trial may fail */
        game->spec.snapshot_interval = 1;
    }
    done = done && gol_game_advance(game, 2, NULL, &outcome, error) == GOL_OK &&
           gol_game_advance(game, 4, NULL, &outcome, error) == GOL_OK &&
           gol_game_checksum(game, checksum, error) == GOL_OK;
    gol_game_free(game);
    return done ? GOL_OK : error->status;
}

static int resumed_evenly, resumed_by_cells;

/* All life is at the top, so a resume moves the borders up if it can. */
static gol_status live_at_the_top(const void *setup, uint64_t *checksum, gol_error *error) {
    static const uint8_t r_pentomino[] = {0, 1, 1, 1, 1, 0, 0, 1, 0};
    const gol_tuning tuning = {.threads = 1};
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    bool done = gol_game_create(team, setup, &tuning, &game, error) == GOL_OK &&
                gol_game_set_cells(game, (gol_region){SIDE, SIDE, 3, 3}, r_pentomino, error) == GOL_OK;
    const int64_t even_border = done ? game->first_rows[1] : 0;
    done = done && stop_and_resume(&game, &tuning, error);
    if (done) {
        ++*(game->first_rows[1] == even_border ? &resumed_evenly : &resumed_by_cells);
    }
    done = done && gol_game_advance(game, SIDE, NULL, &outcome, error) == GOL_OK &&
           gol_game_checksum(game, checksum, error) == GOL_OK;
    gol_game_free(game);
    return done ? GOL_OK : error->status;
}

/* Its tiles, and the lists of them, grow as it is made and as it is played. */
static gol_status live_in_fine_tiles(const void *config, uint64_t *checksum, gol_error *error) {
    const gol_tuning tuning = {.threads = 1};
    gol_game *game = NULL;
    gol_outcome outcome = GOL_REACHED;
    bool done = gol_game_new(NULL, config, &tuning, &game, error) == GOL_OK &&
                gol_game_advance(game, SIDE, NULL, &outcome, error) == GOL_OK;
    if (done) {
        (void)arrange_as_grown(game);
    }
    done = done && gol_game_checksum(game, checksum, error) == GOL_OK;
    gol_game_free(game);
    return done ? GOL_OK : error->status;
}

/* A glider, a bi-block and a blinker settle. The sum stands in for a checksum. */
static gol_status live_until_settled(const void *config, uint64_t *sum, gol_error *error) {
    static const uint8_t cells[3][SMALL] = {
        {1, 1, 1, [8] = 1, 1, 0, 1, 1, [17] = 1}, {1, 0, 0, [8] = 1, 1, 0, 1, 1, [17] = 1}, {0, 1, 0, [17] = 1}};
    const gol_tuning tuning = {.threads = 1, .look_back = 1};
    gol_game *game = NULL;
    gol_tally *tally = NULL;
    gol_outcome outcome = GOL_REACHED;
    int64_t settled = 0;
    const bool done = gol_team_agree(team, gol_tally_new(&tally, error), error) == GOL_OK &&
                      gol_game_new(team, config, &tuning, &game, error) == GOL_OK &&
                      gol_game_set_cells(game, (gol_region){1, 0, 3, SMALL}, *cells, error) == GOL_OK &&
                      gol_game_advance(game, SIDE, NULL, &outcome, error) == GOL_OK &&
                      gol_game_tally(game, 1, tally, error) == GOL_OK &&
                      gol_game_settled(game, &settled, error) == GOL_OK;
    *sum = (uint64_t)settled;
    for (int64_t index = 0; done && gol_tally_row_at(tally, index) != NULL; index++) {
        *sum = 10 * *sum + (uint64_t)gol_tally_row_at(tally, index)->count;
    }
    gol_game_free(game);
    gol_tally_free(tally);
    finder_free_idle();
    return done ? GOL_OK : error->status;
}

/* Post: whether the game came as far as that allocation. */
static bool check_one(game_life *live, const void *start, int rank, long number, uint64_t expected) {
    gol_error error;
    uint64_t checksum = 0;
    const long balance = shortage_balance();
    shortage_plan(rank == gol_team_rank(team) ? number : 0);
    const gol_status status = live(start, &checksum, &error);
    uint64_t totals[] = {shortage_happened(), status != GOL_OK};
    shortage_plan(0);
    assert_int_equal(shortage_balance(), balance);
    comm_sum(team, totals, 2);
    if (totals[1] == 0) {
        assert_int_equal(checksum, expected);
    } else {
        assert_int_equal(status, GOL_NO_MEMORY);
        assert_non_null(strstr(error.message, "memory"));
    }
    return totals[0] > 0;
}

static void check_all(game_life *live, const void *start) {
    gol_error error;
    uint64_t expected = 0;
    assert_int_equal(live(start, &expected, &error), GOL_OK);
    for (int rank = 0; rank < gol_team_size(team); rank++) {
        long number = 1;
        while (check_one(live, start, rank, number, expected)) {
            number++;
        }
        assert_true(number > 1);
    }
}

static void a_small_game_that_cycles(void **state) {
    (void)state;
    const gol_setup setup = gol_setup_default(SMALL, SMALL);
    check_all(live_from_setup, &setup);
}

static void a_wide_game_that_cycles(void **state) {
    (void)state;
    const gol_setup setup = gol_setup_default(70, 1100);
    check_all(live_from_setup, &setup);
}

static void an_extended_soup_on_a_torus(void **state) {
    (void)state;
    gol_setup setup = gol_setup_default(30, 130);
    setup.rule = gol_rule_extended();
    setup.edges = GOL_EDGES_WRAP;
    setup.viruses = 20;
    setup.virus_move = GOL_VIRUS_WALK;
    setup.soup = true;
    check_all(live_from_setup, &setup);
}

static void an_extended_soup_in_panels(void **state) {
    (void)state;
    gol_setup setup = gol_setup_default(1024, 3072);
    setup.rule = gol_rule_extended();
    setup.viruses = 2;
    setup.soup = true;
    check_all(live_in_panels, &setup);
}

static void a_resume_keeps_even_borders_if_it_cannot_move_them(void **state) {
    (void)state;
    if (gol_team_size(team) == 1) {
        return; /* there are none */
    }
    const gol_setup setup = gol_setup_default(2L * TILE_ROWS * gol_team_size(team), SMALL);
    check_all(live_at_the_top, &setup);
    assert_true(resumed_by_cells > 0 && resumed_evenly > 0);
}

static void a_pattern_file_through_the_handles(void **state) {
    (void)state;
    char path[64];
    (void)snprintf(path, sizeof path, "rank-%d-of-%d.cells", gol_team_rank(team), gol_team_size(team));
    FILE *const file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs("!Name: R\n.OO\nOO.\n.O.\n", file) >= 0);
    assert_int_equal(fclose(file), 0);
    check_all(live_from_file, path);
    assert_int_equal(remove(path), 0);
}

static void a_soup_on_the_plane_that_is_rebuilt(void **state) {
    (void)state;
    gol_config *config = NULL;
    gol_error error;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    assert_int_equal(gol_config_set_size(config, 90, 8, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "soup", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "plane", "true", &error), GOL_OK);
    check_all(live_on_the_plane, config);
    gol_config_free(config);
}

static void a_soup_in_fine_tiles(void **state) {
    (void)state;
    if (gol_team_size(team) > 1) {
        return; /* they are for one rank */
    }
    gol_config *config = NULL;
    gol_error error;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    assert_int_equal(gol_config_set_size(config, 1600, 16, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "soup", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "plane", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "until_settled", "true", &error), GOL_OK);
    check_all(live_in_fine_tiles, config);
    gol_config_free(config);
}

static void a_census_and_a_proof(void **state) {
    (void)state;
    gol_config *config = NULL;
    gol_error error;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    assert_int_equal(gol_config_set_size(config, 500, 500, &error), GOL_OK);
    assert_int_equal(gol_config_set(config, "until_settled", "true", &error), GOL_OK);
    assert_int_equal(gol_config_set(config, gol_team_size(team) > 1 ? "edges" : "plane",
                                    gol_team_size(team) > 1 ? "wrap" : "true", &error),
                     GOL_OK);
    check_all(live_until_settled, config);
    gol_config_free(config);
}

int main(void) {
    gol_error error;
    if (gol_team_launch(&team, &error) != GOL_OK) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_game_that_cycles),
        cmocka_unit_test(a_wide_game_that_cycles),
        cmocka_unit_test(an_extended_soup_on_a_torus),
        cmocka_unit_test(an_extended_soup_in_panels),
        cmocka_unit_test(a_resume_keeps_even_borders_if_it_cannot_move_them),
        cmocka_unit_test(a_pattern_file_through_the_handles),
        cmocka_unit_test(a_soup_on_the_plane_that_is_rebuilt),
        cmocka_unit_test(a_soup_in_fine_tiles),
        cmocka_unit_test(a_census_and_a_proof),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gol_team_free(team);
    return failures;
}
