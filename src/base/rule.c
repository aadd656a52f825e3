/* The rule as a value, which every layer uses. Its spellings are in formats/rule_text.c. */
#include <gol/rule.h>

#include "base/contract.h"

enum { NEIGHBOUR_LISTS = 1 << 9, EXTENDED_PLANES = 3 };

gol_rule gol_rule_life(void) {
    return (gol_rule){.kind = GOL_RULE_LIFE_LIKE, .birth = 1U << 3, .survival = 1U << 2 | 1U << 3};
}

gol_rule gol_rule_extended(void) { return (gol_rule){.kind = GOL_RULE_EXTENDED, .old_cycles = 1}; }

bool gol_rule_is_valid(gol_rule rule) {
    if (rule.kind == GOL_RULE_EXTENDED) {
        return rule.birth == 0 && rule.survival == 0 && rule.old_cycles <= 1;
    }
    return rule.kind == GOL_RULE_LIFE_LIKE && rule.birth < NEIGHBOUR_LISTS && rule.survival < NEIGHBOUR_LISTS &&
           rule.old_cycles == 0;
}

bool gol_rule_equals(gol_rule a, gol_rule b) {
    REQUIRE(gol_rule_is_valid(a) && gol_rule_is_valid(b));
    return a.kind == b.kind && a.birth == b.birth && a.survival == b.survival && a.old_cycles == b.old_cycles;
}

int gol_rule_planes(gol_rule rule) {
    REQUIRE(gol_rule_is_valid(rule));
    return rule.kind == GOL_RULE_EXTENDED ? EXTENDED_PLANES : 1;
}
