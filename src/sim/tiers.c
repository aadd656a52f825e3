#include "sim/tiers.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/shares.h"

#include <string.h>

static const char PURPOSE[] = "a block of rows";

/* Post: returns the words of them all, which follow one another from `words` on, unless that is NULL. */
static int64_t lay_out(gol_patch *patches, int64_t count, uint64_t *words) {
    int64_t total = 0;
    for (gol_patch *patch = patches; patch < patches + count; patch++) {
        patch->words = words != NULL ? words + total : NULL;
        total += region_words(patch->region, patch->planes);
    }
    return total;
}

/* Post: the first patch from `index` on that starts a tier, or the list's count. */
static int64_t tier_start(const patch_list *list, int64_t index) {
    while (index > 0 && index < list->count && list->patches[index].region.row == list->patches[index - 1].region.row) {
        index++;
    }
    return index;
}

static void read_patch(tier_source from, const gol_patch *patch) {
    const gol_region where = {from.within.row + patch->region.row, from.within.col + patch->region.col,
                              patch->region.rows, patch->region.cols};
    if (!stripe_read(from.cells, from.slot, where, patch->words)) {
        memset(patch->words, 0, (size_t)region_words(where, patch->planes) * sizeof *patch->words);
    }
}

typedef struct tier_visit {
    tier_source from;
    patch_list list;
    tier_visitor *visit;
    void *context;
} tier_visit;

static gol_status visit_share(void *context, int share, int shares, gol_error *error) {
    const tier_visit *const all = context;
    const patch_list *const list = &all->list;
    int64_t first = tier_start(list, list->count * share / shares);
    const int64_t end = tier_start(list, list->count * (share + 1) / shares);
    uint64_t *words = NULL;
    int64_t capacity = 0;
    gol_status status = GOL_OK;
    for (int64_t count = 0; first < end && status == GOL_OK; first += count) {
        gol_patch *const patches = list->patches + first;
        count = tier_start(list, first + 1) - first;
        uint64_t *const room = memory_reserve(words, &capacity, lay_out(patches, count, NULL), sizeof *words);
        if (room == NULL) {
            status = FAIL_NO_MEMORY(error, PURPOSE);
            break;
        }
        words = room;
        (void)lay_out(patches, count, words);
        for (int64_t i = 0; i < count; i++) {
            read_patch(all->from, &patches[i]);
        }
        status = all->visit(all->context, share, (tier){patches, count}, error);
    }
    memory_free(words);
    return status;
}

gol_status tiers_visit(tier_source from, int shares, tier_visitor *visit, void *context, gol_error *error) {
    tier_visit all = {from, {0}, visit, context};
    gol_status status =
        stripe_list(from.cells, from.slot, from.within, &all.list) ? GOL_OK : FAIL_NO_MEMORY(error, PURPOSE);
    if (status == GOL_OK && all.list.count > 0) {
        const bool is_little = shares == 1 || lay_out(all.list.patches, all.list.count, NULL) <= BLOCK_WORDS;
        status = shares_run(is_little ? 1 : shares, visit_share, &all, error);
    }
    memory_free(all.list.patches);
    return status;
}

/* Announces a tier, or the end if it has no patches. The receiver answers whether it wants the tier. */
typedef struct tier_heading {
    int64_t patches, words;
} tier_heading;

typedef struct tier_sender {
    const gol_team *team;
    int rank;
    bool is_wanted;
} tier_sender;

static gol_status send_tier(void *context, int share, tier cells, gol_error *error) {
    (void)share, (void)error;
    tier_sender *const to = context;
    const gol_patch *const last = &cells.patches[cells.count - 1];
    const tier_heading heading = {cells.count,
                                  last->words - cells.patches->words + region_words(last->region, last->planes)};
    gol_team_send(to->team, to->rank, &heading, sizeof heading);
    gol_team_receive(to->team, to->rank, &to->is_wanted, sizeof to->is_wanted);
    if (!to->is_wanted) {
        return GOL_IO_ERROR; /* only ends the visit */
    }
    gol_team_send(to->team, to->rank, cells.patches, (size_t)cells.count * sizeof *cells.patches);
    gol_team_send(to->team, to->rank, cells.patches->words, (size_t)heading.words * sizeof(uint64_t));
    return GOL_OK;
}

gol_status tiers_send(tier_source from, const gol_team *team, int rank, gol_error *error) {
    tier_sender to = {team, rank, true};
    const gol_status status = tiers_visit(from, 1, send_tier, &to, error);
    if (!to.is_wanted) {
        return GOL_OK;
    }
    gol_team_send(team, rank, &(tier_heading){0}, sizeof(tier_heading));
    return status;
}

gol_status tiers_receive(const gol_team *team, int rank, tier_visitor *visit, void *context, gol_status status,
                         gol_error *error) {
    char *bytes = NULL;
    int64_t capacity = 0;
    for (bool is_wanted = true; is_wanted;) {
        tier_heading heading;
        gol_team_receive(team, rank, &heading, sizeof heading);
        if (heading.patches == 0) {
            break;
        }
        const size_t sizes[2] = {(size_t)heading.patches * sizeof(gol_patch), (size_t)heading.words * sizeof(uint64_t)};
        void *const room =
            status == GOL_OK ? memory_reserve(bytes, &capacity, (int64_t)(sizes[0] + sizes[1]), 1) : NULL;
        status = status == GOL_OK && room == NULL ? FAIL_NO_MEMORY(error, PURPOSE) : status;
        is_wanted = room != NULL;
        gol_team_send(team, rank, &is_wanted, sizeof is_wanted);
        if (room != NULL) {
            bytes = room;
            gol_team_receive(team, rank, bytes, sizes[0]);
            gol_team_receive(team, rank, bytes + sizes[0], sizes[1]);
            (void)lay_out(room, heading.patches, (void *)(bytes + sizes[0]));
            status = visit(context, 0, (tier){room, heading.patches}, error);
        }
    }
    memory_free(bytes);
    return status;
}
