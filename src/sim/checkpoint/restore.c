/* Making a game from a checkpoint. The root reads the description; then every rank reads its own rows. */
#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "formats/checkpoint/checkpoint.h"
#include "sim/checkpoint/get_cells.h"
#include "sim/checkpoint/rows.h"
#include "sim/checkpoint/walkers.h"
#include "sim/play/cycles.h"
#include "sim/play/rebuild.h"
#include "sim/play/settling.h"
#include "sim/play/timeline.h"

#include <errno.h>
#include <string.h>

typedef struct restoration {
    checkpoint_file file;
    checkpoint_contents contents;
    gol_game *game;
    kept_keys kept;
} restoration;

static gol_status read_on_root(const char *path, restoration *from, gol_error *error) {
    gol_checkpoint *checkpoint = NULL;
    if (checkpoint_file_open(path, &from->file, error) != GOL_OK ||
        checkpoint_read(&from->file, &checkpoint, error) != GOL_OK) {
        return error->status;
    }
    from->contents = checkpoint->contents;
    from->contents.memo.title = NULL;
    gol_checkpoint_close(checkpoint);
    return GOL_OK;
}

/* Rows from any file but the root's would fail their checksum, and a good checkpoint would be called damaged. */
static gol_status join_root(int rank, const char *path, restoration *from, gol_error *error) {
    const bool opened = checkpoint_file_open(path, &from->file, error) == GOL_OK;
    if (opened && checkpoint_file_matches(&from->file, &from->contents.list)) {
        return GOL_OK;
    }
    return FAIL(error, GOL_IO_ERROR, "%s: cannot read from rank %d: %s; choose a file system that all ranks share",
                path, rank, opened ? "it sees another file than rank 0" : strerror(errno));
}

/* Collective. Post: all ranks have the description, and the same file open. They try for a second, since the file may
 * be replaced between their opens, or show late on some machine. */
static gol_status read_description(const gol_team *team, const char *path, restoration *from, gol_error *error) {
    enum { MOST_TRIES = 10 };
    const int rank = gol_team_rank(team);
    from->file = (checkpoint_file){-1, path};
    for (int tries = 1;; tries++) {
        gol_status status = gol_team_agree(team, rank == 0 ? read_on_root(path, from, error) : GOL_OK, error);
        if (status != GOL_OK) {
            return status;
        }
        gol_team_broadcast(team, &from->contents, sizeof from->contents);
        if (gol_config_share(team, &from->contents.config, error) != GOL_OK) {
            return error->status;
        }
        status = gol_team_agree(team, rank == 0 ? GOL_OK : join_root(rank, path, from, error), error);
        if (status == GOL_OK || tries == MOST_TRIES) {
            return status;
        }
        checkpoint_file_close(&from->file);
        clock_pause(1.0 / MOST_TRIES);
    }
}

static const section *find(const restoration *from, section_kind kind, int64_t generation) {
    const int index = directory_find(&from->contents.list, kind, generation);
    REQUIRE(index >= 0);
    return &from->contents.list.sections[index];
}

static bool take_keys(history *past, const uint64_t *words, size_t count) {
    bool ok = true;
    for (size_t i = 0; i < count && ok; i++) {
        ok = history_append(past, words[i]);
    }
    return ok;
}

static gol_status read_keys(const restoration *from, const section *part, gol_error *error) {
    uint64_t *const words = memory_resize(NULL, 1, PIECE_SIZE);
    gol_status status = words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "a piece of the checkpoint");
    uint64_t sum = 0;
    for (uint64_t start = 0; start < part->size && status == GOL_OK; start += PIECE_SIZE) {
        const size_t count = size_min(PIECE_SIZE, part->size - start) / sizeof *words;
        status = section_read(&from->file, part, start, words, count * sizeof *words, &sum, error);
        swap_words(words, count);
        if (status == GOL_OK && !take_keys(&from->game->search.history, words, count)) {
            status = cycles_fail_for_memory(from->game->search.checked, error);
        }
    }
    memory_free(words);
    return status == GOL_OK ? section_verify(&from->file, part, sum, error) : status;
}

/* Post: the slot that has been filled with `generation` before `slot`, or `slot` itself. */
static slot_id earlier_copy(const gol_game *game, slot_id slot) {
    slot_id first = SLOT_LIVE;
    while (game->generation[first] != game->generation[slot]) {
        first++;
    }
    return first;
}

