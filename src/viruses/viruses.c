#include "viruses/viruses.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <Random123/philox.h>
#include <string.h>

/* Viruses are drawn a round at a time, in bounded memory. Fewer than WORTH_THREADS moves go to one thread. */
enum { ROUND_VIRUSES = 2048, WORTH_THREADS = 2048 };

static bool walks(const gol_config *config) { return config->viruses > 0 && config->viruses_walk; }

static int walker_slots(const gol_config *config, int slots) {
    return walks(config) ? (int)min64(slots, SLOT_ORIGIN) : 0;
}

static uint64_t round_landings(const gol_config *config) {
    return (uint64_t)min64(config->viruses, ROUND_VIRUSES) * MAX_DEPTH;
}

uint64_t swarm_memory(const gol_config *config, int slots) {
    return (uint64_t)((walker_slots(config, slots) + walks(config)) * config->viruses) * sizeof(virus_place) +
           round_landings(config) * sizeof(landing);
}

bool swarm_create(virus_swarm *swarm, const gol_config *config, int slots) {
    swarm->config = config;
    if (config->viruses == 0) {
        return true;
    }
    for (int slot = 0; slot < walker_slots(config, slots); slot++) {
        swarm->walkers[slot] = memory_zeroed((uint64_t)config->viruses, sizeof(virus_place));
        if (swarm->walkers[slot] == NULL) {
            return false;
        }
    }
    swarm->drawn = memory_resize(NULL, round_landings(config), sizeof *swarm->drawn);
    swarm->earlier = walks(config) ? memory_resize(NULL, (uint64_t)config->viruses, sizeof *swarm->earlier) : NULL;
    return swarm->drawn != NULL && (swarm->earlier != NULL || !walks(config));
}

void swarm_free(virus_swarm *swarm) {
    for (int slot = 0; slot < SLOTS; slot++) {
        memory_free(swarm->walkers[slot]);
    }
    memory_free(swarm->earlier);
    memory_free(swarm->drawn);
}

static philox4x32_ctr_t draw(const gol_config *config, int64_t virus, int64_t generation) {
    const philox4x32_ctr_t counter = {{(uint32_t)virus, 0, (uint32_t)generation, (uint32_t)(generation >> 32)}};
    const philox4x32_key_t key = {{(uint32_t)config->seed, (uint32_t)(config->seed >> 32)}};
    return philox4x32(counter, key);
}

/* Post: (high * 2^32 + low) * side / 2^64, rounded down. A side has 31 bits, so nothing overflows. */
static int32_t scale(uint32_t high, uint32_t low, int64_t side) {
    return (int32_t)((high * (uint64_t)side + (low * (uint64_t)side >> 32)) >> 32);
}

static virus_place jump(const gol_config *config, philox4x32_ctr_t random) {
    return (virus_place){scale(random.v[0], random.v[1], config->rows), scale(random.v[2], random.v[3], config->cols)};
}

static virus_place walk(const gol_config *config, philox4x32_ctr_t random, virus_place from) {
    static const virus_place steps[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    const int64_t row = (int64_t)from.row + steps[random.v[0] % 8].row;
    const int64_t col = (int64_t)from.col + steps[random.v[0] % 8].col;
    if (row >= 0 && row < config->rows && col >= 0 && col < config->cols) {
        return (virus_place){(int32_t)row, (int32_t)col};
    }
    return config->wraps ? (virus_place){(int32_t)modulo(row, config->rows), (int32_t)modulo(col, config->cols)} : from;
}

void swarm_place(virus_swarm *swarm) {
    for (int64_t virus = 0; walks(swarm->config) && virus < swarm->config->viruses; virus++) {
        swarm->walkers[SLOT_LIVE][virus] = jump(swarm->config, draw(swarm->config, virus, 0));
    }
}

void swarm_copy(virus_swarm *swarm, slot_id to, slot_id from) {
    REQUIRE(to != SLOT_ORIGIN && from != SLOT_ORIGIN);
    if (walks(swarm->config)) {
        memcpy(swarm->walkers[to], swarm->walkers[from], (size_t)swarm->config->viruses * sizeof(virus_place));
    }
}

static void move_virus(virus_swarm *swarm, int64_t virus, int64_t generation, int depth, landing *landings) {
    const gol_config *const config = swarm->config;
    virus_place *const walker = walks(config) ? &swarm->walkers[SLOT_LIVE][virus] : NULL;
    for (int step = 0; step < depth; step++) {
        const philox4x32_ctr_t random = draw(config, virus, generation + 1 + step);
        const virus_place place = walker != NULL ? walk(config, random, *walker) : jump(config, random);
        landings[step] = (landing){place.row, place.col, step};
        if (walker != NULL) {
            *walker = place;
        }
    }
}

static void move_round(virus_swarm *swarm, int64_t first, int64_t count, int64_t generation, int depth, int threads) {
    if (threads == 1 || count * depth < WORTH_THREADS) {
        /* Even a team of one thread costs system calls, which a small game would feel. */
        for (int64_t i = 0; i < count; i++) {
            move_virus(swarm, first + i, generation, depth, swarm->drawn + i * depth);
        }
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads)
    for (int64_t i = 0; i < count; i++) {
        move_virus(swarm, first + i, generation, depth, swarm->drawn + i * depth);
    }
}

bool swarm_advance(virus_swarm *swarm, int64_t generation, int depth, stripe *target) {
    REQUIRE(generation >= 0 && depth >= 1 && depth <= MAX_DEPTH);
    bool ok = true;
    for (int64_t first = 0; first < swarm->config->viruses; first += ROUND_VIRUSES) {
        const int64_t count = min64(ROUND_VIRUSES, swarm->config->viruses - first);
        move_round(swarm, first, count, generation, depth, stripe_threads(target));
        ok = ok && stripe_land(target, swarm->drawn, count * depth);
    }
    return ok;
}

void swarm_remember(virus_swarm *swarm, int64_t generation) {
    if (walks(swarm->config)) {
        memcpy(swarm->earlier, swarm->walkers[SLOT_LIVE], (size_t)swarm->config->viruses * sizeof(virus_place));
        swarm->earlier_generation = generation;
    }
}

virus_place swarm_find(const virus_swarm *swarm, uint32_t virus, int64_t now, int64_t generation) {
    const gol_config *const config = swarm->config;
    REQUIRE(virus < config->viruses && generation <= now);
    if (!walks(config)) {
        return jump(config, draw(config, virus, generation));
    }
    if (generation == now) {
        return swarm->walkers[SLOT_LIVE][virus];
    }
    /* A step into a dead edge cannot be undone, so the walk is made again. */
    REQUIRE(swarm->earlier_generation <= generation);
    virus_place place = swarm->earlier[virus];
    for (int64_t next = swarm->earlier_generation + 1; next <= generation; next++) {
        place = walk(config, draw(config, virus, next), place);
    }
    return place;
}
