#include "cli/dealer.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/batch.h"
#include "cli/paths.h"
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_COST = 2048,          /* a 360x360 grid, or so */
    MOST_COST_FACTOR = 128,     /* how much larger a shared game may be, when each worker has that many */
    MOST_GAME_BYTES = 4 << 20,  /* of one shared game's cells and results */
    BYTES_PER_THREAD = 1 << 20, /* a batch is full at this; it then stays in the cache */
    MESSAGE_BYTES = 64 << 10    /* batches and results travel in such pieces */
};

/* Batches are made long enough to hide the cost of dealing them, and short enough to keep reports coming. */
static const double SHORT_BATCH_SECONDS = 0.1;
static const double LONG_BATCH_SECONDS = 1;

/* Invariant: 0 <= dealt - collected <= ranks, and quota >= threads. */
struct game_dealer {
    const game_stage *stage;
    int ranks, threads;
    batch_player *player;
    spool batch;         /* being filled on the root, and being played elsewhere */
    batch_result played; /* by this process */

    /* The root's: */
    int64_t games, quota; /* that `batch` has, and may have */
    uint64_t bytes;
    int64_t dealt, collected; /* batches */
    int64_t games_done;
    bool extended; /* the rule of all games in hand, which decides their CSV columns */
    spool cells;   /* of the game that is being read */
    batch_result received;
};

gol_status dealer_read_sharing(bool *shares, gol_error *error) {
    const char *const choice = getenv("GOL_SHARE_GAMES");
    *shares = choice == NULL || strcmp(choice, "0") != 0;
    if (*shares && choice != NULL && choice[0] != '\0' && strcmp(choice, "1") != 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "GOL_SHARE_GAMES needs 0 or 1, not '%s'", choice);
    }
    return GOL_OK;
}

bool game_is_small(const game_entry *entry) { return entry_cost(entry) <= SMALL_COST; }

/* Post: the most that the game adds to a batch and its result. */
static uint64_t game_bytes(const options *chosen, const game_entry *entry) {
    const uint64_t cells = entry->origin == FROM_SOUP ? 0 : (uint64_t)entry_words(entry) * sizeof(uint64_t);
    const uint64_t rows = chosen->stats == NULL ? 0 : (uint64_t)(chosen->generations / chosen->every) + 2;
    return size_add(size_add(cells, report_size(chosen, entry)), size_multiply(rows, STATS_ROW_SIZE));
}

bool dealer_suits(const options *chosen, const game_entry *entry, int64_t workers) {
    /* A later game's file must not appear if an earlier game fails. */
    if (workers == 1 || has_per_game_files(chosen) || option_given(chosen, OPTION_WATCH)) {
        return false;
    }
    const int64_t known_games = max64(entry->number, max64(chosen->games, chosen->file_count));
    const int64_t factor = max64(1, min64(known_games / workers, MOST_COST_FACTOR));
    return known_games > 1 && entry_cost(entry) <= SMALL_COST * factor && game_bytes(chosen, entry) <= MOST_GAME_BYTES;
}

static void send_spool(const gol_team *team, int rank, const spool *bytes) {
    const uint64_t size = bytes->size;
    gol_team_send(team, rank, &size, sizeof size);
    for (int64_t at = 0; at < (int64_t)size; at += MESSAGE_BYTES) {
        gol_team_send(team, rank, bytes->bytes + at, (size_t)min64((int64_t)size - at, MESSAGE_BYTES));
    }
}

/* Takes all that was sent even if `bytes` cannot grow, so that the sender never hangs. Post: how much that was. */
static uint64_t receive_spool(const gol_team *team, int rank, spool *bytes) {
    uint64_t size = 0;
    gol_team_receive(team, rank, &size, sizeof size);
    bytes->size = 0;
    for (int64_t at = 0; at < (int64_t)size; at += MESSAGE_BYTES) {
        char piece[MESSAGE_BYTES];
        const size_t length = (size_t)min64((int64_t)size - at, MESSAGE_BYTES);
        gol_team_receive(team, rank, piece, length);
        spool_put(bytes, piece, length);
    }
    return size;
}

void dealer_serve(game_dealer *dealer) {
    const gol_team *const team = dealer->stage->team;
    REQUIRE(gol_team_rank(team) != 0);
    while (receive_spool(team, 0, &dealer->batch) > 0) {
        batch_play(dealer->player, &dealer->batch, &dealer->played);
        send_spool(team, 0, &dealer->played.report);
        send_spool(team, 0, &dealer->played.csv_rows);
        gol_team_send(team, 0, &dealer->played.verdict, sizeof dealer->played.verdict);
    }
}

static const batch_result *receive_result(game_dealer *dealer, int rank) {
    const gol_team *const team = dealer->stage->team;
    batch_result *const result = &dealer->received;
    (void)receive_spool(team, rank, &result->report);
    (void)receive_spool(team, rank, &result->csv_rows);
    gol_team_receive(team, rank, &result->verdict, sizeof result->verdict);
    (void)spool_status(&result->report, &result->verdict.failure);
    (void)spool_status(&result->csv_rows, &result->verdict.failure);
    return result;
}

static void adjust_quota(game_dealer *dealer, const batch_verdict *verdict) {
    if (verdict->seconds < SHORT_BATCH_SECONDS) {
        dealer->quota = max64(dealer->quota, 2 * verdict->games);
    } else if (verdict->seconds > LONG_BATCH_SECONDS) {
        dealer->quota = max64(dealer->threads, min64(dealer->quota, verdict->games / 2));
    }
}

static int rank_in_turn(const game_dealer *dealer, int64_t batch) { return (int)((batch + 1) % dealer->ranks); }

