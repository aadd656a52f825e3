#include "sim/pass.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

measure_set counting_measures(const gol_game *game) {
    return (measure_set)low_bits(game->setup.rule.kind == GOL_RULE_EXTENDED ? TALLIES : 1) << MEASURE_TALLY;
}

gol_counts counts_at(const gol_game *game, const pass_sums *sums, int step) {
    gol_counts counts = {.population = (int64_t)sums->of[MEASURE_TALLY + TALLY_LIVING][step]};
    if (game->setup.rule.kind == GOL_RULE_EXTENDED) {
        counts.middle_aged = (int64_t)sums->of[MEASURE_TALLY + TALLY_MIDDLE_AGED][step];
        counts.old = (int64_t)sums->of[MEASURE_TALLY + TALLY_OLD][step];
        counts.infected = (int64_t)sums->of[MEASURE_TALLY + TALLY_INFECTED][step];
        counts.young = counts.population - counts.middle_aged - counts.old;
    }
    ENSURE(counts.young >= 0 && counts.population + counts.infected <= game->setup.rows * game->setup.cols);
    return counts;
}

static comm_side side_towards(const gol_game *game, const halo_buffers *buffers, side_id side) {
    const int64_t stripes = min64(gol_team_size(game->team), game->setup.rows);
    const int64_t neighbour = modulo(gol_team_rank(game->team) + (side == SIDE_ABOVE ? -1 : 1), stripes);
    return (comm_side){buffers->outgoing[side] != NULL ? (int)neighbour : NO_RANK, buffers->outgoing[side],
                       buffers->incoming[side]};
}

static void start_halos(void *context, const halo_buffers *buffers) {
    gol_game *const game = context;
    const double start = game_clock(game);
    comm_exchange_start(game->exchange, side_towards(game, buffers, SIDE_ABOVE),
                        side_towards(game, buffers, SIDE_BELOW), buffers->size);
    game_charge(game, GOL_PHASE_HALO, start);
}

static void poll_halos(void *context) { comm_exchange_poll(((gol_game *)context)->exchange); }

static void finish_halos(void *context) {
    gol_game *const game = context;
    const double start = game_clock(game);
    comm_exchange_finish(game->exchange);
    game_charge(game, GOL_PHASE_HALO, start);
}

/* A rank that is short of memory still takes part, so that none waits for ever. */
static bool advance_stripe(gol_game *game, int depth, measure_set measures, pass_sums *sums) {
    const halo_link link = {game, start_halos, poll_halos, finish_halos};
    const bool landed = swarm_advance(&game->swarm, game->generation[SLOT_LIVE], depth, game->stripe);
    game->generation[SLOT_LIVE] += depth;
    return stripe_advance(game->stripe, depth, measures, game->exchange != NULL ? &link : NULL, sums) && landed;
}

enum { VOTE_FAILED, VOTE_PAUSE, VOTES };

/* The votes and the measures that were asked for travel in one message. */
static void add_up(gol_game *game, uint64_t votes[VOTES], measure_set measures, pass_sums *sums) {
    uint64_t message[VOTES + MEASURES * MAX_DEPTH] = {votes[VOTE_FAILED], votes[VOTE_PAUSE]};
    uint64_t *end = message + VOTES;
    for (measure_set rest = measures; rest != 0; rest &= rest - 1, end += MAX_DEPTH) {
        memcpy(end, sums->of[__builtin_ctz(rest)], sizeof sums->of[0]);
    }
    const double start = game_clock(game);
    comm_sum(game->team, message, (size_t)(end - message));
    game_charge(game, GOL_PHASE_HALO, start);
    memcpy(votes, message, VOTES * sizeof *votes);
    end = message + VOTES;
    for (measure_set rest = measures; rest != 0; rest &= rest - 1, end += MAX_DEPTH) {
        memcpy(sums->of[__builtin_ctz(rest)], end, sizeof sums->of[0]);
    }
}

gol_status pass_play(journey *trip, int depth, measure_set measures, pass_sums *sums) {
    gol_game *const game = trip->game;
    REQUIRE(depth >= 0 && depth <= game->spec.max_depth);
    uint64_t votes[VOTES] = {0};
    if (depth == 0) {
        stripe_measure(game->stripe, measures, sums);
    } else {
        votes[VOTE_FAILED] = !advance_stripe(game, depth, measures, sums);
        votes[VOTE_PAUSE] = trip->observer.wants_pause != NULL &&
                            trip->observer.wants_pause(trip->observer.context, game->generation[SLOT_LIVE]);
    }
    if (gol_team_size(game->team) > 1) {
        add_up(game, votes, measures, sums);
    }
    trip->wants_pause = trip->wants_pause || votes[VOTE_PAUSE] > 0;
    game->is_broken = votes[VOTE_FAILED] > 0;
    return game->is_broken ? FAIL_NO_MEMORY(trip->error, "the next generations") : GOL_OK;
}
