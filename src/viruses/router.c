#include "viruses/router.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "comm/comm.h"

#include <math.h>
#include <omp.h>
#include <string.h>

enum {
    ROUNDS_A_PASS = 8,      /* so that most of the traffic is hidden behind work, and the boxes are small */
    WORTH_A_MESSAGE = 1024, /* places, below which fewer rounds are better */
    LARGEST_BOX = 8192,     /* stays in the cache */
    SMALLEST_PART = 32      /* of a box, for one thread */
};

/* One thread's progress through its share of a task. */
typedef struct packer {
    _Alignas(CACHE_LINE) int64_t next;
    int64_t end;
    bool is_full;
    int32_t *filled; /* [stripes]: of its part of each box */
} packer;

/* A box is a heading and up to `capacity` places. The heading's row is their count, and its column says whether the
 * sender has more. Invariant: threads * part <= capacity. */
struct virus_router {
    const partition *split;
    comm_exchange *exchange;
    int rank, stripes, threads, max_depth;
    bool wraps;
    int64_t capacity, part;
    uint64_t stripes_per_row;            /* times 2^32 */
    virus_place *outgoing, *incoming[2]; /* a box for each stripe; rounds take turns with the incoming ones */
    bool *is_linked;                     /* [stripes]: whether the next round is with that rank too */
    int32_t *counts;                     /* holds each packer's `filled` */
    packer packers[];
};

/* The same on all ranks. */
static int64_t box_capacity(const gol_config *config, int stripes, int max_depth) {
    const int64_t expected = config->viruses * max_depth / stripes / stripes;
    const int64_t nearly_always = expected + 5 * (int64_t)sqrt((double)expected) + SMALLEST_PART;
    return min64(max64(expected / ROUNDS_A_PASS, min64(nearly_always, WORTH_A_MESSAGE)), LARGEST_BOX);
}

uint64_t router_memory(const gol_config *config, int stripes, int max_depth) {
    const int64_t capacity = box_capacity(config, stripes, max_depth);
    return (uint64_t)stripes *
           (3 * (uint64_t)(capacity + 1) * sizeof(virus_place) + (uint64_t)capacity / SMALLEST_PART * sizeof(int32_t));
}

virus_router *router_create(const gol_team *team, const partition *split, const gol_config *config, int max_depth,
                            int threads) {
    REQUIRE(split->stripes > 1 && gol_team_rank(team) < split->stripes);
    const int64_t capacity = box_capacity(config, split->stripes, max_depth);
    const int64_t boxes = split->stripes * (capacity + 1);
    virus_router *const router = memory_aligned(1, sizeof *router + (size_t)threads * sizeof(packer));
    if (router == NULL) {
        return NULL;
    }
    *router = (virus_router){.split = split,
                             .rank = gol_team_rank(team),
                             .stripes = split->stripes,
                             .threads = threads,
                             .max_depth = max_depth,
                             .wraps = config->wraps,
                             .capacity = capacity,
                             .stripes_per_row = ((uint64_t)split->stripes << 32) / (uint64_t)config->rows};
    router->part = max64(capacity / threads, SMALLEST_PART);
    router->exchange = comm_exchange_create(team, split->stripes, (size_t)(capacity + 1) * sizeof(virus_place));
    router->outgoing = memory_resize(NULL, 3 * (uint64_t)boxes, sizeof(virus_place));
    router->is_linked = memory_zeroed((uint64_t)split->stripes, sizeof(bool));
    const int64_t counts = divide_up(split->stripes, CACHE_LINE) * CACHE_LINE;
    router->counts = memory_aligned((uint64_t)(capacity / router->part * counts), sizeof(int32_t));
    if (router->exchange == NULL || router->outgoing == NULL || router->is_linked == NULL || router->counts == NULL) {
        router_free(router);
        return NULL;
    }
    router->incoming[0] = router->outgoing + boxes;
    router->incoming[1] = router->outgoing + 2 * boxes;
    for (int thread = 0; thread < threads && thread < capacity / router->part; thread++) {
        router->packers[thread].filled = router->counts + thread * counts;
    }
    return router;
}

void router_free(virus_router *router) {
    if (router != NULL) {
        comm_exchange_free(router->exchange);
        memory_free(router->outgoing);
        memory_free(router->is_linked);
        memory_free(router->counts);
        memory_free(router);
    }
}

static int packer_count(const virus_router *router) {
    return (int)min64(router->threads, router->capacity / router->part);
}

static virus_place *box_of(const virus_router *router, virus_place *boxes, int rank) {
    return boxes + rank * (router->capacity + 1);
}

