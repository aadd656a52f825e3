#include "viruses/swarm.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <omp.h>
#include <string.h>

enum {
    FEW_A_STRIPE = 32,    /* drawing so many viruses' moves for a pass takes about as long as one message */
    WORTH_THREADS = 4096, /* moves */
    WALKERS_AT_ONCE = 4096
};

static bool is_spread(const gol_config *config, int stripes) {
    return stripes > 1 && config->viruses > (int64_t)FEW_A_STRIPE * stripes;
}

static int walker_slots(const gol_config *config, const stripe_spec *spec) {
    return config->viruses > 0 && config->viruses_walk ? (int)min64(spec->slots, SLOT_ORIGIN) : 0;
}

/* Walkers are spread evenly over the grid, so a stripe and its halos seldom have more. */
static int64_t likely_walkers(const gol_config *config, const stripe_spec *spec, int stripes) {
    const double mean = (double)config->viruses * (double)(spec->rows + 2L * spec->max_depth) / (double)config->rows;
    return is_spread(config, stripes) ? min64((int64_t)(mean + 4 * sqrt(mean)), config->viruses) : config->viruses;
}

/* Two slots more stand for a checkpoint's share and for swarm_remember. Those who ask a spread swarm for its walkers
 * pay for that themselves. */
uint64_t swarm_memory(const gol_config *config, const stripe_spec *spec, int stripes) {
    const int slots = walker_slots(config, spec);
    const uint64_t walkers = slots > 0 ? (uint64_t)((slots + 2) * likely_walkers(config, spec, stripes)) : 0;
    return walkers * sizeof(virus_place) +
           (is_spread(config, stripes) ? router_memory(config, stripes, spec->max_depth) : 0);
}

/* All slots grow together, so that a snapshot cannot fail. */
static bool make_room(virus_swarm *swarm, int64_t capacity) {
    for (int slot = 0; slot < swarm->slots; slot++) {
        virus_place *const walkers = memory_resize(swarm->of_slot[slot].walkers, (uint64_t)capacity, sizeof *walkers);
        if (walkers == NULL) {
            return false;
        }
        swarm->of_slot[slot].walkers = walkers;
    }
    swarm->capacity = capacity;
    return true;
}

bool swarm_create(virus_swarm *swarm, const gol_team *team, const partition *split, const gol_config *config,
                  const stripe_spec *spec, int threads) {
    *swarm = (virus_swarm){config,
                           spec,
                           gol_team_rank(team),
                           split->stripes,
                           is_spread(config, split->stripes),
                           .slots = walker_slots(config, spec)};
    if (swarm->is_spread && spec->rows > 0) {
        swarm->router = router_create(team, split, config, spec->max_depth, threads);
        if (swarm->router == NULL) {
            return false;
        }
    }
    return swarm->slots == 0 || make_room(swarm, likely_walkers(config, spec, split->stripes));
}

void swarm_free(virus_swarm *swarm) {
    for (int slot = 0; slot < SLOTS; slot++) {
        memory_free(swarm->of_slot[slot].walkers);
    }
    memory_free(swarm->known);
    router_free(swarm->router);
}

bool swarm_keep(virus_swarm *swarm, slot_id slot, const uint64_t *words, int count) {
    REQUIRE((int)slot < swarm->slots);
    walker_list *const list = &swarm->of_slot[slot];
    if (list->count + count > swarm->capacity && !make_room(swarm, (list->count + count) * 9 / 8)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        list->walkers[list->count++] = walker_in(words, i);
    }
    return true;
}

void swarm_copy(virus_swarm *swarm, slot_id to, slot_id from) {
    REQUIRE(to != SLOT_ORIGIN && from != SLOT_ORIGIN);
    if (swarm->slots > 0) {
        const walker_list *const list = &swarm->of_slot[from];
        memcpy(swarm->of_slot[to].walkers, list->walkers, (size_t)list->count * sizeof *list->walkers);
        swarm->of_slot[to].count = list->count;
    }
}

int64_t swarm_first_of(const virus_swarm *swarm, int rank) {
    return swarm->config->viruses * min64(rank, swarm->stripes) / swarm->stripes;
}

