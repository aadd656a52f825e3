/* <gol/reader.h>: entries, overrides and notices. tests/formats has the formats themselves. */
#include "base/scratch.h"
#include "configs.h"

static const char glider[] = "#CXRLE Gen=12\n#N Glider\nx = 3, y = 3, rule = B36/S23:T5,3\nbo$2bo$3o!\n";

/* `overrides` may be NULL. They are freed at once, as a reader has its own copy. */
static gol_reader *reader_of(const char *text, const char *const *overrides) {
    gol_error error;
    gol_reader *reader = NULL;
    gol_config *const config = overrides != NULL ? config_with(overrides) : NULL;
    scratch_write("input", text);
    assert_int_equal(gol_reader_new("input", config, &reader, &error), GOL_OK);
    gol_config_free(config);
    return reader;
}

/* Reads a whole game. Post: `cells`, unless it is NULL, had the digit of each of its states. */
static const gol_entry *read_game(gol_reader *reader, int64_t number, const char *cells) {
    gol_error error;
    const gol_entry *entry = NULL;
    gol_game *game = NULL;
    assert_int_equal(gol_reader_read(reader, number, &entry, &error), GOL_OK);
    assert_non_null(entry);
    assert_int_equal(gol_game_new(NULL, entry->config, NULL, &game, &error), GOL_OK);
    assert_int_equal(gol_game_load(game, gol_reader_rows, reader, &error), GOL_OK);
    if (cells != NULL) {
        const gol_region all = {0, 0, gol_config_rows(entry->config), gol_config_cols(entry->config)};
        uint8_t states[32];
        assert_int_equal(all.rows * all.cols, strlen(cells));
        assert_int_equal(gol_game_get_cells(game, all, states, &error), GOL_OK);
        for (size_t i = 0; cells[i] != '\0'; i++) {
            assert_int_equal(states[i], cells[i] - '0');
        }
    }
    gol_game_free(game);
    return entry;
}

static void assert_at_end(gol_reader *reader) {
    gol_error error;
    const gol_entry *entry = &(gol_entry){0};
    assert_int_equal(gol_reader_read(reader, 1, &entry, &error), GOL_OK);
    assert_null(entry);
    gol_reader_close(reader);
}

static void a_game_file_gives_its_games_in_turn(void **state) {
    (void)state;
    gol_reader *const reader = reader_of("*First\n2 3\nX X\n X \n*Second\n1 2\n X\n", NULL);
    const gol_entry *entry = read_game(reader, 1, "101010");
    assert_string_equal(entry->title, "First");
    assert_false(entry->is_pattern);
    assert_int_equal(entry->line, 2);
    assert_int_equal(entry->file_generation, 0);
    assert_config_has(entry->config, PAIRS("size", "2x3", "rule", "B3/S23", "edges", "dead", "soup", "false"));
    entry = read_game(reader, 2, "01");
    assert_string_equal(entry->title, "Second");
    assert_int_equal(entry->line, 6);
    assert_config_has(entry->config, PAIRS("size", "1x2"));
    assert_at_end(reader);
}

static void a_game_without_a_title_is_named_after_its_number(void **state) {
    (void)state;
    gol_reader *const reader = reader_of("1 1\nX\n", NULL);
    assert_string_equal(read_game(reader, 7, "1")->title, "Case #7");
    assert_at_end(reader);
}

static void a_pattern_brings_its_rule_grid_and_generation(void **state) {
    (void)state;
    gol_reader *const reader = reader_of(glider, NULL);
    const gol_entry *const entry = read_game(reader, 1, "001000001001110");
    assert_string_equal(entry->title, "Glider");
    assert_true(entry->is_pattern);
    assert_int_equal(entry->file_generation, 12);
    assert_config_has(entry->config, PAIRS("rule", "B36/S23", "size", "3x5", "edges", "wrap"));
    assert_at_end(reader);
}

static void check_overridden(const char *text, const char *const *overrides, const char *const *expected) {
    gol_reader *const reader = reader_of(text, overrides);
    assert_config_has(read_game(reader, 1, NULL)->config, expected);
    assert_at_end(reader);
}

static void only_the_settings_that_were_set_override_a_file(void **state) {
    (void)state;
    check_overridden(glider, PAIRS("seed", "5"), PAIRS("rule", "B36/S23", "size", "3x5", "edges", "wrap", "seed", "5"));
    check_overridden(glider, PAIRS("edges", "dead"), PAIRS("rule", "B36/S23", "size", "3x5", "edges", "dead"));
    check_overridden(glider, PAIRS("rule", "life"), PAIRS("rule", "B3/S23", "size", "3x5", "edges", "wrap"));
    check_overridden(glider, PAIRS("size", "8x9"), PAIRS("rule", "B36/S23", "size", "8x9", "edges", "wrap"));
    check_overridden(glider, PAIRS("rule", "B2:P9,8"), PAIRS("rule", "B2/S", "size", "8x9", "edges", "dead"));

    static const char aged[] = "#C old-cycles 0\nx = 2, y = 1, rule = GolExtended:P4,4\nAC!\n";
    check_overridden(aged, NULL, PAIRS("rule", "extended", "old_cycles", "0", "viruses", "2"));
    check_overridden(aged, PAIRS("rule", "extended", "viruses", "9"), PAIRS("old_cycles", "0", "viruses", "9"));
    check_overridden(aged, PAIRS("old_cycles", "1"), PAIRS("rule", "extended", "old_cycles", "1"));
}

