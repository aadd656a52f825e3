#include "sim/plan.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system/machine.h"
#include "comm/comm.h"
#include "sim/history.h"
#include "viruses/swarm.h"

#include <gol/info.h>

#include <inttypes.h>
#include <math.h>

/* Asking the system takes longer than playing a small game, whose allocations are checked anyway. */
enum { TOO_SMALL_FOR_NODE = 16 << 20, TOO_SMALL_FOR_PROCESS = 1 << 20 };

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

static int64_t first_row_of(const gol_config *config, int ranks, int rank) {
    if (!config->plane) {
        return even_first_row(config->rows, ranks, rank);
    }
    if (rank == 0 || rank == ranks) {
        return rank == 0 ? 0 : config->rows + 2 * plan_origin(config);
    }
    return plan_origin(config) +
           even_first_row(divide_up(config->rows, (int64_t)TILE_ROWS * ranks) * ranks, ranks, rank) * TILE_ROWS;
}

partition plan_partition(const gol_config *config, int ranks, int64_t *table) {
    partition split = partition_evenly(config->rows + 2 * plan_origin(config), ranks, table);
    for (int rank = 0; config->plane && rank <= ranks; rank++) {
        table[rank] = first_row_of(config, ranks, rank);
    }
    return split;
}

/* A first guess, which the play corrects. Loading much into the narrowest tiles is slow, and a grid that one tile
 * spans needs no margins. */
static width_choice first_width(const gol_config *config) {
    enum { SMALL_PATTERN = 1 << 20 };
    if (config->plane) {
        return config->rows * config->cols <= SMALL_PATTERN ? TWO_WORDS : EIGHT_WORDS;
    }
    if (config_fills_grid(config)) {
        return WHOLE_ROWS;
    }
    return !config->wraps && config->cols <= 64L * MAX_TILE_WORDS ? WIDEST_TILES : EIGHT_WORDS;
}

/* Most small patterns that are played until they settle stay small. */
static bool is_slight(const gol_config *config) {
    enum { MOST_CELLS = 512 * 512 };
    return config->plane && config->until_settled && config->rows * config->cols <= MOST_CELLS;
}

static bool keeps_snapshots(const gol_config *config, const gol_tuning *tuning) {
    return tuning->look_back > 0 || config->cycle_check;
}

/* A game that looks back beyond its last generation needs both snapshots, a small one can afford them, and the plane
 * has no size to go by. */
static bool is_thrifty(const gol_config *config, const gol_tuning *tuning) {
    enum { FEWEST_BITS = 1 << 25 };
    return keeps_snapshots(config, tuning) && tuning->look_back <= 1 && !config->plane &&
           config->rows * config->cols >= FEWEST_BITS / config->rule.planes;
}

gol_status plan_stripe(gol_config *config, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error) {
    const kernel_table *kernel = NULL;
    if (check_request(config, tuning, error) != GOL_OK || kernel_choose(tuning->kernel, &kernel, error) != GOL_OK) {
        return error->status;
    }
    config_settle(config);
    const int64_t first_row = first_row_of(config, ranks, rank);
    *spec = (stripe_spec){
        .grid_rows = config->rows + 2 * plan_origin(config),
        .cols = config->cols + 2 * plan_origin(config),
        .first_row = first_row,
        .rows = first_row_of(config, ranks, rank + 1) - first_row,
        .rule = &config->rule,
        .viruses = config->viruses,
        .wrap = config->wraps,
        .is_dense = config_fills_grid(config),
        .is_slight = is_slight(config),
        .width = first_width(config),
        .slots = keeps_snapshots(config, tuning) ? SLOTS : 1,
        .is_thrifty = is_thrifty(config, tuning),
        .threads = tuning->threads,
        .kernel = kernel,
    };
    const int64_t last_rows = config->plane ? TILE_ROWS : config->rows - first_row_of(config, ranks, ranks - 1);
    stripe_choose_storage(spec, ranks == 1, max64(last_rows, 1));
    ENSURE(spec->rows == 0 || stripe_spec_is_valid(spec));
    return GOL_OK;
}

static uint64_t landings_in_pass(const gol_config *config, const stripe_spec *spec) {
    const double share = (double)min64(spec->rows + (int64_t)2 * spec->max_depth, config->rows) / (double)config->rows;
    return spec->rows > 0 ? (uint64_t)(share * (double)config->viruses * spec->max_depth) : 0;
}

