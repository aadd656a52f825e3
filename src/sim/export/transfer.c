#include "sim/export/transfer.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "sim/own_rows.h"

#include <string.h>

typedef enum request_kind { REQUEST_READ, REQUEST_WRITE, REQUEST_END } request_kind;

typedef struct request {
    int64_t kind, first, count;
} request;

static void read_own(const gol_game *game, const gol_rows *block) {
    if (!stripe_read(game->stripe, SLOT_LIVE, block)) {
        memset(block->words, 0, block_bytes(block));
    }
}

static gol_status serve(gol_game *game, gol_rows block, gol_error *error) {
    bool ok = true;
    for (;;) {
        request next;
        gol_team_receive(game->team, 0, &next, sizeof next);
        if (next.kind == REQUEST_END) {
            return ok ? GOL_OK : FAIL_NO_MEMORY(error, "the grid");
        }
        block.first = next.first;
        block.count = next.count;
        if (next.kind == REQUEST_READ) {
            read_own(game, &block);
            gol_team_send(game->team, 0, block.words, block_bytes(&block));
        } else {
            gol_team_receive(game->team, 0, block.words, block_bytes(&block));
            ok = ok && stripe_write(game->stripe, 0, SLOT_LIVE, &block);
        }
    }
}

static void send_request(const gol_game *game, int rank, request_kind kind, const gol_rows *block) {
    const request next = {kind, block->first, block->count};
    gol_team_send(game->team, rank, &next, sizeof next);
}

static gol_status lead_block(gol_game *game, transfer_kind kind, const gol_rows *block, gol_row_sink *handle,
                             void *context, gol_error *error) {
    const int owner = partition_owner(&game->split, block->first);
    const bool is_own = owner == 0;
    if (kind == TRANSFER_IN) {
        memset(block->words, 0, block_bytes(block));
    } else if (is_own) {
        read_own(game, block);
    } else {
        send_request(game, owner, REQUEST_READ, block);
        gol_team_receive(game->team, owner, block->words, block_bytes(block));
    }
    const gol_status status = handle(context, block, error);
    if (status != GOL_OK || kind == TRANSFER_OUT) {
        return status;
    }
    if (is_own) {
        return stripe_write(game->stripe, 0, SLOT_LIVE, block) ? GOL_OK : FAIL_NO_MEMORY(error, "the grid");
    }
    send_request(game, owner, REQUEST_WRITE, block);
    gol_team_send(game->team, owner, block->words, block_bytes(block));
    return GOL_OK;
}

gol_status game_transfer(gol_game *game, transfer_kind kind, int64_t first, int64_t count, gol_row_sink *handle,
                         void *context, gol_error *error) {
    REQUIRE(game != NULL && error != NULL && first >= 0 && first + count <= game->config.rows);
    REQUIRE(handle != NULL || !game_is_root(game));
    const double start = game_clock(game);
    gol_rows block = block_new(game);
    gol_status status = game_agree_on_memory(game, block.words != NULL, "a block of rows", error);
    if (status != GOL_OK || block.words == NULL) {
        memory_free(block.words);
        return status;
    }
    if (game_is_root(game)) {
        for (block.first = first; block.first < first + count && status == GOL_OK; block.first += block.count) {
            block.count = block_rows_at(game, block.first, first + count);
            status = lead_block(game, kind, &block, handle, context, error);
        }
        for (int rank = 1; rank < gol_team_size(game->team); rank++) {
            send_request(game, rank, REQUEST_END, &block);
        }
    } else {
        status = serve(game, block, error);
    }
    memory_free(block.words);
    status = gol_team_agree(game->team, status, error);
    if (kind != TRANSFER_OUT && status == GOL_OK) {
        game->is_blank = false;
        game->config.soup = game->frozen_setup.soup = false;
        config_settle(&game->config);
        game_start_afresh(game);
    }
    game_charge(game, GOL_PHASE_IO, start);
    return status;
}

/* Collective. Post: the game has a stripe of dead cells, and *old is the one that it had; or nothing has changed. */
static gol_status renew_stripe(gol_game *game, stripe **old, gol_error *error) {
    stripe *const fresh = game->stripe != NULL ? stripe_create(&game->spec) : NULL;
    const gol_status status = game_agree_on_memory(game, fresh != NULL || game->stripe == NULL, "the grid", error);
    if (status != GOL_OK) {
        stripe_free(fresh);
        return status;
    }
    *old = game->stripe;
    game->stripe = fresh;
    return GOL_OK;
}

/* A source may fail half way, so the old cells are kept until it is through. A blank game has none to keep. */
gol_status gol_game_load(gol_game *game, gol_row_source *source, void *context, gol_error *error) {
    REQUIRE(game != NULL);
    const bool in_place = game->is_blank && game->played == 0;
    stripe *spare = NULL;
    if (!in_place && renew_stripe(game, &spare, error) != GOL_OK) {
        return error->status;
    }
    gol_status status = game_transfer(game, TRANSFER_IN, 0, game->config.rows, source, context, error);
    if (status != GOL_OK && !in_place) {
        stripe *const spoilt = game->stripe;
        game->stripe = spare;
        spare = spoilt;
    } else if (status == GOL_BAD_ARGUMENT && renew_stripe(game, &spare, error) != GOL_OK) {
        status = error->status;
    }
    stripe_free(spare);
    return status;
}

gol_status gol_game_export(gol_game *game, gol_row_sink *sink, void *context, gol_error *error) {
    REQUIRE(game != NULL);
    return game_transfer(game, TRANSFER_OUT, 0, game->config.rows, sink, context, error);
}
