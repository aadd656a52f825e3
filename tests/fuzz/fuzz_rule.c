/* Fuzzes gol_rule_parse. A rule that it accepts must be valid, and must come back from its own name. */
#include <gol/rule.h>

#include "base/memory.h"
#include "fuzz/fuzz.h"

#include <string.h>

static void check_accepted(const gol_rule_spec *spec) {
    FUZZ_CHECK(gol_rule_is_valid(spec->rule));
    FUZZ_CHECK(!spec->has_grid ||
               (spec->rows > 0 && spec->rows <= GOL_MAX_SIDE && spec->cols > 0 && spec->cols <= GOL_MAX_SIDE));
    char name[GOL_RULE_NAME_SIZE];
    gol_rule_name(spec->rule, name);
    gol_rule_spec again;
    gol_error error;
    FUZZ_CHECK(gol_rule_parse(name, &again, &error) == GOL_OK && gol_rule_equals(again.rule, spec->rule));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *const text = memory_zeroed(size + 1, 1);
    FUZZ_CHECK(text != NULL);
    memcpy(text, data, size);
    gol_rule_spec spec;
    gol_error error;
    if (gol_rule_parse(text, &spec, &error) == GOL_OK) {
        check_accepted(&spec);
    } else {
        FUZZ_CHECK(error.status == GOL_BAD_INPUT && strstr(error.message, "rule '") != NULL);
    }
    memory_free(text);
    return 0;
}
