/* One game: a grid, split into row stripes over a team, and its play.
 *
 * A game belongs to one thread at a time; different games are independent. <gol/team.h> says what "collective" means.
 * After GOL_BAD_ARGUMENT a game is unchanged. After any other failure it can only be freed, unless the call's
 * contract says otherwise. */
#ifndef GOL_GAME_H
#define GOL_GAME_H

#include <gol/rows.h>
#include <gol/rule.h>
#include <gol/status.h>
#include <gol/team.h>

#include <stdbool.h>
#include <stdint.h>

#define GOL_MAX_GENERATION (INT64_C(1) << 62)

typedef struct gol_game gol_game;

typedef enum gol_virus_move { GOL_VIRUS_JUMP = 0, GOL_VIRUS_WALK = 1 } gol_virus_move;

/* All that decides how a game goes, but for its first cells.
 * Invariant: sides are in 1..GOL_MAX_SIDE, the rule is valid, and only the extended rule has viruses. */
typedef struct gol_setup {
    int64_t rows, cols;
    gol_rule rule;
    gol_edges edges;
    uint64_t seed; /* of the soup and the viruses */
    uint32_t viruses;
    gol_virus_move virus_move;
    bool cycle_check; /* end at the first repeated generation; has no effect with viruses */
    bool soup;        /* start from random cells, not from dead ones */
    double density;   /* a soup's share of living cells, 0 to 1 */
} gol_setup;

/* How a game is run; none of it changes a cell. All zeros, or NULL in its place, gives the defaults.
 * Invariant: no number is negative. */
typedef struct gol_tuning {
    int threads;        /* 0: gol_team_threads. May differ between ranks */
    const char *kernel; /* NULL: the best for the CPU. May differ between ranks */
    /* Above 0, gol_game_seek can reach every generation played, and reaches the last `look_back` of them without
     * a long replay. That costs up to three more grids. */
    int64_t look_back;
    bool timed; /* read the clock for gol_game_time, which slows the smallest games */
} gol_tuning;

/* Invariant: `population` counts living cells. The other counts are 0 under a two-state rule; under the extended
 * rule the three ages add up to `population`. */
typedef struct gol_counts {
    int64_t population, young, middle_aged, old, infected;
} gol_counts;

/* Invariant: 0 <= first < repeat, and `repeat` is the earliest generation that equals an earlier one, `first`. */
typedef struct gol_cycle {
    int64_t first, repeat;
} gol_cycle;

/* Calls made during gol_game_play, from the calling thread. Either may be NULL; `counted` must be NULL on all ranks
 * or on none. They may use the game's calls that are not collective. */
typedef struct gol_observer {
    void *context;
    /* Called on the root, in order, once for each generation after 0 that is played for the first time: never for
     * a replay, nor past the game's end. gol_game_generation and gol_game_virus then answer for that generation.
     * A failure ends the play after its pass, so the game has moved on, whatever the status. */
    gol_status (*counted)(void *context, int64_t generation, const gol_counts *counts, gol_error *error);
    /* Called on every rank after each pass. True on any rank pauses all at the same generation. */
    bool (*wants_pause)(void *context, int64_t generation);
} gol_observer;

typedef enum gol_outcome {
    GOL_REACHED = 0, /* the generation asked for, with no cycle on the way */
    GOL_CYCLED = 1,  /* the game is at the cycle's `repeat`, and goes no further */
    GOL_PAUSED = 2   /* by the observer, after some progress; play again to go on */
} gol_outcome;

/* Not collective. Post: Conway's game on a dead-edged, empty grid, with the cycle check, seed 1 and density 0.5. */
GOL_API gol_setup gol_setup_default(int64_t rows, int64_t cols);

/* Collective. Pre: `team` outlives the game.
 * Post: *game is at generation 0; or it is NULL, and the status is GOL_BAD_ARGUMENT for a broken invariant or an
 * unknown kernel, GOL_UNSUPPORTED for a kernel that the CPU lacks, or GOL_NO_MEMORY with the memory needed. */
GOL_API gol_status gol_game_create(const gol_team *team, const gol_setup *setup, const gol_tuning *tuning,
                                   gol_game **game, gol_error *error);

/* Not collective. `game` may be NULL. */
GOL_API void gol_game_free(gol_game *game);

/* Not collective. Post: what the game was made with; `cycle_check` is false if it has viruses, and `soup` is false
 * once its cells were set. */
GOL_API const gol_setup *gol_game_setup(const gol_game *game);
GOL_API const gol_team *gol_game_team(const gol_game *game);

/* Not collective. Post: the generation that the cells now show. */
GOL_API int64_t gol_game_generation(const gol_game *game);

/* Collective; only the root's `source` is called, for every row.
 * Post: the game starts afresh, with these cells as generation 0; or the source's failure is returned. A game that has
 * cells already holds both them and the new ones until the source is through. */
GOL_API gol_status gol_game_load(gol_game *game, gol_row_source *source, void *context, gol_error *error);

/* Collective; only the root's `states` is read: one gol_state for each cell of `region`, row by row.
 * Post: the game starts afresh, with the changed grid as generation 0; or GOL_BAD_ARGUMENT for a region that leaves
 * the grid or a state that the rule lacks. */
GOL_API gol_status gol_game_set_cells(gol_game *game, gol_region region, const uint8_t *states, gol_error *error);

/* Collective. Plays until generation `last`, a cycle or a pause. `observer` may be NULL.
 * Post: *outcome says which; or GOL_BAD_ARGUMENT if `last` is outside 0..GOL_MAX_GENERATION, or lies behind a game
 * that has no `look_back`. After GOL_NO_MEMORY, gol_game_checkpoint may still be tried. */
GOL_API gol_status gol_game_play(gol_game *game, int64_t last, const gol_observer *observer, gol_outcome *outcome,
                                 gol_error *error);

/* Collective. Shows a generation that was played before, by replaying it. Nothing that was found is forgotten.
 * Post: the game is at `generation`; or GOL_BAD_ARGUMENT if that was not played, or lies behind a game that has no
 * `look_back`. */
GOL_API gol_status gol_game_seek(gol_game *game, int64_t generation, gol_error *error);

/* Not collective. Post: whether a cycle was found so far; if so it is in *cycle. */
GOL_API bool gol_game_cycle(const gol_game *game, gol_cycle *cycle);

/* Collective. Post: on every rank, the present generation's counts and checksum. Either pointer may be NULL, on all
 * ranks or on none. */
GOL_API gol_status gol_game_census(gol_game *game, gol_counts *counts, uint64_t *checksum, gol_error *error);

/* Collective; only the root's `sink` is called. Passes it every row from the top down, in bounded blocks.
 * Post: the game is unchanged and usable, after a failure too. */
GOL_API gol_status gol_game_export(gol_game *game, gol_row_sink *sink, void *context, gol_error *error);

/* Collective; only the root's `states` is written: one gol_state for each cell of `region`, row by row.
 * Post: as gol_game_export; GOL_BAD_ARGUMENT for a region that leaves the grid. */
GOL_API gol_status gol_game_get_cells(gol_game *game, gol_region region, uint8_t *states, gol_error *error);

/* Not collective. Pre: `virus` is below the setup's count. Post: where that virus is in the present generation. */
GOL_API void gol_game_virus(const gol_game *game, uint32_t virus, int64_t *row, int64_t *col);

#endif
