/* How much memory a busy game takes: for its snapshots, during a pass, and after a rebuilding. */
#include "engine/twin.h"

#include "grid/panels/panels.h"
#include "grid/tiled/state/tiles.h"
#include "sim/game.h"
#include "sim/play/arrange.h"

/* Post: a soup that changes in every tile, with a snapshot before each pass. */
static gol_game *busy_game(const gol_team *team, gol_setup setup, gol_tuning tuning) {
    gol_game *game = NULL;
    gol_error error;
    setup.soup = true;
    assert_int_equal(gol_game_create(team, &setup, &tuning, &game, &error), GOL_OK);
    game->spec.snapshot_interval = MAX_DEPTH;
    return game;
}

static void play_passes(gol_game *game, int64_t passes) {
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(gol_game_advance(game, game->played + passes * MAX_DEPTH, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(outcome, GOL_REACHED);
}

/* Bytes of cells: the most that this rank's stripe has had at once, and those of one grid. */
typedef struct peak {
    uint64_t taken, grid;
} peak;

/* Neither storage frees any between snapshots. */
static peak peak_of(const gol_game *game) {
    if (game->spec.width == WHOLE_ROWS) {
        const panelled *const panels = (const panelled *)game->stripe;
        peak bytes = {.taken = panels->budget.taken};
        for (int64_t index = 0; index < panels->layout.panels; index++) {
            bytes.grid += cells_size(&panels->layout, panels->panels[index].rows);
        }
        return bytes;
    }
    const tiled *const tiles = (const tiled *)game->stripe;
    const uint64_t tile = (uint64_t)tile_size(tiles->layout.shape) * sizeof(uint64_t);
    return (peak){(uint64_t)pool_carved(tiles->pool) * tile, (uint64_t)tile_count(&tiles->layout) * tile};
}

static uint64_t peak_percent(const gol_game *game) {
    const peak bytes = peak_of(game);
    return bytes.grid > 0 ? 100 * bytes.taken / bytes.grid : 0;
}

static void check_grids_taken(const gol_team *team, int64_t cols, width_choice width) {
    gol_setup setup = setup_for(16000, cols, gol_rule_life(), false);
    setup.soup = true;
    for (int64_t look_back = 0; look_back <= 2; look_back++) {
        setup.cycle_check = look_back != 1;
        const gol_tuning tuning = {.threads = 1, .look_back = look_back};
        gol_game *const game = busy_game(team, setup, tuning);
        play_passes(game, 4);
        assert_int_equal(game->spec.width, width);
        assert_in_range(peak_percent(game), look_back > 1 ? 300 : 200, look_back > 1 ? 350 : 250);
        gol_plan plan;
        gol_error error;
        assert_int_equal(gol_plan_rank(&setup, &tuning, gol_team_size(team), gol_team_rank(team), &plan, &error),
                         GOL_OK);
        assert_true(plan.memory > peak_of(game).taken);
        gol_game_free(game);
    }
}

/* Panels would have to round the first width up too far. */
static void a_large_game_takes_two_grids_unless_it_looks_further_back(void **team) {
    check_grids_taken(*team, 2100, WIDEST_TILES);
    check_grids_taken(*team, 3072, WHOLE_ROWS);
}

static void the_plan_counts_the_second_snapshot_as_a_small_part(void **state) {
    (void)state;
    gol_setup setup = setup_for(1000000, 1000000, gol_rule_life(), false);
    setup.soup = true;
    gol_plan plans[3];
    gol_error error;
    for (int i = 0; i < 3; i++) {
        setup.cycle_check = i > 0;
        assert_int_equal(
            gol_plan_rank(&setup, &(gol_tuning){.threads = 1, .look_back = i == 2 ? 2 : 0}, 1, 0, &plans[i], &error),
            GOL_OK);
    }
    const uint64_t two_snapshots = plans[2].memory - plans[0].memory;
    assert_in_range(200 * (plans[1].memory - plans[0].memory) / two_snapshots, 110, 115);
}

static void new_tiles_start_as_one_grid(void **team) {
    gol_setup setup = setup_for(12000, 3072, gol_rule_life(), false);
    setup.cycle_check = true;
    gol_game *const game = busy_game(*team, setup, (gol_tuning){.threads = 1, .look_back = 1});
    play_passes(game, 2);
    const uint64_t before = checksum_of(game);
    assert_true(arrange_width(game, EIGHT_WORDS));
    assert_int_equal(peak_percent(game), 100);
    play_passes(game, 1);
    gol_outcome outcome = GOL_PAUSED;
    gol_error error;
    assert_int_equal(game->generation[SLOT_SNAPSHOT_A] + game->generation[SLOT_SNAPSHOT_B],
                     2 * MAX_DEPTH + NO_GENERATION);
    assert_int_equal(gol_game_advance(game, 2L * MAX_DEPTH, NULL, &outcome, &error), GOL_OK);
    assert_int_equal(checksum_of(game), before);
    gol_game_free(game);
}

/* Under this rule a tile that is replaced while another stack still reads it changes the result. */
static void threads_hold_few_tiles_twice_and_replace_none_too_soon(void **team) {
    for (int wrap = 0; wrap <= 1; wrap++) {
        const gol_setup setup = setup_for(6144L * gol_team_size(*team), 10000, parity_rule(), wrap);
        gol_game *const alone = busy_game(NULL, setup, (gol_tuning){.threads = 1});
        gol_game *const shared = busy_game(*team, setup, (gol_tuning){.threads = 3});
        move_into(shared, WIDEST_TILES);
        play_passes(alone, 1);
        play_passes(shared, 1);
        assert_int_equal(checksum_of(shared), checksum_of(alone));
        assert_in_range(peak_percent(shared), 100, wrap ? 165 : 140);
        gol_game_free(alone);
        gol_game_free(shared);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_game_takes_two_grids_unless_it_looks_further_back),
        cmocka_unit_test(the_plan_counts_the_second_snapshot_as_a_small_part),
        cmocka_unit_test(new_tiles_start_as_one_grid),
        cmocka_unit_test(threads_hold_few_tiles_twice_and_replace_none_too_soon),
    };
    return cmocka_run_group_tests(tests, twin_launch, twin_finish);
}
