#include "cli/recall.h"

#include "base/error.h"
#include "cli/option_checks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)LAST_ALL == (int)GOL_LAST_ALL, "a memo holds --last as it is");

enum { TRAIT_SIZE = 64 };

/* All that cannot change when a game is resumed. */
typedef enum trait {
    TRAIT_SOUP,
    TRAIT_GRID,
    TRAIT_RULE,
    TRAIT_EDGES,
    TRAIT_SEED,
    TRAIT_DENSITY,
    TRAIT_VIRUSES,
    TRAIT_VIRUS_MOVE,
    TRAIT_OLD_CYCLES,
    TRAIT_CYCLE_CHECK,
    TRAITS
} trait;

gol_memo memo_of(const options *chosen, const game_entry *entry) {
    static const gol_report_format formats[] = {
        [FORMAT_TEXT] = GOL_REPORT_TEXT, [FORMAT_SUMMARY] = GOL_REPORT_SUMMARY, [FORMAT_JSON] = GOL_REPORT_JSON};
    /* A huge report is refused only if it is text by default, and never for a game file. */
    const bool settled = option_given(chosen, OPTION_FORMAT) || entry->origin == FROM_GAME_FILE;
    return (gol_memo){entry->title, entry->file_generation, chosen->generations, chosen->last,
                      settled ? formats[chosen->format] : GOL_REPORT_DEFAULT};
}

void recall_options(const gol_memo *memo, options *chosen) {
    static const report_format formats[] = {
        [GOL_REPORT_TEXT] = FORMAT_TEXT, [GOL_REPORT_SUMMARY] = FORMAT_SUMMARY, [GOL_REPORT_JSON] = FORMAT_JSON};
    if (!option_given(chosen, OPTION_GENERATIONS)) {
        chosen->generations = memo->generations;
    }
    if (!option_given(chosen, OPTION_LAST)) {
        chosen->last = memo->last;
    }
    if (!option_given(chosen, OPTION_FORMAT) && memo->format != GOL_REPORT_DEFAULT) {
        chosen->format = formats[memo->format];
        chosen->given |= UINT64_C(1) << OPTION_FORMAT;
    }
}

/* With as few digits as tell it from every other. */
static void write_density(double density, char text[TRAIT_SIZE]) {
    enum { EXACT_DIGITS = 17 };
    for (int digits = 1; digits <= EXACT_DIGITS; digits++) {
        (void)snprintf(text, TRAIT_SIZE, "density %.*g", digits, density);
        if (strtod(text + strlen("density "), NULL) == density) {
            return;
        }
    }
}

/* Post: a phrase that two setups share only if they are alike in that trait; it may be in `text`. */
static const char *describe(const gol_setup *setup, trait which, char text[TRAIT_SIZE]) {
    char rule[GOL_RULE_NAME_SIZE];
    switch (which) {
    case TRAIT_SOUP:
        return setup->soup ? "a random start" : "a start from a file";
    case TRAIT_GRID:
        (void)snprintf(text, TRAIT_SIZE, "a grid of %" PRId64 "x%" PRId64, setup->rows, setup->cols);
        return text;
    case TRAIT_RULE:
        gol_rule_name(setup->rule, rule);
        (void)snprintf(text, TRAIT_SIZE, "rule %s", rule);
        return text;
    case TRAIT_EDGES:
        return setup->edges == GOL_EDGES_WRAP ? "edges that wrap" : "dead edges";
    case TRAIT_SEED:
        (void)snprintf(text, TRAIT_SIZE, "seed %" PRIu64, setup->seed);
        return text;
    case TRAIT_DENSITY:
        write_density(setup->soup ? setup->density : 0, text);
        return text;
    case TRAIT_VIRUSES:
        (void)snprintf(text, TRAIT_SIZE, "%" PRIu32 " virus%s", setup->viruses, setup->viruses == 1 ? "" : "es");
        return text;
    case TRAIT_VIRUS_MOVE:
        return setup->virus_move == GOL_VIRUS_WALK ? "viruses that walk" : "viruses that jump";
    case TRAIT_OLD_CYCLES:
        return setup->rule.old_cycles == 1 ? "--old-cycles 1" : "--old-cycles 0";
    default:
        return setup->cycle_check ? "the cycle check on" : "the cycle check off";
    }
}

/* Post: the given option that sets the trait, or OPTION_COUNT. */
static option_id option_behind(const options *chosen, trait which) {
    static const option_id own[TRAITS] = {OPTION_RANDOM,     OPTION_RANDOM,        OPTION_RULE,    OPTION_EDGES,
                                          OPTION_SEED,       OPTION_DENSITY,       OPTION_VIRUSES, OPTION_VIRUS_MOVE,
                                          OPTION_OLD_CYCLES, OPTION_NO_CYCLE_CHECK};
    if (option_given(chosen, own[which])) {
        return own[which];
    }
    if (which == TRAIT_SOUP && option_given(chosen, OPTION_DENSITY)) {
        return OPTION_DENSITY;
    }
    if (which == TRAIT_GRID && option_given(chosen, OPTION_SIZE)) {
        return OPTION_SIZE;
    }
    return chosen->rule.has_grid && (which == TRAIT_GRID || which == TRAIT_EDGES) ? OPTION_RULE : OPTION_COUNT;
}

