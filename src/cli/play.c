#include "cli/play.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/option_checks.h"
#include "cli/paths.h"
#include "cli/pictures.h"
#include "cli/report.h"

#include <gol/writer.h>

#include <inttypes.h>

enum {
    MOST_FAILURES = 6,   /* the report, the CSV, the checkpoint and three files */
    BRIEF_WORK = 1 << 20 /* words times generations; such a game is over before its progress could be shown */
};

/* A game that is being played. All ranks hold the same flags and failures, so they take the same steps. */
typedef struct match {
    game_stage *stage;
    const options *chosen;
    const game_entry *entry;
    gol_game *game;
    bool held; /* the whole report waits for the end of the play */
    bool report_failed, abandoned, shows_progress;
    int64_t first; /* the generations that earlier runs played */
    bool csv_lost; /* the root's alone */
    gol_outcome outcome;
    gol_observer observer;
    stats_series series;
    game_pictures pictures;
    void *image_room;    /* set aside until the image is drawn */
    gol_error *failures; /* of writes that need not stop the others */
    int failure_count;
} match;

/* Post: whether `status` is a failure, which then waits until the rest is written. */
static bool put_off(match *m, gol_status status, const gol_error *error) {
    if (status != GOL_OK) {
        REQUIRE(m->failure_count < MOST_FAILURES);
        m->failures[m->failure_count++] = *error;
    }
    return status != GOL_OK;
}

static gol_status put_csv_row(match *m, const char *row, size_t size, gol_error *error) {
    const game_stage *const stage = m->stage;
    if (stage->csv_rows != NULL) {
        spool_put(stage->csv_rows, row, size);
        return spool_status(stage->csv_rows, error);
    }
    if (stage->csv == NULL || m->csv_lost) {
        return GOL_OK;
    }
    const gol_status status = stats_file_append(stage->csv, m->series.extended, row, size, error);
    /* The game goes on for its other files, unless a checkpoint would then get ahead of the CSV. */
    m->csv_lost = status != GOL_OK && has_per_game_files(m->chosen) && stage->keeper == NULL && stage->viewer == NULL;
    if (m->csv_lost) {
        console_fail(stage->console, error);
    }
    return m->csv_lost ? GOL_OK : status;
}

static gol_status on_counted(void *context, int64_t generation, const gol_counts *counts, gol_error *error) {
    match *const m = context;
    char row[STATS_ROW_SIZE];
    const size_t size = stats_row(&m->series, generation, counts, row);
    return size == 0 ? GOL_OK : put_csv_row(m, row, size, error);
}

static bool on_pass(void *context, int64_t generation) {
    const match *const m = context;
    if (m->shows_progress) {
        progress_generation(&m->stage->console->progress, generation);
    }
    return m->stage->keeper != NULL && keeper_wants_pause(m->stage->keeper, m->stage->team, generation);
}

/* Post: the present generation has its row in the CSV, if there is one. */
static gol_status count_generation(match *m, gol_error *error) {
    if (m->chosen->stats == NULL || (m->stage->keeper != NULL && m->stage->keeper->csv_failed)) {
        return GOL_OK;
    }
    gol_counts counts;
    if (gol_game_census(m->game, &counts, NULL, error) != GOL_OK) {
        return error->status;
    }
    char row[STATS_ROW_SIZE];
    const size_t size = stats_last_row(&m->series, gol_game_generation(m->game), &counts, row);
    return gol_team_agree(m->stage->team, put_csv_row(m, row, size, error), error);
}

static gol_tuning tuning_of(const match *m) {
    return (gol_tuning){.threads = m->stage->threads,
                        .kernel = m->chosen->kernel,
                        .timed = option_given(m->chosen, OPTION_TIMING),
                        .look_back = report_look_back(m->chosen, m->held)};
}

