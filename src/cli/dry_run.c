#include "cli/dry_run.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/checkpointing.h"
#include "cli/dealer.h"
#include "cli/output_checks.h"
#include "cli/paths.h"
#include "cli/recall.h"
#include "cli/report.h"
#include "cli/supply.h"

#include <gol/info.h>

#include <inttypes.h>
#include <string.h>

enum {
    SKIMMED_WORDS = 1 << 24, /* reading past a larger game would take as long as its size claims */
    SKIM_BLOCK_WORDS = 1 << 15
};

/* What the games add up to. */
typedef struct survey {
    int64_t games;
    bool complete;
    game_entry largest; /* its title is no longer valid */
    uint64_t report_bytes;
} survey;

static void tell_notice(void *context, gol_notice kind, const char *message) {
    console_say(context, kind, "%s", message);
}

static void keep_waiting(void *context) { (void)context; }

/* Reads past a game's rows, to the next game. */
static gol_status skim(gol_reader *reader, const game_entry *entry, gol_error *error) {
    const int64_t row_words = entry_words(entry) / entry->setup.rows;
    const int64_t step = divide_up(SKIM_BLOCK_WORDS, row_words);
    gol_rows rows = {.cols = entry->setup.cols, .planes = gol_rule_planes(entry->setup.rule)};
    rows.words = memory_aligned((uint64_t)(step * row_words), sizeof *rows.words);
    gol_status status = rows.words == NULL ? FAIL_NO_MEMORY(error, "a block of rows") : GOL_OK;
    for (; status == GOL_OK && rows.first < entry->setup.rows; rows.first += step) {
        rows.count = min64(step, entry->setup.rows - rows.first);
        memset(rows.words, 0, (size_t)(rows.count * row_words) * sizeof *rows.words);
        status = gol_reader_rows(reader, &rows, error);
    }
    memory_free(rows.words);
    return status;
}

static gol_status survey_games(game_supply *supply, survey *all, gol_error *error) {
    const options *const chosen = supply->chosen;
    for (;;) {
        game_entry entry;
        bool found = false;
        const gol_status status = supply_next(supply, &entry, &found, error);
        if (status != GOL_OK || !found) {
            return status;
        }
        if (all->games == 0 || entry_cost(&entry) > entry_cost(&all->largest)) {
            all->largest = entry;
        }
        /* One soup stands for all. */
        all->games += chosen->games;
        all->report_bytes =
            size_add(all->report_bytes, size_multiply(report_size(chosen, &entry), (uint64_t)chosen->games));
        if (entry.origin == FROM_SOUP) {
            return GOL_OK;
        }
        if (entry_words(&entry) > SKIMMED_WORDS) {
            all->complete &= entry.origin == FROM_PATTERN;
            supply_skip_file(supply);
        } else if (skim(supply->reader, &entry, error) != GOL_OK) {
            return error->status;
        }
    }
}

/* Post: *chosen has what the checkpoint remembers. */
static gol_status survey_checkpoint(options *chosen, survey *all, gol_error *error) {
    gol_checkpoint *checkpoint = NULL;
    gol_status status = gol_checkpoint_open(chosen->resume, &checkpoint, error);
    if (status == GOL_OK) {
        recall_options(gol_checkpoint_memo(checkpoint), chosen);
        status = recall_entry(checkpoint, chosen, &all->largest, error);
        all->games = 1;
        all->report_bytes = report_size(chosen, &all->largest);
    }
    gol_checkpoint_close(checkpoint);
    return status;
}

static void print_games(spool *out, const options *chosen, const survey *all) {
    const gol_setup *const setup = &all->largest.setup;
    char rule[GOL_RULE_NAME_SIZE];
    gol_rule_name(setup->rule, rule);
    spool_print(out, "games:       %s%" PRId64, all->complete ? "" : "at least ", all->games);
    if (all->games > 1 && all->largest.origin != FROM_SOUP) {
        spool_print(out, "; the largest is game %" PRId64, all->largest.number);
    }
    spool_print(out, "\ngrid:        %" PRId64 "x%" PRId64 ", rule %s, %s\n", setup->rows, setup->cols, rule,
                setup->edges == GOL_EDGES_WRAP ? "torus" : "dead edges");
    spool_print(out, "generations: up to %" PRId64 ", %s the cycle check\n", chosen->generations,
                setup->cycle_check ? "with" : "without");
}

static void print_alike(spool *out, int first, int last, gol_plan plan) {
    spool_print(out, first == 0 ? "stripes:     " : "             ");
    if (first == last) {
        spool_print(out, "rank %d: ", first);
    } else {
        spool_print(out, "ranks %d-%d: ", first, last);
    }
    if (plan.rows == 0) {
        spool_print(out, "idle\n");
        return;
    }
    spool_print(out, "%" PRId64 " row%s%s, from row %" PRId64 "\n", plan.rows, plan.rows == 1 ? "" : "s",
                first == last ? "" : " each", plan.first_row);
}

