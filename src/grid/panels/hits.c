#include "grid/panels/hits.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "grid/storage.h"

#include <string.h>

enum { IMAGES = 3 }; /* of a landing on a torus: in the stripe, and in each halo */

/* The row of tiles above the stripe is number 0. */
static int64_t group_of(int64_t row) { return (row + TILE_ROWS) / TILE_ROWS; }

/* A step can play a row more than the halo. The last group needs an end, and the sort one place more. */
static int64_t starts_of_step(const panel_layout *layout) { return group_of(layout->rows + MAX_DEPTH) + 3; }

/* Each landing is in two lists, which grow by half. */
uint64_t hits_memory(const stripe_spec *spec, const panel_layout *layout, uint64_t landings) {
    const uint64_t list =
        sizeof(hit_list) + 2UL * IMAGES * size_min((uint64_t)spec->viruses, LANDINGS_AT_ONCE) * sizeof(panel_hit);
    const uint64_t of_step = (uint64_t)layout->threads * list + (uint64_t)starts_of_step(layout) * sizeof(uint32_t);
    return spec->viruses > 0 ? MAX_DEPTH * of_step + 3 * landings * sizeof(panel_hit) : 0;
}

bool hits_create(panel_hits *hits) {
    if (hits->spec->viruses == 0) {
        return true;
    }
    const gol_ruleset *const rule = hits->spec->rule;
    for (unsigned planes = 0; planes < 1U << rule->planes; planes++) {
        hits->shown_as[planes] = (uint8_t)rule_shown_as(rule, (int)recode_cell(hits->spec, planes, false));
    }
    hits->collected = memory_zeroed((uint64_t)hits->layout->threads * MAX_DEPTH, sizeof *hits->collected);
    hits->starts = memory_zeroed((uint64_t)starts_of_step(hits->layout) * MAX_DEPTH, sizeof *hits->starts);
    return hits->collected != NULL && hits->starts != NULL;
}

void hits_free(panel_hits *hits) {
    for (int list = 0; hits->collected != NULL && list < hits->layout->threads * MAX_DEPTH; list++) {
        memory_free(hits->collected[list].hits);
    }
    for (int step = 0; step < MAX_DEPTH; step++) {
        memory_free(hits->sorted[step].hits);
    }
    memory_free(hits->collected);
    memory_free(hits->starts);
}

static hit_list *collected_by(const panel_hits *hits, ptrdiff_t thread, int step) {
    return &hits->collected[thread * MAX_DEPTH + step];
}

bool hits_add(panel_hits *hits, int thread, int step, const uint64_t *cells, int count) {
    const stripe_spec *const spec = hits->spec;
    hit_list *const own = collected_by(hits, thread, step);
    if (!RESERVE(own->hits, own->capacity, own->count + IMAGES * (int64_t)count)) {
        return false;
    }
    const int64_t around = spec->wrap ? spec->grid_rows : 0;
    for (int i = 0; i < count; i++) {
        const virus_place where = place_at(cells[i], 0);
        const int64_t in_stripe = where.row - spec->first_row;
        for (int64_t row = in_stripe - around; row <= in_stripe + around; row += spec->grid_rows) {
            if (row >= -spec->max_depth && row < spec->rows + spec->max_depth) {
                own->hits[own->count++] = (panel_hit){(int32_t)row, where.col};
            }
        }
    }
    return true;
}

/* A counting sort. */
bool hits_sort(panel_hits *hits, int step) {
    if (hits->starts == NULL) {
        return true;
    }
    const int64_t groups = starts_of_step(hits->layout);
    uint32_t *const starts = hits->starts + step * groups;
    memset(starts, 0, (size_t)groups * sizeof *starts);
    for (int thread = 0; thread < hits->layout->threads; thread++) {
        const hit_list own = *collected_by(hits, thread, step);
        for (int64_t i = 0; i < own.count; i++) {
            starts[group_of(own.hits[i].row) + 2]++;
        }
    }
    for (int64_t group = 1; group < groups; group++) {
        starts[group] += starts[group - 1];
    }
    hit_list *const sorted = &hits->sorted[step];
    sorted->count = starts[groups - 1];
    const bool has_room = RESERVE(sorted->hits, sorted->capacity, sorted->count);
    for (int thread = 0; thread < hits->layout->threads; thread++) {
        hit_list *const own = collected_by(hits, thread, step);
        for (int64_t i = 0; i < own->count && has_room; i++) {
            sorted->hits[starts[group_of(own->hits[i].row) + 1]++] = own->hits[i];
        }
        own->count = 0;
    }
    return has_room;
}

/* Post: returns the planes that the cell had. */
static unsigned infect(const panel_layout *layout, infected_rows where, int64_t row, int64_t col) {
    const panel_place place = panel_place_of(&layout->shape, col);
    uint64_t *word = panel_column(&layout->shape, where.cells, place.column) + row * layout->lanes + place.lane;
    unsigned old = 0;
    for (int plane = 0; plane < layout->shape.tile.planes; plane++, word += where.cells.plane_stride) {
        old |= (unsigned)(*word >> place.bit & 1) << plane;
        *word ^= (uint64_t)((old ^ where.planes) >> plane & 1) << place.bit;
    }
    return old;
}

static void recount(uint64_t *counts, ptrdiff_t shown, int change) {
    if (shown > 0) {
        counts[(shown - 1) * MAX_DEPTH] += (uint64_t)change;
    }
}

void hits_apply(const panel_hits *hits, int step, infected_rows where, uint64_t *counts) {
    if (hits->starts == NULL) {
        return;
    }
    const uint32_t *const starts = hits->starts + step * starts_of_step(hits->layout);
    const uint32_t end = starts[group_of(where.top + where.rows.end - 1) + 1];
    for (uint32_t i = starts[group_of(where.top + where.rows.first)]; i < end; i++) {
        const panel_hit hit = hits->sorted[step].hits[i];
        const int64_t row = hit.row - where.top;
        if (row < where.rows.first || row >= where.rows.end) {
            continue;
        }
        const unsigned old = infect(hits->layout, where, row, hit.col);
        if (row >= where.counted.first && row < where.counted.end) {
            recount(counts, hits->shown_as[old], -1);
            recount(counts, hits->shown_as[where.planes], 1);
        }
    }
}
