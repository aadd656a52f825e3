#include "cli/batch.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/play.h"

#include <omp.h>
#include <string.h>

enum { TURNS_PER_THREAD = 16 }; /* enough to even out games of unlike length */

/* A game in a batch. Its cells follow, and then its title, padded so that the next game is aligned. */
typedef struct packed_game {
    game_entry entry;
    uint64_t cell_bytes, size;
} packed_game;

typedef struct span {
    size_t start, end;
} span;

/* A game, and where the thread that played it left the results. */
typedef struct ticket {
    const packed_game *game;
    int thread;
    span report, csv_rows;
} ticket;

/* One thread's results, in the order in which it played. */
typedef struct desk {
    run_timing timing;
    int64_t failed_game; /* its place in the batch, or INT64_MAX */
    spool report, csv_rows;
    gol_error failure;
} desk;

struct batch_player {
    const options *chosen;
    run_timing *timing;
    spool tickets;
    int threads;
    desk desks[];
};

void batch_add(spool *batch, const game_entry *entry, const uint64_t *words) {
    REQUIRE(batch->drain == NULL && (words == NULL) == (entry->origin == FROM_SOUP));
    const size_t cell_bytes = words == NULL ? 0 : (size_t)entry_words(entry) * sizeof *words;
    const size_t title_bytes = strlen(entry->title);
    const size_t padding = sizeof *words - title_bytes % sizeof *words;
    const packed_game game = {*entry, cell_bytes, sizeof game + cell_bytes + title_bytes + padding};
    spool_put(batch, &game, sizeof game);
    spool_put(batch, words, cell_bytes);
    spool_put(batch, entry->title, title_bytes);
    spool_put_repeated(batch, '\0', padding);
}

static gol_status unpack_rows(void *context, const gol_rows *rows, gol_error *error) {
    (void)error;
    const uint64_t *const words = context;
    const int64_t row_words = rows->planes * gol_row_words(rows->cols);
    memcpy(rows->words, words + rows->first * row_words, (size_t)(rows->count * row_words) * sizeof *words);
    return GOL_OK;
}

batch_player *batch_player_create(const options *chosen, int threads, run_timing *timing) {
    REQUIRE(threads >= 1);
    batch_player *const player = memory_zeroed(1, sizeof *player + (size_t)threads * sizeof(desk));
    if (player != NULL) {
        player->chosen = chosen;
        player->timing = timing;
        player->threads = threads;
    }
    return player;
}

void batch_player_free(batch_player *player) {
    if (player == NULL) {
        return;
    }
    for (int thread = 0; thread < player->threads; thread++) {
        spool_free(&player->desks[thread].report);
        spool_free(&player->desks[thread].csv_rows);
    }
    spool_free(&player->tickets);
    memory_free(player);
}

/* Post: how many games have a ticket; 0 if memory is short. */
static int64_t issue_tickets(batch_player *player, const spool *batch) {
    player->tickets.size = 0;
    for (size_t at = 0; at < batch->size;) {
        const ticket issued = {.game = (const void *)(batch->bytes + at)};
        spool_put(&player->tickets, &issued, sizeof issued);
        at += issued.game->size;
    }
    return (int64_t)(player->tickets.size / sizeof(ticket));
}

static void play_ticket(batch_player *player, ticket *job, int64_t place) {
    job->thread = omp_get_thread_num();
    desk *const own = &player->desks[job->thread];
    if (place > own->failed_game) {
        return;
    }
    char *const cells = (char *)(job->game + 1);
    game_entry entry = job->game->entry;
    entry.title = cells + job->game->cell_bytes;
    game_stage stage = {.chosen = player->chosen,
                        .threads = 1,
                        .report = &own->report,
                        .csv_rows = &own->csv_rows,
                        .timing = &own->timing};
    job->report.start = own->report.size;
    job->csv_rows.start = own->csv_rows.size;
    if (play_game(&stage, &entry, unpack_rows, cells, &own->failure) != GOL_OK) {
        own->failed_game = place;
    }
    job->report.end = own->report.size;
    job->csv_rows.end = own->csv_rows.size;
}

static void copy_span(spool *to, const spool *from, span part) {
    if (part.end > part.start) {
        spool_put(to, from->bytes + part.start, part.end - part.start);
    }
}

static void gather_results(const batch_player *player, const ticket *tickets, int64_t count, batch_result *result) {
    batch_verdict *const verdict = &result->verdict;
    for (; verdict->games < count; verdict->games++) {
        const ticket *const job = &tickets[verdict->games];
        const desk *const own = &player->desks[job->thread];
        if (own->failed_game == verdict->games) {
            verdict->failure = own->failure;
            return;
        }
        /* A spool that could not grow has lost the earlier games too. */
        if (spool_status(&own->report, &verdict->failure) != GOL_OK ||
            spool_status(&own->csv_rows, &verdict->failure) != GOL_OK) {
            return;
        }
        copy_span(&result->report, &own->report, job->report);
        copy_span(&result->csv_rows, &own->csv_rows, job->csv_rows);
    }
}

static void clear_desks(batch_player *player) {
    for (desk *own = player->desks; own < player->desks + player->threads; own++) {
        own->timing = (run_timing){0};
        own->failed_game = INT64_MAX;
        own->report.size = 0;
        own->csv_rows.size = 0;
    }
}

void batch_play(batch_player *player, const spool *batch, batch_result *result) {
    const double start = clock_seconds();
    const int64_t count = issue_tickets(player, batch);
    ticket *const tickets = (void *)player->tickets.bytes;
    const int threads = (int)max64(min64(player->threads, count), 1);
    clear_desks(player);
#pragma omp parallel for num_threads(threads) schedule(dynamic, 1 + count / threads / TURNS_PER_THREAD)
    for (int64_t place = 0; place < count; place++) {
        play_ticket(player, &tickets[place], place);
    }
    result->report.size = 0;
    result->csv_rows.size = 0;
    result->verdict = (batch_verdict){0};
    gather_results(player, tickets, count, result);
    const spool *const buffers[] = {batch, &player->tickets, &result->report, &result->csv_rows};
    for (size_t i = 0; i < sizeof buffers / sizeof(const spool *); i++) {
        (void)spool_status(buffers[i], &result->verdict.failure);
    }
    for (int thread = 0; thread < threads; thread++) {
        timing_add_thread(player->timing, &player->desks[thread].timing, threads);
    }
    result->verdict.seconds = clock_seconds() - start;
}
