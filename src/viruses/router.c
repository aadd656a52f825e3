#include "viruses/router.h"

#include "base/contract.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "comm/comm.h"

#include <math.h>
#include <omp.h>
#include <string.h>

/* Sizes are in words. */
enum {
    ROUNDS_A_PASS = 8,      /* so that most of the traffic is hidden behind work, and the boxes are small */
    WORTH_A_MESSAGE = 1024, /* below this, fewer rounds are better */
    LARGEST_BOX = 16384,    /* stays in the cache */
    SMALLEST_PART = 48,     /* of a box, for one thread */
    GROUP = 4,              /* landings that are packed at once */
    SPARE = GROUP + 1,      /* a part with less room is full, so a group and a heading always fit */
    LOOK_AHEAD = 64,        /* the lines of a box were last in the cache of the rank that read it */
    ZONES_A_STRIPE = 64,
    FEWEST_ZONES = 1024
};

/* A box is a heading and some runs; a run is a heading and places of one step. A heading counts the words that follow
 * it. Its tag is a run's step, or whether a box's sender has more. */
static uint64_t heading(int64_t words, int tag) { return (uint64_t)words | (uint64_t)tag << 32; }
static int64_t words_after(uint64_t heading) { return (int64_t)(heading & UINT32_MAX); }
static int tag_of(uint64_t heading) { return (int)(heading >> 32); }

/* One thread's part of a box. Invariant: run < next, and `run` is the heading, not yet written, of the last run. */
typedef struct box_part {
    uint64_t *run, *next, *full;
} box_part;

/* One thread's progress through its share of a task. */
typedef struct packer {
    _Alignas(CACHE_LINE) int64_t next;
    int64_t end;
    bool is_full;
    box_part *parts; /* [stripes] */
} packer;

/* Invariant: packer_count * part <= capacity, the words after a box's heading. */
struct virus_router {
    const partition *split;
    comm_exchange *exchange;
    int rank, stripes, threads, max_depth;
    bool wraps;
    int64_t capacity, part;
    /* A zone is 2^zone_shift rows. Its entry is the owner of its first row, as ~owner if a border is within a pass. */
    int32_t *zones;
    int zone_shift;
    uint64_t *outgoing, *incoming[2]; /* a box for each stripe; rounds take turns with the incoming ones */
    bool *is_linked;                  /* [stripes]: whether the next round is with that rank too */
    box_part *parts;                  /* holds each packer's */
    packer packers[];
};

/* The same on all ranks. */
static int64_t box_capacity(const gol_config *config, int stripes, int max_depth) {
    const int64_t expected = config->viruses * max_depth / stripes / stripes;
    const int64_t nearly_always = expected + 5 * (int64_t)sqrt((double)expected) + SMALLEST_PART;
    return min64(max64(expected / ROUNDS_A_PASS, min64(nearly_always, WORTH_A_MESSAGE)), LARGEST_BOX);
}

static int64_t box_size(int64_t capacity) { return 1 + capacity + MAX_LANES; }

static int64_t most_zones(int stripes) { return max64((int64_t)ZONES_A_STRIPE * stripes, FEWEST_ZONES); }

uint64_t router_memory(const gol_config *config, int stripes, int max_depth) {
    const int64_t capacity = box_capacity(config, stripes, max_depth);
    return (uint64_t)stripes * (3 * (uint64_t)box_size(capacity) * sizeof(uint64_t) +
                                (uint64_t)capacity / SMALLEST_PART * sizeof(box_part)) +
           (uint64_t)most_zones(stripes) * sizeof(int32_t);
}

static int packer_count(const virus_router *router) {
    return (int)min64(router->threads, router->capacity / router->part);
}

static void map_zones(virus_router *router) {
    const int64_t *const first_row = router->split->first_row;
    const int64_t last_row = first_row[router->stripes] - 1;
    router->zone_shift = 0;
    while (last_row >> router->zone_shift >= most_zones(router->stripes)) {
        router->zone_shift++;
    }
    for (int64_t zone = 0; zone <= last_row >> router->zone_shift; zone++) {
        const int owner = partition_owner(router->split, zone << router->zone_shift);
        const bool is_inner = (zone << router->zone_shift) - router->max_depth >= first_row[owner] &&
                              ((zone + 1) << router->zone_shift) + router->max_depth <= first_row[owner + 1];
        router->zones[zone] = is_inner ? owner : ~owner;
    }
}

