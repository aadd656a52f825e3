#include "viruses/places.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

/* All zeros stands for a walker of which nothing is known. */
typedef struct known_place {
    int32_t row, col;
    int64_t generation;
} known_place;

/* Only those who ask for walkers pay for this. Post: NULL if memory is short, which costs only time. */
static known_place *known_places(const virus_swarm *swarm) {
    known_place **const shared = (known_place **)&swarm->known;
    known_place *known = __atomic_load_n(shared, __ATOMIC_ACQUIRE);
    if (known != NULL) {
        return known;
    }
    known_place *const made = memory_zeroed((uint64_t)swarm->config->viruses, sizeof *made);
    if (__atomic_compare_exchange_n(shared, &known, made, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
        return made;
    }
    memory_free(made);
    return known;
}

void swarm_remember(virus_swarm *swarm, int64_t generation) {
    known_place *const known = swarm->slots > 0 && !swarm->is_spread && generation > 0 ? known_places(swarm) : NULL;
    const virus_place *const walkers = swarm->of_slot[SLOT_LIVE].walkers;
    for (int64_t virus = 0; known != NULL && virus < swarm->config->viruses; virus++) {
        known[virus] = (known_place){walkers[virus].row, walkers[virus].col, generation};
    }
}

virus_place swarm_find(const virus_swarm *swarm, uint32_t virus, int64_t now, int64_t generation) {
    const gol_config *const config = swarm->config;
    REQUIRE(virus < config->viruses && generation <= now);
    if (swarm->slots == 0 || generation == 0) {
        return move_jump(config, virus, generation);
    }
    if (generation == now && !swarm->is_spread) {
        return swarm->of_slot[SLOT_LIVE].walkers[virus];
    }
    /* A step into a dead edge cannot be undone, so the walk only goes forwards. */
    known_place *const known = known_places(swarm);
    const known_place from = known != NULL && known[virus].generation <= generation ? known[virus] : (known_place){0};
    virus_place walker = from.generation > 0 ? (virus_place){from.row, from.col, virus} : move_jump(config, virus, 0);
    for (int64_t next = from.generation + 1; next <= generation; next++) {
        walker = move_walk(config, walker, next);
    }
    if (known != NULL) {
        known[virus] = (known_place){walker.row, walker.col, generation};
    }
    return walker;
}

static void plot(virus_place place, gol_region region, uint64_t *bits) {
    const int64_t row = place.row - region.row;
    const int64_t col = place.col - region.col;
    if (row >= 0 && row < region.rows && col >= 0 && col < region.cols) {
        bits[(row * region.cols + col) / 64] |= UINT64_C(1) << (row * region.cols + col) % 64;
    }
}

void swarm_plot(const virus_swarm *swarm, int64_t now, gol_region region, uint64_t *bits) {
    if (swarm->slots > 0 && now > 0) {
        for (int64_t i = 0; i < swarm->of_slot[SLOT_LIVE].count; i++) {
            plot(swarm->of_slot[SLOT_LIVE].walkers[i], region, bits);
        }
        return;
    }
    const int64_t end = swarm_first_of(swarm, swarm->rank + 1);
    for (int64_t first = swarm_first_of(swarm, swarm->rank); first < end; first += LANDINGS_AT_ONCE) {
        uint64_t cells[LANDINGS_AT_ONCE];
        const int count = (int)min64(end - first, LANDINGS_AT_ONCE);
        moves_jump(swarm->config, swarm->spec->kernel, now, first, count, cells);
        for (int i = 0; i < count; i++) {
            plot(place_at(cells[i], 0), region, bits);
        }
    }
}

static int64_t share_size(const virus_swarm *swarm, int64_t granule) {
    return divide_up(divide_up(swarm->config->viruses, granule), swarm->stripes) * granule;
}

walker_share swarm_share(const virus_swarm *swarm, int64_t granule) {
    const int64_t all = swarm->config->viruses;
    const int64_t size = share_size(swarm, granule);
    return swarm->is_spread ? (walker_share){min64(swarm->rank * size, all), min64((swarm->rank + 1) * size, all), NULL}
                            : (walker_share){0, all, NULL};
}

/* Walkers on their way into a slot or the shares. */
typedef struct walker_transfer {
    virus_swarm *swarm;
    slot_id slot;
    walker_share share;
    const walker_list *source;
} walker_transfer;

static void make_from_slot(void *context, int step, int64_t first, int count, uint64_t *words) {
    (void)step;
    const walker_transfer *const from = context;
    walkers_to_words(from->source->walkers + first, count, words);
}

static void put_in_share(walker_share share, virus_place walker) {
    REQUIRE(walker.virus >= share.first && walker.virus < share.end);
    if (share.words != NULL) {
        share.words[walker.virus - share.first] = cell_word(walker);
    }
}

static bool take_into_share(void *context, int thread, int step, const uint64_t *words, int count) {
    (void)thread, (void)step;
    for (int i = 0; i < count; i++) {
        put_in_share(((const walker_transfer *)context)->share, walker_in(words, i));
    }
    return true;
}

void swarm_collect(const virus_swarm *swarm, slot_id slot, int64_t granule, uint64_t *words) {
    const walker_list *const list = &swarm->of_slot[slot];
    walker_transfer transfer = {.share = swarm_share(swarm, granule), .source = list};
    transfer.share.words = words;
    if (swarm->router != NULL) {
        (void)router_run(swarm->router, &(route_task){ROUTE_NUMBERS, list->count, 1, share_size(swarm, granule),
                                                      &transfer, make_from_slot, take_into_share, NULL});
        return;
    }
    for (int64_t i = 0; i < list->count; i++) {
        put_in_share(transfer.share, list->walkers[i]);
    }
}

static virus_place from_share(walker_share share, int64_t index) {
    return place_at(share.words[index], (uint32_t)(share.first + index));
}

static void make_from_share(void *context, int step, int64_t first, int count, uint64_t *words) {
    (void)step;
    for (ptrdiff_t i = 0; i < count; i++) {
        const virus_place walker = from_share(((const walker_transfer *)context)->share, first + i);
        walkers_to_words(&walker, 1, words + i * WALKER_WORDS);
    }
}

static bool take_into_slot(void *context, int thread, int step, const uint64_t *words, int count) {
    (void)thread, (void)step;
    const walker_transfer *const to = context;
    return swarm_keep(to->swarm, to->slot, words, count);
}

bool swarm_scatter(virus_swarm *swarm, slot_id slot, walker_share share) {
    walker_transfer transfer = {swarm, slot, share, NULL};
    const int64_t count = share.end - share.first;
    swarm->of_slot[slot].count = 0;
    if (swarm->router != NULL) {
        return router_run(swarm->router, &(route_task){ROUTE_WALKERS, count, 1, .context = &transfer, make_from_share,
                                                       take_into_slot});
    }
    for (int64_t i = 0; i < count; i++) {
        swarm->of_slot[slot].walkers[swarm->of_slot[slot].count++] = from_share(share, i);
    }
    return true;
}

bool swarm_take_over(virus_swarm *swarm, const virus_swarm *old) {
    bool ok = true;
    for (slot_id slot = SLOT_LIVE; (int)slot < swarm->slots; slot++) {
        const walker_list *const list = &old->of_slot[slot];
        if (swarm->router != NULL) {
            walker_transfer transfer = {swarm, slot, .source = list};
            ok = router_run(swarm->router, &(route_task){ROUTE_WALKERS, list->count, 1, .context = &transfer,
                                                         make_from_slot, take_into_slot}) &&
                 ok;
        }
        for (int64_t i = 0; swarm->router == NULL && i < list->count; i++) {
            swarm->of_slot[slot].walkers[swarm->of_slot[slot].count++] = list->walkers[i];
        }
    }
    return ok;
}
