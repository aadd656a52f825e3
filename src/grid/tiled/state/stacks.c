#include "grid/tiled/state/stacks.h"

#include "base/memory.h"

#include <string.h>

void stacks_add(stack_list *list, const tile_layout *layout, sector *of, unsigned tiles) {
    while (tiles != 0) {
        const int first = __builtin_ctz(tiles);
        const int length = __builtin_ctz(~(tiles >> first));
        list->stacks[list->count] = (tile_stack){.work_before = list_work(*list),
                                                 .sector = of,
                                                 .tile_col = of->tile_col,
                                                 .band = of->band,
                                                 .tile_row = (int32_t)(of->band * layout->band_tiles + first),
                                                 .first = (int16_t)first,
                                                 .length = (int16_t)length};
        list->count++;
        tiles &= ~0U << (first + length);
    }
}

bool stacks_append(stack_list *list, const tile_layout *layout, sector *of, unsigned tiles) {
    tile_stack *const stacks = memory_reserve(list->stacks, &list->capacity, list->count + MOST_STACKS, sizeof *stacks);
    if (stacks == NULL) {
        return false;
    }
    list->stacks = stacks;
    stacks_add(list, layout, of, tiles);
    return true;
}

/* The rows that batches of the longest stacks take, if none may be longer than `most`. */
static int64_t rows_if_cut(const int *lengths, int count, int lanes, int most) {
    enum { OVERHEAD_ROWS = 2 * MAX_DEPTH };
    int of_length[MAX_BAND_TILES + 1] = {0};
    for (int i = 0; i < count; i++) {
        const int parts = (lengths[i] + most - 1) / most;
        of_length[(lengths[i] + parts - 1) / parts] += parts;
    }
    int64_t rows = 0;
    for (int length = most, spare_lanes = 0; length >= 1; length--) {
        const int batches = (int)divide_up(max64(of_length[length] - spare_lanes, 0), lanes);
        rows += (int64_t)batches * (length * TILE_ROWS + OVERHEAD_ROWS);
        spare_lanes += batches * lanes - of_length[length];
    }
    return rows;
}

/* A pattern often has one or two long stacks among short ones. Cut up, they fill a batch's lanes instead of leaving
 * most of them idle. */
bool stacks_level(stack_list *list, const tile_layout *layout, int lanes) {
    enum { FEW = 128, SHORT = 2 };
    int lengths[FEW];
    int count = 0;
    int longest = 0;
    for (int64_t i = 0; i < list->count && list->count <= FEW; i++) {
        lengths[count] = list->stacks[i].length;
        longest = (int)max64(longest, lengths[count]);
        count += lengths[count] > SHORT;
    }
    int most = longest;
    int64_t least = longest > SHORT + 1 ? rows_if_cut(lengths, count, lanes, longest) : 0;
    for (int parts = 2; parts <= lanes && divide_up(longest, parts) > SHORT; parts++) {
        const int cut = (int)divide_up(longest, parts);
        const int64_t rows = rows_if_cut(lengths, count, lanes, cut);
        most = rows < least ? cut : most;
        least = min64(rows, least);
    }
    if (most == longest) {
        return true;
    }
    tile_stack whole[FEW];
    const int64_t uncut = list->count;
    memcpy(whole, list->stacks, (size_t)uncut * sizeof *whole);
    list->count = 0;
    bool ok = true;
    for (const tile_stack *stack = whole; stack < whole + uncut; stack++) {
        const int parts = (stack->length + most - 1) / most;
        for (int part = 0; part < parts && ok; part++) {
            const uint64_t tiles =
                low_bits(stack->length * (part + 1) / parts) & ~low_bits(stack->length * part / parts);
            ok = stacks_append(list, layout, stack->sector, (unsigned)tiles << stack->first);
        }
    }
    return ok;
}