virus_router *router_create(const gol_team *team, const partition *split, const gol_config *config, int max_depth,
                            int threads) {
    REQUIRE(split->stripes > 1 && gol_team_rank(team) < split->stripes);
    const int64_t capacity = box_capacity(config, split->stripes, max_depth);
    const int64_t boxes = split->stripes * box_size(capacity);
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
                             .part = max64(capacity / threads, SMALLEST_PART)};
    router->exchange = comm_exchange_create(team, split->stripes, (size_t)(capacity + 1) * sizeof(uint64_t));
    router->zones = memory_resize(NULL, (uint64_t)most_zones(split->stripes), sizeof(int32_t));
    router->outgoing = memory_zeroed(3 * (uint64_t)boxes, sizeof(uint64_t));
    router->is_linked = memory_zeroed((uint64_t)split->stripes, sizeof(bool));
    const int64_t parts = divide_up(split->stripes, 8) * 8; /* whole cache lines */
    router->parts = memory_aligned((uint64_t)(packer_count(router) * parts), sizeof(box_part));
    if (router->exchange == NULL || router->zones == NULL || router->outgoing == NULL || router->is_linked == NULL ||
        router->parts == NULL) {
        router_free(router);
        return NULL;
    }
    router->incoming[0] = router->outgoing + boxes;
    router->incoming[1] = router->outgoing + 2 * boxes;
    for (int thread = 0; thread < packer_count(router); thread++) {
        router->packers[thread].parts = router->parts + thread * parts;
    }
    map_zones(router);
    return router;
}

void router_free(virus_router *router) {
    if (router != NULL) {
        comm_exchange_free(router->exchange);
        memory_free(router->zones);
        memory_free(router->outgoing);
        memory_free(router->is_linked);
        memory_free(router->parts);
        memory_free(router);
    }
}

static uint64_t *box_of(const virus_router *router, uint64_t *boxes, int rank) {
    return boxes + rank * box_size(router->capacity);
}

static int width_of(const route_task *task) { return task->kind == ROUTE_LANDINGS ? 1 : WALKER_WORDS; }

/* The stripe above or below another, or NO_RANK beyond a dead edge. */
static int neighbour_of(const virus_router *router, int rank, int direction) {
    const int next = rank + direction;
    return next >= 0 && next < router->stripes ? next : router->wraps ? (int)modulo(next, router->stripes) : NO_RANK;
}

static void put_in_box(packer *own, int64_t rank, const uint64_t *place, int width) {
    box_part *const part = &own->parts[rank];
    for (int word = 0; word < width; word++) {
        *part->next++ = place[word];
    }
    own->is_full = own->is_full || part->next > part->full;
}

static int owner_of(const virus_router *router, int64_t row) {
    const int32_t entry = router->zones[row >> router->zone_shift];
    int owner = entry < 0 ? ~entry : entry;
    while (row >= router->split->first_row[owner + 1]) {
        owner++;
    }
    return owner;
}

/* Gives a place to every rank that needs it, once each. */
static void put_anywhere(const virus_router *router, const route_task *task, packer *own, int step,
                         const uint64_t *place) {
    if (task->kind == ROUTE_NUMBERS) {
        put_in_box(own, walker_in(place, 0).virus / task->share, place, WALKER_WORDS);
        return;
    }
    const int64_t *const first_row = router->split->first_row;
    const int64_t row = place_at(*place, 0).row;
    const int owner = owner_of(router, row);
    const int64_t reach = task->kind == ROUTE_LANDINGS ? router->max_depth - 1 - step
                          : task->kind == ROUTE_GHOSTS ? router->max_depth
                                                       : 0;
    const int above = row - reach < first_row[owner] ? neighbour_of(router, owner, -1) : NO_RANK;
    const int below = row + reach >= first_row[owner + 1] ? neighbour_of(router, owner, 1) : NO_RANK;
    if (task->kind != ROUTE_GHOSTS) {
        put_in_box(own, owner, place, width_of(task));
    }
    if (above != NO_RANK) {
        put_in_box(own, above, place, width_of(task));
    }
    if (below != NO_RANK && below != above) {
        put_in_box(own, below, place, width_of(task));
    }
}

/* Packs groups of landings for as long as they are far from all borders. Most of a jumper's way is this loop. A group's
 * loads come before its stores, as many CPUs let no load pass a store whose place they do not know yet.
 * Post: returns how many it took. */