static gol_status refuse_other(const options *chosen, const char *has, const char *lacks, gol_error *error) {
    return FAIL(error, GOL_BAD_INPUT,
                "%s: this is the checkpoint of another game, with %s%s%s; give --checkpoint another file, or go on "
                "with that game by --resume",
                checkpoint_path(chosen), has, lacks[0] != '\0' ? ", not " : "", lacks);
}

static gol_status compare_setups(const options *chosen, const gol_setup *stored, const gol_setup *asked,
                                 gol_error *error) {
    for (trait which = 0; which < TRAITS; which++) {
        char texts[2][TRAIT_SIZE];
        const char *const has = describe(stored, which, texts[0]);
        const char *const wanted = describe(asked, which, texts[1]);
        const bool drops_check = which == TRAIT_CYCLE_CHECK && option_given(chosen, OPTION_NO_CYCLE_CHECK);
        if (strcmp(has, wanted) == 0 || drops_check) {
            continue;
        }
        const option_id culprit = option_behind(chosen, which);
        if (culprit == OPTION_COUNT) {
            return refuse_other(chosen, has, wanted, error);
        }
        return FAIL(error, GOL_BAD_ARGUMENT, "--%s contradicts the checkpoint %s, whose game has %s, not %s; %s",
                    option_name(culprit), checkpoint_path(chosen), has, wanted,
                    chosen->resume != NULL ? "drop the option" : "give --checkpoint another file for another game");
    }
    return GOL_OK;
}

/* Post: `setup` with all that the given options say of a game. */
static gol_setup overrule(gol_setup setup, const options *chosen) {
    const uint8_t old_cycles =
        option_given(chosen, OPTION_OLD_CYCLES) ? (uint8_t)chosen->old_cycles : setup.rule.old_cycles;
    setup.rule = option_given(chosen, OPTION_RULE) ? chosen->rule.rule : setup.rule;
    setup.rule.old_cycles = setup.rule.kind == GOL_RULE_EXTENDED ? old_cycles : 0;
    if (chosen->rule.has_grid) {
        setup.rows = chosen->rule.rows;
        setup.cols = chosen->rule.cols;
        setup.edges = chosen->rule.edges;
    }
    setup.rows = chosen->rows > 0 ? chosen->rows : setup.rows;
    setup.cols = chosen->cols > 0 ? chosen->cols : setup.cols;
    setup.edges = option_given(chosen, OPTION_EDGES) ? chosen->edges : setup.edges;
    setup.seed = option_given(chosen, OPTION_SEED) ? chosen->seed : setup.seed;
    setup.soup = setup.soup || option_given(chosen, OPTION_RANDOM) || option_given(chosen, OPTION_DENSITY);
    setup.density = option_given(chosen, OPTION_DENSITY) ? chosen->density : setup.density;
    setup.viruses = option_given(chosen, OPTION_VIRUSES) ? chosen->viruses : setup.viruses;
    setup.virus_move = option_given(chosen, OPTION_VIRUS_MOVE) ? chosen->virus_move : setup.virus_move;
    setup.cycle_check = setup.cycle_check && !option_given(chosen, OPTION_NO_CYCLE_CHECK);
    return setup;
}

gol_status recall_entry(const gol_checkpoint *checkpoint, const options *chosen, game_entry *entry, gol_error *error) {
    const gol_setup *const stored = gol_checkpoint_setup(checkpoint);
    const gol_memo *const memo = gol_checkpoint_memo(checkpoint);
    *entry = (game_entry){.number = 1,
                          .setup = *stored,
                          .origin = stored->soup ? FROM_SOUP : FROM_PATTERN,
                          .file_generation = memo->file_generation,
                          .title = memo->title};
    const gol_setup asked = overrule(*stored, chosen);
    const gol_status status = compare_setups(chosen, stored, &asked, error);
    entry->setup.cycle_check = asked.cycle_check;
    return status == GOL_OK ? options_check_game(chosen, entry, error) : status;
}

gol_status recall_compare(const gol_checkpoint *checkpoint, const options *chosen, const game_entry *entry,
                          gol_row_source *source, void *context, gol_error *error) {
    const gol_memo *const memo = gol_checkpoint_memo(checkpoint);
    bool same = true;
    if (compare_setups(chosen, gol_checkpoint_setup(checkpoint), &entry->setup, error) != GOL_OK ||
        (!entry->setup.soup && gol_checkpoint_starts_as(checkpoint, source, context, &same, error) != GOL_OK)) {
        return error->status;
    }
    if (!same) {
        return refuse_other(chosen, "other cells in generation 0", "", error);
    }
    if (strcmp(memo->title, entry->title) != 0) {
        return refuse_other(chosen, "another title", "", error);
    }
    return memo->file_generation == entry->file_generation ? GOL_OK : refuse_other(chosen, "another Gen", "", error);
}
