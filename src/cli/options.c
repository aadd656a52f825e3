#include "cli/options.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/output_file.h"
#include "cli/option_checks.h"
#include "cli/option_table.h"
#include "cli/paths.h"
#include "cli/values.h"

#include <gol/info.h>

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_PLANNED_RANKS = 1 << 24,
    CODE_FILE = 1,  /* what getopt_long returns for an argument that is no option */
    CODE_LONG = 256 /* plus the option_id */
};

#ifdef NDEBUG
enum { DEFAULT_LAST = 10 };
#else
enum { DEFAULT_LAST = LAST_ALL };
#endif

static options default_options(void) {
    const gol_setup setup = gol_setup_default(1, 1);
    return (options){.rule = {.rule = setup.rule},
                     .edges = setup.edges,
                     .generations = 250,
                     .density = setup.density,
                     .seed = setup.seed,
                     .games = 1,
                     .viruses = 2,
                     .virus_move = GOL_VIRUS_JUMP,
                     .old_cycles = 1,
                     .format = FORMAT_TEXT,
                     .last = DEFAULT_LAST,
                     .every = 1,
                     .checkpoint_every = 600};
}

/* A name that looks like an option is far more likely the next option, after a forgotten name. */
static bool read_path(const char *text, const char **path) {
    *path = text;
    return text[0] != '\0' && strncmp(text, "--", 2) != 0;
}

static bool read_choice(option_id id, const char *text, options *chosen) {
    int index = 0;
    if (!value_choice(text, option_describe(id)->value, &index)) {
        return false;
    }
    if (id == OPTION_EDGES) {
        chosen->edges = (gol_edges)index;
    } else if (id == OPTION_VIRUS_MOVE) {
        chosen->virus_move = (gol_virus_move)index;
    } else if (id == OPTION_OLD_CYCLES) {
        chosen->old_cycles = index;
    } else {
        chosen->format = (report_format)index;
    }
    return true;
}

/* Post: false if `text` is no value of that option. */
static bool read_value(option_id id, const char *text, options *chosen) {
    int64_t number = 0;
    bool valid = false;
    switch (id) {
    case OPTION_EDGES:
    case OPTION_VIRUS_MOVE:
    case OPTION_OLD_CYCLES:
    case OPTION_FORMAT:
        return read_choice(id, text, chosen);
    case OPTION_GENERATIONS:
        return value_count(text, 0, GOL_MAX_GENERATION, &chosen->generations);
    case OPTION_RANDOM:
    case OPTION_SIZE:
        return value_size(text, &chosen->rows, &chosen->cols);
    case OPTION_DENSITY:
        return value_share(text, &chosen->density);
    case OPTION_SEED:
        return value_unsigned(text, UINT64_MAX, &chosen->seed);
    case OPTION_GAMES:
        return value_count(text, 1, GOL_MAX_GENERATION, &chosen->games);
    case OPTION_VIRUSES:
        valid = value_count(text, 0, UINT32_MAX, &number);
        chosen->viruses = (uint32_t)number;
        return valid;
    case OPTION_LAST:
        chosen->last = LAST_ALL;
        return strcmp(text, "all") == 0 || value_count(text, 0, GOL_MAX_GENERATION, &chosen->last);
    case OPTION_REGION:
        return value_region(text, &chosen->region);
    case OPTION_EVERY:
        return value_count(text, 1, GOL_MAX_GENERATION, &chosen->every);
    case OPTION_CHECKPOINT_EVERY:
        return value_duration(text, &chosen->checkpoint_every);
    case OPTION_TIME_LIMIT:
        return value_duration(text, &chosen->time_limit);
    case OPTION_DRY_RUN:
        valid = value_count(text, 1, MOST_PLANNED_RANKS, &number);
        chosen->dry_run_ranks = (int)number;
        return valid;
    case OPTION_OUTPUT:
        return read_path(text, &chosen->output);
    case OPTION_SAVE:
        return read_path(text, &chosen->save);
    case OPTION_IMAGE:
        return read_path(text, &chosen->image);
    case OPTION_ANIMATE:
        return read_path(text, &chosen->animate);
    case OPTION_STATS:
        return read_path(text, &chosen->stats);
    case OPTION_CHECKPOINT:
        return read_path(text, &chosen->checkpoint);
    case OPTION_RESUME:
        return read_path(text, &chosen->resume);
    default:
        return false;
    }
}

static gol_status read_rule(const char *text, options *chosen, gol_error *error) {
    if (gol_rule_parse(text, &chosen->rule, error) != GOL_OK) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--rule: %s", error->message);
    }
    return GOL_OK;
}

/* Whether the CPU can run the kernel may differ between ranks, so the game checks that. */
static gol_status read_kernel(const char *text, options *chosen, gol_error *error) {
    char names[GOL_MESSAGE_SIZE / 4] = "";
    for (int i = 0; gol_kernel_name(i) != NULL; i++) {
        if (strcmp(text, gol_kernel_name(i)) == 0) {
            chosen->kernel = text;
            return GOL_OK;
        }
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", gol_kernel_name(i));
    }
    return FAIL(error, GOL_BAD_ARGUMENT, "--kernel needs one of %s, not '%.200s'", names, text);
}

static gol_status read_option(option_id id, const char *text, options *chosen, gol_error *error) {
    chosen->given |= UINT64_C(1) << id;
    if (text == NULL) {
        return GOL_OK;
    }
    if (id == OPTION_RULE) {
        return read_rule(text, chosen, error);
    }
    if (id == OPTION_KERNEL) {
        return read_kernel(text, chosen, error);
    }
    if (!read_value(id, text, chosen)) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--%s needs %s, not '%.200s'", option_name(id),
                    option_describe(id)->expects, text);
    }
    return GOL_OK;
}