/* The stripe above or below another, or NO_RANK beyond a dead edge. */
static int neighbour_of(const virus_router *router, int rank, int direction) {
    const int next = rank + direction;
    return next >= 0 && next < router->stripes ? next : router->wraps ? (int)modulo(next, router->stripes) : NO_RANK;
}

/* One thread's parts of the outgoing boxes. */
typedef struct box_parts {
    virus_place *first;
    int32_t *filled;
    int64_t stride, size;
} box_parts;

/* Post: whether that part is now full. */
static inline bool put_in_box(box_parts parts, int64_t rank, virus_place place) {
    const int32_t filled = parts.filled[rank]++;
    parts.first[rank * parts.stride + filled] = place;
    return filled + 1 == parts.size;
}

/* Gives a place near the border of its stripe to the neighbours, once each. Post: whether a part is now full. */
static bool put_beside(const virus_router *router, box_parts parts, int owner, virus_place place, int64_t reach) {
    const int64_t *const first_row = router->split->first_row;
    const int above = place.row - reach < first_row[owner] ? neighbour_of(router, owner, -1) : NO_RANK;
    const int below = place.row + reach >= first_row[owner + 1] ? neighbour_of(router, owner, 1) : NO_RANK;
    const bool above_is_full = above != NO_RANK && put_in_box(parts, above, place);
    return (below != NO_RANK && below != above && put_in_box(parts, below, place)) || above_is_full;
}

/* Gives a place to every rank that needs it. Post: whether a part is now full. */
static bool put_anywhere(const virus_router *router, const route_task *task, box_parts parts, virus_place place) {
    if (task->kind == ROUTE_NUMBERS) {
        return put_in_box(parts, place.virus / task->share, place);
    }
    if (task->kind == ROUTE_GHOSTS) {
        return put_beside(router, parts, router->rank, place, router->max_depth);
    }
    const int owner = partition_owner(router->split, place.row);
    const int64_t reach = task->kind == ROUTE_LANDINGS ? router->max_depth - 1 - (int64_t)place.step : 0;
    const bool is_full = put_beside(router, parts, owner, place, reach);
    return put_in_box(parts, owner, place) || is_full;
}

/* Puts places into their stripes' boxes for as long as each is well inside the stripe that even ones would give it, and
 * its part has room to spare. Post: returns the first that it has not taken. */
__attribute__((noinline)) static const virus_place *put_inner(const virus_router *router, box_parts parts,
                                                              const virus_place *place, const virus_place *end) {
    const int64_t *const first_row = router->split->first_row;
    const uint64_t stripes_per_row = router->stripes_per_row;
    const int64_t reach = router->max_depth;
    for (; place < end; place++) {
        const int64_t row = place->row;
        const int64_t owner = (int64_t)((uint64_t)row * stripes_per_row >> 32);
        const int32_t filled = parts.filled[owner];
        if (row - reach < first_row[owner] || row + reach >= first_row[owner + 1] || filled + 1 == parts.size) {
            break;
        }
        parts.filled[owner] = filled + 1;
        parts.first[owner * parts.stride + filled] = *place;
    }
    return place;
}

/* Sorts places into one thread's parts of the boxes. Post: returns how many it took before one was full. */
static int pack(virus_router *router, const route_task *task, int thread, const virus_place *places, int count) {
    packer *const own = &router->packers[thread];
    const box_parts parts = {router->outgoing + 1 + thread * router->part, own->filled, router->capacity + 1,
                             router->part};
    const bool is_by_row = task->kind == ROUTE_LANDINGS || task->kind == ROUTE_WALKERS;
    const virus_place *place = places;
    while (place < places + count && !own->is_full) {
        place = is_by_row ? put_inner(router, parts, place, places + count) : place;
        own->is_full = place < places + count && put_anywhere(router, task, parts, *place++);
    }
    return (int)(place - places);
}

static void fill_parts(virus_router *router, const route_task *task, int thread) {
    packer *const own = &router->packers[thread];
    memset(own->filled, 0, (size_t)router->stripes * sizeof *own->filled);
    own->is_full = false;
    /* What is made and does not fit is made again, so small parts get little at a time. */
    const int64_t at_once = min64(max64(router->part * router->stripes / 8, SMALLEST_PART), LANDINGS_AT_ONCE);
    while (own->next < own->end && !own->is_full) {
        virus_place places[LANDINGS_AT_ONCE];
        const int made = task->make(task->context, own->next, (int)min64(own->end - own->next, at_once), places);
        own->next += pack(router, task, thread, places, made);
    }
}