static void collect_batch(game_dealer *dealer) {
    REQUIRE(dealer->collected < dealer->dealt);
    const int rank = rank_in_turn(dealer, dealer->collected++);
    const batch_result *const result = rank == 0 ? &dealer->played : receive_result(dealer, rank);
    console *const out = dealer->stage->console;
    if (out->status != EXIT_DONE) {
        return;
    }
    gol_error error = {.status = GOL_OK};
    if (result->csv_rows.size > 0) {
        (void)stats_file_append(dealer->stage->csv, dealer->extended, result->csv_rows.bytes, result->csv_rows.size,
                                &error);
    }
    /* Games that the CSV has no columns for would not have been played one by one either. */
    if (error.status != GOL_BAD_INPUT) {
        spool_put(&out->report, result->report.bytes, result->report.size);
        console_flush(out);
    }
    if (error.status != GOL_OK || result->verdict.failure.status != GOL_OK) {
        console_fail(out, error.status != GOL_OK ? &error : &result->verdict.failure);
    }
    dealer->games_done += result->verdict.games;
    progress_games(&out->progress, dealer->games_done);
    adjust_quota(dealer, &result->verdict);
}

static void deal_batch(game_dealer *dealer) {
    if (dealer->dealt - dealer->collected == dealer->ranks) {
        collect_batch(dealer);
    }
    if (dealer->batch.size > 0 && dealer->stage->console->status == EXIT_DONE) {
        const int rank = rank_in_turn(dealer, dealer->dealt++);
        if (rank == 0) {
            batch_play(dealer->player, &dealer->batch, &dealer->played);
        } else {
            send_spool(dealer->stage->team, rank, &dealer->batch);
        }
        if (dealer->ranks == 1) {
            collect_batch(dealer);
        }
    }
    dealer->batch.size = 0;
    dealer->games = 0;
    dealer->bytes = 0;
    INVARIANT(dealer->dealt - dealer->collected <= dealer->ranks && dealer->quota >= dealer->threads);
}

void dealer_drain(game_dealer *dealer) {
    REQUIRE(gol_team_rank(dealer->stage->team) == 0);
    deal_batch(dealer);
    while (dealer->collected < dealer->dealt) {
        collect_batch(dealer);
    }
}

/* Reads apart from the batch, which the reader's callbacks may deal at any time. */
static gol_status read_cells(game_dealer *dealer, const game_entry *entry, gol_reader *reader, const uint64_t **words,
                             gol_error *error) {
    const size_t size = (size_t)entry_words(entry) * sizeof **words;
    void *const room = spool_reserve(&dealer->cells, size);
    if (room == NULL) {
        return spool_status(&dealer->cells, error);
    }
    const gol_rows rows = {.count = entry->setup.rows,
                           .cols = entry->setup.cols,
                           .planes = gol_rule_planes(entry->setup.rule),
                           .words = memset(room, 0, size)};
    *words = rows.words;
    return gol_reader_rows(reader, &rows, error);
}

gol_status dealer_add(game_dealer *dealer, const game_entry *entry, gol_reader *reader, gol_error *error) {
    const bool extended = entry->setup.rule.kind == GOL_RULE_EXTENDED;
    if (extended != dealer->extended) {
        dealer_drain(dealer);
        dealer->extended = extended;
    }
    const uint64_t *words = NULL;
    if (entry->origin != FROM_SOUP && read_cells(dealer, entry, reader, &words, error) != GOL_OK) {
        return error->status;
    }
    if (dealer->games == 0 && dealer->collected == dealer->dealt) {
        dealer->games_done = entry->number - 1;
    }
    batch_add(&dealer->batch, entry, words);
    dealer->games++;
    dealer->bytes += game_bytes(dealer->stage->chosen, entry);
    const bool full = dealer->games >= dealer->threads && dealer->bytes >= (uint64_t)dealer->threads * BYTES_PER_THREAD;
    if (full || dealer->games >= dealer->quota) {
        deal_batch(dealer);
    }
    return spool_status(&dealer->batch, error);
}

static void free_dealer(game_dealer *dealer) {
    if (dealer == NULL) {
        return;
    }
    spool *const buffers[] = {&dealer->batch,           &dealer->cells,           &dealer->played.report,
                              &dealer->played.csv_rows, &dealer->received.report, &dealer->received.csv_rows};
    for (size_t i = 0; i < sizeof buffers / sizeof(spool *); i++) {
        spool_free(buffers[i]);
    }
    batch_player_free(dealer->player);
    memory_free(dealer);
}

gol_status dealer_open(const game_stage *stage, game_dealer **dealer, gol_error *error) {
    REQUIRE(stage->console != NULL);
    game_dealer *const opened = memory_zeroed(1, sizeof *opened);
    if (opened != NULL) {
        opened->stage = stage;
        opened->ranks = gol_team_size(stage->team);
        opened->threads = gol_team_threads(stage->team);
        opened->quota = opened->threads;
        opened->player = batch_player_create(stage->chosen, opened->threads, stage->timing);
    }
    const bool made = opened != NULL && opened->player != NULL;
    const gol_status status =
        gol_team_agree(stage->team, made ? GOL_OK : FAIL_NO_MEMORY(error, "sharing games"), error);
    *dealer = status == GOL_OK ? opened : NULL;
    if (status != GOL_OK) {
        free_dealer(opened);
    }
    return status;
}

void dealer_close(game_dealer *dealer) {
    if (dealer != NULL && gol_team_rank(dealer->stage->team) == 0) {
        dealer_drain(dealer);
        for (int rank = 1; rank < dealer->ranks; rank++) {
            send_spool(dealer->stage->team, rank, &dealer->batch); /* an empty batch dismisses */
        }
    }
    free_dealer(dealer);
}
