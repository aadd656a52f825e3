#include "kernel/kernel.h"

#include "base/contract.h"

rule_logic logic_of(gol_rule rule) {
    REQUIRE(gol_rule_is_valid(rule));
    if (rule.kind == GOL_RULE_EXTENDED) {
        return (rule_logic){.kind = LOGIC_EXTENDED, .old_lingers = rule.old_cycles > 0};
    }
    if (gol_rule_equals(rule, gol_rule_life())) {
        return (rule_logic){.kind = LOGIC_LIFE};
    }
    rule_logic logic = {.kind = LOGIC_LIFE_LIKE};
    const unsigned born = rule.birth;
    const unsigned kept = (unsigned)rule.survival << 1; /* a living centre is part of the sum */
    for (unsigned sum = 0; sum < RULE_TERMS; sum++) {
        const unsigned outcome = (born >> sum & 1) | (kept >> sum & 1) << 1;
        /* The truth table becomes a polynomial over GF(2): each entry goes into every term that contains it. */
        for (unsigned term = sum; term < RULE_TERMS; term++) {
            if ((term & sum) == sum) {
                logic.term[term] ^= (uint8_t)outcome;
            }
        }
    }
    return logic;
}