/* Moves the threads' parts of a box together, and writes its heading. */
static void close_box(virus_router *router, int rank, bool has_more) {
    virus_place *const box = box_of(router, router->outgoing, rank);
    int32_t count = router->packers[0].filled[rank];
    for (int thread = 1; thread < packer_count(router); thread++) {
        const int32_t filled = router->packers[thread].filled[rank];
        memmove(box + 1 + count, box + 1 + thread * router->part, (size_t)filled * sizeof *box);
        count += filled;
    }
    *box = (virus_place){.row = count, .col = has_more};
}

static bool has_more(const virus_router *router) {
    bool more = false;
    for (int thread = 0; thread < packer_count(router); thread++) {
        more = more || router->packers[thread].next < router->packers[thread].end;
    }
    return more;
}

static void fill_boxes(virus_router *router, const route_task *task) {
#pragma omp parallel num_threads(task->count > LANDINGS_AT_ONCE ? router->threads : 1)
    {
#pragma omp for schedule(static, 1)
        for (int thread = 0; thread < packer_count(router); thread++) {
            fill_parts(router, task, thread);
        }
        const bool more = has_more(router);
#pragma omp for schedule(static) nowait
        for (int rank = 0; rank < router->stripes; rank++) {
            close_box(router, rank, more);
        }
    }
}

/* Takes this rank's box to itself, if it is wanted, and the `incoming` ones. Each thread takes a slice of each. */
static bool take_boxes(virus_router *router, const route_task *task, bool with_own, virus_place *incoming) {
    bool ok = true;
#pragma omp parallel num_threads(task->kind == ROUTE_LANDINGS ? router->threads : 1) reduction(&& : ok)
    for (int rank = 0, thread = omp_get_thread_num(); rank < router->stripes; rank++) {
        const bool is_own = rank == router->rank;
        const virus_place *const box = box_of(router, is_own ? router->outgoing : incoming, rank);
        const int64_t count = is_own && !with_own ? 0 : box->row;
        const int64_t first = count * thread / omp_get_num_threads();
        const int64_t end = count * (thread + 1) / omp_get_num_threads();
        ok = (first == end || task->take(task->context, thread, box + 1 + first, end - first)) && ok;
        if (thread == 0 && with_own && count > 0) {
            comm_exchange_poll(router->exchange);
        }
    }
    return ok;
}

/* Every rank starts with the one after it, so that none gets all the first messages. */
static void send_boxes(virus_router *router, virus_place *incoming) {
    for (int distance = 1; distance < router->stripes; distance++) {
        const int rank = (router->rank + distance) % router->stripes;
        const virus_place *const box = box_of(router, router->outgoing, rank);
        REQUIRE(router->is_linked[rank] || box->row == 0);
        *box_of(router, incoming, rank) = (virus_place){0};
        if (router->is_linked[rank]) {
            comm_exchange_add(router->exchange, (comm_side){rank, box, box_of(router, incoming, rank)},
                              (size_t)(box->row + 1) * sizeof *box);
        }
    }
}

bool router_run(virus_router *router, const route_task *task) {
    for (int thread = 0; thread < packer_count(router); thread++) {
        router->packers[thread].next = task->count * thread / packer_count(router);
        router->packers[thread].end = task->count * (thread + 1) / packer_count(router);
    }
    for (int rank = 0; rank < router->stripes; rank++) {
        const bool is_neighbour =
            rank == neighbour_of(router, router->rank, -1) || rank == neighbour_of(router, router->rank, 1);
        router->is_linked[rank] = rank != router->rank && (task->kind != ROUTE_GHOSTS || is_neighbour);
        *box_of(router, router->incoming[1], rank) = (virus_place){0};
    }
    bool ok = true;
    int round = 0;
    for (bool goes_on = true; goes_on; round++) {
        virus_place *const incoming = router->incoming[round % 2];
        fill_boxes(router, task);
        send_boxes(router, incoming);
        ok = take_boxes(router, task, true, router->incoming[1 - round % 2]) && ok;
        ok = (round > 0 || task->meanwhile == NULL || task->meanwhile(task->context)) && ok;
        comm_exchange_finish(router->exchange);
        goes_on = false;
        const bool more = has_more(router);
        for (int rank = 0; rank < router->stripes; rank++) {
            router->is_linked[rank] = router->is_linked[rank] && (more || box_of(router, incoming, rank)->col != 0);
            goes_on = goes_on || router->is_linked[rank];
        }
    }
    return take_boxes(router, task, false, router->incoming[1 - round % 2]) && ok;
}
