#include "cli/supply.h"

#include "cli/option_checks.h"
#include "cli/paths.h"
#include "cli/text.h"

#include <sys/stat.h>

game_supply supply_start(const options *chosen, supply_listener listener) {
    return (game_supply){.chosen = chosen, .listener = listener};
}

static gol_setup make_setup(const options *chosen, int64_t rows, int64_t cols, gol_rule rule, gol_edges edges) {
    gol_setup setup = gol_setup_default(rows, cols);
    setup.rule = rule;
    setup.edges = edges;
    setup.seed = chosen->seed;
    if (rule.kind == GOL_RULE_EXTENDED) {
        if (option_given(chosen, OPTION_OLD_CYCLES)) {
            setup.rule.old_cycles = (uint8_t)chosen->old_cycles;
        }
        setup.viruses = chosen->viruses;
        setup.virus_move = chosen->virus_move;
    }
    setup.cycle_check = !option_given(chosen, OPTION_NO_CYCLE_CHECK) && setup.viruses == 0;
    return setup;
}

static game_entry next_soup(game_supply *supply) {
    const options *const chosen = supply->chosen;
    const gol_edges edges = chosen->rule.has_grid ? chosen->rule.edges : chosen->edges;
    gol_setup setup = make_setup(chosen, chosen->rows, chosen->cols, chosen->rule.rule, edges);
    setup.soup = true;
    setup.density = chosen->density;
    setup.seed += (uint64_t)supply->games;
    *text_count(text_string(supply->soup_title, "Case #"), supply->games + 1) = '\0';
    return (game_entry){.number = supply->games + 1, .setup = setup, .origin = FROM_SOUP, .title = supply->soup_title};
}

static gol_status open_file(game_supply *supply, gol_error *error) {
    const options *const chosen = supply->chosen;
    const char *const path = input_path(chosen, supply->file);
    const gol_read_options read = {.has_rule = option_given(chosen, OPTION_RULE),
                                   .rule = chosen->rule,
                                   .has_edges = option_given(chosen, OPTION_EDGES),
                                   .edges = chosen->edges,
                                   .rows = chosen->rows,
                                   .cols = chosen->cols,
                                   .strict = option_given(chosen, OPTION_STRICT),
                                   .notify = supply->listener.notify,
                                   .context = supply->listener.context};
    struct stat facts;
    if (supply->games > 0 && (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))) {
        supply->listener.before_wait(supply->listener.context); /* even opening a pipe may wait */
    }
    if (gol_reader_open(path, &read, &supply->reader, error) != GOL_OK) {
        return error->status;
    }
    gol_reader_on_wait(supply->reader, supply->listener.before_wait, supply->listener.context);
    return GOL_OK;
}

static gol_status next_heading(game_supply *supply, gol_heading *heading, bool *found, gol_error *error) {
    *found = false;
    while (!*found && supply->file < input_count(supply->chosen)) {
        if ((supply->reader == NULL && open_file(supply, error) != GOL_OK) ||
            gol_reader_next(supply->reader, supply->games + 1, heading, found, error) != GOL_OK) {
            return error->status;
        }
        if (!*found) {
            supply_skip_file(supply);
        }
    }
    return GOL_OK;
}

static gol_status next_from_input(game_supply *supply, game_entry *entry, bool *found, gol_error *error) {
    const options *const chosen = supply->chosen;
    gol_heading heading = {0};
    const gol_status status = next_heading(supply, &heading, found, error);
    if (status != GOL_OK || !*found) {
        return status;
    }
    *entry = (game_entry){.number = supply->games + 1,
                          .setup = make_setup(chosen, heading.rows, heading.cols, heading.rule, heading.edges),
                          .origin = heading.is_pattern ? FROM_PATTERN : FROM_GAME_FILE,
                          .file = supply->file,
                          .line = heading.line,
                          .file_generation = heading.file_generation,
                          .title = heading.title};
    return GOL_OK;
}

gol_status supply_next(game_supply *supply, game_entry *entry, bool *found, gol_error *error) {
    if (option_given(supply->chosen, OPTION_RANDOM)) {
        *found = supply->games < supply->chosen->games;
        *entry = next_soup(supply);
    } else if (next_from_input(supply, entry, found, error) != GOL_OK) {
        return error->status;
    }
    if (!*found) {
        return GOL_OK;
    }
    supply->games++;
    return options_check_game(supply->chosen, entry, error);
}

void supply_skip_file(game_supply *supply) {
    gol_reader_close(supply->reader);
    supply->reader = NULL;
    supply->file++;
}
