#include "cli/option_checks.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/paths.h"
#include "cli/report.h"

#include <inttypes.h>
#include <string.h>

#define BIT(name) (UINT64_C(1) << OPTION_##name)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { GIGABYTE = 1000 * 1000 * 1000 };

/* `option` needs one of `others`, or excludes them all. */
typedef struct relation {
    option_id option;
    uint64_t others;
    const char *message;
} relation;

/* A checkpoint stands in for --random and --checkpoint, and resuming compares the options with it. */
static const relation NEEDS[] = {
    {OPTION_DENSITY, BIT(RANDOM) | BIT(RESUME), "describes a soup; add --random ROWSxCOLS"},
    {OPTION_GAMES, BIT(RANDOM) | BIT(RESUME), "counts soups; add --random ROWSxCOLS"},
    {OPTION_EVERY, BIT(STATS) | BIT(ANIMATE) | BIT(WATCH), "has no effect without --stats, --animate or --watch"},
    {OPTION_REGION, BIT(IMAGE) | BIT(ANIMATE) | BIT(WATCH), "has no effect without --image, --animate or --watch"},
    {OPTION_CHECKPOINT_EVERY, BIT(CHECKPOINT) | BIT(RESUME), "needs --checkpoint FILE"},
    {OPTION_TIME_LIMIT, BIT(CHECKPOINT) | BIT(RESUME), "needs --checkpoint FILE, to keep what was played"},
};

static const relation EXCLUDES[] = {
    {OPTION_SIZE, BIT(RANDOM), "is for pattern files; --random gives the size of a soup"},
    {OPTION_ANIMATE, BIT(CHECKPOINT) | BIT(RESUME),
     "cannot go on from a checkpoint; use --image, or drop --checkpoint and --resume"},
    {OPTION_WATCH, BIT(CHECKPOINT) | BIT(RESUME), "keeps no checkpoint; drop it, or --checkpoint and --resume"},
    {OPTION_WATCH, BIT(DRY_RUN), "has nothing to show in a --dry-run; drop one of them"},
};

static gol_status check_relations(const options *chosen, const relation *relations, size_t count, bool wanted,
                                  gol_error *error) {
    for (const relation *r = relations; r < relations + count; r++) {
        if (option_given(chosen, r->option) && ((chosen->given & r->others) != 0) != wanted) {
            return FAIL(error, GOL_BAD_ARGUMENT, "--%s %s", option_name(r->option), r->message);
        }
    }
    return GOL_OK;
}

static gol_status check_input(const options *chosen, gol_error *error) {
    if (chosen->file_count > 0 && (chosen->given & (BIT(RANDOM) | BIT(RESUME))) != 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--%s reads no input; drop it, or the FILE '%s'",
                    option_name(option_given(chosen, OPTION_RESUME) ? OPTION_RESUME : OPTION_RANDOM), chosen->files[0]);
    }
    if (chosen->checkpoint != NULL && chosen->resume != NULL && strcmp(chosen->checkpoint, chosen->resume) != 0) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--resume keeps checkpointing to its own file; drop --checkpoint");
    }
    return GOL_OK;
}

static gol_status check_suffix(const options *chosen, gol_error *error) {
    const gol_rule_spec *const rule = &chosen->rule;
    if (rule->has_grid && option_given(chosen, OPTION_EDGES) && rule->edges != chosen->edges) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--edges contradicts the suffix of --rule (:P is dead, :T is wrap)");
    }
    if (rule->has_grid && option_given(chosen, OPTION_RANDOM) &&
        (rule->rows != chosen->rows || rule->cols != chosen->cols)) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "--random contradicts the suffix of --rule, which gives the width first and means %" PRId64
                    "x%" PRId64,
                    rule->rows, rule->cols);
    }
    return GOL_OK;
}

static gol_status check_rule(const options *chosen, gol_rule rule, gol_error *error) {
    for (option_id id = OPTION_VIRUSES; id <= OPTION_OLD_CYCLES && rule.kind != GOL_RULE_EXTENDED; id++) {
        if (option_given(chosen, id)) {
            return FAIL(error, GOL_BAD_ARGUMENT, "--%s needs --rule extended", option_name(id));
        }
    }
    return GOL_OK;
}

static gol_status check_second_game(const options *chosen, gol_error *error) {
    if ((chosen->given & (BIT(CHECKPOINT) | BIT(RESUME))) != 0) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "a checkpoint holds one game; give each game a --checkpoint run of its own");
    }
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const char *const name = option_path(chosen, id);
        if (option_is_per_game(id) && name != NULL && !path_is_numbered(name)) {
            return FAIL(error, GOL_BAD_ARGUMENT,
                        "--%s: a second game would overwrite '%s'; put {n} in the name for the game's number",
                        option_name(id), name);
        }
    }
    return GOL_OK;
}

static gol_status check_region(const options *chosen, int64_t rows, int64_t cols, gol_error *error) {
    const gol_region *const region = &chosen->region;
    if (option_given(chosen, OPTION_REGION) &&
        (region->row + region->rows > rows || region->col + region->cols > cols)) {
        return FAIL(error, GOL_BAD_ARGUMENT,
                    "--region must lie within the %" PRId64 "x%" PRId64 " grid, whose top left cell is 0,0", rows,
                    cols);
    }
    return GOL_OK;
}

/* Only the report can go to standard output; anywhere else "-" would make a file of that name. */
static gol_status check_dashes(const options *chosen, gol_error *error) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const char *const name = option_path(chosen, id);
        if (id != OPTION_OUTPUT && name != NULL && path_is_standard(name)) {
            return FAIL(error, GOL_BAD_ARGUMENT, "--%s needs a file name, not '-'", option_name(id));
        }
    }
    return GOL_OK;
}

gol_status options_check(const options *chosen, gol_error *error) {
    const bool rule_is_known =
        option_given(chosen, OPTION_RULE) || (option_given(chosen, OPTION_RANDOM) && chosen->resume == NULL);
    if (check_relations(chosen, NEEDS, COUNT(NEEDS), true, error) != GOL_OK ||
        check_relations(chosen, EXCLUDES, COUNT(EXCLUDES), false, error) != GOL_OK ||
        check_input(chosen, error) != GOL_OK || check_suffix(chosen, error) != GOL_OK ||
        check_dashes(chosen, error) != GOL_OK ||
        (rule_is_known && check_rule(chosen, chosen->rule.rule, error) != GOL_OK) ||
        (chosen->games > 1 && check_second_game(chosen, error) != GOL_OK)) {
        return error->status;
    }
    return GOL_OK;
}

gol_status options_check_report(const options *chosen, const game_entry *entry, gol_error *error) {
    const uint64_t size = size_multiply(report_size(chosen, entry), (uint64_t)chosen->games);
    if (option_given(chosen, OPTION_FORMAT) || chosen->format != FORMAT_TEXT || size <= GIGABYTE) {
        return GOL_OK;
    }
    char text[SIZE_TEXT_SIZE];
    return FAIL(error, GOL_BAD_ARGUMENT,
                "the text report could take %s; use --format summary, or --format text if you want it all",
                size == UINT64_MAX ? "over 16 EiB" : size_text(size, text));
}

gol_status options_check_game(const options *chosen, const game_entry *entry, gol_error *error) {
    const gol_setup *const setup = &entry->setup;
    if (check_rule(chosen, setup->rule, error) != GOL_OK ||
        check_region(chosen, setup->rows, setup->cols, error) != GOL_OK ||
        (entry->number == 2 && check_second_game(chosen, error) != GOL_OK)) {
        return error->status;
    }
    return GOL_OK;
}
