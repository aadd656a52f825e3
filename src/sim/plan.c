#include "sim/plan.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "comm/comm.h"
#include "sim/history.h"
#include "sim/viruses.h"

#include <gol/info.h>

#include <inttypes.h>

void split_rows(int64_t rows, int ranks, int rank, int64_t *first, int64_t *count) {
    REQUIRE(rows >= 1 && rank >= 0 && rank < ranks);
    const int64_t longer = rows % ranks;
    *first = rank * (rows / ranks) + min64(rank, longer);
    *count = rows / ranks + (rank < longer);
}

int rank_of_row(int64_t rows, int ranks, int64_t row) {
    REQUIRE(row >= 0 && row < rows);
    const int64_t share = rows / ranks;
    const int64_t longer = rows % ranks;
    return (int)(row < longer * (share + 1) ? row / (share + 1) : (row - longer) / share);
}

static gol_status check_setup(const gol_setup *setup, const gol_tuning *tuning, gol_error *error) {
    if (setup->rows < 1 || setup->rows > GOL_MAX_SIDE || setup->cols < 1 || setup->cols > GOL_MAX_SIDE) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a grid cannot be %" PRId64 "x%" PRId64 "; each side is 1 to %" PRId64,
                    setup->rows, setup->cols, GOL_MAX_SIDE);
    }
    if (!gol_rule_is_valid(setup->rule)) {
        return FAIL(error, GOL_BAD_ARGUMENT, "the rule is not valid; make one with gol_rule_parse");
    }
    if (setup->edges != GOL_EDGES_DEAD && setup->edges != GOL_EDGES_WRAP) {
        return FAIL(error, GOL_BAD_ARGUMENT, "%d is no gol_edges", (int)setup->edges);
    }
    if (setup->virus_move != GOL_VIRUS_JUMP && setup->virus_move != GOL_VIRUS_WALK) {
        return FAIL(error, GOL_BAD_ARGUMENT, "%d is no gol_virus_move", (int)setup->virus_move);
    }
    if (setup->viruses > 0 && setup->rule.kind != GOL_RULE_EXTENDED) {
        return FAIL(error, GOL_BAD_ARGUMENT, "only the extended rule can have %" PRIu32 " viruses", setup->viruses);
    }
    if (setup->soup && !(setup->density >= 0 && setup->density <= 1)) {
        return FAIL(error, GOL_BAD_ARGUMENT, "a density cannot be %g; it is 0 to 1", setup->density);
    }
    if (tuning->threads < 0 || tuning->look_back < 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "threads (%d) and look_back (%" PRId64 ") cannot be negative",
                    tuning->threads, tuning->look_back);
    }
    return GOL_OK;
}

/* Post: the same on every rank. */
static int deepest_pass(const gol_setup *setup, int ranks, bool pocket) {
    enum { FEW_LANDINGS = 1 << 22, CELLS_PER_LANDING = 1 << 10 };
    const bool wrap = setup->edges == GOL_EDGES_WRAP;
    int64_t depth = MAX_DEPTH;
    if (pocket) {
        return MAX_DEPTH;
    }
    if (wrap || (ranks > 1 && setup->rows > 1)) {
        /* A halo comes from one neighbour alone. */
        depth = min64(depth, max64(setup->rows / ranks, 1));
    }
    if (setup->viruses > 0) {
        /* A pass's landings are held at once, with their images around a torus; keep them smaller than the grid. */
        const int64_t landings = max64(FEW_LANDINGS, setup->rows * setup->cols / CELLS_PER_LANDING);
        depth = min64(depth, max64(landings / setup->viruses, 1));
        depth = wrap ? min64(depth, setup->cols) : depth;
    }
    /* An even depth lets blinkers sleep. */
    return (int)(depth > 1 ? depth - depth % 2 : depth);
}

gol_status plan_stripe(const gol_setup *setup, const gol_tuning *tuning, int ranks, int rank, stripe_spec *spec,
                       gol_error *error) {
    const kernel_table *kernel = NULL;
    gol_status status = check_setup(setup, tuning, error);
    if (status == GOL_OK) {
        status = kernel_choose(tuning->kernel, &kernel, error);
    }
    if (status != GOL_OK) {
        return status;
    }
    const bool pocket = ranks == 1 && fits_pocket(setup->rows, setup->cols);
    const bool rewinds = tuning->look_back > 0 || (setup->cycle_check && setup->viruses == 0);
    *spec = (stripe_spec){
        .grid_rows = setup->rows,
        .cols = setup->cols,
        .rule = setup->rule,
        .wrap = setup->edges == GOL_EDGES_WRAP,
        .has_viruses = setup->viruses > 0,
        .is_dense = setup->soup,
        .pocket = pocket,
        .max_depth = deepest_pass(setup, ranks, pocket),
        .slots = rewinds ? SLOTS : 1,
        .threads = tuning->threads,
        .kernel = kernel,
    };
    split_rows(setup->rows, ranks, rank, &spec->first_row, &spec->rows);
    ENSURE(spec->rows == 0 || stripe_spec_is_valid(spec));
    return GOL_OK;
}

