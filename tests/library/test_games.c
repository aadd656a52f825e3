/* A game from a gol_config and one from the same gol_setup of release 1.0 both play as the model does. */
#include "configs.h"
#include "reference/reference.h"

enum { LAST = 60, SHOWN = GOL_INFECTED + 1, UNTOUCHED = -7 };

static gol_team *team;

static bool is_root(void) { return gol_team_rank(team) == 0; }

static void assert_counts(const reference *model, const int64_t *counts) {
    const gol_counts expected = reference_counts(model);
    assert_int_equal(counts[0], expected.population);
    if (model->setup.rule.kind == GOL_RULE_EXTENDED) {
        const gol_counts named = {counts[0], counts[GOL_YOUNG], counts[GOL_MIDDLE_AGED], counts[GOL_OLD],
                                  counts[GOL_INFECTED]};
        assert_memory_equal(&named, &expected, sizeof expected);
    } else {
        assert_int_equal(counts[GOL_ALIVE], expected.population);
    }
}

/* Both calls for counts and checksums answer for any game. */
static void assert_shows(gol_game *game, const reference *model) {
    gol_error error;
    assert_int_equal(gol_game_generation(game), model->generation);

    const int shown = gol_ruleset_shown_states(gol_config_rule(gol_game_config(game)));
    int64_t counts[SHOWN + 1];
    uint64_t checksum = 0;
    counts[shown] = UNTOUCHED;
    assert_int_equal(gol_game_count(game, counts, &error), GOL_OK);
    assert_counts(model, counts);
    assert_int_equal(counts[shown], UNTOUCHED);
    assert_int_equal(gol_game_checksum(game, &checksum, &error), GOL_OK);
    assert_int_equal(checksum, reference_checksum(model));

    const gol_counts expected = reference_counts(model);
    gol_counts named;
    uint64_t released_checksum = 0;
    assert_int_equal(gol_game_census(game, &named, &released_checksum, &error), GOL_OK);
    assert_memory_equal(&named, &expected, sizeof expected);
    assert_int_equal(released_checksum, checksum);

    const gol_region all = {0, 0, model->setup.rows, model->setup.cols};
    uint8_t *const cells = test_malloc((size_t)(all.rows * all.cols));
    assert_int_equal(gol_game_get_cells(game, all, cells, &error), GOL_OK);
    if (is_root()) {
        assert_memory_equal(cells, model->cells, (size_t)(all.rows * all.cols));
    }
    test_free(cells);
}

/* A model that the hooks keep in step with a game. */
typedef struct follower {
    const gol_game *game;
    reference *model;
} follower;

static void follow(const follower *self, int64_t generation) {
    assert_true(is_root());
    reference_step(self->model);
    assert_int_equal(generation, self->model->generation);
    assert_int_equal(gol_game_generation(self->game), generation);
    for (uint32_t virus = 0; virus < self->model->setup.viruses; virus++) {
        reference_place place;
        gol_game_virus(self->game, virus, &place.row, &place.col);
        assert_memory_equal(&place, &self->model->viruses[virus], sizeof place);
    }
}

static gol_status follow_states(void *context, int64_t generation, const int64_t *counts, gol_error *error) {
    (void)error;
    const follower *const self = context;
    follow(self, generation);
    assert_counts(self->model, counts);
    return GOL_OK;
}

static gol_status follow_named(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    (void)error;
    const follower *const self = context;
    follow(self, generation);
    const gol_counts expected = reference_counts(self->model);
    assert_memory_equal(counts, &expected, sizeof expected);
    return GOL_OK;
}

