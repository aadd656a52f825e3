#include "drills.h"

#include "base/memory.h"
#include "kernel/isa.h"

#include <stdio.h>

const drill_group *drill_group_at(int index) {
    static const drill_group *const groups[] = {&panel_drills, &medium_drills, &small_drills,
                                                &fine_drills,  &plain_drills,  &virus_drills};
    enum { GROUPS = 6 };
    return index >= 0 && index < GROUPS ? groups[index] : NULL;
}

uint64_t digest_with(uint64_t digest, const uint64_t *words, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        digest = key_of(digest ^ words[i]);
    }
    return digest;
}

/* Post: a fixture on which the drill has run once. */
static void *run_once(const drill_group *group, const drill *each, drill_setup setup) {
    void *const fixture = group->make(setup);
    (void)each->run(fixture);
    return fixture;
}

static bool check_drill(const drill_group *group, const drill *each, drill_setup setup) {
    void *const tried = run_once(group, each, setup);
    const char *judge = each->matches_model != NULL && !each->matches_model(tried) ? "the model" : NULL;
    if (judge == NULL && each->digest != NULL) {
        void *const portable =
            run_once(group, each, (drill_setup){setup.played, &kernel_portable, setup.variant, setup.seed});
        judge = each->digest(tried) != each->digest(portable) ? "the portable kernel" : NULL;
        memory_free(portable);
    }
    memory_free(tried);
    if (judge != NULL) {
        (void)fprintf(stderr, "kernel_bench: %s, %s, %s, in variant %d: %s gives other results\n", setup.kernel->name,
                      setup.played->name, each->name, setup.variant, judge);
    }
    return judge == NULL;
}

bool check_drills(const subject *played, const kernel_table *kernel, uint64_t seed) {
    bool is_right = true;
    for (int index = 0; drill_group_at(index) != NULL; index++) {
        const drill_group *const group = drill_group_at(index);
        for (int variant = 0; variant < group->variants && group->suits(played); variant++) {
            for (const drill *each = group->drills; each->name != NULL && is_right; each++) {
                is_right = check_drill(group, each, (drill_setup){played, kernel, variant, seed});
            }
        }
    }
    return is_right;
}
