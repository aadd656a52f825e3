#include "cli/checkpointing.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/paths.h"
#include "cli/report.h"
#include "cli/resume_command.h"
#include "cli/signals.h"

#include <gol/info.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

game_keeper keeper_start(options *chosen, bool is_root, double started) {
    REQUIRE(checkpoint_path(chosen) != NULL);
    if (input_count(chosen) == 0 || !is_root) {
        signals_catch_all();
    }
    return (game_keeper){.chosen = chosen, .started = started, .last_csv_row = -1};
}

gol_status keeper_rows(void *keeper, const gol_rows *rows, gol_error *error) {
    const game_keeper *const self = keeper;
    const gol_status status = gol_reader_rows(self->supply->reader, rows, error);
    if (status != GOL_OK || rows->first + rows->count < self->rows) {
        return status;
    }
    /* The supply refuses a second game, and that is better known before the first has run for days. */
    game_entry second;
    bool found = false;
    return supply_next(self->supply, &second, &found, error);
}

/* Post: the entry outlives its reader. */
static gol_status keep_title(game_keeper *keeper, game_entry *entry, gol_error *error) {
    const size_t size = strlen(entry->title) + 1;
    keeper->title = memory_zeroed(size, 1);
    if (keeper->title == NULL) {
        return FAIL_NO_MEMORY(error, "the title");
    }
    entry->title = memcpy(keeper->title, entry->title, size);
    return GOL_OK;
}

static gol_status find_in_input(game_keeper *keeper, game_entry *entry, bool *found, gol_error *error) {
    const gol_status status = supply_next(keeper->supply, entry, found, error);
    if (status != GOL_OK || !*found) {
        return status;
    }
    keeper->rows = entry->setup.rows;
    if (keep_title(keeper, entry, error) != GOL_OK) {
        return error->status;
    }
    const char *const path = checkpoint_path(keeper->chosen);
    struct stat facts;
    if (stat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        return GOL_OK;
    }
    if (gol_checkpoint_open(path, &keeper->checkpoint, error) != GOL_OK) {
        return error->status;
    }
    return recall_compare(keeper->checkpoint, keeper->chosen, entry, keeper_rows, keeper, error);
}

static gol_status find_in_checkpoint(game_keeper *keeper, game_entry *entry, gol_error *error) {
    keeper->supply->games = 1;
    if (gol_checkpoint_open(keeper->chosen->resume, &keeper->checkpoint, error) != GOL_OK) {
        return error->status;
    }
    return recall_entry(keeper->checkpoint, keeper->chosen, entry, error);
}

gol_status keeper_next(game_keeper *keeper, game_supply *supply, game_entry *entry, bool *found, gol_error *error) {
    options *const chosen = keeper->chosen;
    *found = supply->games == 0;
    if (!*found) {
        return GOL_OK;
    }
    keeper->supply = supply;
    if (file_lock_take(checkpoint_path(chosen), &keeper->lock, error) != GOL_OK ||
        (chosen->resume != NULL ? find_in_checkpoint(keeper, entry, error)
                                : find_in_input(keeper, entry, found, error)) != GOL_OK) {
        return error->status;
    }
    const bool resumed = keeper->checkpoint != NULL;
    if (resumed) {
        recall_options(gol_checkpoint_memo(keeper->checkpoint), chosen);
    }
    keeper->past = (recollection){resumed, resumed ? gol_checkpoint_played(keeper->checkpoint) : 0, chosen->generations,
                                  chosen->last, chosen->format};
    return GOL_OK;
}

gol_status keeper_open_csv(game_keeper *keeper, const game_entry *entry, console *out, stats_file **csv,
                           gol_error *error) {
    const options *const chosen = keeper->chosen;
    if (!keeper->past.resumed) {
        return stats_file_create(chosen->stats, entry->setup.rule.kind == GOL_RULE_EXTENDED, csv, error);
    }
    stats_series series = stats_series_start(entry->number, &entry->setup, chosen->every);
    const int64_t done = min64(keeper->past.played, chosen->generations);
    /* The file goes with the checkpoint, so a look at an earlier generation leaves its rows alone. */
    if (done < keeper->past.played &&
        stats_file_inspect(chosen->stats, &series, keeper->past.played, error) != GOL_OK) {
        return error->status;
    }
    if (series.last_row < 0 && stats_file_resume(chosen->stats, &series, done, csv, error) != GOL_OK) {
        return error->status;
    }
    keeper->last_csv_row = series.last_row;
    if (done > 0 && series.last_row < done - done % chosen->every && !output_is_inherited(chosen->stats)) {
        console_say(out, GOL_WARNING,
                    "%s lacks rows from generation %" PRId64 " to %" PRId64 ", which earlier runs played",
                    chosen->stats, series.last_row + 1, done);
    }
    return GOL_OK;
}

