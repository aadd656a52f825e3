/* A run with --checkpoint or --resume: finding its one game, writing its checkpoints, and stopping early. */
#ifndef GOL_CLI_CHECKPOINTING_H
#define GOL_CLI_CHECKPOINTING_H

#include "base/file_lock.h"
#include "cli/console.h"
#include "cli/recall.h"
#include "cli/schedule.h"
#include "cli/stats.h"
#include "cli/supply.h"

/* What the root learns from the checkpoint, and tells the others. */
typedef struct recollection {
    bool resumed;
    int64_t played; /* before this run */
    int64_t generations, last;
    report_format format;
} recollection;

/* Invariant: only the root has a supply, a lock, a title and a checkpoint. */
typedef struct game_keeper {
    options *chosen; /* gains what the checkpoint remembers */
    double started;
    recollection past;
    game_supply *supply;
    file_lock *lock;
    char *title;
    gol_checkpoint *checkpoint;
    int64_t rows;         /* of the game in the input */
    int64_t last_csv_row; /* the latest generation that the CSV had, or -1 */
    schedule plan;
    int64_t sized_at; /* the generation at which the plan last learnt the checkpoint's size */
    double bytes_per_generation;
    bool was_finished; /* when it was restored */
    bool has_played, has_written, csv_failed;
    bool stopped;
    char reason[GOL_MESSAGE_SIZE]; /* for stopping */
} game_keeper;

/* Pre: `chosen` has a checkpoint_path. `started` is the process's start, by clock_seconds.
 * Post: all signals that stop a run are caught, unless that could keep the run waiting for input. */
game_keeper keeper_start(options *chosen, bool is_root, double started);

/* On the root, in place of supply_next. Post: no other run uses the checkpoint, and *entry is valid, until
 * keeper_close. If there is a checkpoint, it is of that game, and the options have what it remembers. */
gol_status keeper_next(game_keeper *keeper, game_supply *supply, game_entry *entry, bool *found, gol_error *error);

/* On the root, in place of stats_file_create. Post: a resumed game carries on in its CSV. */
gol_status keeper_open_csv(game_keeper *keeper, const game_entry *entry, console *out, stats_file **csv,
                           gol_error *error);

/* Collective. Post: every rank has the root's options and `past`. A new game's checkpoint can be written. */
gol_status keeper_brief(game_keeper *keeper, const gol_team *team, gol_error *error);

/* A gol_row_source whose context is a keeper: the input's rows, and a failure if another game follows them. */
gol_status keeper_rows(void *keeper, const gol_rows *rows, gol_error *error);

/* Collective. gol_game_restore from the run's checkpoint, without the cycle check if the options drop it. */
gol_status keeper_restore(const game_keeper *keeper, const gol_team *team, const gol_tuning *tuning, gol_game **game,
                          gol_error *error);

/* Collective. Pre: the game is new or restored. Post: its clock runs, and a resumed one has its note. */
gol_status keeper_begin(game_keeper *keeper, const gol_game *game, console *out, gol_error *error);

/* For gol_observer.wants_pause, on every rank. */
bool keeper_wants_pause(game_keeper *keeper, const gol_team *team, int64_t generation);

/* Collective; `csv` may be NULL. Pre: the play has paused.
 * Post: the checkpoint is written, and keeper->stopped says whether the run must end here. */
gol_status keeper_pause(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv,
                        gol_error *error);

/* Collective. Pre: the play has ended. Post: the checkpoint holds that end, or a later generation that it had. */
gol_status keeper_end(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv, gol_error *error);

/* Collective. Keeps what was played when the cycle check has run out of memory. Pre: the play has failed with *error.
 * Post: that failure is returned, and says how to go on if there is a new checkpoint. */
gol_status keeper_rescue(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv,
                         gol_error *error);

/* Collective. report_whole, unless the run must stop first; then the root has `stopped`. A report that is not whole
 * never appears as --output. */
gol_status keeper_report(game_keeper *keeper, gol_game *game, const game_entry *entry, console *out, gol_error *error);

/* Post: a run that stopped, and has not failed, says how to resume and has EXIT_STOPPED_EARLY. */
void keeper_close(game_keeper *keeper, console *out);

#endif
