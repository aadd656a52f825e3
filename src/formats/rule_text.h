/* The parts of a written rule, for a reader that lets options override one part and keeps the other. */
#ifndef GOL_FORMATS_RULE_TEXT_H
#define GOL_FORMATS_RULE_TEXT_H

#include <gol/rule.h>

#include "formats/phrase.h"

/* What Golly, and so a pattern file, calls the extended rule. */
#define GOLLY_EXTENDED_NAME "GolExtended"

/* Reads what comes before the suffix. Post: *rule is valid, or GOL_BAD_INPUT quotes all of `text`. */
gol_status rule_text_rule(phrase text, gol_rule *rule, gol_error *error);

/* Reads the suffix, if there is one. Post: the grid and edges in *spec are set, and a side may be 0 (infinite); or
 * GOL_BAD_INPUT quotes all of `text`. */
gol_status rule_text_suffix(phrase text, gol_rule_spec *spec, gol_error *error);

/* Pre: *spec is from rule_text_suffix on `text`. Post: GOL_BAD_INPUT if a side is infinite. */
gol_status rule_text_check_finite(phrase text, const gol_rule_spec *spec, gol_error *error);

#endif
