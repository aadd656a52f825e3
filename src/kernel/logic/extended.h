/* The extended rule, whose one operand is whether old cells live on. Its planes are chosen for a small circuit. */
#ifndef GOL_KERNEL_LOGIC_EXTENDED_H
#define GOL_KERNEL_LOGIC_EXTENDED_H

#include "kernel/logic/logic.h"

enum { PLANE_LIVING, PLANE_LATE, PLANE_ODD };
enum { LIVING = 1 << PLANE_LIVING, LATE = 1 << PLANE_LATE, ODD = 1 << PLANE_ODD };

static const plane_layout extended_planes = {
    .planes = 3,
    .of_state = {[GOL_YOUNG] = LIVING,
                 [GOL_MIDDLE_AGED] = LIVING | ODD,
                 [GOL_OLD] = LIVING | LATE,
                 [GOL_OLD_LAST] = LIVING | LATE | ODD,
                 [GOL_INFECTED] = LATE | ODD,
                 [GOL_INFECTED_1] = LATE,
                 [GOL_INFECTED_2] = ODD},
    .shown = {[GOL_YOUNG] = {.set = LIVING, .clear = LATE | ODD},
              [GOL_MIDDLE_AGED] = {.set = LIVING | ODD, .clear = LATE},
              [GOL_OLD] = {.set = LIVING | LATE},
              [GOL_INFECTED] = {.clear = LIVING, .any = LATE | ODD}},
    .also_summed = LIVING | LATE,
};

/* The sums include the centre: a living cell with n neighbours has n + 1. */
SPECIALISED cell_vector extended_next(working_rule *rule, line a, line b, line c, cell_vector centre) {
    const total living = add_triples(a.living, b.living, c.living);
    const total old = add_triples(a.also, b.also, c.also);
    const vec two_or_three = living.twos & ~living.fours;
    const vec four_or_five = living.fours & ~living.twos;
    const vec three = two_or_three & living.ones;
    const vec four = four_or_five & ~living.ones;
    const vec four_old = old.fours & ~(old.twos | old.ones);

    const vec alive = centre.plane[PLANE_LIVING];
    const vec late = centre.plane[PLANE_LATE];
    const vec odd = centre.plane[PLANE_ODD];
    const vec early = alive & ~late;
    const vec to_young = ~(alive | late | odd) & (three | four_old);
    const vec to_middle_aged = early & ~odd & (three | four);
    const vec to_old = early & odd & (three | four_or_five);
    const vec to_old_last =
        alive & late & ~odd & (two_or_three | four) & splat(rule->logic.operand[0] != 0 ? UINT64_MAX : 0);
    const vec still_infected = late & ~alive;

    cell_vector next;
    next.plane[PLANE_LIVING] = to_young | to_middle_aged | to_old | to_old_last;
    next.plane[PLANE_LATE] = to_old | to_old_last | (still_infected & odd);
    next.plane[PLANE_ODD] = to_middle_aged | to_old_last | (still_infected & ~odd);
    return next;
}

#endif