/* Comes before the game, whose check of its own memory then allows for it. */
static gol_status set_image_room_aside(match *m, gol_error *error) {
    if (m->chosen->image == NULL) {
        return GOL_OK;
    }
    const bool is_cut = option_given(m->chosen, OPTION_REGION);
    const uint64_t bytes = is_cut ? gol_image_memory(m->chosen->region.rows, m->chosen->region.cols)
                                  : gol_image_memory(m->entry->setup.rows, m->entry->setup.cols);
    m->image_room = memory_resize(NULL, bytes, 1);
    char text[SIZE_TEXT_SIZE];
    const gol_status status =
        m->image_room != NULL
            ? GOL_OK
            : FAIL(error, GOL_NO_MEMORY,
                   "--image needs %s of memory, which this process cannot have; draw a smaller --region",
                   size_text(bytes, text));
    return gol_team_agree(m->stage->team, status, error);
}

/* Post: m->game is at generation 0. */
static gol_status get_game(match *m, gol_row_source *source, void *context, gol_error *error) {
    const game_entry *const entry = m->entry;
    const gol_tuning tuning = tuning_of(m);
    const gol_status status = gol_game_create(m->stage->team, &entry->setup, &tuning, &m->game, error);
    if (entry->origin == FROM_SOUP) {
        return status;
    }
    if (status == GOL_NO_MEMORY) {
        return FAIL(error, status, "%s:%" PRId64 ":1: %s", input_name(m->chosen, entry->file), entry->line,
                    error->message);
    }
    return status == GOL_OK ? gol_game_load(m->game, source, context, error) : status;
}

/* Post: m->game is where its checkpoint has it, or else at generation 0. */
static gol_status get_kept_game(match *m, game_keeper *keeper, gol_error *error) {
    if (keeper_brief(keeper, m->stage->team, error) != GOL_OK) {
        return error->status;
    }
    const gol_tuning tuning = tuning_of(m);
    const gol_status status = keeper->past.resumed ? keeper_restore(keeper, m->stage->team, &tuning, &m->game, error)
                                                   : get_game(m, keeper_rows, keeper, error);
    m->first = keeper->past.played;
    m->observer.wants_pause = on_pass;
    return status == GOL_OK ? keeper_begin(keeper, m->game, m->stage->console, error) : status;
}

static void warn_of_huge_report(const match *m) {
    gol_error huge;
    if (m->entry->origin == FROM_GAME_FILE && options_check_report(m->chosen, m->entry, &huge) != GOL_OK) {
        console_say(m->stage->console, GOL_WARNING, "%s:%" PRId64 ":1: %s", input_name(m->chosen, m->entry->file),
                    m->entry->line, huge.message);
    }
}

/* Post: the most work that the play can take, in words times generations. */
static double expected_work(const match *m) { return (double)entry_cost(m->entry) * (double)m->chosen->generations; }

static void follow_progress(match *m) {
    progress_meter *const meter = &m->stage->console->progress;
    const gol_setup *const setup = &m->entry->setup;
    if (meter->style == PROGRESS_NONE || m->stage->viewer != NULL) {
        return;
    }
    if (expected_work(m) <= BRIEF_WORK) {
        progress_games(meter, m->entry->number - 1);
        return;
    }
    progress_begin_game(meter, m->entry->number, setup->rows * setup->cols, m->first, m->chosen->generations);
    m->shows_progress = true;
    m->observer.wants_pause = on_pass;
}

/* Before a long play the report so far is written out, so that a failure to write does not wait for its end. */
static gol_status open_report(const match *m, gol_error *error) {
    const game_stage *const stage = m->stage;
    if (!m->held && report_opening(stage->report, m->chosen, m->entry, m->game, error) != GOL_OK) {
        return error->status;
    }
    if (stage->console != NULL) {
        console_expect_work(stage->console, expected_work(m));
    }
    return gol_team_agree(stage->team, spool_status(stage->report, error), error);
}