gol_status keeper_brief(game_keeper *keeper, const gol_team *team, gol_error *error) {
    gol_team_broadcast(team, &keeper->past, sizeof keeper->past);
    keeper->chosen->generations = keeper->past.generations;
    keeper->chosen->last = keeper->past.last;
    keeper->chosen->format = keeper->past.format;
    return keeper->past.resumed ? GOL_OK : gol_checkpoint_check(team, checkpoint_path(keeper->chosen), error);
}

gol_status keeper_restore(const game_keeper *keeper, const gol_team *team, const gol_tuning *tuning, gol_game **game,
                          gol_error *error) {
    const options *const chosen = keeper->chosen;
    return (option_given(chosen, OPTION_NO_CYCLE_CHECK) ? gol_game_restore_unchecked : gol_game_restore)(
        team, checkpoint_path(chosen), tuning, game, error);
}

/* Most games cycle long before their last generation, so this is no reason to refuse one. */
static void tell_of_history(int64_t generations, console *out) {
    const uint64_t needed = gol_plan_history(generations);
    const uint64_t room = size_min(machine_node_memory(), machine_process_memory());
    char texts[2][SIZE_TEXT_SIZE];
    if (needed > room) {
        console_say(out, GOL_NOTE,
                    "unless a cycle comes first, the cycle check needs up to %s by generation %" PRId64
                    ", and there is room for %s; --no-cycle-check needs none",
                    size_text(needed, texts[0]), generations, size_text(room, texts[1]));
    }
}

gol_status keeper_begin(game_keeper *keeper, const gol_game *game, console *out, gol_error *error) {
    const options *const chosen = keeper->chosen;
    const char *const path = checkpoint_path(chosen);
    const int64_t played = keeper->past.played;
    signals_catch_all();
    if (keeper->past.resumed) {
        /* A finished game can be reported from a file that is read-only. */
        gol_cycle cycle;
        keeper->was_finished = played >= chosen->generations || gol_game_cycle(game, &cycle);
        if (!keeper->was_finished && gol_checkpoint_check(gol_game_team(game), path, error) != GOL_OK) {
            return error->status;
        }
        console_say(out, GOL_NOTE, "resuming from %s at generation %" PRId64, path, played);
    }
    if (!keeper->was_finished && gol_game_setup(game)->cycle_check) {
        tell_of_history(chosen->generations, out);
    }
    keeper->plan = schedule_start(
        chosen->checkpoint_every, option_given(chosen, OPTION_TIME_LIMIT) ? chosen->time_limit : (double)INFINITY,
        keeper->started, (double)gol_checkpoint_size(gol_game_setup(game), played), clock_seconds());
    keeper->sized_at = played;
    keeper->bytes_per_generation =
        (double)(gol_checkpoint_size(gol_game_setup(game), 1) - gol_checkpoint_size(gol_game_setup(game), 0));
    return GOL_OK;
}

bool keeper_wants_pause(game_keeper *keeper, const gol_team *team, int64_t generation) {
    keeper->has_played = true;
    const double added = (double)max64(generation - keeper->sized_at, 0) * keeper->bytes_per_generation;
    return signals_caught() != NULL ||
           (gol_team_rank(team) == 0 && schedule_after_pass(&keeper->plan, clock_seconds(), added));
}

/* The CSV goes first, so that a crash loses no row that the checkpoint takes for written. */
static gol_status write_checkpoint(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv,
                                   gol_error *error) {
    const gol_memo memo = memo_of(keeper->chosen, entry);
    keeper->has_written = true;
    const gol_status synced =
        gol_team_agree(gol_game_team(game), csv != NULL ? stats_file_sync(csv, error) : GOL_OK, error);
    keeper->csv_failed = synced != GOL_OK;
    const gol_status status = gol_game_checkpoint(game, checkpoint_path(keeper->chosen), &memo, error);
    return status != GOL_OK ? status : synced;
}

/* Tells the schedule how long the last write took, and how large it was. */
static void time_write(game_keeper *keeper, const gol_game *game, double began) {
    struct stat facts;
    keeper->sized_at = max64(keeper->sized_at, gol_game_generation(game));
    const double most = (double)gol_checkpoint_size(gol_game_setup(game), keeper->sized_at);
    const bool is_known = stat(checkpoint_path(keeper->chosen), &facts) == 0 && facts.st_size > 0;
    schedule_after_write(&keeper->plan, began, clock_seconds(), is_known ? (double)facts.st_size : most, most);
}