/* Collective. */
static gol_status read_cells(const restoration *from, slot_id slot, gol_error *error) {
    gol_game *const game = from->game;
    const section *const cells = contents_cells(&from->contents, game->generation[slot]);
    const stored_cells runs =
        cells->kind == SECTION_CELLS ? contents_runs(&from->contents, &from->file, cells) : (stored_cells){0};
    uint64_t sums[2] = {0};
    const gol_status status = runs.index != NULL ? cells_from_file(game, slot, runs, sums, error)
                                                 : rows_from_file(game, slot, &from->file, cells, &sums[1], error);
    comm_sum(game->team, sums, 2);
    if (gol_team_agree(game->team, status, error) != GOL_OK ||
        (runs.index != NULL && section_verify(&from->file, runs.index, sums[0], error) != GOL_OK)) {
        return error->status;
    }
    return section_verify(&from->file, cells, sums[1], error);
}

/* Collective. Pre: the game says which generation the slot is to hold. */
static gol_status fill_slot(const restoration *from, slot_id slot, gol_error *error) {
    gol_game *const game = from->game;
    const int64_t generation = game->generation[slot];
    if (earlier_copy(game, slot) != slot) {
        stripe_copy(game->stripe, slot, earlier_copy(game, slot));
        return GOL_OK;
    }
    if (read_cells(from, slot, error) != GOL_OK) {
        return error->status;
    }
    return has_walkers(&game->config, generation)
               ? walkers_from_file(game, slot, &from->file, find(from, SECTION_WALKERS, generation), error)
               : GOL_OK;
}

/* Snapshots that are read share nothing, so a thrifty game keeps only the one from which it would replay. */
static void keep_one_snapshot(gol_game *game) {
    const cycle_search *const search = &game->search;
    const int64_t front = game->config.cycle_check ? search->checked + 1 : game->played;
    const int64_t needed = search->state == CYCLE_SUSPECTED ? search->cycle.first : front;
    const int64_t start = timeline_start_before(game, needed);
    game->generation[SLOT_SNAPSHOT_A] = timeline_snapshot_of(game, start) != SLOT_LIVE ? start : NO_GENERATION;
    game->generation[SLOT_SNAPSHOT_B] = NO_GENERATION;
}

/* Any snapshots will do, as any generation can be replayed from 0. That one is a snapshot only for a cycle that is
 * being confirmed, which would otherwise start again. */
static void choose_snapshots(const restoration *from) {
    gol_game *const game = from->game;
    const directory *const list = &from->contents.list;
    const bool wants_origin = game->search.state == CYCLE_SUSPECTED && game->search.cycle.first == 0;
    slot_id slot = SLOT_SNAPSHOT_A;
    for (int i = 0; i < list->count && slot <= SLOT_SNAPSHOT_B && game_can_rewind(game); i++) {
        const section *const part = &list->sections[i];
        if (holds_cells(part) && part->generation != game->generation[SLOT_LIVE] &&
            (part->generation > 0 || wants_origin)) {
            game->generation[slot++] = part->generation;
        }
    }
    if (game->spec.is_thrifty) {
        keep_one_snapshot(game);
    }
}

/* Collective. Keys of another kind are left out, and the next play makes its own by replay. */
static gol_status restore_search(const restoration *from, gol_error *error) {
    gol_game *const game = from->game;
    cycle_search *const search = &game->search;
    const stored_search *const stored = &from->contents.search;
    if (from->contents.cycle.first != STORED_NONE) {
        search->state = CYCLE_PROVEN;
        search->cycle = from->contents.cycle;
        search->checked = search->cycle.repeat;
        return GOL_OK;
    }
    if (from->kept == KEPT_NONE) {
        return GOL_OK;
    }
    if (stored->thorough_from > search->thorough_from) {
        return section_refuse(&from->file, SECTION_SEARCH, error);
    }
    search->checked = stored->checked;
    search->thorough_from = stored->thorough_from;
    search->state = stored->suspect != STORED_NONE ? CYCLE_SUSPECTED : CYCLE_NONE;
    search->cycle = (gol_cycle){stored->suspect, stored->checked};
    gol_status status = GOL_OK;
    if (game_is_root(game)) {
        status = history_reserve(&search->history, search->checked + 1)
                     ? read_keys(from, find(from, SECTION_KEYS, 0), error)
                     : cycles_fail_for_memory(search->checked, error);
    }
    if (status == GOL_OK && from->kept == KEPT_SAMPLES && search->thorough_from <= search->checked) {
        cycles_forget_from(game, search->thorough_from);
    }
    return gol_team_agree(game->team, status, error);
}

/* Collective. Every rank reads all populations. */
static gol_status restore_settling(const restoration *from, gol_error *error) {
    gol_game *const game = from->game;
    settle_search *const search = &game->settling;
    if (settling_prepare(game, game->played, error) != GOL_OK) {
        return error->status;
    }
    const section *const part = find(from, SECTION_POPULATIONS, 0);
    uint64_t sum = 0;
    gol_status status = section_read(&from->file, part, 0, search->populations, part->size, &sum, error);
    status = status == GOL_OK ? section_verify(&from->file, part, sum, error) : status;
    search->count = game->played + 1;
    swap_words((uint64_t *)search->populations, (size_t)search->count);
    search->periodic_from = from->contents.periodic_from;
    settling_resume(game);
    return gol_team_agree(game->team, status, error);
}