/* Post: generation 0 is in the report, the CSV and the animation, and the observer is ready. */
static gol_status begin(match *m, char image[PATH_SIZE], gol_error *error) {
    const options *const chosen = m->chosen;
    const game_entry *const entry = m->entry;
    char animation[PATH_SIZE];
    if ((chosen->image != NULL || chosen->animate != NULL || m->stage->viewer != NULL) &&
        pictures_begin(&m->pictures, m->game, path_for_game(chosen->image, entry->number, image),
                       path_for_game(chosen->animate, entry->number, animation),
                       option_given(chosen, OPTION_REGION) ? &chosen->region : NULL, chosen->every, error) != GOL_OK) {
        return error->status;
    }
    m->observer.context = m;
    if (chosen->stats != NULL) {
        m->series = stats_series_start(entry->number, gol_game_setup(m->game), chosen->every);
        m->series.last_row = m->stage->keeper != NULL ? m->stage->keeper->last_csv_row : m->series.last_row;
        m->observer.counted = on_counted;
    }
    if (m->first == 0 && count_generation(m, error) != GOL_OK) {
        return error->status;
    }
    if (m->stage->console != NULL) {
        warn_of_huge_report(m);
        follow_progress(m);
    }
    m->report_failed = put_off(m, open_report(m, error), error);
    return GOL_OK;
}

static gol_status play_to(match *m, int64_t last, gol_error *error) {
    const bool observed = m->observer.counted != NULL || m->observer.wants_pause != NULL;
    return pictures_play(&m->pictures, m->game, last, observed ? &m->observer : NULL, &m->outcome, error);
}

static gol_status play_in_viewer(match *m, gol_error *error) {
    console_flush(m->stage->console);
    watch_result result = {0};
    const gol_status status = watch_play(m->stage->viewer, m->game, m->entry->title, m->chosen->generations,
                                         &m->pictures, &m->observer, &result, error);
    m->outcome = result.outcome;
    m->abandoned = result.abandoned;
    m->stage->quit = result.quit;
    if (status == GOL_OK && m->abandoned) {
        console_say(m->stage->console, GOL_NOTE,
                    "game %" PRId64 " was left at generation %" PRId64 ", so it has no report%s", m->entry->number,
                    gol_game_generation(m->game), has_per_game_files(m->chosen) ? " and no files" : "");
    }
    return status;
}

static void add_timing(const match *m, int64_t end) {
    if (option_given(m->chosen, OPTION_TIMING)) {
        timing_add_game(m->stage->timing, m->game, min64(m->first, end), end);
    }
}

static gol_status play_with_checkpoints(match *m, game_keeper *keeper, gol_error *error) {
    while (!keeper->stopped) {
        if (play_to(m, m->chosen->generations, error) != GOL_OK) {
            return keeper_rescue(keeper, m->game, m->entry, m->stage->csv, error);
        }
        if (m->outcome != GOL_PAUSED) {
            (void)put_off(m, keeper_end(keeper, m->game, m->entry, m->stage->csv, error), error);
            return GOL_OK;
        }
        if (keeper_pause(keeper, m->game, m->entry, m->stage->csv, error) != GOL_OK) {
            return error->status;
        }
    }
    m->abandoned = true;
    add_timing(m, gol_game_generation(m->game));
    return GOL_OK;
}

/* Post: the game is at its end, or abandoned. */
static gol_status play(match *m, gol_error *error) {
    if (m->stage->viewer != NULL) {
        return play_in_viewer(m, error);
    }
    if (m->stage->keeper != NULL) {
        return play_with_checkpoints(m, m->stage->keeper, error);
    }
    while (report_shows_all(m->chosen) && !m->held && !m->report_failed) {
        if (m->outcome == GOL_CYCLED || gol_game_generation(m->game) == m->chosen->generations) {
            return GOL_OK;
        }
        if (play_to(m, gol_game_generation(m->game) + 1, error) != GOL_OK) {
            return error->status;
        }
        m->report_failed = put_off(m, report_generation(m->stage->report, m->game, error), error);
    }
    m->abandoned = m->report_failed && !has_per_game_files(m->chosen) && m->chosen->stats == NULL;
    return m->abandoned || m->outcome == GOL_CYCLED ? GOL_OK : play_to(m, m->chosen->generations, error);
}