static void every_game_of_a_file_is_overridden_but_keeps_its_size(void **state) {
    (void)state;
    gol_reader *const reader =
        reader_of("*A\n1 4\n1234\n*B\n2 1\n3\nX\n", PAIRS("size", "9x9", "rule", "extended", "edges", "wrap"));
    assert_config_has(read_game(reader, 1, "1234")->config, PAIRS("size", "1x4", "rule", "extended", "edges", "wrap"));
    assert_config_has(read_game(reader, 2, "31")->config, PAIRS("size", "2x1", "rule", "extended", "edges", "wrap"));
    assert_at_end(reader);
}

static void a_pattern_without_a_grid_is_on_the_plane_if_it_can_be(void **state) {
    (void)state;
    static const char line[] = "#CXRLE Pos=100,-7\nx = 3, y = 1\n3o!\n";
    check_overridden(line, NULL, PAIRS("plane", "true", "size", "33x35", "centre", "-7,101"));
    check_overridden(line, PAIRS("centre", "1,2"), PAIRS("plane", "true", "centre", "1,2"));
    check_overridden(line, PAIRS("rule", "extended", "viruses", "0"), PAIRS("plane", "true"));
    check_overridden(line, PAIRS("rule", "extended"), PAIRS("plane", "false", "size", "33x35"));
    check_overridden(line, PAIRS("rule", "B0/S"), PAIRS("plane", "false", "size", "33x35"));
    check_overridden(line, PAIRS("edges", "dead"), PAIRS("plane", "false", "size", "33x35"));
    check_overridden(line, PAIRS("plane", "false"), PAIRS("plane", "false", "size", "33x35"));
    check_overridden(line, PAIRS("plane_by_default", "false"), PAIRS("plane", "false", "size", "33x35"));
    check_overridden(line, PAIRS("size", "9x9"), PAIRS("plane", "false", "size", "9x9"));
    check_overridden(line, PAIRS("size", "9x9", "plane", "true"), PAIRS("size", "9x9", "centre", "-7,101"));
    check_overridden(glider, NULL, PAIRS("plane", "false"));
    check_overridden(glider, PAIRS("plane", "true"), PAIRS("size", "35x35", "edges", "dead", "centre", "0,0"));
    check_overridden("1 2\nX\n", NULL, PAIRS("plane", "false"));
    check_overridden("1 2\nX\n", PAIRS("plane", "true"), PAIRS("plane", "true", "size", "1x2"));
}

static void a_missing_or_bad_file_is_named(void **state) {
    (void)state;
    gol_error error;
    gol_reader *reader = (gol_reader *)&error;
    assert_refused(gol_reader_new("missing.rle", NULL, &reader, &error), GOL_IO_ERROR, &error, "missing.rle");
    assert_null(reader);
    gol_reader_close(reader);

    reader = reader_of("x = 1, y = 1, rule = B9/S2\no!\n", NULL);
    const gol_entry *entry = NULL;
    assert_refused(gol_reader_read(reader, 1, &entry, &error), GOL_BAD_INPUT, &error, "input:1:");
    gol_reader_close(reader);
}

static void count_warning(void *context, gol_notice kind, const char *message) {
    assert_int_equal(kind, GOL_WARNING);
    assert_non_null(strstr(message, "input:4:"));
    ++*(int *)context;
}

static void a_warning_is_a_notice_or_if_strict_a_failure(void **state) {
    (void)state;
    static const char cut_short[] = "*A\n2 2\nXX\n";
    int warnings = 0;
    gol_reader *reader = reader_of(cut_short, NULL);
    gol_reader_on_notice(reader, count_warning, &warnings);
    (void)read_game(reader, 1, "1100");
    assert_int_equal(warnings, 1);
    assert_at_end(reader);

    gol_error error;
    const gol_entry *entry = NULL;
    reader = reader_of(cut_short, NULL);
    gol_reader_on_notice(reader, count_warning, &warnings);
    gol_reader_set_strict(reader, true);
    assert_int_equal(gol_reader_read(reader, 1, &entry, &error), GOL_OK);
    const gol_rows rows = {.count = 2, .cols = 2, .planes = 1, .words = (uint64_t[2]){0}};
    assert_refused(gol_reader_rows(reader, &rows, &error), GOL_BAD_INPUT, &error, "input:4:");
    assert_int_equal(warnings, 1);
    gol_reader_close(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_game_file_gives_its_games_in_turn),
        scratch_test(a_game_without_a_title_is_named_after_its_number),
        scratch_test(a_pattern_brings_its_rule_grid_and_generation),
        scratch_test(only_the_settings_that_were_set_override_a_file),
        scratch_test(every_game_of_a_file_is_overridden_but_keeps_its_size),
        scratch_test(a_pattern_without_a_grid_is_on_the_plane_if_it_can_be),
        scratch_test(a_missing_or_bad_file_is_named),
        scratch_test(a_warning_is_a_notice_or_if_strict_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
