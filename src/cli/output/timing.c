/* --timing: how fast the run was, and where its time went. */
#include "base/clock.h"
#include "cli/output/output.h"

#include <gol/info.h>

#include <math.h>

enum { PHASE_COUNT = GOL_PHASE_IO + 1 };

/* Sums over games. */
typedef struct timing_totals {
    double games, generations, updates;
    double computed; /* of those updates, by this rank; replays count too */
    double on_plane; /* updates that this rank computed there, where no grid gives a number to compare with */
    gol_time phases[PHASE_COUNT];
} timing_totals;

typedef struct run_timing {
    timing_totals striped; /* of the games that the team played together */
    timing_totals alone;   /* of the games that this process played by itself */
    double start_up;
    const char *kernel;
} run_timing;

static void add_counts(timing_totals *sum, const timing_totals *part) {
    sum->games += part->games;
    sum->generations += part->generations;
    sum->updates += part->updates;
    sum->computed += part->computed;
    sum->on_plane += part->on_plane;
}

static void add_totals(timing_totals *sum, const timing_totals *part, double time_weight) {
    add_counts(sum, part);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        sum->phases[phase].min += part->phases[phase].min * time_weight;
        sum->phases[phase].mean += part->phases[phase].mean * time_weight;
        sum->phases[phase].max += part->phases[phase].max * time_weight;
    }
}

static void add_game(output *self, game_play *play) {
    if (play->end < 0) {
        return;
    }
    run_timing *const timing = self->state;
    const gol_game *const game = play->game;
    const gol_config *const config = gol_game_config(game);
    timing_totals totals = {.games = 1, .generations = fmax((double)(play->end - play->job->played), 0)};
    if (config->plane) {
        totals.on_plane = gol_game_updates(game);
    } else {
        totals.updates = totals.generations * (double)(config->rows * config->cols);
        totals.computed = gol_game_updates(game);
    }
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        totals.phases[phase] = gol_game_time(game, (gol_phase)phase);
    }
    add_totals(gol_game_team(game) == NULL ? &timing->alone : &timing->striped, &totals, 1);
    timing->kernel = gol_game_kernel(game);
}

static void add_thread(output *self, const output *other, int threads) {
    run_timing *const timing = self->state;
    const run_timing *const part = other->state;
    add_totals(&timing->alone, &part->alone, 1.0 / threads);
    timing->kernel = part->kernel != NULL ? part->kernel : timing->kernel;
}

static double playing_seconds(const timing_totals *totals) {
    const gol_time *const phases = totals->phases;
    return phases[GOL_PHASE_COMPUTE].mean + phases[GOL_PHASE_HALO].mean + phases[GOL_PHASE_CYCLE].mean;
}

/* Takes in the seconds of `rank`, which follows those that *time has. */
static void add_rank(gol_time *time, int rank, double seconds) {
    time->min = rank == 0 ? seconds : fmin(time->min, seconds);
    time->mean += (seconds - time->mean) / (rank + 1);
    time->max = fmax(time->max, seconds);
}

/* What all ranks did. */
typedef struct team_timing {
    timing_totals games;
    gol_time start_up;
    double whole_games;   /* that were not split into stripes */
    int busy_ranks;       /* that played any of those */
    double longest_alone; /* that a rank spent playing those */
} team_timing;

/* Pre: this is the root, and the others send their own. */
static team_timing gather(const run_timing *own, const gol_team *team) {
    team_timing all = {0};
    for (int rank = 0; rank < gol_team_size(team); rank++) {
        run_timing other = *own;
        if (rank > 0) {
            gol_team_receive(team, rank, &other, sizeof other);
            all.games.computed += other.striped.computed;
            all.games.on_plane += other.striped.on_plane;
        }
        add_counts(&all.games, &other.alone);
        add_rank(&all.start_up, rank, other.start_up);
        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            add_rank(&all.games.phases[phase], rank, other.alone.phases[phase].mean);
        }
        all.busy_ranks += other.alone.games > 0;
        all.longest_alone = fmax(all.longest_alone, playing_seconds(&other.alone));
    }
    all.whole_games = all.games.games;
    add_totals(&all.games, &own->striped, 1);
    return all;
}

static const char *plural(double count) { return count == 1 ? "" : "s"; }

static double billions_per_second(double updates, double seconds) { return seconds > 0 ? updates / seconds / 1e9 : 0; }

static void tell_row(console *out, const char *name, gol_time time) {
    console_say(out, GOL_NOTE, "timing: %-18s %12.6f %12.6f %12.6f", name, time.min, time.mean, time.max);
}

/* The means add up to the whole run's `seconds`. */
static void tell_phases(const team_timing *all, double seconds, console *out) {
    static const char *const names[PHASE_COUNT] = {"computing", "halos", "cycle check", "I/O"};
    console_say(out, GOL_NOTE, "timing: %-18s %12s %12s %12s", "seconds on a rank", "min", "mean", "max");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        tell_row(out, names[phase], all->games.phases[phase]);
        seconds -= all->games.phases[phase].mean;
    }
    tell_row(out, "start-up", all->start_up);
    console_say(out, GOL_NOTE, "timing: %-18s %12s %12.6f", "the rest", "", fmax(seconds - all->start_up.mean, 0));
}

static void tell(output *self, const gol_team *team) {
    run_timing *const timing = self->state;
    console *const out = self->list->console;
    double seconds = clock_seconds() - self->list->started;
    timing->start_up = self->list->start_up;
    if (gol_team_rank(team) != 0) {
        gol_team_send(team, 0, timing, sizeof *timing);
        return;
    }
    const team_timing all = gather(timing, team);
    seconds += all.start_up.mean - timing->start_up; /* ranks start apart, and end together */
    const timing_totals *const games = &all.games;
    const int ranks = gol_team_size(team);
    const int threads = gol_team_threads(team);
    console_say(out, GOL_NOTE, "timing: %.0f game%s, %.0f generation%s in %.6f s; %d rank%s of %d thread%s, kernel %s",
                games->games, plural(games->games), games->generations, plural(games->generations), seconds, ranks,
                plural(ranks), threads, plural(threads),
                timing->kernel == NULL ? "unused on the root" : timing->kernel);
    /* A mean over the games played alone would count idle ranks as fast ones. */
    const double playing = all.longest_alone + playing_seconds(&timing->striped);
    const double updates = games->updates + games->on_plane;
    console_say(out, GOL_NOTE, "timing: %.4g billion cell updates a second while playing, %.4g over the whole run",
                billions_per_second(updates, playing), billions_per_second(updates, seconds));
    tell_phases(&all, seconds, out);
    if (games->updates > 0) {
        console_say(
            out, GOL_NOTE,
            "timing: %.4g%% of those cells were really computed; sleeping ones are not, and replayed ones are again",
            100 * games->computed / games->updates);
    }
    if (games->on_plane > 0) {
        console_say(out, GOL_NOTE, "timing: on the plane, only the cells that were really computed count as updates");
    }
    if (ranks > 1 && all.whole_games > 0) {
        console_say(out, GOL_NOTE, "timing: %.0f game%s too small for stripes, and played whole by %d of the %d ranks",
                    all.whole_games, all.whole_games == 1 ? " was" : "s were", all.busy_ranks, ranks);
    }
}

const output_kind timing_output = {.option = OPTION_TIMING,
                                   .state_size = sizeof(run_timing),
                                   .can_be_farmed = true,
                                   .release = add_game,
                                   .absorb = add_thread,
                                   .conclude = tell};
