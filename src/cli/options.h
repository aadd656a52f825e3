/* The command line. Every rank parses its own, so no call here is collective. */
#ifndef GOL_CLI_OPTIONS_H
#define GOL_CLI_OPTIONS_H

#include <gol/game.h>
#include <gol/rows.h>
#include <gol/rule.h>
#include <gol/status.h>

#include <stdbool.h>
#include <stdint.h>

/* In the order of --help. */
typedef enum option_id {
    OPTION_RULE,
    OPTION_EDGES,
    OPTION_GENERATIONS,
    OPTION_NO_CYCLE_CHECK,
    OPTION_RANDOM,
    OPTION_DENSITY,
    OPTION_SEED,
    OPTION_GAMES,
    OPTION_SIZE,
    OPTION_STRICT,
    OPTION_VIRUSES,
    OPTION_VIRUS_MOVE,
    OPTION_OLD_CYCLES,
    OPTION_FORMAT,
    OPTION_LAST,
    OPTION_OUTPUT,
    OPTION_SAVE,
    OPTION_WATCH,
    OPTION_IMAGE,
    OPTION_ANIMATE,
    OPTION_REGION,
    OPTION_STATS,
    OPTION_EVERY,
    OPTION_PROGRESS,
    OPTION_CHECKPOINT,
    OPTION_CHECKPOINT_EVERY,
    OPTION_TIME_LIMIT,
    OPTION_RESUME,
    OPTION_DRY_RUN,
    OPTION_KERNEL,
    OPTION_TIMING,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

typedef enum report_format { FORMAT_TEXT, FORMAT_SUMMARY, FORMAT_JSON } report_format;

enum { LAST_ALL = -1 };

/* Each field holds its option's value, or else the default; a file name that was not given is NULL. An option without
 * a value is only marked in `given`. Strings point into argv.
 * Invariant: every value is in its option's range. */
typedef struct options {
    uint64_t given; /* bit `id` is set for each option_id on the command line */

    gol_rule_spec rule; /* `old_cycles` included */
    gol_edges edges;
    int64_t generations;

    int64_t rows, cols; /* of --random or --size, else 0 */
    double density;
    uint64_t seed;
    int64_t games;

    uint32_t viruses; /* of a game under the extended rule */
    gol_virus_move virus_move;
    int old_cycles;

    report_format format;
    int64_t last; /* at least 0, or LAST_ALL */
    const char *output, *save;

    const char *image, *animate, *stats;
    gol_region region;
    int64_t every;

    const char *checkpoint, *resume;
    double checkpoint_every, time_limit; /* seconds */

    int dry_run_ranks; /* 0: as many as were launched */
    const char *kernel;

    char *const *files; /* the FILE arguments */
    int file_count;
} options;

static inline bool option_given(const options *chosen, option_id id) { return (chosen->given >> id & 1) != 0; }

/* Post: the option's long name, without its dashes. */
const char *option_name(option_id id);

/* May reorder `argv`. Post: *chosen is valid and its options go together; or GOL_BAD_ARGUMENT names the option that is
 * wrong and what would be right. */
gol_status options_parse(int argc, char **argv, options *chosen, gol_error *error);

#endif
