#include "cli/run.h"

#include "base/clock.h"
#include "base/error.h"
#include "cli/dealer.h"
#include "cli/option_checks.h"
#include "cli/output_checks.h"
#include "cli/paths.h"
#include "cli/play.h"
#include "cli/supply.h"

#include <omp.h>
#include <unistd.h>

typedef enum order_kind { ORDER_PLAY, ORDER_SERVE, ORDER_STOP } order_kind;

/* What the root broadcasts. */
typedef struct order {
    order_kind kind;
    game_entry entry; /* to play */
} order;

typedef struct run {
    const options *chosen;
    console *out;
    game_stage stage; /* of the whole team */
    run_timing timing;

    /* The root's: */
    bool shares; /* false keeps every game on stripes */
    int64_t workers;
    game_supply supply;
    input_files *inputs;
    game_dealer *dealer; /* while it is open, the other ranks serve it and take no orders */
} run;

static void follow(run *r) {
    gol_error error; /* the root has the same one, and tells it */
    for (;;) {
        order given;
        gol_team_broadcast(r->stage.team, &given, sizeof given);
        if (given.kind == ORDER_STOP) {
            return;
        }
        if (given.kind == ORDER_PLAY) {
            given.entry.title = "";
            (void)play_game(&r->stage, &given.entry, NULL, NULL, &error);
        } else if (dealer_open(&r->stage, &r->dealer, &error) == GOL_OK) {
            dealer_serve(r->dealer);
            dealer_close(r->dealer);
        }
    }
}

static bool goes_on(const run *r) { return r->out->status == EXIT_DONE && !r->stage.quit; }

/* Post: all games that were read whole are reported. */
static void catch_up(void *context) {
    run *const r = context;
    if (r->dealer != NULL) {
        dealer_drain(r->dealer);
    }
    console_flush(r->out);
}

static void tell_notice(void *context, gol_notice kind, const char *message) {
    run *const r = context;
    catch_up(r);
    if (goes_on(r)) {
        console_say(r->out, kind, "%s", message);
    }
}

static void close_dealer(run *r) {
    dealer_close(r->dealer);
    r->dealer = NULL;
}

static gol_status share_game(run *r, const game_entry *entry, gol_error *error) {
    if (r->dealer == NULL) {
        gol_team_broadcast(r->stage.team, &(order){.kind = ORDER_SERVE}, sizeof(order));
        if (dealer_open(&r->stage, &r->dealer, error) != GOL_OK) {
            return error->status;
        }
    }
    return dealer_add(r->dealer, entry, r->supply.reader, error);
}

static gol_status place_game(run *r, const game_entry *entry, gol_error *error) {
    if (r->shares && r->stage.keeper == NULL && dealer_suits(r->chosen, entry, r->workers)) {
        return share_game(r, entry, error);
    }
    close_dealer(r);
    if (!goes_on(r)) {
        return GOL_OK;
    }
    game_stage stage = r->stage;
    if (r->shares && game_is_small(entry)) {
        stage.team = NULL;
        stage.threads = 1;
    } else {
        console_flush(r->out);
        gol_team_broadcast(stage.team, &(order){ORDER_PLAY, *entry}, sizeof(order));
    }
    const gol_status status = play_game(&stage, entry, gol_reader_rows, r->supply.reader, error);
    r->stage.quit = stage.quit;
    return status;
}

/* Not before the first game is known to be playable, so that a mistyped command creates no file. */
static gol_status open_outputs(run *r, const game_entry *entry, gol_error *error) {
    const options *const chosen = r->chosen;
    game_keeper *const keeper = entry != NULL ? r->stage.keeper : NULL;
    const bool extended = chosen->rule.rule.kind == GOL_RULE_EXTENDED;
    if (chosen->stats != NULL &&
        (keeper != NULL ? keeper_open_csv(keeper, entry, r->out, &r->stage.csv, error)
                        : stats_file_create(chosen->stats, extended, &r->stage.csv, error)) != GOL_OK) {
        return error->status;
    }
    const bool redirected = chosen->output != NULL && !path_is_standard(chosen->output);
    return redirected ? console_redirect(r->out, chosen->output, keeper != NULL, error) : GOL_OK;
}

static gol_status admit_game(run *r, const game_entry *entry, gol_error *error) {
    if (entry->origin != FROM_GAME_FILE && options_check_report(r->chosen, entry, error) != GOL_OK) {
        return error->status;
    }
    if (entry->number == 1) {
        return open_outputs(r, entry, error);
    }
    return has_per_game_files(r->chosen) ? outputs_check(r->chosen, r->inputs, entry->number, error) : GOL_OK;
}

static gol_status next_game(run *r, game_entry *entry, bool *found, gol_error *error) {
    game_keeper *const keeper = r->stage.keeper;
    return keeper != NULL ? keeper_next(keeper, &r->supply, entry, found, error)
                          : supply_next(&r->supply, entry, found, error);
}

