/* Fuzzes checkpoints. One that is accepted must give a game that can be played, and written and restored again. */
#include <gol/checkpoint.h>

#include "config/config.h"
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A few bytes can ask for billions of generations, cells or viruses. */
enum { MOST_PASSES = 12, MOST_VIRUSES = 200, MOST_CELLS = 1 << 20, NAME_SIZE = 64 };

typedef struct watcher {
    int64_t counted, passes;
} watcher;

static gol_status expect_next(void *context, int64_t generation, const int64_t *counts, gol_error *error) {
    (void)counts;
    (void)error;
    FUZZ_CHECK(generation == ++((watcher *)context)->counted);
    return GOL_OK;
}

static bool has_had_enough(void *context, int64_t generation) {
    (void)generation;
    return ++((watcher *)context)->passes >= MOST_PASSES;
}

static uint64_t checksum_of(gol_game *game) {
    uint64_t checksum = 0;
    gol_error error;
    FUZZ_CHECK(gol_game_checksum(game, &checksum, &error) == GOL_OK);
    return checksum;
}

static void check_round_trip(gol_game *game, const gol_memo *memo, const gol_tuning *tuning) {
    char path[NAME_SIZE]; /* in memory, where a sync is free */
    (void)snprintf(path, sizeof path, "/dev/shm/gol-fuzz-%ld", (long)getpid());
    gol_game *again = NULL;
    gol_error error;
    const bool restored = gol_game_checkpoint(game, path, memo, &error) == GOL_OK &&
                          gol_game_restore(NULL, path, tuning, &again, &error) == GOL_OK;
    (void)unlink(path);
    FUZZ_CHECK(restored && gol_game_generation(again) == gol_game_generation(game));
    FUZZ_CHECK(checksum_of(again) == checksum_of(game));
    gol_game_free(again);
}

static void check_refusal(const char *path, const gol_error *error) {
    FUZZ_CHECK(error->status == GOL_BAD_INPUT && strstr(error->message, path) == error->message);
}

static void play_on(const char *path, const gol_checkpoint *checkpoint) {
    const gol_memo *const memo = gol_checkpoint_memo(checkpoint);
    const gol_tuning tuning = {.threads = 1, .look_back = memo->last > 1 ? memo->last : 1};
    gol_game *game = NULL;
    gol_error error;
    if (gol_game_restore(NULL, path, &tuning, &game, &error) != GOL_OK) {
        check_refusal(path, &error);
        return;
    }
    watcher seen = {.counted = gol_checkpoint_played(checkpoint)};
    gol_outcome outcome = GOL_PAUSED;
    const gol_hooks hooks = {&seen, expect_next, has_had_enough, {NULL}};
    const gol_status status = gol_game_advance(game, memo->generations, &hooks, &outcome, &error);
    FUZZ_CHECK(status == GOL_OK || status == GOL_TOO_FAR);
    check_round_trip(game, memo, &tuning);
    gol_game_free(game);
}

/* A soup is made again from its seed, and birth from nothing fills the grid, whatever the file's size. */
static bool is_small(const gol_config *config) {
    const bool may_fill = config->soup || config->rule.makes_life_from_nothing;
    return config->viruses <= MOST_VIRUSES && (!may_fill || config->rows * config->cols <= MOST_CELLS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int file = memfd_create("checkpoint", 0);
    FUZZ_CHECK(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[NAME_SIZE];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    gol_checkpoint *checkpoint = NULL;
    gol_error error;
    if (gol_checkpoint_open(path, &checkpoint, &error) != GOL_OK) {
        check_refusal(path, &error);
    } else if (is_small(gol_checkpoint_config(checkpoint))) {
        play_on(path, checkpoint);
    }
    gol_checkpoint_close(checkpoint);
    FUZZ_CHECK(close(file) == 0);
    return 0;
}
