#include "cli/timing.h"

#include "base/contract.h"

#include <math.h>

static void add_counts(timing_totals *sum, const timing_totals *part) {
    sum->games += part->games;
    sum->generations += part->generations;
    sum->updates += part->updates;
}

static void add_totals(timing_totals *sum, const timing_totals *part, double time_weight) {
    add_counts(sum, part);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        sum->phases[phase].min += part->phases[phase].min * time_weight;
        sum->phases[phase].mean += part->phases[phase].mean * time_weight;
        sum->phases[phase].max += part->phases[phase].max * time_weight;
    }
}

void timing_add_game(run_timing *timing, const gol_game *game, int64_t first, int64_t last) {
    REQUIRE(first <= last);
    const gol_setup *const setup = gol_game_setup(game);
    timing_totals totals = {.games = 1, .generations = (double)(last - first)};
    totals.updates = totals.generations * (double)(setup->rows * setup->cols);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        totals.phases[phase] = gol_game_time(game, (gol_phase)phase);
    }
    add_totals(gol_game_team(game) == NULL ? &timing->alone : &timing->striped, &totals, 1);
    timing->kernel = gol_game_kernel(game);
}

void timing_add_thread(run_timing *timing, const run_timing *thread, int threads) {
    REQUIRE(threads >= 1);
    add_totals(&timing->alone, &thread->alone, 1.0 / threads);
    if (thread->kernel != NULL) {
        timing->kernel = thread->kernel;
    }
}

static double playing_seconds(const timing_totals *totals) {
    const gol_time *const phases = totals->phases;
    return phases[GOL_PHASE_COMPUTE].mean + phases[GOL_PHASE_HALO].mean + phases[GOL_PHASE_CYCLE].mean;
}

/* Pre: this is the root. Post: the sum of all ranks' counts, and the spread of their times; *longest is the most that
 * any of them spent playing. */
static timing_totals gather(const timing_totals *own, const gol_team *team, double *longest) {
    timing_totals all = *own;
    *longest = playing_seconds(own);
    for (int rank = 1; rank < gol_team_size(team); rank++) {
        timing_totals other;
        gol_team_receive(team, rank, &other, sizeof other);
        add_counts(&all, &other);
        *longest = fmax(*longest, playing_seconds(&other));
        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            gol_time *const time = &all.phases[phase];
            const double seconds = other.phases[phase].mean;
            time->min = fmin(time->min, seconds);
            time->mean += (seconds - time->mean) / (rank + 1);
            time->max = fmax(time->max, seconds);
        }
    }
    return all;
}

static const char *plural(double count) { return count == 1 ? "" : "s"; }

static double billions_per_second(double updates, double seconds) { return seconds > 0 ? updates / seconds / 1e9 : 0; }

void timing_tell(const run_timing *timing, const gol_team *team, double seconds, console *out) {
    static const char *const names[PHASE_COUNT] = {"computing", "halos", "cycle check", "I/O"};
    if (gol_team_rank(team) != 0) {
        gol_team_send(team, 0, &timing->alone, sizeof timing->alone);
        return;
    }
    double longest_alone = 0;
    timing_totals all = gather(&timing->alone, team, &longest_alone);
    add_totals(&all, &timing->striped, 1);
    const int ranks = gol_team_size(team);
    const int threads = gol_team_threads(team);
    console_say(out, GOL_NOTE, "timing: %.0f game%s, %.0f generation%s in %.6f s; %d rank%s of %d thread%s, kernel %s",
                all.games, plural(all.games), all.generations, plural(all.generations), seconds, ranks, plural(ranks),
                threads, plural(threads), timing->kernel == NULL ? "unused on the root" : timing->kernel);
    /* A mean over the games played alone would count idle ranks as fast ones. */
    const double playing = longest_alone + playing_seconds(&timing->striped);
    console_say(out, GOL_NOTE, "timing: %.4g billion cell updates a second while playing, %.4g over the whole run",
                billions_per_second(all.updates, playing), billions_per_second(all.updates, seconds));
    console_say(out, GOL_NOTE, "timing: %-18s %12s %12s %12s", "seconds on a rank", "min", "mean", "max");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        const gol_time time = all.phases[phase];
        console_say(out, GOL_NOTE, "timing: %-18s %12.6f %12.6f %12.6f", names[phase], time.min, time.mean, time.max);
    }
}
