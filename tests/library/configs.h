/* Makes and checks configurations through the public API. */
#ifndef GOL_TESTS_CONFIGS_H
#define GOL_TESTS_CONFIGS_H

#include <gol/gol.h>

#include "unit.h"

#include <string.h>

/* Names and values in turn, with a NULL after them. */
#define PAIRS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Post: the defaults with those settings, for gol_config_free. */
static inline gol_config *config_with(const char *const *pairs) {
    gol_error error;
    gol_config *config = NULL;
    assert_int_equal(gol_config_new(NULL, &config, &error), GOL_OK);
    for (; *pairs != NULL; pairs += 2) {
        assert_int_equal(gol_config_set(config, pairs[0], pairs[1], &error), GOL_OK);
    }
    return config;
}

static inline void assert_config_has(const gol_config *config, const char *const *pairs) {
    for (; *pairs != NULL; pairs += 2) {
        char value[64];
        const size_t length = gol_config_get(config, pairs[0], value, sizeof value);
        assert_string_equal(value, pairs[1]);
        assert_int_equal(length, strlen(pairs[1]));
    }
}

/* A call returned `status`, which must be `expected`, and left one line in *error that has `words`. */
static inline void assert_refused(gol_status status, gol_status expected, const gol_error *error, const char *words) {
    assert_int_equal(status, expected);
    assert_int_equal(error->status, expected);
    assert_null(strchr(error->message, '\n'));
    if (strstr(error->message, words) == NULL) {
        fail_msg("'%s' lacks '%s'", error->message, words);
    }
}

#endif