/* One pass, for the viruses first..first + count - 1: by number if they jump, else by their place in the live list. */
typedef struct swarm_pass {
    virus_swarm *swarm;
    stripe *target;
    int64_t generation;
    int depth;
    int64_t first, count;
} swarm_pass;

static swarm_pass own_share(swarm_pass pass) {
    const virus_swarm *const swarm = pass.swarm;
    pass.first = swarm->is_spread ? swarm_first_of(swarm, swarm->rank) : 0;
    pass.count = swarm->is_spread ? swarm_first_of(swarm, swarm->rank + 1) - pass.first : swarm->config->viruses;
    return pass;
}

static void make_jumps(void *context, int step, int64_t first, int count, uint64_t *cells) {
    const swarm_pass *const pass = context;
    moves_jump(pass->swarm->config, pass->swarm->spec->kernel, pass->generation + 1 + step, pass->first + first, count,
               cells);
}

static bool take_landings(void *context, int thread, int step, const uint64_t *cells, int count) {
    return stripe_land(((const swarm_pass *)context)->target, thread, step, cells, count);
}

/* The jumps are numbered step by step. */
static bool jump_here(swarm_pass *pass, int thread, int64_t first, int64_t end) {
    bool ok = true;
    while (first < end && ok) {
        uint64_t cells[LANDINGS_AT_ONCE];
        const int step = (int)(first / pass->count);
        const int count = (int)min64(min64(end, (step + 1) * pass->count) - first, LANDINGS_AT_ONCE);
        make_jumps(pass, step, first - step * pass->count, count, cells);
        ok = take_landings(pass, thread, step, cells, count);
        first += count;
    }
    return ok;
}

/* Many walkers take each step together, since the stripe's lists for one step fit the cache. */
static bool walk_here(const swarm_pass *pass, int thread, int64_t first, int64_t end) {
    const virus_swarm *const swarm = pass->swarm;
    bool ok = true;
    for (; first < end; first += WALKERS_AT_ONCE) {
        virus_place *const walkers = swarm->of_slot[SLOT_LIVE].walkers + pass->first + first;
        const int count = (int)min64(end - first, WALKERS_AT_ONCE);
        uint64_t directions[WALKERS_AT_ONCE];
        uint64_t cells[WALKERS_AT_ONCE];
        moves_directions(swarm->config, swarm->spec->kernel, pass->generation, pass->depth, walkers, count, directions);
        for (int i = 0; i < divide_up(count, MAX_LANES) * MAX_LANES; i++) {
            cells[i] = i < count ? cell_word(walkers[i]) : 0;
        }
        for (int step = 0; step < pass->depth; step++) {
            for (int done = 0; done < count; done += LANDINGS_AT_ONCE) {
                const int part = (int)min64(count - done, LANDINGS_AT_ONCE);
                moves_walk(swarm->config, step, directions + done, cells + done, part);
                ok = ok && stripe_land(pass->target, thread, step, cells + done, part);
            }
        }
        for (int i = 0; i < count; i++) {
            walkers[i] = place_at(cells[i], walkers[i].virus);
        }
    }
    return ok;
}

/* Moves one thread's share of the pass's viruses, and lands them in this rank's stripe. */
static bool move_share(swarm_pass *pass, int thread, int threads) {
    const bool walks = pass->swarm->slots > 0;
    const int64_t total = walks ? pass->count : pass->count * pass->depth;
    const int64_t first = total * thread / threads;
    const int64_t end = total * (thread + 1) / threads;
    return walks ? walk_here(pass, thread, first, end) : jump_here(pass, thread, first, end);
}

static bool move_here(void *context) {
    swarm_pass *const pass = context;
    /* Even a team of one thread costs system calls, which a small game would feel. */
    if (stripe_threads(pass->target) == 1 || pass->count * pass->depth < WORTH_THREADS) {
        return move_share(pass, 0, 1);
    }
    bool ok = true;
#pragma omp parallel num_threads(stripe_threads(pass->target)) reduction(&& : ok)
    ok = move_share(pass, omp_get_thread_num(), omp_get_num_threads());
    return ok;
}

