/* The headers' version against the library's. */
#include <gol/gol.h>

#include "unit.h"

#include <stdio.h>

#if !GOL_VERSION_AT_LEAST(1, 1) || GOL_VERSION_AT_LEAST(GOL_VERSION_MAJOR + 1, 0)
#error "GOL_VERSION_AT_LEAST does not work in #if"
#endif

/* These names are free, since GOL_NO_FROZEN hides the structs and the calls of release 1.0. */
enum { gol_setup, gol_rule, gol_game_create };

static void the_macros_spell_the_version(void **state) {
    (void)state;
    char text[64];
    (void)snprintf(text, sizeof text, "%d.%d.%d", GOL_VERSION_MAJOR, GOL_VERSION_MINOR, GOL_VERSION_PATCH);
    assert_string_equal(gol_version(), text);
}

static void releases_are_ordered_by_major_and_then_minor(void **state) {
    (void)state;
    for (int major = 0; major <= GOL_VERSION_MAJOR + 1; major++) {
        for (int minor = 0; minor < 100; minor++) {
            assert_int_equal(GOL_VERSION_AT_LEAST(major, minor),
                             100 * major + minor <= 100 * GOL_VERSION_MAJOR + GOL_VERSION_MINOR);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_macros_spell_the_version),
        cmocka_unit_test(releases_are_ordered_by_major_and_then_minor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