/* Plays a new game to its end, through the released call or the present one, and frees it. */
static gol_outcome check_play(gol_game *game, const gol_setup *setup, bool is_released) {
    gol_error error;
    follower self = {game, reference_create(setup)};
    gol_cycle expected = {0, LAST};
    const bool cycles = reference_find_cycle(self.model, LAST, &expected);
    assert_shows(game, self.model);
    gol_outcome outcome = GOL_PAUSED;
    assert_int_equal(
        is_released
            ? gol_game_play(game, LAST, &(gol_observer){&self, follow_named, NULL}, &outcome, &error)
            : gol_game_advance(game, LAST, &(gol_hooks){.context = &self, .counted = follow_states}, &outcome, &error),
        GOL_OK);
    assert_int_equal(outcome, cycles ? GOL_CYCLED : GOL_REACHED);
    assert_int_equal(self.model->generation, is_root() ? expected.repeat : 0);
    reference_step_to(self.model, expected.repeat);
    assert_shows(game, self.model);
    gol_cycle cycle = {0, LAST};
    assert_int_equal(gol_game_cycle(game, &cycle), cycles);
    assert_memory_equal(&cycle, &expected, sizeof cycle);
    reference_free(self.model);
    gol_game_free(game);
    return outcome;
}

static void assert_same_forecasts(const gol_config *config, const gol_setup *setup) {
    gol_error error;
    gol_plan plan;
    gol_plan released;
    assert_int_equal(gol_config_plan(config, NULL, gol_team_size(team), gol_team_rank(team), &plan, &error), GOL_OK);
    assert_int_equal(gol_plan_rank(setup, NULL, gol_team_size(team), gol_team_rank(team), &released, &error), GOL_OK);
    assert_memory_equal(&plan, &released, sizeof plan);
    assert_int_equal(gol_config_checkpoint_size(config, LAST), gol_checkpoint_size(setup, LAST));
}

/* `pairs` and `setup` describe one soup, which ends with `outcome`. */
static void check_both(const char *const *pairs, gol_setup setup, gol_outcome outcome) {
    gol_error error;
    gol_config *const config = config_with(pairs);
    assert_int_equal(gol_config_set(config, "soup", "true", &error), GOL_OK);
    setup.soup = true;
    assert_same_forecasts(config, &setup);

    gol_game *game = NULL;
    assert_int_equal(gol_game_new(team, config, NULL, &game, &error), GOL_OK);
    assert_same_forecasts(config, gol_game_setup(game));
    assert_int_equal(check_play(game, &setup, false), outcome);

    assert_int_equal(gol_game_create(team, &setup, NULL, &game, &error), GOL_OK);
    assert_config_has(gol_game_config(game), pairs);
    assert_int_equal(check_play(game, &setup, true), outcome);
    gol_config_free(config);
}

static void life_on_a_wide_grid_and_on_one_that_cycles(void **state) {
    (void)state;
    check_both(PAIRS("size", "40x700"), gol_setup_default(40, 700), GOL_REACHED);
    gol_setup setup = gol_setup_default(2, 9);
    check_both(PAIRS("size", "2x9"), setup, GOL_CYCLED);
    setup.cycle_check = false;
    check_both(PAIRS("size", "2x9", "cycle_checked", "false"), setup, GOL_REACHED);
}

static void another_rule_on_a_torus(void **state) {
    (void)state;
    gol_setup setup = gol_setup_default(37, 131);
    setup.rule.birth |= 1U << 6;
    setup.edges = GOL_EDGES_WRAP;
    setup.seed = UINT64_MAX;
    setup.density = 0.3;
    check_both(
        PAIRS("size", "37x131", "rule", "B36/S23", "edges", "wrap", "seed", "18446744073709551615", "density", "0.3"),
        setup, GOL_REACHED);
}

static void the_extended_rule_with_viruses(void **state) {
    (void)state;
    gol_setup setup = gol_setup_default(37, 131);
    setup.rule = gol_rule_extended();
    setup.viruses = 2;
    check_both(PAIRS("size", "37x131", "rule", "extended"), setup, GOL_REACHED);
    setup.viruses = 25;
    setup.virus_move = GOL_VIRUS_WALK;
    setup.rule.old_cycles = 0;
    check_both(PAIRS("old_cycles", "0", "size", "37x131", "rule", "extended", "viruses", "25", "virus_move", "walk"),
               setup, GOL_REACHED);
}

static gol_game *endless_game(void) {
    gol_error error;
    gol_game *game = NULL;
    gol_config *const config = config_with(PAIRS("size", "30x70", "soup", "true", "cycle_checked", "false"));
    assert_int_equal(gol_game_new(team, config, NULL, &game, &error), GOL_OK);
    gol_config_free(config);
    return game;
}

