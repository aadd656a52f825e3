#include "sim/play/rebuild.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "sim/plan.h"

#include <string.h>

bool borders_can_move(const gol_game *game) {
    return game->split.ranks > 1 && game->spec.grid_rows >= 2L * TILE_ROWS * game->split.ranks;
}

/* A border moves by whole tiles, so that each new tile of a stripe comes from one of its old ones. No stripe
 * gets shorter than a pass is deep. */
void borders_settle(const gol_game *game, int64_t *first_rows) {
    REQUIRE(borders_can_move(game));
    const int ranks = game->split.ranks;
    const int64_t *const old = game->split.first_row;
    first_rows[0] = 0;
    first_rows[ranks] = old[ranks];
    for (int rank = 1; rank < ranks; rank++) {
        const int64_t wished = max64(first_rows[rank], first_rows[rank - 1] + MAX_DEPTH + TILE_ROWS / 2);
        first_rows[rank] = old[rank] + divide_down(wished - old[rank] + TILE_ROWS / 2, TILE_ROWS) * TILE_ROWS;
    }
    for (int rank = ranks - 1; rank > 0; rank--) {
        const int64_t most = min64(first_rows[rank], first_rows[rank + 1] - MAX_DEPTH);
        first_rows[rank] = old[rank] + divide_down(most - old[rank], TILE_ROWS) * TILE_ROWS;
    }
    ENSURE(first_rows[1] >= MAX_DEPTH);
}

/* Rows of one slot on their way into the new stripe. */
typedef struct row_move {
    tier_source from;
    stripe *to;
} row_move;

static gol_status put_tier(void *context, int share, tier cells, gol_error *error) {
    const row_move *const move = context;
    for (const gol_patch *patch = cells.patches; patch < cells.patches + cells.count; patch++) {
        gol_region where = patch->region;
        where.row += move->from.within.row;
        if (!stripe_write(move->to, share, move->from.slot, where, patch->words)) {
            return FAIL_NO_MEMORY(error, "the new tiles");
        }
    }
    return GOL_OK;
}

/* Moves the rows that go from one rank to another, which may be the same. Post: false if memory was short here. */
static bool move_rows(const gol_game *game, const gol_game *old, slot_id slot, int from, int to, bool ok) {
    const int rank = gol_team_rank(game->team);
    const int64_t first = max64(old->split.first_row[from], game->split.first_row[to]);
    const int64_t end = min64(old->split.first_row[from + 1], game->split.first_row[to + 1]);
    if (first >= end || (rank != from && rank != to)) {
        return ok;
    }
    row_move move = {{old->stripe, slot, {first, 0, end - first, game->spec.cols}}, game->stripe};
    gol_error ignored;
    if (from == to) {
        return ok && tiers_visit(move.from, stripe_threads(game->stripe), put_tier, &move, &ignored) == GOL_OK;
    }
    return rank == from
               ? tiers_send(move.from, game->team, to, &ignored) == GOL_OK && ok
               : tiers_receive(game->team, from, put_tier, &move, ok ? GOL_OK : GOL_NO_MEMORY, &ignored) == GOL_OK;
}

/* All ranks take the moves in one order, so none waits for ever. Even ranks send before odd ones, or a shift of all
 * borders would go down the ranks one at a time. */
static bool move_slot(const gol_game *game, const gol_game *old, slot_id slot, bool ok) {
    const int rank = gol_team_rank(game->team);
    ok = stripe_can_inherit(&game->spec, &old->spec) ? ok : move_rows(game, old, slot, rank, rank, ok);
    for (int parity = 0; parity < 2; parity++) {
        for (int from = parity; from < old->split.stripes; from += 2) {
            const int last = partition_owner(&game->split, old->split.first_row[from + 1] - 1);
            for (int to = partition_owner(&game->split, old->split.first_row[from]); to <= last; to++) {
                ok = from == to ? ok : move_rows(game, old, slot, from, to, ok);
            }
        }
    }
    return ok;
}

static bool all_agree(const gol_game *game, bool ok) {
    uint64_t failures = !ok;
    comm_sum(game->team, &failures, 1);
    return failures == 0;
}

/* Collective. Pre: the game has its new spec and partition, and no parts. */
static bool take_over(gol_game *game, const gol_game *old) {
    gol_error ignored;
    if (plan_check_memory(game->team, &game->config, &game->spec, &ignored) != GOL_OK ||
        !all_agree(game, game_make_parts(game))) {
        return false;
    }
    bool ok = !stripe_can_inherit(&game->spec, &old->spec) || stripe_inherit(game->stripe, old->stripe);
    for (slot_id slot = SLOT_LIVE; slot < SLOTS; slot++) {
        if (slot != SLOT_LIVE && game->generation[slot] == game->generation[SLOT_LIVE]) {
            stripe_copy(game->stripe, slot, SLOT_LIVE);
        } else if (game->generation[slot] != NO_GENERATION) {
            ok = move_slot(game, old, slot, ok);
        }
    }
    stripe_add_updates(game->stripe, stripe_updates(old->stripe));
    return all_agree(game, swarm_take_over(&game->swarm, &old->swarm) && ok);
}

bool game_rebuild(gol_game *game, const int64_t *first_rows, const stripe_spec *like) {
    const size_t table_size = (size_t)(game->split.ranks + 1) * sizeof *first_rows;
    gol_game *const old = memory_resize(NULL, 1, sizeof *game + table_size);
    if (!all_agree(game, old != NULL) || old == NULL) {
        memory_free(old);
        return false;
    }
    memcpy(old, game, sizeof *game + table_size);
    old->split.first_row = old->first_rows;

    const int rank = gol_team_rank(game->team);
    memmove(game->first_rows, first_rows, table_size);
    game->spec = *like;
    game->spec.first_row = first_rows[rank];
    game->spec.rows = first_rows[rank + 1] - first_rows[rank];
    game->stripe = NULL;
    game->exchange = NULL;
    game->swarm = (virus_swarm){0};
    const bool is_done = take_over(game, old);
    game_free_parts(is_done ? old : game);
    if (!is_done) {
        memcpy(game, old, sizeof *game + table_size);
        game->split.first_row = game->first_rows;
    }
    memory_free(old);
    return is_done;
}
