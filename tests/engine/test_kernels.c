/* Every kernel that this CPU has, against the cell-by-cell model. */
#include "engine/twin.h"

static gol_team *team;

/* What each test gets. */
typedef struct trial {
    const gol_team *team;
    gol_tuning tuning;
} trial;

static twin start_random(const trial *with, seeded *random, gol_setup setup) {
    reference *const model = reference_create(&setup);
    seeded_cells(random, setup.rule, 0.4, model->cells, setup.rows * setup.cols);
    return twin_start(with->team, model, with->tuning);
}

/* A whole pass, then part of one, then a single generation. */
static void play_three_depths(twin pair, bool counting) {
    twin_play(pair, 21, counting);
    twin_play(pair, 22, counting);
    twin_free(pair);
}

static void life_at_every_kind_of_width(void **state) {
    static const int64_t borders[] = {2, 32, 64, 96, 128, 224, 256, 480, 512, 992, 1024, 1488, 1536, 1984, 2976};
    seeded random = {.seed = 1};
    for (size_t i = 0; i < sizeof borders / sizeof borders[0]; i++) {
        for (int64_t cols = borders[i] - 1; cols <= borders[i] + 1; cols++) {
            for (int wrap = 0; wrap <= 1; wrap++) {
                const gol_setup setup = setup_for(seeded_between(&random, 1, 70), cols, gol_rule_life(), wrap);
                play_three_depths(start_random(*state, &random, setup), seeded_chance(&random, 0.5));
            }
        }
    }
}

static gol_setup random_setup(seeded *random, gol_rule rule) {
    static const int64_t most[][2] = {{4, 4}, {64, 64}, {64, 12}, {200, 150}, {700, 20}, {3, 2500}, {70, 2100}};
    const int64_t *const sides = most[seeded_between(random, 0, sizeof most / sizeof most[0] - 1)];
    const int64_t rows = seeded_between(random, 1, sides[0]);
    const int64_t cols = seeded_between(random, 1, sides[1]);
    gol_setup setup = setup_for(rows, cols, rule, seeded_chance(random, 0.5));
    setup.seed = seeded_word(random);
    return setup;
}

static void random_rules(void **state) {
    seeded random = {.seed = 2};
    for (int game = 0; game < 100; game++) {
        const gol_setup setup = random_setup(&random, seeded_rule(&random));
        play_three_depths(start_random(*state, &random, setup), game % 2 == 0);
    }
}

static void extended_games_with_viruses(void **state) {
    static const uint32_t viruses[] = {0, 1, 30, 5000};
    seeded random = {.seed = 3};
    for (int game = 0; game < 80; game++) {
        gol_setup setup = random_setup(&random, gol_rule_extended());
        setup.rule.old_cycles = seeded_chance(&random, 0.7);
        setup.viruses = viruses[game % 4];
        setup.virus_move = seeded_chance(&random, 0.5) ? GOL_VIRUS_WALK : GOL_VIRUS_JUMP;
        const twin pair = start_random(*state, &random, setup);
        twin_play(pair, 2, true); /* thousands of viruses soon leave nothing else */
        play_three_depths(pair, seeded_chance(&random, 0.5));
    }
}

static void soups(void **state) {
    static const double densities[] = {0, 1e-10, 0.01, 0.25, 0.5, 0.9, 1 - 1e-9, 1};
    const trial *const with = *state;
    seeded random = {.seed = 4};
    for (int game = 0; game < 32; game++) {
        gol_setup setup = random_setup(&random, game < 16 ? gol_rule_life() : gol_rule_extended());
        setup.soup = true;
        setup.density = densities[game % 8];
        const twin pair = twin_start(with->team, reference_create(&setup), with->tuning);
        assert_game_shows(pair.game, pair.model);
        twin_free(pair);
    }
}

/* Lays out `count` 3x3 blocks, as many as fit each grid, and plays one generation. Digit d of a block's number, in base
 * `kinds`, picks the state of neighbour d; the rest of the number is the centre's. */
static void play_every_block(const trial *with, gol_setup setup, const uint8_t *neighbours, int64_t kinds,
                             int64_t count) {
    static const int order[9] = {0, 1, 2, 3, 5, 6, 7, 8, 4};
    const int64_t across = setup.cols / 3;
    for (int64_t block = 0; block < count;) {
        reference *const model = reference_create(&setup);
        for (int64_t place = 0; place < setup.rows / 3 * across && block < count; place++, block++) {
            int64_t digits = block;
            for (int i = 0; i < 9; i++, digits /= kinds) {
                *reference_cell(model, place / across * 3 + order[i] / 3, place % across * 3 + order[i] % 3) =
                    i < 8 ? neighbours[digits % kinds] : (uint8_t)digits;
            }
        }
        const twin pair = twin_start(with->team, model, with->tuning);
        twin_play(pair, 1, true);
        twin_free(pair);
    }
}

static void every_block_of_life(void **state) {
    static const uint8_t states[] = {GOL_DEAD, GOL_ALIVE};
    /* In a small grid and in tiles, and in both rows and both columns of the kernel's 2x2 step. */
    static const int64_t widths[] = {60, 63, 66, 69};
    for (size_t i = 0; i < sizeof widths / sizeof widths[0]; i++) {
        play_every_block(*state, setup_for(63, widths[i], gol_rule_life(), false), states, 2, 512);
    }
}

/* Each of the 8 states, with every arrangement of neighbours that are not living, living but not old, and old. */
static void every_block_of_the_extended_rule(void **state) {
    static const uint8_t states[][3] = {{GOL_DEAD, GOL_YOUNG, GOL_OLD}, {GOL_INFECTED, GOL_MIDDLE_AGED, GOL_OLD_LAST}};
    enum { ALL_BLOCKS = 8 * 6561 };
    gol_setup setup = setup_for(300, 1575, gol_rule_extended(), false);
    for (int i = 0; i < 4; i++) {
        setup.rule.old_cycles = (uint8_t)(i / 2);
        play_every_block(*state, setup, states[i % 2], 3, ALL_BLOCKS);
    }
    play_every_block(*state, setup_for(63, 63, gol_rule_extended(), false), states[0], 3, ALL_BLOCKS);
}

static int run_with(char *kernel) {
    trial *const with = &(trial){team, {.kernel = kernel, .threads = 1}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(life_at_every_kind_of_width, with),
        cmocka_unit_test_prestate(random_rules, with),
        cmocka_unit_test_prestate(extended_games_with_viruses, with),
        cmocka_unit_test_prestate(soups, with),
        cmocka_unit_test_prestate(every_block_of_life, with),
        cmocka_unit_test_prestate(every_block_of_the_extended_rule, with),
    };
    return cmocka_run_group_tests_name(kernel, tests, NULL, NULL);
}

/* usage: test_kernels [KERNEL]. By default, every kernel that this CPU can run. */
int main(int argc, char **argv) {
    if (twin_launch((void **)&team) != 0) {
        return 1;
    }
    const int status = run_with_kernels(argc > 1 ? argv[1] : NULL, run_with);
    gol_team_free(team);
    return status;
}