/* Sums of sizes stop at UINT64_MAX. `bound` leads any other. */
static void print_size(spool *out, const char *bound, uint64_t bytes) {
    char text[SIZE_TEXT_SIZE];
    if (bytes == UINT64_MAX) {
        spool_print(out, "over 16 EiB");
    } else {
        spool_print(out, "%s%s", bound, size_text(bytes, text));
    }
}

static void print_memory(spool *out, uint64_t most, uint64_t total) {
    spool_print(out, "memory:      ");
    print_size(out, "up to ", most);
    spool_print(out, " per rank, ");
    print_size(out, "", total);
    spool_print(out, " in all\n");
}

/* For a game that one thread plays. If it is `dealt`, every thread has one like it. */
static gol_status print_whole(spool *out, const gol_setup *setup, gol_tuning tuning, int ranks, bool dealt,
                              gol_error *error) {
    const int games_per_rank = dealt ? tuning.threads : 1;
    tuning.threads = 1;
    gol_plan plan;
    if (gol_plan_rank(setup, &tuning, 1, 0, &plan, error) != GOL_OK) {
        return error->status;
    }
    spool_print(out, "stripes:     none; %s\n",
                dealt ? "games this small are dealt out whole, one to a thread"
                      : "a game this small is played whole, by one thread");
    const uint64_t most = size_multiply(plan.memory, (uint64_t)games_per_rank);
    print_memory(out, most, size_multiply(most, dealt ? (uint64_t)ranks : 1));
    return GOL_OK;
}

/* Neighbouring ranks with equal stripes share a line. */
static gol_status print_ranks(spool *out, const gol_setup *setup, const gol_tuning *tuning, int ranks,
                              gol_error *error) {
    uint64_t most = 0;
    uint64_t total = 0;
    int first = 0;
    gol_plan leader = {0};
    for (int rank = 0; rank < ranks; rank++) {
        gol_plan plan;
        if (gol_plan_rank(setup, tuning, ranks, rank, &plan, error) != GOL_OK) {
            return error->status;
        }
        if (rank > 0 && plan.rows != leader.rows) {
            print_alike(out, first, rank - 1, leader);
            first = rank;
        }
        leader = rank == first ? plan : leader;
        most = plan.memory > most ? plan.memory : most;
        total = size_add(total, plan.memory);
    }
    print_alike(out, first, ranks - 1, leader);
    print_memory(out, most, total);
    return GOL_OK;
}

static gol_status print_plan(spool *out, const options *chosen, const gol_team *team, const survey *all,
                             gol_error *error) {
    const int ranks = chosen->dry_run_ranks > 0 ? chosen->dry_run_ranks : gol_team_size(team);
    const gol_tuning tuning = {.threads = gol_team_threads(team),
                               .kernel = chosen->kernel,
                               .look_back = report_look_back(chosen, chosen->checkpoint != NULL)};
    bool shares = true;
    if (dealer_read_sharing(&shares, error) != GOL_OK) {
        return error->status;
    }
    const game_entry *const game = &all->largest;
    const bool dealt =
        shares && checkpoint_path(chosen) == NULL && dealer_suits(chosen, game, (int64_t)ranks * tuning.threads);
    const bool whole = dealt || (shares && game_is_small(game));
    print_games(out, chosen, all);
    spool_print(out, "ranks:       %d\n", ranks);
    const gol_status status = whole ? print_whole(out, &game->setup, tuning, ranks, dealt, error)
                                    : print_ranks(out, &game->setup, &tuning, ranks, error);
    if (status != GOL_OK) {
        return error->status;
    }
    if (game->setup.cycle_check) {
        spool_print(out, "cycle check: ");
        print_size(out, "up to ", gol_plan_history(chosen->generations));
        spool_print(out, " more %s, by the last generation\n", dealt ? "for each thread" : "on rank 0");
    }
    spool_print(out, "checkpoint:  ");
    print_size(out, "up to ", gol_checkpoint_size(&game->setup, chosen->generations));
    spool_print(out, ", and as much again while it is replaced\nreport:      ");
    print_size(out, "up to ", all->report_bytes);
    spool_print(out, "\n");
    return GOL_OK;
}

gol_status dry_run(const options *chosen, const gol_team *team, console *out, gol_error *error) {
    input_files *inputs = NULL;
    gol_status status = input_files_identify(chosen, team, &inputs, error);
    if (status == GOL_OK) {
        status = outputs_check(chosen, inputs, 1, error);
    }
    if (status == GOL_OK) {
        status = outputs_check_run_files(chosen, error);
    }
    input_files_free(inputs);
    options recalled = *chosen;
    survey all = {.complete = true};
    game_supply supply = supply_start(chosen, (supply_listener){tell_notice, keep_waiting, out});
    if (status == GOL_OK) {
        status =
            chosen->resume != NULL ? survey_checkpoint(&recalled, &all, error) : survey_games(&supply, &all, error);
    }
    supply_skip_file(&supply);
    if (status != GOL_OK) {
        return status;
    }
    if (all.games == 0) {
        console_say(out, GOL_NOTE, "the input holds no game");
        return GOL_OK;
    }
    return print_plan(&out->report, &recalled, team, &all, error);
}
