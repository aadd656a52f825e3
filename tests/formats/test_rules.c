/* The spellings of rules and grids. */
#include "formats/transcript.h"

#include <string.h>

static gol_rule_spec parsed(const char *text) {
    gol_rule_spec spec;
    gol_error error;
    if (gol_rule_parse(text, &spec, &error) != GOL_OK) {
        fail_msg("%s", error.message);
    }
    return spec;
}

static void each_spelling_gives_its_rule(void **state) {
    (void)state;
    static const char *const spellings[][2] = {{"life", "B3/S23"},
                                               {"Life", "B3/S23"},
                                               {" B3/S23 ", "B3/S23"},
                                               {"b3s23", "B3/S23"},
                                               {"23/3", "B3/S23"},
                                               {"S23/B3", "B3/S23"},
                                               {"s32b3", "B3/S23"},
                                               {"B3_S23", "B3/S23"},
                                               {"B3 / S23", "B3/S23"},
                                               {"23/36", "B36/S23"},
                                               {"B2/S", "B2/S"},
                                               {"/2", "B2/S"},
                                               {"B234", "B234/S"},
                                               {"S/B2", "B2/S"},
                                               {"B/S012345678", "B/S012345678"},
                                               {"B/S", "B/S"},
                                               {"B0/S8", "B0/S8"},
                                               {"extended", "extended"},
                                               {"GolExtended", "extended"}};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        const gol_rule_spec spec = parsed(spellings[i][0]);
        char name[GOL_RULE_NAME_SIZE];
        gol_rule_name(spec.rule, name);
        assert_string_equal(name, spellings[i][1]);
        assert_false(spec.has_grid);
    }
    assert_true(gol_rule_equals(parsed("23/3").rule, gol_rule_life()));
    assert_true(gol_rule_equals(parsed("GolExtended").rule, gol_rule_extended()));
    assert_int_equal(parsed("B08/S1").rule.birth, 0x101);
}

static void every_rule_comes_back_from_its_name(void **state) {
    (void)state;
    for (unsigned lists = 0; lists < 1U << 18; lists++) {
        const gol_rule rule = {.birth = (uint16_t)(lists >> 9), .survival = lists & 511};
        char name[GOL_RULE_NAME_SIZE];
        gol_rule_name(rule, name);
        assert_true(gol_rule_equals(parsed(name).rule, rule));
    }
}

static void a_suffix_gives_the_width_first(void **state) {
    (void)state;
    const gol_rule_spec torus = parsed("B3/S23:T80,60");
    assert_true(torus.has_grid && torus.cols == 80 && torus.rows == 60 && torus.edges == GOL_EDGES_WRAP);
    const gol_rule_spec plane = parsed("extended:p2147483647,1");
    assert_true(plane.has_grid && plane.cols == GOL_MAX_SIDE && plane.rows == 1 && plane.edges == GOL_EDGES_DEAD);
    const gol_rule_spec square = parsed("life:T30");
    assert_true(square.cols == 30 && square.rows == 30);
}

static void what_cannot_be_played_is_named(void **state) {
    (void)state;
    static const char *const refusals[][2] = {{"WireWorld", "B36/S23"},
                                              {"", "B36/S23"},
                                              {"B", "B36/S23"},
                                              {"23", "B36/S23"},
                                              {"B9/S23", "0 to 8"},
                                              {"B3/B3", "0 to 8"},
                                              {"B3/S1011", "0 to 8"},
                                              {"B2/S34H", "hexagonal"},
                                              {"B2/S013V", "von Neumann"},
                                              {"345/2/4", "Generations"},
                                              {"B2/S/C3", "Generations"},
                                              {"B2-a/S12", "non-totalistic"},
                                              {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
                                              {"W110", "one-dimensional"},
                                              {"B3/S23:K40*,20", "Klein bottle"},
                                              {"B3/S23:C4,3", "cross-surface"},
                                              {"B3/S23:S30", "sphere"},
                                              {"B3/S23:T30+5,20", "shifted torus"},
                                              {"B3/S23:T30,20-2", "shifted torus"},
                                              {"B3/S23:T0,20", "infinite"},
                                              {"B3/S23:P30,0", "infinite"},
                                              {"B3/S23:", "unknown grid"},
                                              {"B3/S23:T3,4,5", "unknown grid"},
                                              {"B3/S23:P2147483648,1", "too large"},
                                              {"B3/S23:T99999999999999999999,1", "too large"}};
    for (size_t i = 0; i < COUNT(refusals); i++) {
        gol_rule_spec spec;
        gol_error error;
        assert_int_equal(gol_rule_parse(refusals[i][0], &spec, &error), GOL_BAD_INPUT);
        if (strstr(error.message, refusals[i][0]) == NULL || strstr(error.message, refusals[i][1]) == NULL) {
            fail_msg("%s gave: %s", refusals[i][0], error.message);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_gives_its_rule),
        cmocka_unit_test(every_rule_comes_back_from_its_name),
        cmocka_unit_test(a_suffix_gives_the_width_first),
        cmocka_unit_test(what_cannot_be_played_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