static uint64_t memory_of_swarm(const gol_config *config, const stripe_spec *spec, int ranks) {
    return config->viruses > 0 ? swarm_memory(config, spec, (int)min64(ranks, config->rows)) : 0;
}

/* The most bytes that the spec's rank needs. */
static uint64_t plan_memory(const gol_config *config, const stripe_spec *spec, int ranks) {
    if (spec->rows == 0) {
        return memory_of_swarm(config, spec, ranks);
    }
    stripe_spec filled = *spec;
    filled.slots = config->soup ? (int)min64(spec->slots, SLOT_ORIGIN) : spec->slots;
    const int64_t block_rows = block_rows_for(spec->cols, config->rule.planes, spec->rows);
    const int64_t blocks = block_rows == spec->rows ? 1 : min64(spec->threads, divide_up(spec->rows, block_rows));
    const int64_t block_words = block_rows * config->rule.planes * gol_row_words(config->cols);
    return size_add(
        size_add(memory_of_swarm(config, spec, ranks), stripe_memory(&filled, landings_in_pass(config, spec))),
        size_multiply((uint64_t)blocks * sizeof(uint64_t), (uint64_t)block_words));
}

/* What it would need in the widest tiles if it has panels, and else 0. */
static uint64_t memory_without_panels(const gol_config *config, const stripe_spec *spec, int ranks) {
    if (spec->width != WHOLE_ROWS) {
        return 0;
    }
    const stripe_spec tiled = stripe_spec_in_width(spec, WIDEST_TILES);
    return plan_memory(config, &tiled, ranks);
}

/* The bytes that it needs whatever its cells do: those of its viruses, and of its part of a soup. */
static uint64_t least_memory(const gol_config *config, const stripe_spec *spec, int ranks) {
    gol_region soup = config->soup ? config_soup_region(config) : (gol_region){0};
    soup.row += plan_origin(config);
    soup.col += plan_origin(config);
    soup = stripe_clip(spec, soup);
    const double occupied = fmin(config->density * TILE_ROWS * 64, 1); /* the share of the narrowest tiles */
    return size_add(memory_of_swarm(config, spec, ranks) + landings_in_pass(config, spec) * sizeof(uint32_t),
                    (uint64_t)(occupied * (double)region_words(soup, config->rule.planes)) * sizeof(uint64_t));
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
    const int ranks = gol_team_size(team);
    const uint64_t own =
        (spec->is_dense || spec->width == WHOLE_ROWS ? plan_memory : least_memory)(config, spec, ranks);
    const uint64_t needed = size_add(own, memory_without_panels(config, spec, ranks));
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

gol_status plan_check_area(const gol_team *team, const gol_config *config, uint64_t area, gol_error *error) {
    const uint64_t needed = area / 8 * (uint64_t)config->rule.planes;
    if (needed <= TOO_SMALL_FOR_NODE) {
        return GOL_OK;
    }
    uint64_t available = size_min(machine_node_memory() / comm_sum_on_node(team, 1), machine_process_memory());
    comm_sum(team, &available, 1);
    char needed_text[SIZE_TEXT_SIZE];
    char available_text[SIZE_TEXT_SIZE];
    return needed <= available ? GOL_OK
                               : FAIL(error, GOL_NO_MEMORY,
                                      "the cells of generation 0 need at least %s of memory, and there is %s; use more "
                                      "ranks, on more nodes",
                                      size_text(needed, needed_text), size_text(available, available_text));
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
    settled.plane = settled.plane && config_conflict(config) != NULL; /* its first frame, unless it is to be refused */
    stripe_spec spec = {0};
    const gol_status status = plan_stripe(&settled, &chosen, ranks, rank, &spec, error);
    if (status == GOL_OK) {
        spec.is_thrifty = spec.is_thrifty && !config->plane;
        *plan =
            (gol_plan){spec.first_row, spec.rows,
                       size_max(plan_memory(&settled, &spec, ranks), memory_without_panels(&settled, &spec, ranks))};
    }
    return status;
}

uint64_t gol_plan_history(int64_t generations) {
    REQUIRE(generations >= 0 && generations <= GOL_MAX_GENERATION);
    return history_memory(generations + 1);
}
