#include "sim/play/arrange.h"

#include "base/memory.h"
#include "sim/play/cycles.h"
#include "sim/play/rebuild.h"
#include "sim/play/timeline.h"

#include <math.h>
#include <string.h>

enum {
    SURVEY_INTERVAL = 16, /* passes */
    NEW_STRIPE = 20000,   /* the work of making one, whatever it holds */
    FEWEST_COLS = 256     /* in which narrower tiles could save anything */
};

static const double worth_a_change = 0.1; /* the share of a pass that it must save */
static const double seconds_of_work = 6e-9;

static bool has_shaped_keys(const gol_game *game) {
    return game->config.cycle_check && cycles_first_shaped_key(game) <= game->search.checked;
}

/* Collective. Snapshots lose what they share as they move, and a dense game has been promised that it fits. */
static void travel_light(gol_game *game, int64_t next_needed) {
    if (game->spec.is_thrifty && game->spec.is_dense) {
        timeline_keep_one(game, next_needed);
    }
}

bool arrange_width(gol_game *game, width_choice width) {
    const stripe_spec like = stripe_spec_in_width(&game->spec, width);
    travel_light(game, has_shaped_keys(game) ? cycles_first_shaped_key(game) : game->generation[SLOT_LIVE]);
    const bool is_done = game_rebuild(game, game->first_rows, &like);
    if (is_done && has_shaped_keys(game)) {
        cycles_forget_from(game, cycles_first_shaped_key(game));
    }
    return is_done;
}

bool arrange_as_grown(gol_game *game) {
    const stripe_spec like = stripe_spec_fallback(&game->spec);
    const bool is_done = game_rebuild(game, game->first_rows, &like);
    if (is_done && game->config.cycle_check) {
        game->search.thorough_from = INT64_MAX; /* these tiles have samples */
        cycles_forget_from(game, 0);
    }
    return is_done;
}

/* What making the keys again would cost in that width. Pre: has_shaped_keys. */
static double replay_work(const gol_game *game, const stripe_survey *all, width_choice choice) {
    const int64_t start = timeline_start_before(game, cycles_first_shaped_key(game));
    const double cost = (double)all->cost[choice];
    return start > 0 ? cost * (double)(game->played - start) / MAX_DEPTH
                     : game->costs.work_done * cost / (double)all->present;
}

/* A replay is spent only if the game need last no more than twice as long for it to pay. */
static bool replay_pays(const gol_game *game, const stripe_survey *all, width_choice choice) {
    const double gain = (double)(all->present - all->cost[choice]) * (double)game->played / MAX_DEPTH;
    return !has_shaped_keys(game) ||
           (gain >= replay_work(game, all, choice) && game->played >= game->costs.next_replay);
}

/* Narrow tiles take the most memory. Any that can sleep are better than panels, so a game in those tries wider ones. */
static bool change_width(gol_game *game, const stripe_survey *all, width_choice best) {
    const width_choice old = game->spec.width;
    bool is_done = arrange_width(game, best);
    for (width_choice wider = best + 1; wider < WHOLE_ROWS && old == WHOLE_ROWS && !is_done; wider++) {
        is_done = game->costs.saved[wider] > 0 && replay_pays(game, all, wider) && arrange_width(game, wider);
    }
    if (is_done) {
        game->costs.returns += game->costs.has_left[game->spec.width];
        game->costs.has_left[old] = true;
    }
    return is_done;
}

/* Post: whether it has tried to change the width. */
static bool choose_width(gol_game *game, const stripe_survey *all, double passes) {
    arrangement_costs *const costs = &game->costs;
    costs->work_done += (double)all->present * passes;
    width_choice best = TWO_WORDS;
    bool is_due = false;
    for (width_choice choice = TWO_WORDS; choice < WIDTH_CHOICES; choice++) {
        const double saving = (double)all->present - (double)all->cost[choice];
        costs->saved[choice] =
            saving > worth_a_change * (double)all->present ? costs->saved[choice] + saving * passes : 0;
        const double price = (double)all->rebuilding[choice] + NEW_STRIPE * game->split.stripes;
        is_due = is_due || costs->saved[choice] > ldexp(price, costs->returns);
        const bool is_as_good = all->cost[choice] == all->cost[best] && game->spec.width == WHOLE_ROWS;
        best = all->cost[choice] < all->cost[best] || is_as_good ? choice : best;
    }
    if (!is_due || !replay_pays(game, all, best)) {
        return false;
    }
    const bool is_replayed = has_shaped_keys(game);
    if (change_width(game, all, best) && is_replayed) {
        costs->next_replay = 2 * game->played;
    }
    memset(costs->saved, 0, sizeof costs->saved);
    return true;
}

static uint64_t busy_nanoseconds(const gol_game *game) {
    return game->costs.busy_seconds > 0 ? (uint64_t)(game->costs.busy_seconds * 1e9) : 0;
}

/* What a rank tells the others. */
typedef struct rank_load {
    uint64_t present; /* its work in the last pass */
    uint64_t work, nanoseconds;
} rank_load;

/* A rank that had little to do says little about its speed. */
static double speed_of(rank_load own, rank_load all, int ranks) {
    const bool is_known = own.work > all.work / (uint64_t)ranks / 4 && own.nanoseconds > 0;
    return is_known ? (double)own.work / (double)own.nanoseconds : (double)all.work / (double)all.nanoseconds;
}

/* Each rank is to get a share of the work like its share of the speed. Post: `first_rows` has the borders that then
 * fall in this rank's present stripe, and else zeros. */