__attribute__((noinline)) static int put_inner(const virus_router *router, packer *own, const uint64_t *cells,
                                               int count) {
    const int32_t *const zones = router->zones;
    const int zone_shift = router->zone_shift;
    box_part *const parts = own->parts;
    bool is_full = false;
    int done = 0;
    for (; done + GROUP <= count && !is_full; done += GROUP) {
        int32_t owners[GROUP];
        int32_t any = 0;
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
            owners[i] = zones[(uint32_t)cells[done + i] >> zone_shift];
            any |= owners[i];
        }
        if (any < 0) {
            break;
        }
        uint64_t *to[GROUP];
        uint64_t group[GROUP];
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
            group[i] = cells[done + i];
            to[i] = parts[owners[i]].next++;
            is_full |= to[i] >= parts[owners[i]].full;
        }
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
            *to[i] = group[i];
            memory_claim(to[i] + LOOK_AHEAD);
        }
    }
    own->is_full = is_full;
    return done;
}

/* Sorts places into one thread's parts of the boxes. Post: returns how many it took before one was full. */
static int pack(const virus_router *router, const route_task *task, packer *own, int step, const uint64_t *words,
                int count) {
    int done = 0;
    while (done < count && !own->is_full) {
        done += task->kind == ROUTE_LANDINGS ? put_inner(router, own, words + done, count - done) : 0;
        for (const int end = (int)min64(done + GROUP, count); done < end && !own->is_full; done++) {
            put_anywhere(router, task, own, step, words + (ptrdiff_t)done * width_of(task));
        }
    }
    return done;
}

/* Writes the heading of each part's last run, unless it is empty, and starts another. */
static void end_runs(const virus_router *router, packer *own, int step) {
    for (box_part *part = own->parts; part < own->parts + router->stripes; part++) {
        if (part->next > part->run + 1) {
            *part->run = heading(part->next - part->run - 1, step);
            part->run = part->next++;
            own->is_full = own->is_full || part->next > part->full;
        }
    }
}

static uint64_t *part_of(const virus_router *router, int rank, int thread) {
    return box_of(router, router->outgoing, rank) + 1 + thread * router->part;
}

/* Post: each of the thread's parts ends before its `run`. */
static void fill_parts(virus_router *router, const route_task *task, int thread) {
    packer *const own = &router->packers[thread];
    for (int rank = 0; rank < router->stripes; rank++) {
        uint64_t *const start = part_of(router, rank, thread);
        own->parts[rank] = (box_part){start, start + 1, start + router->part - SPARE};
    }
    own->is_full = false;
    /* What is made and does not fit is made again, so small parts get little at a time. */
    const int64_t at_once = min64(max64(router->part * router->stripes / 8, SMALLEST_PART), LANDINGS_AT_ONCE);
    while (own->next < own->end && !own->is_full) {
        const int step = (int)(own->next / task->count);
        const int64_t end = min64(own->end, (step + 1) * task->count);
        while (own->next < end && !own->is_full) {
            uint64_t words[LANDINGS_AT_ONCE * WALKER_WORDS];
            const int count = (int)min64(end - own->next, at_once);
            task->make(task->context, step, own->next - step * task->count, count, words);
            own->next += pack(router, task, own, step, words, count);
        }
        end_runs(router, own, step);
    }
}

/* Moves the threads' parts of a box together, and writes its heading. */
static void close_box(virus_router *router, int rank, bool has_more) {
    uint64_t *const box = box_of(router, router->outgoing, rank);
    int64_t words = router->packers[0].parts[rank].run - (box + 1);
    for (int thread = 1; thread < packer_count(router); thread++) {
        const int64_t filled = router->packers[thread].parts[rank].run - part_of(router, rank, thread);
        memmove(box + 1 + words, part_of(router, rank, thread), (size_t)filled * sizeof *box);
        words += filled;
    }
    *box = heading(words, has_more);
}

static bool has_more(const virus_router *router) {
    bool more = false;
    for (int thread = 0; thread < packer_count(router); thread++) {
        more = more || router->packers[thread].next < router->packers[thread].end;
    }
    return more;
}