static bool pause_on_the_last_rank(void *context, int64_t generation) {
    *(int64_t *)context = generation;
    return gol_team_rank(team) == gol_team_size(team) - 1;
}

static void one_rank_pauses_all_and_the_game_goes_on(void **state) {
    (void)state;
    gol_error error;
    gol_game *const game = endless_game();
    reference *const model = reference_create(gol_game_setup(game));
    int64_t asked_at = 0;
    const gol_hooks hooks = {.context = &asked_at, .wants_pause = pause_on_the_last_rank};
    gol_outcome outcome = GOL_REACHED;
    assert_int_equal(gol_game_advance(game, GOL_MAX_GENERATION, &hooks, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_PAUSED);
    assert_true(asked_at > 0);
    const int64_t paused_at = gol_game_generation(game);
    assert_true(paused_at >= asked_at);
    reference_step_to(model, paused_at);
    assert_shows(game, model);

    assert_refused(gol_game_advance(game, paused_at - 1, NULL, &outcome, &error), GOL_BAD_ARGUMENT, &error, "reach");
    assert_refused(gol_game_advance(game, -1, NULL, &outcome, &error), GOL_BAD_ARGUMENT, &error, "-1");
    assert_int_equal(gol_game_advance(game, GOL_MAX_GENERATION + 1, NULL, &outcome, &error), GOL_BAD_ARGUMENT);
    assert_int_equal(gol_game_advance(game, paused_at + 3, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_REACHED);
    reference_step_to(model, paused_at + 3);
    assert_shows(game, model);
    reference_free(model);
    gol_game_free(game);
}

static gol_status fail_at_three(void *context, int64_t generation, const int64_t *counts, gol_error *error) {
    (void)counts;
    *(int64_t *)context = generation;
    if (generation < 3) {
        return GOL_OK;
    }
    *error = (gol_error){GOL_IO_ERROR, "the log is full"};
    return error->status;
}

static void a_failure_of_a_hook_reaches_every_rank(void **state) {
    (void)state;
    gol_error error;
    gol_game *const game = endless_game();
    int64_t latest = 0;
    const gol_hooks hooks = {.context = &latest, .counted = fail_at_three};
    gol_outcome outcome = GOL_REACHED;
    assert_refused(gol_game_advance(game, GOL_MAX_GENERATION, &hooks, &outcome, &error), GOL_IO_ERROR, &error,
                   "the log is full");
    assert_int_equal(latest, is_root() ? 3 : 0);
    gol_game_free(game);
}

static void the_frozen_calls_refuse_a_game_on_the_plane(void **state) {
    (void)state;
    gol_error error;
    gol_game *game = NULL;
    gol_game *again = NULL;
    gol_config *const config = config_with(PAIRS("size", "9x9", "plane", "true"));
    assert_int_equal(gol_game_new(team, config, NULL, &game, &error), GOL_OK);
    gol_config_free(config);
    gol_outcome outcome = GOL_REACHED;
    gol_counts counts;
    assert_refused(gol_game_play(game, 1, NULL, &outcome, &error), GOL_BAD_INPUT, &error, "on the plane");
    assert_refused(gol_game_census(game, &counts, NULL, &error), GOL_BAD_INPUT, &error, "on the plane");
    assert_refused(gol_game_create(team, gol_game_setup(game), NULL, &again, &error), GOL_BAD_ARGUMENT, &error,
                   "on the plane");
    gol_game_free(game);
}

int main(void) {
    gol_error error;
    if (gol_team_launch(&team, &error) != GOL_OK) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(life_on_a_wide_grid_and_on_one_that_cycles),
        cmocka_unit_test(another_rule_on_a_torus),
        cmocka_unit_test(the_extended_rule_with_viruses),
        cmocka_unit_test(one_rank_pauses_all_and_the_game_goes_on),
        cmocka_unit_test(a_failure_of_a_hook_reaches_every_rank),
        cmocka_unit_test(the_frozen_calls_refuse_a_game_on_the_plane),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gol_team_free(team);
    return failures;
}