static void find_borders(const gol_game *game, const rank_load *loads, int64_t *first_rows) {
    const int ranks = game->split.ranks;
    const int own = gol_team_rank(game->team);
    rank_load all = {0};
    double above = 0;
    for (int rank = 0; rank < ranks; rank++) {
        above += rank < own ? (double)loads[rank].present : 0;
        all = (rank_load){all.present + loads[rank].present, all.work + loads[rank].work,
                          all.nanoseconds + loads[rank].nanoseconds};
    }
    double speeds = 0;
    for (int rank = 0; rank < ranks; rank++) {
        speeds += speed_of(loads[rank], all, ranks);
    }
    double speeds_above = 0;
    for (int rank = 1; rank < ranks; rank++) {
        speeds_above += speed_of(loads[rank - 1], all, ranks);
        const double work = (double)all.present * speeds_above / speeds;
        if (work > above && work <= above + (double)loads[own].present) {
            first_rows[rank] = stripe_row_after(game->stripe, (work - above) / (double)loads[own].present);
        }
    }
}

static void move_borders(gol_game *game, rank_load own) {
    enum { LOAD_WORDS = sizeof(rank_load) / sizeof(uint64_t) };
    const size_t ranks = (size_t)game->split.ranks;
    rank_load *const loads = memory_zeroed(ranks, sizeof *loads);
    int64_t *const first_rows = memory_zeroed(ranks + 1, sizeof *first_rows);
    gol_error ignored;
    const bool has_room = loads != NULL && first_rows != NULL;
    if (game_agree_on_memory(game, has_room, "the borders", &ignored) == GOL_OK && has_room) {
        loads[gol_team_rank(game->team)] = own;
        comm_sum(game->team, &loads->present, ranks * LOAD_WORDS);
        find_borders(game, loads, first_rows);
        comm_max(game->team, (uint64_t *)first_rows, ranks + 1);
        borders_settle(game, first_rows);
        if (memcmp(first_rows, game->first_rows, (ranks + 1) * sizeof *first_rows) != 0) {
            travel_light(game, game->generation[SLOT_LIVE]);
            (void)game_rebuild(game, first_rows, &game->spec);
        }
    }
    memory_free(loads);
    memory_free(first_rows);
}

/* All ranks wait for the slowest, so the loss is its time less the mean. Noise evens out as the times add up.
 * Post: whether those times are to start again. */
static bool level_ranks(gol_game *game, const stripe_survey *own, uint64_t all_nanoseconds) {
    enum { SLOWEST, REBUILDING, EXTREMES };
    const rank_load load = {own->present, (uint64_t)game->costs.busy_work + 1, busy_nanoseconds(game)};
    uint64_t most[EXTREMES] = {load.nanoseconds,
                               own->rebuilding[game->spec.width] / (uint64_t)stripe_threads(game->stripe)};
    comm_max(game->team, most, EXTREMES);
    const double loss = (double)most[SLOWEST] - (double)all_nanoseconds / game->split.ranks;
    if (loss <= worth_a_change * (double)most[SLOWEST]) {
        return true;
    }
    /* Converting only the rows that change hands takes about half as long as converting all. */
    const double share = stripe_can_inherit(&game->spec, &game->spec) ? 0.5 : 1;
    const bool is_due = loss * 1e-9 > seconds_of_work * ((double)most[REBUILDING] * share + NEW_STRIPE);
    if (is_due) {
        move_borders(game, load);
    }
    return is_due;
}

static bool is_time_to_survey(gol_game *game) {
    if (!stripe_can_rearrange(&game->spec) || (game->spec.cols <= FEWEST_COLS && !borders_can_move(game))) {
        return false;
    }
    const int64_t passes = ++game->costs.passes;
    /* Wide tiles are never far wrong for a dense game. Any other looks early, when a change costs least. */
    const bool looks_early = !game->spec.is_dense || game->spec.width == WHOLE_ROWS;
    return passes % SURVEY_INTERVAL == 0 || (looks_early && (passes & (passes - 1)) == 0);
}

void arrange_after_pass(gol_game *game) {
    if (game->played >= game->costs.next_replay && stripe_is_outgrown(game->stripe, game->spec.threads)) {
        game->costs.next_replay = arrange_as_grown(game) ? 0 : 2 * game->played;
        return;
    }
    if (!is_time_to_survey(game)) {
        return;
    }
    arrangement_costs *const costs = &game->costs;
    const stripe_survey own = stripe_take_survey(game->stripe);
    struct {
        stripe_survey survey;
        uint64_t nanoseconds;
    } all = {own, busy_nanoseconds(game)};
    comm_sum(game->team, &all.survey.present, sizeof all / sizeof(uint64_t));
    if (costs->surveyed_passes == 0) {
        costs->surveyed_generation =
            max64(game->played - costs->passes * MAX_DEPTH, 0); /* it may come from a checkpoint */
        costs->work_done = (double)all.survey.present * (double)costs->surveyed_generation / MAX_DEPTH;
    }
    /* In whole passes. A shallow one costs more than its share. */
    const double passes =
        (double)(game->played - costs->surveyed_generation + 3 * (costs->passes - costs->surveyed_passes)) /
        (MAX_DEPTH + 3);
    costs->surveyed_generation = game->played;
    costs->surveyed_passes = costs->passes;
    costs->busy_work += (double)own.present * passes;
    if (choose_width(game, &all.survey, passes) ||
        (borders_can_move(game) && all.survey.present > 0 && level_ranks(game, &own, all.nanoseconds))) {
        costs->busy_seconds = costs->busy_work = 0;
    }
}
