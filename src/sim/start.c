#include "sim/start.h"

#include "comm/comm.h"
#include "sim/plan.h"

soup_recipe soup_recipe_of(const gol_config *config) {
    /* Both steps are exact, so every machine rounds alike. */
    const uint64_t halves = (uint64_t)(config->density * 0x1p33);
    return (soup_recipe){config->seed, (halves + 1) / 2, config->rule.has_aged_soups};
}

/* Plays a grid of 16 narrow tiles. With half of them awake, those are about as fast as panels.
 * Post: false if memory is short, too. */
static bool stays_busy(const gol_config *config, const kernel_table *kernel) {
    enum { ROWS = 128, COLS = 384, PASSES = 8 };
    stripe_spec spec = {
        ROWS,       COLS,         .rows = ROWS,    .rule = &config->rule, .is_dense = true, .width = TWO_WORDS,
        .slots = 1, .threads = 1, .kernel = kernel};
    stripe_choose_storage(&spec, false, ROWS); /* a game that is alone would get a medium grid */
    stripe *const trial = stripe_create(&spec);
    bool ok = trial != NULL && stripe_sow(trial, soup_recipe_of(config), (gol_region){0, 0, ROWS, COLS});
    double before = 0;
    for (int pass = 0; pass < PASSES && ok; pass++) {
        pass_sums unused;
        before = stripe_updates(trial);
        ok = stripe_advance(trial, MAX_DEPTH, 0, NULL, &unused);
    }
    ok = ok && 2 * (stripe_updates(trial) - before) >= ROWS * COLS * MAX_DEPTH;
    stripe_free(trial);
    return ok;
}

gol_status start_check(const gol_team *team, const gol_config *config, stripe_spec *spec, gol_error *error) {
    if (spec->width == WHOLE_ROWS) {
        uint64_t doubts = !stays_busy(config, spec->kernel);
        comm_sum(team, &doubts, 1);
        gol_error ignored;
        if (doubts == 0 && plan_check_memory(team, config, spec, &ignored) == GOL_OK) {
            return GOL_OK;
        }
        *spec = stripe_spec_in_width(spec, WIDEST_TILES);
    }
    return plan_check_memory(team, config, spec, error);
}