/* Collective. Post: *is_done says whether there was the memory. */
static gol_status rebuild_by_cells(const restoration *from, const section *live, const stripe_spec *like, bool *is_done,
                                   gol_error *error) {
    gol_game *const game = from->game;
    int64_t *const first_rows = memory_zeroed((uint64_t)game->split.ranks + 1, sizeof *first_rows);
    gol_status status = game_agree_on_memory(game, first_rows != NULL, "the borders", error);
    if (status == GOL_OK) {
        status = cells_find_borders(game, contents_runs(&from->contents, &from->file, live), first_rows, error);
    }
    if (status == GOL_OK) {
        borders_settle(game, first_rows);
        *is_done = game_rebuild(game, first_rows, like);
    }
    memory_free(first_rows);
    return status;
}

/* Collective. Gives a blank game the width that the keys were made with, and stripes with equal parts of the cells, as
 * far as memory allows. */
static gol_status arrange_game(restoration *from, gol_error *error) {
    gol_game *const game = from->game;
    stripe_spec like = game->spec;
    from->kept = game->config.cycle_check ? stripe_adopt_keys(&like, from->contents.search.kind) : KEPT_NONE;
    const section *const live = contents_cells(&from->contents, from->contents.generation);
    bool is_done = false;
    if (live->kind == SECTION_CELLS && live->size > 0 && borders_can_move(game) &&
        rebuild_by_cells(from, live, &like, &is_done, error) != GOL_OK) {
        return error->status;
    }
    if (!is_done && stripe_fingerprint_kind(&like) != stripe_fingerprint_kind(&game->spec) &&
        !game_rebuild(game, game->first_rows, &like)) {
        /* Another width can take more memory at the worst. Counts hold in any. */
        from->kept = like.samples_by_count && game->spec.samples_by_count ? KEPT_SAMPLES : KEPT_NONE;
    }
    game->search.thorough_from = stripe_has_sample(&game->spec) ? INT64_MAX : 0;
    return GOL_OK;
}

/* Pre: the game is blank. */
static gol_status fill_game(restoration *from, gol_error *error) {
    gol_game *const game = from->game;
    const double start = game_clock(game);
    if (arrange_game(from, error) != GOL_OK) {
        return error->status;
    }
    game->generation[SLOT_LIVE] = from->contents.generation;
    game->played = from->contents.played;
    gol_status status = game->config.cycle_check ? restore_search(from, error) : GOL_OK;
    if (status == GOL_OK && stored_populations(&from->contents) > 0) {
        status = restore_settling(from, error);
    }
    choose_snapshots(from);
    for (slot_id slot = SLOT_LIVE; slot < SLOTS && status == GOL_OK; slot++) {
        if (game->generation[slot] != NO_GENERATION) {
            status = fill_slot(from, slot, error);
        }
    }
    /* Only the cycle check runs ahead of what was played. */
    if (status == GOL_OK && !game->config.cycle_check && game->generation[SLOT_LIVE] > game->played) {
        status = timeline_approach(&(play_call){.game = game, .error = error}, game->played);
    }
    game_charge(game, GOL_PHASE_IO, start);
    return status;
}

static gol_status restore(const gol_team *team, const char *path, const gol_tuning *tuning, bool drops_check,
                          gol_game **game, gol_error *error) {
    REQUIRE(path != NULL && game != NULL && error != NULL);
    *game = NULL;
    restoration from = {0};
    gol_status status = read_description(team, path, &from, error);
    if (status == GOL_OK) {
        gol_tuning chosen = tuning != NULL ? *tuning : (gol_tuning){0};
        chosen.look_back = chosen.look_back == 0 ? !from.contents.config.soup || drops_check : chosen.look_back;
        from.contents.config.cycle_check = from.contents.config.cycle_check && !drops_check;
        status = game_create(team, &from.contents.config, &chosen, true, &from.game, error);
    }
    if (status == GOL_OK) {
        status = fill_game(&from, error);
    }
    checkpoint_file_close(&from.file);
    if (status != GOL_OK) {
        gol_game_free(from.game);
        return status;
    }
    INVARIANT(game_is_valid(from.game));
    *game = from.game;
    return GOL_OK;
}

gol_status gol_game_restore(const gol_team *team, const char *path, const gol_tuning *tuning, gol_game **game,
                            gol_error *error) {
    return restore(team, path, tuning, false, game, error);
}

gol_status gol_game_restore_unchecked(const gol_team *team, const char *path, const gol_tuning *tuning, gol_game **game,
                                      gol_error *error) {
    return restore(team, path, tuning, true, game, error);
}