static void tell_about_save(const match *m, const char *path, int64_t end) {
    const char *const lost = gol_save_loses(path, gol_game_setup(m->game));
    if (lost != NULL) {
        console_say(m->stage->console, GOL_WARNING, "%s: this format cannot hold %s", path, lost);
    }
    const char *const caveat = gol_save_caveat(path, gol_game_setup(m->game));
    if (caveat != NULL) {
        console_say(m->stage->console, GOL_WARNING, "%s: %s", path, caveat);
    }
    if (option_given(m->chosen, OPTION_GENERATIONS) && end < m->chosen->generations) {
        console_say(m->stage->console, GOL_NOTE,
                    "%s holds generation %" PRId64 ", where a cycle ended the game; use --no-cycle-check to reach "
                    "generation %" PRId64,
                    path, end, m->chosen->generations);
    }
}

static gol_status close_report(const match *m, gol_error *error) {
    const game_stage *const stage = m->stage;
    if (stage->keeper != NULL) {
        return keeper_report(stage->keeper, m->game, m->entry, stage->console, error);
    }
    return (m->held ? report_whole : report_closing)(stage->report, m->chosen, m->entry, m->game, error);
}

/* The files come first, while the game shows its last generation. */
static void finish(match *m, gol_error *error) {
    const game_entry *const entry = m->entry;
    const int64_t end = gol_game_generation(m->game);
    char buffer[PATH_SIZE];
    const char *const save = path_for_game(m->chosen->save, entry->number, buffer);
    const bool saved =
        save != NULL && !put_off(m, gol_game_save(m->game, save, entry->title, entry->file_generation, error), error);
    memory_free(m->image_room);
    m->image_room = NULL;
    (void)put_off(m, pictures_finish_image(&m->pictures, m->game, error), error);
    (void)put_off(m, pictures_finish_animation(&m->pictures, error), error);
    (void)put_off(m, count_generation(m, error), error);
    if (!m->report_failed) {
        (void)put_off(m, close_report(m, error), error);
    }
    if (saved) {
        tell_about_save(m, save, end);
    }
    add_timing(m, end);
}

static gol_status give_failures(const match *m, gol_error *error) {
    if (m->failure_count == 0) {
        return GOL_OK;
    }
    for (int i = 0; i < m->failure_count - 1 && m->stage->console != NULL; i++) {
        console_fail(m->stage->console, &m->failures[i]);
    }
    *error = m->failures[m->failure_count - 1];
    return error->status;
}

gol_status play_game(game_stage *stage, const game_entry *entry, gol_row_source *source, void *context,
                     gol_error *error) {
    INVARIANT(stage->console != NULL ||
              (stage->team == NULL && !has_per_game_files(stage->chosen) && stage->viewer == NULL));
    gol_error failures[MOST_FAILURES];
    char image[PATH_SIZE];
    match m = {.stage = stage,
               .chosen = stage->chosen,
               .entry = entry,
               .held = stage->viewer != NULL || stage->keeper != NULL,
               .failures = failures};
    gol_status status = set_image_room_aside(&m, error);
    if (status == GOL_OK) {
        status = stage->keeper != NULL ? get_kept_game(&m, stage->keeper, error) : get_game(&m, source, context, error);
    }
    if (status == GOL_NO_MEMORY && m.image_room != NULL) {
        error_set(error, status, "%s; without --image there is more room", error->message);
    }
    if (status == GOL_OK) {
        status = begin(&m, image, error);
    }
    if (status == GOL_OK) {
        status = play(&m, error);
    }
    if (!put_off(&m, status, error) && !m.abandoned) {
        finish(&m, error);
    }
    pictures_discard(&m.pictures);
    memory_free(m.image_room);
    gol_game_free(m.game);
    return give_failures(&m, error);
}