/* Post: the option that `word`, which starts with a dash, names in full; or OPTION_COUNT. getopt_long also takes
 * abbreviations, but a script that used one would break when a later release adds an option. */
static option_id identify(const char *word) {
    if (word[1] == '-') {
        return option_find(word + 2, strcspn(word + 2, "="));
    }
    /* "-output" is a dash short, not -o with the file "utput". */
    if (option_find(word + 1, strcspn(word + 1, "=")) != OPTION_COUNT) {
        return OPTION_COUNT;
    }
    option_id id = 0;
    while (id < OPTION_COUNT && option_describe(id)->letter != word[1]) {
        id++;
    }
    return id < OPTION_COUNT && option_describe(id)->value == NULL && word[2] != '\0' ? OPTION_COUNT : id;
}

static gol_status refuse_unknown(const char *word, gol_error *error) {
    const char *const name = word + strspn(word, "-");
    const int length = (int)strcspn(word, "=");
    const option_id nearest = option_nearest(name, strcspn(name, "="));
    if (nearest == OPTION_COUNT) {
        return FAIL(error, GOL_BAD_ARGUMENT, "unknown option '%.*s'; --help lists the options", length, word);
    }
    return FAIL(error, GOL_BAD_ARGUMENT, "unknown option '%.*s'; did you mean --%s?", length, word,
                option_name(nearest));
}

/* `code` is what getopt_long made of `word`. */
static gol_status read_word(const char *word, int code, options *chosen, gol_error *error) {
    const option_id id = identify(word);
    if (id == OPTION_COUNT) {
        return refuse_unknown(word, error);
    }
    if (code == ':') {
        return FAIL(error, GOL_BAD_ARGUMENT, "--%s needs %s", option_name(id), option_describe(id)->expects);
    }
    if (code == '?') {
        return FAIL(error, GOL_BAD_ARGUMENT, "--%s takes no value", option_name(id));
    }
    return read_option(id, option_describe(id)->value == NULL ? NULL : optarg, chosen, error);
}

typedef struct getopt_lists {
    struct option names[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
} getopt_lists;

static getopt_lists list_for_getopt(void) {
    /* '-' hands over FILE arguments in their place, and ':' leaves the messages to us. */
    getopt_lists lists = {.letters = "-:"};
    char *letter = lists.letters + 2;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_entry *const entry = option_describe(id);
        const int argument = entry->value_is_optional ? optional_argument : required_argument;
        lists.names[id] =
            (struct option){entry->name, entry->value == NULL ? no_argument : argument, NULL, CODE_LONG + (int)id};
        if (entry->letter != 0) {
            *letter++ = entry->letter;
            if (entry->value != NULL) {
                *letter++ = ':';
            }
        }
    }
    return lists;
}

/* Gathers the FILE arguments at the front of argv, among the words that getopt_long is done with. */
static void keep_file(char **argv, int index, options *chosen) {
    char *const file = argv[index];
    const int place = ++chosen->file_count;
    argv[index] = argv[place];
    argv[place] = file;
}

/* An optional value must follow an '=', so "--dry-run 8" names a file. */
static gol_status check_stray_ranks(const options *chosen, gol_error *error) {
    const bool lacks_ranks = option_given(chosen, OPTION_DRY_RUN) && chosen->dry_run_ranks == 0;
    for (int i = 0; lacks_ranks && i < chosen->file_count; i++) {
        const char *const file = chosen->files[i];
        if (file[0] != '\0' && file[strspn(file, "0123456789")] == '\0' && access(file, F_OK) != 0) {
            return FAIL(error, GOL_BAD_ARGUMENT, "there is no file '%s'; for a number of ranks write --dry-run=%s",
                        file, file);
        }
    }
    return GOL_OK;
}

/* Grids that were just watched need not scroll by again. */
static bool ends_in_summary(const options *chosen) {
    if (!option_given(chosen, OPTION_WATCH) || option_given(chosen, OPTION_FORMAT)) {
        return false;
    }
    if (chosen->output == NULL || path_is_standard(chosen->output)) {
        return isatty(STDOUT_FILENO);
    }
    struct stat facts;
    const int device =
        stat(chosen->output, &facts) == 0 && S_ISCHR(facts.st_mode) ? output_open_in_place(chosen->output) : -1;
    const bool is_terminal = device >= 0 && isatty(device);
    if (device >= 0) {
        (void)close(device);
    }
    return is_terminal;
}

gol_status options_parse(int argc, char **argv, options *chosen, gol_error *error) {
    REQUIRE(argc >= 1);
    *chosen = default_options();
    chosen->files = argv + 1;
    const getopt_lists lists = list_for_getopt();
    optind = 0; /* starts afresh */
    for (int index = 1;; index = optind) {
        const int code = getopt_long(argc, argv, lists.letters, lists.names, NULL);
        if (code == -1) {
            break;
        }
        if (code == CODE_FILE) {
            keep_file(argv, index, chosen);
        } else if (read_word(argv[index], code, chosen, error) != GOL_OK) {
            return error->status;
        }
        if (option_given(chosen, OPTION_HELP) || option_given(chosen, OPTION_VERSION)) {
            return GOL_OK;
        }
    }
    for (int index = optind; index < argc; index++) {
        keep_file(argv, index, chosen);
    }
    if (chosen->rule.rule.kind == GOL_RULE_EXTENDED) {
        chosen->rule.rule.old_cycles = (uint8_t)chosen->old_cycles;
    }
    if (ends_in_summary(chosen)) {
        chosen->format = FORMAT_SUMMARY;
    }
    return check_stray_ranks(chosen, error) == GOL_OK ? options_check(chosen, error) : error->status;
}