static void fill_boxes(virus_router *router, const route_task *task) {
#pragma omp parallel num_threads(task->count * task->steps > LANDINGS_AT_ONCE ? router->threads : 1)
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

/* Takes the places among words first..end - 1 of a box; those may lie beyond it. Pre: no walker is cut in two. */
static bool take_box(const route_task *task, int thread, const uint64_t *box, int64_t first, int64_t end) {
    const int width = width_of(task);
    bool ok = true;
    for (int64_t run = 1; run <= words_after(*box) && run <= end; run += 1 + words_after(box[run])) {
        const int64_t last = min64(run + words_after(box[run]), end);
        for (int64_t at = max64(run, first) + 1; at <= last; at += (int64_t)LANDINGS_AT_ONCE * width) {
            const int count = (int)min64((last + 1 - at) / width, LANDINGS_AT_ONCE);
            ok = task->take(task->context, thread, tag_of(box[run]), box + at, count) && ok;
        }
    }
    return ok;
}

/* Takes the `incoming` boxes, and this rank's box to itself if that is wanted. Each thread takes a slice of the row of
 * them all. */
static bool take_boxes(virus_router *router, const route_task *task, bool with_own, uint64_t *incoming) {
    uint64_t *const own = with_own ? router->outgoing : incoming;
    int64_t total = 0;
    for (int rank = 0; rank < router->stripes; rank++) {
        total += words_after(*box_of(router, rank == router->rank ? own : incoming, rank));
    }
    bool ok = true;
#pragma omp parallel num_threads(task->kind == ROUTE_LANDINGS ? router->threads : 1) reduction(&& : ok)
    {
        const int thread = omp_get_thread_num();
        int64_t first = total * thread / omp_get_num_threads();
        int64_t end = total * (thread + 1) / omp_get_num_threads();
        for (int rank = 0; rank < router->stripes && end > 0; rank++) {
            const uint64_t *const box = box_of(router, rank == router->rank ? own : incoming, rank);
            if (first < words_after(*box) && words_after(*box) > 0) {
                ok = take_box(task, thread, box, first, end) && ok;
                if (thread == 0 && with_own) {
                    comm_exchange_poll(router->exchange);
                }
            }
            first -= words_after(*box);
            end -= words_after(*box);
        }
    }
    return ok;
}

/* Every rank starts with the one after it, so that none gets all the first messages. */
static void send_boxes(virus_router *router, uint64_t *incoming) {
    for (int distance = 1; distance < router->stripes; distance++) {
        const int rank = (router->rank + distance) % router->stripes;
        const uint64_t *const box = box_of(router, router->outgoing, rank);
        REQUIRE(router->is_linked[rank] || words_after(*box) == 0);
        *box_of(router, incoming, rank) = heading(0, false);
        if (router->is_linked[rank]) {
            const size_t size = (size_t)(words_after(*box) + 1) * sizeof *box;
            comm_exchange_add(router->exchange, (comm_side){rank, box, size, box_of(router, incoming, rank)});
        }
    }
}

bool router_run(virus_router *router, const route_task *task) {
    for (int thread = 0; thread < packer_count(router); thread++) {
        router->packers[thread].next = task->count * task->steps * thread / packer_count(router);
        router->packers[thread].end = task->count * task->steps * (thread + 1) / packer_count(router);
    }
    for (int rank = 0; rank < router->stripes; rank++) {
        const bool is_neighbour =
            rank == neighbour_of(router, router->rank, -1) || rank == neighbour_of(router, router->rank, 1);
        router->is_linked[rank] = rank != router->rank && (task->kind != ROUTE_GHOSTS || is_neighbour);
        *box_of(router, router->incoming[1], rank) = heading(0, false);
    }
    bool ok = true;
    int round = 0;
    for (bool goes_on = true; goes_on; round++) {
        uint64_t *const incoming = router->incoming[round % 2];
        fill_boxes(router, task);
        send_boxes(router, incoming);
        ok = take_boxes(router, task, true, router->incoming[1 - round % 2]) && ok;
        ok = (round > 0 || task->meanwhile == NULL || task->meanwhile(task->context)) && ok;
        comm_exchange_finish(router->exchange);
        goes_on = false;
        const bool more = has_more(router);
        for (int rank = 0; rank < router->stripes; rank++) {
            router->is_linked[rank] = router->is_linked[rank] && (more || tag_of(*box_of(router, incoming, rank)));
            goes_on = goes_on || router->is_linked[rank];
        }
    }
    return take_boxes(router, task, false, router->incoming[1 - round % 2]) && ok;
}
