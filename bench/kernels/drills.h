/* The functions of a kernel_table that take no batch. Each group of them has a fixture: seeded arguments, and room for
 * the results. */
#ifndef GOL_BENCH_KERNELS_DRILLS_H
#define GOL_BENCH_KERNELS_DRILLS_H

#include "subjects.h"

#include "kernel/kernel.h"

/* Invariant: `variant` is below the group's `variants`, and the group suits `played`. */
typedef struct drill_setup {
    const subject *played;
    const kernel_table *kernel;
    int variant;
    uint64_t seed;
} drill_setup;

/* One function. Its two checks take a new fixture after one `run`. Invariant: at least one of them is not NULL. */
typedef struct drill {
    const char *name;
    int64_t (*run)(void *fixture); /* returns how many of the group's `unit` it has done */
    bool (*matches_model)(void *fixture);
    uint64_t (*digest)(const void *fixture); /* of the results that the portable kernel must give too */
} drill;

enum { MOST_DRILLS = 3 };

typedef struct drill_group {
    const char *unit; /* what the rates count, and on what */
    bool (*suits)(const subject *played);
    int variants;                     /* all are checked, and the first is timed */
    void *(*make)(drill_setup setup); /* a fixture, for memory_free */
    drill drills[MOST_DRILLS + 1];    /* up to one without a name */
} drill_group;

extern const drill_group panel_drills, small_drills, medium_drills, fine_drills, plain_drills, virus_drills;

/* Group number `index`; NULL outside the list. */
const drill_group *drill_group_at(int index);

/* Post: whether every drill that suits the rule is right on that seed; if not, standard error says which. */
bool check_drills(const subject *played, const kernel_table *kernel, uint64_t seed);

/* Adds so many words to a digest. */
uint64_t digest_with(uint64_t digest, const uint64_t *words, int64_t count);

#endif