uint64_t block_words(const stripe_spec *spec, int64_t rows) {
    return (uint64_t)(rows * gol_rule_planes(spec->rule) * gol_row_words(spec->cols));
}

int64_t block_rows(const stripe_spec *spec) {
    enum { BLOCK_WORDS = 1 << 15 };
    if (spec->pocket) {
        return spec->rows;
    }
    return min64(max64(BLOCK_WORDS / (int64_t)block_words(spec, TILE_ROWS), 1) * TILE_ROWS, spec->rows);
}

uint64_t plan_memory(const gol_setup *setup, const stripe_spec *spec) {
    const uint64_t swarm = swarm_memory(setup, spec->slots);
    if (spec->rows == 0) {
        return swarm;
    }
    stripe_spec filled = *spec;
    filled.slots = setup->soup ? (int)min64(spec->slots, SLOT_ORIGIN) : spec->slots;
    const double share = (double)min64(spec->rows + (int64_t)2 * spec->max_depth, setup->rows) / (double)setup->rows;
    const uint64_t landings = (uint64_t)(share * setup->viruses * spec->max_depth);
    const uint64_t blocks = (uint64_t)min64(spec->threads, divide_up(spec->rows, block_rows(spec)));
    return size_add(size_add(swarm, stripe_memory(&filled, landings)),
                    size_multiply(blocks * sizeof(uint64_t), block_words(spec, block_rows(spec))));
}

static gol_status refuse(const gol_setup *setup, uint64_t needed, uint64_t available, const char *whose,
                         gol_error *error) {
    char needed_text[SIZE_TEXT_SIZE];
    char available_text[SIZE_TEXT_SIZE];
    return FAIL(error, GOL_NO_MEMORY,
                "a grid of %" PRId64 " rows and %" PRId64 " columns%s needs %s of memory %s, which has %s; "
                "use more ranks, on more nodes%s",
                setup->rows, setup->cols, setup->viruses > 0 ? " with its viruses" : "", size_text(needed, needed_text),
                whose, size_text(available, available_text), setup->viruses > 0 ? ", or fewer viruses" : "");
}

gol_status plan_check_memory(const gol_team *team, const gol_setup *setup, const stripe_spec *spec, gol_error *error) {
    /* Asking the system takes longer than playing a small game, whose allocations are checked anyway. */
    enum { TOO_SMALL_FOR_NODE = 16 << 20, TOO_SMALL_FOR_PROCESS = 1 << 20 };
    const uint64_t needed = plan_memory(setup, spec);
    const uint64_t on_node = comm_sum_on_node(team, needed);
    const uint64_t node_has = on_node > TOO_SMALL_FOR_NODE ? machine_node_memory() : UINT64_MAX;
    const uint64_t process_has = needed > TOO_SMALL_FOR_PROCESS ? machine_process_memory() : UINT64_MAX;
    gol_status status = GOL_OK;
    if (needed > process_has && process_has < node_has) {
        status = refuse(setup, needed, process_has, "in one process", error);
    } else if (on_node > node_has) {
        status = refuse(setup, on_node, node_has, "on one node", error);
    }
    return gol_team_agree(team, status, error);
}

gol_status gol_plan_rank(const gol_setup *setup, const gol_tuning *tuning, int ranks, int rank, gol_plan *plan,
                         gol_error *error) {
    REQUIRE(setup != NULL && plan != NULL && error != NULL);
    if (rank < 0 || rank >= ranks) {
        return FAIL(error, GOL_BAD_ARGUMENT, "there is no rank %d among %d", rank, ranks);
    }
    gol_tuning chosen = tuning != NULL ? *tuning : (gol_tuning){0};
    chosen.threads = chosen.threads != 0 ? chosen.threads : gol_team_threads(NULL);
    stripe_spec spec;
    const gol_status status = plan_stripe(setup, &chosen, ranks, rank, &spec, error);
    if (status == GOL_OK) {
        *plan = (gol_plan){spec.first_row, spec.rows, plan_memory(setup, &spec)};
    }
    return status;
}

uint64_t gol_plan_history(int64_t generations) {
    REQUIRE(generations >= 0 && generations <= GOL_MAX_GENERATION);
    return history_memory(generations + 1);
}