static void make_origins(void *context, int step, int64_t first, int count, uint64_t *words) {
    (void)step;
    const swarm_pass *const pass = context;
    uint64_t cells[LANDINGS_AT_ONCE];
    moves_jump(pass->swarm->config, pass->swarm->spec->kernel, 0, pass->first + first, count, cells);
    for (ptrdiff_t i = 0; i < count; i++) {
        const virus_place walker = place_at(cells[i], (uint32_t)(pass->first + first + i));
        walkers_to_words(&walker, 1, words + i * WALKER_WORDS);
    }
}

static bool take_walkers(void *context, int thread, int step, const uint64_t *words, int count) {
    (void)thread, (void)step;
    return swarm_keep(((swarm_pass *)context)->swarm, SLOT_LIVE, words, count);
}

/* Gives each rank the walkers that it keeps in generation 0. */
static bool place_walkers(swarm_pass pass) {
    pass = own_share(pass);
    pass.swarm->of_slot[SLOT_LIVE].count = 0;
    if (pass.swarm->is_spread) {
        return router_run(pass.swarm->router,
                          &(route_task){ROUTE_WALKERS, pass.count, 1, .context = &pass, make_origins, take_walkers});
    }
    bool ok = true;
    for (int64_t first = 0; first < pass.count && ok; first += LANDINGS_AT_ONCE) {
        uint64_t words[LANDINGS_AT_ONCE * WALKER_WORDS];
        const int count = (int)min64(pass.count - first, LANDINGS_AT_ONCE);
        make_origins(&pass, 0, first, count, words);
        ok = swarm_keep(pass.swarm, SLOT_LIVE, words, count);
    }
    return ok;
}

/* The walkers near the stripe's borders follow the pass's own in the live list. */
static void make_ghosts(void *context, int step, int64_t first, int count, uint64_t *words) {
    (void)step;
    const swarm_pass *const pass = context;
    walkers_to_words(pass->swarm->of_slot[SLOT_LIVE].walkers + pass->count + first, count, words);
}

/* Reorders the walkers from `first` on. Post: those in rows top..end - 1 come first; returns where the others start. */
static int64_t gather_within(const walker_list *list, int64_t first, int64_t top, int64_t end) {
    int64_t others = list->count;
    while (first < others) {
        const virus_place walker = list->walkers[first];
        if (walker.row >= top && walker.row < end) {
            first++;
        } else {
            list->walkers[first] = list->walkers[--others];
            list->walkers[others] = walker;
        }
    }
    return others;
}

/* A walker within a pass of a border is copied to the neighbour as a *ghost*, like a row of a halo. Both ranks walk it,
 * and the one in whose stripe it ends keeps it. The others are walked while the ghosts travel. */
static bool walk_with_ghosts(swarm_pass pass) {
    const stripe_spec *const spec = pass.swarm->spec;
    walker_list *const live = &pass.swarm->of_slot[SLOT_LIVE];
    const int64_t end = spec->first_row + spec->rows;
    pass.count = gather_within(live, 0, spec->first_row + spec->max_depth, end - spec->max_depth);
    const bool has_ghosts =
        router_run(pass.swarm->router, &(route_task){ROUTE_GHOSTS, live->count - pass.count, 1, .context = &pass,
                                                     make_ghosts, take_walkers, move_here});
    pass.first = pass.count;
    pass.count = live->count - pass.first;
    const bool has_moved = move_here(&pass);
    live->count = gather_within(live, pass.first, spec->first_row, end);
    return has_ghosts && has_moved;
}

bool swarm_advance(virus_swarm *swarm, int64_t generation, int depth, stripe *target) {
    REQUIRE(generation >= 0 && depth >= 1 && depth <= swarm->spec->max_depth);
    if (swarm->config->viruses == 0 || (swarm->is_spread && swarm->router == NULL)) {
        return true;
    }
    const swarm_pass pass = {swarm, target, generation, depth, 0, 0};
    const bool is_placed = swarm->slots == 0 || generation > 0 || place_walkers(pass);
    swarm_pass share = own_share(pass);
    if (!swarm->is_spread) {
        return is_placed && move_here(&share);
    }
    if (swarm->slots > 0) {
        return walk_with_ghosts(pass) && is_placed;
    }
    return router_run(swarm->router,
                      &(route_task){ROUTE_LANDINGS, share.count, depth, .context = &share, make_jumps, take_landings});
}
