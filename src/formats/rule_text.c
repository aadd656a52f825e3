#include "formats/rule_text.h"

#include "base/contract.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NEIGHBOURS = 8 };

/* Stops at a repeated digit, which is a slip or a count of ten or more. */
static uint16_t take_list(phrase *text) {
    unsigned list = 0;
    for (; is_digit(phrase_first(*text)); text->at++) {
        const int count = *text->at - '0';
        if (count > MAX_NEIGHBOURS || (list >> count & 1) != 0) {
            break;
        }
        list |= 1U << count;
    }
    return (uint16_t)list;
}

/* "B3/S23" or "S23/B3", as the letters say. Golly lets the second list be left out. */
static bool read_lettered(phrase text, const char *first_letter, uint16_t *first, const char *second_letter,
                          uint16_t *second) {
    if (!phrase_take(&text, first_letter)) {
        return false;
    }
    *first = take_list(&text);
    *second = 0;
    phrase_skip_blanks(&text);
    if (!phrase_take(&text, "/")) {
        phrase_take(&text, "_");
    }
    phrase_skip_blanks(&text);
    if (!phrase_take(&text, second_letter)) {
        return phrase_is_empty(text) && *first != 0;
    }
    *second = take_list(&text);
    return phrase_is_empty(text);
}

/* "23/3": survival comes first. */
static bool read_unlettered(phrase text, gol_rule *rule) {
    rule->survival = take_list(&text);
    phrase_skip_blanks(&text);
    if (!phrase_take(&text, "/")) {
        return false;
    }
    phrase_skip_blanks(&text);
    rule->birth = take_list(&text);
    return phrase_is_empty(text);
}

static bool starts_with_numbered(phrase text, const char *letter) {
    return phrase_take(&text, letter) && is_digit(phrase_first(text));
}

static bool has_three_parts(phrase name) {
    phrase_take_until(&name, "/");
    return phrase_take(&name, "/") && phrase_has_any(name, "/");
}

/* Post: why a name that is none of gol's rules cannot be played, as far as its form tells. */
static const char *refusal_reason(phrase name) {
    if (starts_with_numbered(name, "R") && phrase_has_any(name, ",")) {
        return ", a Larger than Life rule";
    }
    if (starts_with_numbered(name, "W")) {
        return ", a one-dimensional rule";
    }
    if (has_three_parts(name)) {
        return ", a Generations rule";
    }
    if (!phrase_has_any(name, "/") && !starts_with_numbered(name, "B")) {
        return "";
    }
    if (phrase_has_only(name, "BSbs0123456789/_")) {
        return ", whose lists are not one for birth and one for survival, of different digits from 0 to 8";
    }
    if (phrase_has_only(name, "BSbs0123456789/_Hh")) {
        return ", a hexagonal rule";
    }
    if (phrase_has_only(name, "BSbs0123456789/_Vv")) {
        return ", a von Neumann rule";
    }
    return phrase_has_only(name, "BSbs0123456789/_-cekainyqjrtwz") ? ", a non-totalistic rule" : "";
}

gol_status rule_text_rule(phrase text, gol_rule *rule, gol_error *error) {
    phrase rest = text;
    const phrase name = phrase_trim(phrase_take_until(&rest, ":"));
    *rule = gol_rule_life();
    if (phrase_is(name, "extended") || phrase_is(name, GOLLY_EXTENDED_NAME)) {
        *rule = gol_rule_extended();
    } else if (!phrase_is(name, "life") && !read_lettered(name, "B", &rule->birth, "S", &rule->survival) &&
               !read_lettered(name, "S", &rule->survival, "B", &rule->birth) && !read_unlettered(name, rule)) {
        char quote[QUOTE_SIZE];
        return FAIL(error, GOL_BAD_INPUT,
                    "cannot play the rule '%s'%s; use life, extended or a birth/survival rule such as B36/S23",
                    phrase_quote(text, quote), refusal_reason(name));
    }
    ENSURE(gol_rule_is_valid(*rule));
    return GOL_OK;
}

