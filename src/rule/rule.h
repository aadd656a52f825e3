/* A rule is data: each family of rules fills in one descriptor, and all other layers only read that. */
#ifndef GOL_RULE_RULE_H
#define GOL_RULE_RULE_H

#include "base/text/span.h"
#include "rule/families.h"

#include <gol/picture.h>
#include <gol/rule.h>

enum { MAX_PLANES = 3, MAX_STATES = 1 << MAX_PLANES, RULE_NAME_SIZE = 32, LOGIC_OPERANDS = 10 };

#define FAMILY_ID(ID, name) FAMILY_##ID,
typedef enum family_id { RULE_FAMILIES(FAMILY_ID) FAMILIES } family_id;

#define LOGIC_ID(ID, name) LOGIC_##ID,
typedef enum logic_kind { RULE_LOGICS(LOGIC_ID) } logic_kind;

/* Which rule of which family: all that a checkpoint or another rank must be told.
 * Invariant: a parameter that the family lacks is 0, unless a gol_config is keeping it for another rule. */
typedef struct rule_id {
    family_id family;
    uint16_t birth, survival; /* bit n stands for n living neighbours */
    uint8_t old_cycles;
} rule_id;

/* What the kernels play: the code of one logic, and the numbers that it reads. */
typedef struct rule_logic {
    logic_kind kind;
    uint8_t operand[LOGIC_OPERANDS];
} rule_logic;

/* How a state appears to people. */
typedef struct shown_state {
    const char *key;   /* in JSON and CSV */
    const char *label; /* in a sentence */
    char mark;         /* in a report; game files have the state's digit */
    gol_hue hue;
    bool is_living; /* part of the population. A pixel shows any other state first, as the rarer */
} shown_state;

/* What a file format holds of each cell. */
typedef enum cell_detail { KEEPS_LIFE, KEEPS_SHOWN_STATE, KEEPS_STATE } cell_detail;

/* The descriptor. Invariant: all follows from `id`; 2 <= shown_states <= states <= 2^planes <= MAX_STATES. */
struct gol_ruleset {
    rule_id id;
    char name[RULE_NAME_SIZE];
    const char *golly_name; /* in pattern files; NULL if it is the same */
    int states, planes, shown_states;
    const shown_state *shown;      /* [shown_states] */
    uint8_t hidden_as[MAX_STATES]; /* what each state from `shown_states` on is shown as */
    uint8_t infected_state;        /* what a virus leaves; 0 if the rule has no viruses */
    uint8_t infection_lasts;       /* generations until that is dead, far from life; 0 if it may change other cells */
    bool makes_life_from_nothing;  /* so empty space cannot sleep */
    bool has_aged_soups;           /* a soup's cells are states 1, 2 and 3 in equal shares, not all state 1 */
    rule_logic logic;
    /* Words for what a file that keeps so much loses of a game, or NULL for nothing. If this is NULL itself, a format
     * that keeps less than the states is said to lose the rule. */
    const char *(*lost_in_file)(const gol_ruleset *rule, cell_detail kept, bool has_viruses);
};

/* What a file in this folder provides. */
typedef struct rule_family {
    /* Whether `name` is a rule of the family. If so, the parameters in *id, which start as 0, are set. */
    bool (*parse)(span name, rule_id *id);
    /* Whether the parameters are those of a rule; a checkpoint may claim any. */
    bool (*is_valid)(rule_id id);
    /* Fills in the descriptor. Pre: it has a valid `id`, and else only zeros. */
    void (*describe)(gol_ruleset *rule);
} rule_family;

#define FAMILY_DECLARATION(ID, name) extern const rule_family name##_family;
RULE_FAMILIES(FAMILY_DECLARATION)

/* Conway's rule, B3/S23. */
extern const rule_id life_id;

/* Finds the rule that `name` spells. Post: whether there is one. */
bool rule_find(span name, rule_id *id);

/* Whether `id`, which may hold anything, is a rule. */
bool rule_id_is_valid(rule_id id);

bool rule_id_equals(rule_id a, rule_id b);

/* Makes a rule's descriptor. Its pointers hold in this process only. Pre: `id` is valid. */
gol_ruleset rule_describe(rule_id id);

/* Sorts 64 cells, whose planes are `stride` words apart. Post: shown[s] has those that are shown as state s > 0. */
static inline void rule_sort_cells(const gol_ruleset *rule, const uint64_t *words, int64_t stride,
                                   uint64_t shown[MAX_STATES]) {
    shown[0] = UINT64_MAX;
    for (int plane = 0, known = 1; plane < rule->planes; plane++, known *= 2) {
        for (int state = 0; state < known; state++) {
            shown[known + state] = shown[state] & words[plane * stride];
            shown[state] &= ~words[plane * stride];
        }
    }
    for (int state = rule->shown_states; state < rule->states; state++) {
        shown[rule->hidden_as[state]] |= shown[state];
    }
}

#endif
