/* A game's insides, shared by the files of this layer. Every rank holds the same, but for its stripe, its clocks and
 * the history, which only the root has. */
#ifndef GOL_SIM_GAME_H
#define GOL_SIM_GAME_H

#include "comm/comm.h"
#include "comm/partition.h"
#include "grid/stripe.h"
#include "sim/history.h"
#include "sim/tiers.h"
#include "viruses/places.h"

#include <gol/game.h>
#include <gol/info.h>

enum { NO_GENERATION = -1, PHASES = GOL_PHASE_IO + 1 };

typedef enum cycle_state {
    CYCLE_NONE,
    CYCLE_SUSPECTED, /* two fingerprints match; the cells are yet to be compared */
    CYCLE_PROVEN
} cycle_state;

/* Invariant: the history has one key for each generation 0..checked, and no generation before `checked` repeats an
 * earlier one; nor does `checked` itself, unless `state` says so, when cycle.repeat == checked. A proven cycle
 * needs no history, and has none after a restore. A key is
 * MEASURE_SAMPLE before generation `thorough_from`, and MEASURE_FINGERPRINT from there on. */
typedef struct cycle_search {
    int64_t checked; /* NO_GENERATION at first */
    int64_t thorough_from;
    cycle_state state;
    gol_cycle cycle;
    history history;
    uint64_t key_mask; /* all ones; tests clear bits to force collisions */
} cycle_search;

/* Only for a game that is played until settled. Invariant: count <= room, and it is one more than the generation last
 * played, or else both are 0. */
typedef struct settle_search {
    int64_t *populations; /* of each generation */
    int64_t count, room;
    int64_t looked;        /* the last generation that was looked at, or 0 */
    int64_t periodic_from; /* NO_GENERATION unless the game has settled, at the generation last played */
} settle_search;

/* What the passes have cost since the stripes were last arranged. Work is in the units of a stripe_survey. */
typedef struct arrangement_costs {
    int64_t passes;
    int64_t surveyed_passes, surveyed_generation; /* at the last survey */
    int64_t next_replay;                          /* the first generation at which another one may be spent */
    double work_done;                             /* since generation 0 */
    double saved[WIDTH_CHOICES];                  /* what each width would have */
    bool has_left[WIDTH_CHOICES];
    int returns; /* to a width that it had left. Each doubles the price of a change, as the surveys may be wrong */
    double busy_seconds, busy_work; /* this rank's, since the ranks were last level */
} arrangement_costs;

/* The last answer of gol_game_bounds, which the outputs ask for several times. Setting cells forgets it. */
typedef struct known_bounds {
    bool is_known;
    int64_t generation;
    gol_region region;
} known_bounds;

/* Invariant: game_is_valid. */
struct gol_game {
    const gol_team *team;
    gol_config config; /* settled */
    int64_t origin;    /* plan_origin: the stripes' row and column for the caller's 0 */
    int64_t reach;     /* GOL_PLANE_REACH; tests lower it */
    int64_t may_leave; /* the first generation that may have life beyond that */
    partition split;
    arrangement_costs costs;
    int64_t look_back; /* how far before a play's end a snapshot is to lie; 0 if it is thrifty, and may have only one */
    bool may_seek;     /* its caller may go back to any generation */
    stripe_spec spec;  /* with 0 rows on an idle rank */
    stripe *stripe;
    comm_exchange *exchange; /* NULL unless this is one of several stripes */
    virus_swarm swarm;
    /* What each slot holds, or NO_GENERATION. A soup's origin is made again, not held. */
    int64_t generation[SLOTS];
    int64_t played;    /* the last generation that is known to be part of the game; hooks have seen up to here */
    int64_t reporting; /* the generation that gol_hooks.counted is being given, or NO_GENERATION */
    cycle_search search;
    settle_search settling;
    known_bounds bounds;
    bool is_blank;  /* it was made with dead cells, and none has been set */
    bool is_broken; /* a failure has lost cells or counts, so it is no longer fit for a checkpoint */
    bool timed;
    double seconds[PHASES];
    gol_setup frozen_setup; /* for gol_game_setup, which fills it */
    int64_t first_rows[];   /* the partition's table */
};

bool game_is_valid(const gol_game *game);

static inline bool game_is_root(const gol_game *game) { return gol_team_rank(game->team) == 0; }

/* Whether the game keeps snapshots, and so can go back. */
static inline bool game_can_rewind(const gol_game *game) { return game->spec.slots > 1; }

/* All of the stripes' grid; its corner is the caller's (-origin, -origin). */
static inline gol_region game_whole_grid(const gol_game *game) {
    return (gol_region){0, 0, game->spec.grid_rows, game->spec.cols};
}

/* The live cells in a region that is given as the caller counts. */
static inline tier_source game_cells_in(const gol_game *game, gol_region region) {
    return (tier_source){
        game->stripe, SLOT_LIVE, {region.row + game->origin, region.col + game->origin, region.rows, region.cols}};
}

/* Not collective. Makes the stripe, the exchange and the swarm, for the game's spec and partition. Pre: it has none.
 * Post: false if memory is short; they need game_free_parts either way. */
bool game_make_parts(gol_game *game);
void game_free_parts(gol_game *game);

/* Not collective. Makes the live cells generation 0 of a game of which nothing has been played. */
void game_start_afresh(gol_game *game);

/* Collective. As gol_game_new; but if it `is_restored`, a soup's cells are left dead, for a checkpoint to fill. */
gol_status game_create(const gol_team *team, const gol_config *config, const gol_tuning *tuning, bool is_restored,
                       gol_game **game, gol_error *error);

/* Not collective. Fills the live cells with the soup. Post: false if memory is short. */
bool game_sow(gol_game *game);

/* Collective. Fails on all ranks, with GOL_NO_MEMORY and a message that names `purpose`, unless all are `ok`. */
gol_status game_agree_on_memory(const gol_game *game, bool ok, const char *purpose, gol_error *error);

/* Not collective. Refuses a region that is empty or leaves the grid, or is too far out on the plane, with
 * GOL_BAD_ARGUMENT. */
gol_status game_check_region(const gol_game *game, gol_region region, gol_error *error);

/* Reads the time to pass to game_charge later; 0 unless the game is timed. */
double game_clock(const gol_game *game);

/* Adds the time since `start` to `phase`. */
void game_charge(gol_game *game, gol_phase phase, double start);

#endif