static const char *topology_name(phrase suffix) {
    if (phrase_take(&suffix, "K")) {
        return "a Klein bottle";
    }
    if (phrase_take(&suffix, "C")) {
        return "a cross-surface";
    }
    if (phrase_take(&suffix, "S")) {
        return "a sphere";
    }
    if (starts_with_numbered(suffix, "T") && phrase_has_any(suffix, "+-")) {
        return "a shifted torus";
    }
    return "an unknown grid";
}

/* "P80,60" or "T80,60"; as in Golly, one number gives a square. */
static bool read_grid(phrase suffix, gol_rule_spec *spec) {
    if (phrase_take(&suffix, "T")) {
        spec->edges = GOL_EDGES_WRAP;
    } else if (!phrase_take(&suffix, "P")) {
        return false;
    }
    if (!phrase_take_count(&suffix, &spec->cols)) {
        return false;
    }
    spec->rows = spec->cols;
    phrase_skip_blanks(&suffix);
    if (!phrase_take(&suffix, ",")) {
        return phrase_is_empty(suffix);
    }
    phrase_skip_blanks(&suffix);
    return phrase_take_count(&suffix, &spec->rows) && phrase_is_empty(suffix);
}

gol_status rule_text_suffix(phrase text, gol_rule_spec *spec, gol_error *error) {
    phrase suffix = text;
    phrase_take_until(&suffix, ":");
    *spec = (gol_rule_spec){.rule = spec->rule, .has_grid = phrase_take(&suffix, ":")};
    suffix = phrase_trim(suffix);
    char quote[QUOTE_SIZE];
    if (spec->has_grid && !read_grid(suffix, spec)) {
        return FAIL(error, GOL_BAD_INPUT,
                    "cannot play the rule '%s' on %s; use :Pwidth,height for dead edges or :Twidth,height for a torus",
                    phrase_quote(text, quote), topology_name(suffix));
    }
    if (spec->rows > GOL_MAX_SIDE || spec->cols > GOL_MAX_SIDE) {
        return FAIL(error, GOL_BAD_INPUT, "the grid of the rule '%s' is too large; a side is at most %" PRId64,
                    phrase_quote(text, quote), GOL_MAX_SIDE);
    }
    return GOL_OK;
}

gol_status rule_text_check_finite(phrase text, const gol_rule_spec *spec, gol_error *error) {
    if (spec->has_grid && (spec->rows == 0 || spec->cols == 0)) {
        char quote[QUOTE_SIZE];
        return FAIL(error, GOL_BAD_INPUT, "cannot play the rule '%s': a side of 0 is infinite; give a finite grid",
                    phrase_quote(text, quote));
    }
    return GOL_OK;
}

gol_status gol_rule_parse(const char *text, gol_rule_spec *spec, gol_error *error) {
    REQUIRE(text != NULL && spec != NULL && error != NULL);
    const phrase whole = phrase_of(text);
    gol_status status = rule_text_rule(whole, &spec->rule, error);
    if (status == GOL_OK) {
        status = rule_text_suffix(whole, spec, error);
    }
    return status == GOL_OK ? rule_text_check_finite(whole, spec, error) : status;
}

static char *write_list(char *at, char letter, unsigned list) {
    *at++ = letter;
    for (int count = 0; count <= MAX_NEIGHBOURS; count++) {
        if ((list >> count & 1) != 0) {
            *at++ = (char)('0' + count);
        }
    }
    return at;
}

void gol_rule_name(gol_rule rule, char name[GOL_RULE_NAME_SIZE]) {
    REQUIRE(gol_rule_is_valid(rule));
    if (rule.kind == GOL_RULE_EXTENDED) {
        memcpy(name, "extended", sizeof "extended");
        return;
    }
    char *at = write_list(name, 'B', rule.birth);
    *at++ = '/';
    *write_list(at, 'S', rule.survival) = '\0';
}