/* Post: why the run must stop now, or NULL. */
static const char *reason_to_stop(const game_keeper *keeper, bool by_clock) {
    if (signals_caught() != NULL) {
        return signals_caught();
    }
    return by_clock && schedule_is_over(&keeper->plan, clock_seconds()) ? "--time-limit" : NULL;
}

gol_status keeper_pause(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv,
                        gol_error *error) {
    const gol_team *const team = gol_game_team(game);
    const bool is_root = gol_team_rank(team) == 0;
    const double began = clock_seconds();
    if (write_checkpoint(keeper, game, entry, csv, error) != GOL_OK) {
        return error->status;
    }
    if (is_root) {
        time_write(keeper, game, began);
    }
    /* A signal may have reached one rank alone. Its reason travels as a failure would. */
    const char *const reason = reason_to_stop(keeper, is_root);
    gol_error stop = {.status = GOL_OK};
    if (reason != NULL) {
        error_set(&stop, GOL_IO_ERROR, "by %s at generation %" PRId64, reason, gol_game_generation(game));
    }
    keeper->stopped = gol_team_agree(team, stop.status, &stop) != GOL_OK;
    memcpy(keeper->reason, stop.message, sizeof keeper->reason);
    return GOL_OK;
}

gol_status keeper_end(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv, gol_error *error) {
    /* A look at the end, or at an earlier generation, leaves the file as it is. */
    const bool only_looked = keeper->was_finished && !keeper->has_written &&
                             (!keeper->has_played || keeper->chosen->generations < keeper->past.played);
    return only_looked ? GOL_OK : write_checkpoint(keeper, game, entry, csv, error);
}

gol_status keeper_rescue(game_keeper *keeper, gol_game *game, const game_entry *entry, stats_file *csv,
                         gol_error *error) {
    gol_error ignored;
    if (error->status != GOL_NO_MEMORY || !gol_game_setup(game)->cycle_check ||
        write_checkpoint(keeper, game, entry, csv, &ignored) != GOL_OK) {
        return error->status;
    }
    return FAIL(error, GOL_NO_MEMORY, "%s; %s holds the game, so add --no-cycle-check to go on", error->message,
                checkpoint_path(keeper->chosen));
}

/* Stands between the report and its drain. */
typedef struct report_guard {
    game_keeper *keeper;
    spool_drain *drain;
    void *context;
    bool has_drained;
} report_guard;

/* A short report is never broken off, and neither is one by the clock in a run that had nothing else to do: the next
 * run would get no further. */
static gol_status drain_unless_stopped(void *context, const char *bytes, size_t size, gol_error *error) {
    report_guard *const guard = context;
    game_keeper *const keeper = guard->keeper;
    const bool is_late = keeper->has_written && clock_seconds() >= keeper->plan.deadline;
    const char *const reason = guard->has_drained ? reason_to_stop(keeper, is_late) : NULL;
    if (reason != NULL) {
        keeper->stopped = true;
        (void)snprintf(keeper->reason, sizeof keeper->reason, "by %s before the report was whole", reason);
        return FAIL(error, GOL_IO_ERROR, "stopped %s", keeper->reason);
    }
    guard->has_drained = true;
    return guard->drain(guard->context, bytes, size, error);
}

gol_status keeper_report(game_keeper *keeper, gol_game *game, const game_entry *entry, console *out, gol_error *error) {
    spool *const report = &out->report;
    report_guard guard = {keeper, report->drain, report->context, false};
    if (out->speaks) {
        report->drain = drain_unless_stopped;
        report->context = &guard;
    }
    const gol_status status = report_whole(report, keeper->chosen, entry, game, error);
    report->drain = guard.drain;
    report->context = guard.context;
    if (status != GOL_OK) {
        console_drop_report(out);
    }
    return keeper->stopped ? GOL_OK : status;
}

void keeper_close(game_keeper *keeper, console *out) {
    if (keeper->stopped && out->status == EXIT_DONE) {
        tell_resume_command(keeper->chosen, keeper->reason, out);
        out->status = EXIT_STOPPED_EARLY;
    }
    gol_checkpoint_close(keeper->checkpoint);
    file_lock_release(keeper->lock);
    memory_free(keeper->title);
    *keeper = (game_keeper){0};
}
