/* The rules that gol plays, and their names. No call here is collective. */
#ifndef GOL_RULE_H
#define GOL_RULE_H

#include <gol/status.h>

#include <stdbool.h>
#include <stdint.h>

#define GOL_MAX_SIDE INT64_C(2147483647)

typedef enum gol_rule_kind {
    GOL_RULE_LIFE_LIKE = 0, /* two states, with lists for birth and survival */
    GOL_RULE_EXTENDED = 1   /* ageing cells and viruses */
} gol_rule_kind;

/* Invariant: bit n of `birth` and `survival` stands for n living neighbours, so both are below 512; both are 0 under
 * the extended rule. `old_cycles` is 0 or 1 under the extended rule, and otherwise 0. */
typedef struct gol_rule {
    gol_rule_kind kind;
    uint16_t birth, survival;
    uint8_t old_cycles;
} gol_rule;

typedef enum gol_edges { GOL_EDGES_DEAD = 0, GOL_EDGES_WRAP = 1 } gol_edges;

/* A rule as people write it, with the grid that its suffix (":P80,60" or ":T80,60") may name.
 * Invariant: with `has_grid`, both sides are in 1..GOL_MAX_SIDE. */
typedef struct gol_rule_spec {
    gol_rule rule;
    bool has_grid;
    int64_t rows, cols;
    gol_edges edges;
} gol_rule_spec;

enum { GOL_RULE_NAME_SIZE = 32 };

/* Post: Conway's rule, B3/S23. */
GOL_API gol_rule gol_rule_life(void);

/* Post: the extended rule, with `old_cycles` 1. */
GOL_API gol_rule gol_rule_extended(void);

/* Post: whether the type's invariant holds. */
GOL_API bool gol_rule_is_valid(gol_rule rule);

/* Pre: both are valid. Post: whether they play every grid alike. */
GOL_API bool gol_rule_equals(gol_rule a, gol_rule b);

/* Pre: `rule` is valid. Post: how many bits a cell's state has: 1, or 3 under the extended rule. */
GOL_API int gol_rule_planes(gol_rule rule);

/* Reads "life", "extended" or a birth/survival rule in any usual spelling, with or without a suffix.
 * Post: *spec is valid, or GOL_BAD_INPUT names the rule or topology that gol cannot play. */
GOL_API gol_status gol_rule_parse(const char *text, gol_rule_spec *spec, gol_error *error);

/* Pre: `rule` is valid. Post: `name` is "extended" or of the form "B3/S23". */
GOL_API void gol_rule_name(gol_rule rule, char name[GOL_RULE_NAME_SIZE]);

#endif