static gol_status play_supply(run *r, gol_error *error) {
    bool found = true;
    while (found && goes_on(r)) {
        game_entry entry;
        if (next_game(r, &entry, &found, error) != GOL_OK ||
            (found && (admit_game(r, &entry, error) != GOL_OK || place_game(r, &entry, error) != GOL_OK))) {
            return error->status;
        }
    }
    if (r->supply.games > 0) {
        return GOL_OK;
    }
    console_say(r->out, GOL_NOTE, "the input holds no game");
    return open_outputs(r, NULL, error);
}

static gol_status prepare(run *r, gol_error *error) {
    const options *const chosen = r->chosen;
    const gol_team *const team = r->stage.team;
    r->workers = (int64_t)gol_team_size(team) * gol_team_threads(team);
    r->supply = supply_start(chosen, (supply_listener){tell_notice, catch_up, r});
    r->out->progress = progress_start(team, option_given(chosen, OPTION_PROGRESS),
                                      option_given(chosen, OPTION_RANDOM) ? chosen->games : 0);
    if (dealer_read_sharing(&r->shares, error) != GOL_OK ||
        input_files_identify(chosen, team, &r->inputs, error) != GOL_OK ||
        outputs_check(chosen, r->inputs, 1, error) != GOL_OK ||
        (option_given(chosen, OPTION_WATCH) && watch_open(team, &r->stage.viewer, error) != GOL_OK)) {
        return error->status;
    }
    if (chosen->file_count == 0 && input_count(chosen) > 0 && team == NULL && isatty(STDIN_FILENO)) {
        console_say(r->out, GOL_NOTE, "reading games from the terminal; Ctrl-D ends them, and --help tells more");
    }
    return GOL_OK;
}

static void lead(run *r) {
    gol_error error;
    gol_status status = prepare(r, &error);
    if (status == GOL_OK) {
        status = play_supply(r, &error);
    }
    /* The dealer's games come before the one that failed, and the run stops at the first failure among them all. */
    const bool dealing = r->dealer != NULL;
    close_dealer(r);
    if (status != GOL_OK && (!dealing || goes_on(r))) {
        console_fail(r->out, &error);
    }
    gol_team_broadcast(r->stage.team, &(order){.kind = ORDER_STOP}, sizeof(order));
    if ((r->out->status == EXIT_DONE ? stats_file_close : stats_file_abandon)(r->stage.csv, &error) != GOL_OK) {
        console_fail(r->out, &error);
    }
    supply_skip_file(&r->supply);
    input_files_free(r->inputs);
    console_close(r->out);
}

/* Collective. A launcher may bind each rank to one core, however many threads it has. */
static void warn_of_binding(const gol_team *team, console *out) {
    const int threads = gol_team_threads(team);
    const int cpus = omp_get_num_procs();
    gol_error crowded = {.status = GOL_OK};
    if (threads > cpus) {
        error_set(&crowded, GOL_BAD_ARGUMENT,
                  "rank %d has %d threads on %d CPU%s; lower OMP_NUM_THREADS, or launch with --bind-to none or "
                  "--map-by slot:PE=%d (srun: --cpus-per-task=%d)",
                  gol_team_rank(team), threads, cpus, cpus == 1 ? "" : "s", threads, threads);
    }
    if (gol_team_agree(team, crowded.status, &crowded) != GOL_OK) {
        console_say(out, GOL_WARNING, "%s", crowded.message);
    }
}

void run_games(const options *chosen, const gol_team *team, double started, console *out) {
    options recalled = *chosen; /* a checkpoint adds what it remembers */
    run r = {.chosen = &recalled, .out = out};
    r.stage =
        (game_stage){.chosen = r.chosen, .team = team, .report = &out->report, .timing = &r.timing, .console = out};
    game_keeper keeper;
    if (checkpoint_path(chosen) != NULL) {
        keeper = keeper_start(&recalled, gol_team_rank(team) == 0, started);
        r.stage.keeper = &keeper;
    }
    if (team != NULL) {
        warn_of_binding(team, out);
    }
    r.timing.start_up = clock_seconds() - started;
    if (gol_team_rank(team) == 0) {
        lead(&r);
    } else {
        follow(&r);
    }
    if (r.stage.keeper != NULL) {
        keeper_close(r.stage.keeper, out);
    }
    gol_team_broadcast(team, &out->status, sizeof out->status);
    if (option_given(chosen, OPTION_TIMING) && (out->status == EXIT_DONE || out->status == EXIT_STOPPED_EARLY)) {
        timing_tell(&r.timing, team, clock_seconds() - started, out);
    }
    watch_close(r.stage.viewer);
}
