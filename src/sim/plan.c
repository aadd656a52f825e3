#include "sim/plan.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system/machine.h"
#include "comm/comm.h"
#include "comm/partition.h"
#include "sim/history.h"
#include "viruses/swarm.h"

#include <gol/info.h>

#include <inttypes.h>

static gol_status check_request(const gol_config *config, const gol_tuning *tuning, gol_error *error) {
    if (config->rows == 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a game needs a size; give it one with gol_config_set_size");
    }
    const setting_id foreign = config_foreign_setting(config);
    if (foreign != SETTINGS) {
        return FAIL(error, GOL_BAD_ARGUMENT, "%s needs the rule %s", settings[foreign].name, settings[foreign].rule);
    }
    if (setting_is_given(config, SETTING_DENSITY) && !config->soup) {
        return FAIL(error, GOL_BAD_ARGUMENT, "density describes a soup; set soup to true");
    }
    if (config_conflict(config) != NULL) {
        return FAIL(error, GOL_BAD_ARGUMENT, "%s", config_conflict(config));
    }
    if (tuning->threads < 0 || tuning->look_back < 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "threads (%d) and look_back (%" PRId64 ") cannot be negative",
                    tuning->threads, tuning->look_back);
    }
    return GOL_OK;
}

gol_status plan_stripe(gol_config *config, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error) {
    const kernel_table *kernel = NULL;
    if (check_request(config, tuning, error) != GOL_OK || kernel_choose(tuning->kernel, &kernel, error) != GOL_OK) {
        return error->status;
    }
    config_settle(config);
    const int64_t first_row = even_first_row(config->rows, ranks, rank);
    *spec = (stripe_spec){
        .grid_rows = config->rows,
        .cols = config->cols,
        .first_row = first_row,
        .rows = even_first_row(config->rows, ranks, rank + 1) - first_row,
        .rule = &config->rule,
        .viruses = config->viruses,
        .wrap = config->wraps,
        .is_dense = config->soup,
        .slots = tuning->look_back > 0 || config->cycle_check ? SLOTS : 1,
        .threads = tuning->threads,
        .kernel = kernel,
    };
    const int64_t last_rows = config->rows - even_first_row(config->rows, ranks, ranks - 1);
    stripe_choose_storage(spec, ranks == 1, max64(last_rows, 1));
    ENSURE(spec->rows == 0 || stripe_spec_is_valid(spec));
    return GOL_OK;
}

/* The most bytes that the spec's rank needs. */
static uint64_t plan_memory(const gol_config *config, const stripe_spec *spec, int ranks) {
    const uint64_t swarm = config->viruses > 0 ? swarm_memory(config, spec, (int)min64(ranks, config->rows)) : 0;
    if (spec->rows == 0) {
        return swarm;
    }
    stripe_spec filled = *spec;
    filled.slots = config->soup ? (int)min64(spec->slots, SLOT_ORIGIN) : spec->slots;
    const double share = (double)min64(spec->rows + (int64_t)2 * spec->max_depth, config->rows) / (double)config->rows;
    const uint64_t landings = (uint64_t)(share * (double)config->viruses * spec->max_depth);
    const int64_t block_rows = stripe_block_rows(spec, spec->rows);
    const int64_t blocks = block_rows == spec->rows ? 1 : min64(spec->threads, divide_up(spec->rows, block_rows));
    const int64_t block_words = block_rows * config->rule.planes * gol_row_words(config->cols);
    return size_add(size_add(swarm, stripe_memory(&filled, landings)),
                    size_multiply((uint64_t)blocks * sizeof(uint64_t), (uint64_t)block_words));
}

static gol_status refuse(const gol_config *config, uint64_t needed, uint64_t available, const char *whose,
                         gol_error *error) {
    char needed_text[SIZE_TEXT_SIZE];
    char available_text[SIZE_TEXT_SIZE];
    return FAIL(error, GOL_NO_MEMORY,
                "a grid of %" PRId64 " rows and %" PRId64 " columns%s needs %s of memory %s, which has %s; "
                "use more ranks, on more nodes%s",
                config->rows, config->cols, config->viruses > 0 ? " with its viruses" : "",
                size_text(needed, needed_text), whose, size_text(available, available_text),
                config->viruses > 0 ? ", or fewer viruses" : "");
}

gol_status plan_check_memory(const gol_team *team, const gol_config *config, const stripe_spec *spec,
                             gol_error *error) {
    /* Asking the system takes longer than playing a small game, whose allocations are checked anyway. */
    enum { TOO_SMALL_FOR_NODE = 16 << 20, TOO_SMALL_FOR_PROCESS = 1 << 20 };
    const uint64_t needed = plan_memory(config, spec, gol_team_size(team));
    const uint64_t on_node = comm_sum_on_node(team, needed);
    const uint64_t node_has = on_node > TOO_SMALL_FOR_NODE ? machine_node_memory() : UINT64_MAX;
    const uint64_t process_has = needed > TOO_SMALL_FOR_PROCESS ? machine_process_memory() : UINT64_MAX;
    gol_status status = GOL_OK;
    if (needed > process_has && process_has < node_has) {
        status = refuse(config, needed, process_has, "in one process", error);
    } else if (on_node > node_has) {
        status = refuse(config, on_node, node_has, "on one node", error);
    }
    return gol_team_agree(team, status, error);
}

gol_status gol_config_plan(const gol_config *config, const gol_tuning *tuning, int ranks, int rank, gol_plan *plan,
                           gol_error *error) {
    REQUIRE(config != NULL && plan != NULL && error != NULL);
    if (rank < 0 || rank >= ranks) {
        return FAIL(error, GOL_BAD_ARGUMENT, "there is no rank %d among %d", rank, ranks);
    }
    gol_tuning chosen = tuning != NULL ? *tuning : (gol_tuning){0};
    chosen.threads = chosen.threads != 0 ? chosen.threads : gol_team_threads(NULL);
    gol_config settled = *config;
    stripe_spec spec = {0};
    const gol_status status = plan_stripe(&settled, &chosen, ranks, rank, &spec, error);
    if (status == GOL_OK) {
        *plan = (gol_plan){spec.first_row, spec.rows, plan_memory(&settled, &spec, ranks)};
    }
    return status;
}

uint64_t gol_plan_history(int64_t generations) {
    REQUIRE(generations >= 0 && generations <= GOL_MAX_GENERATION);
    return history_memory(generations + 1);
}
