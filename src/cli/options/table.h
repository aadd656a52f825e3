/* The one description of every option, from which the parser, its errors, --help and the command for resuming are all
 * made. Its rows are in cli/options/option_list.h and config/setting_list.h. */
#ifndef GOL_CLI_OPTIONS_TABLE_H
#define GOL_CLI_OPTIONS_TABLE_H

#include "cli/options/job.h"

#ifdef NDEBUG
#define DEFAULT_LAST_TEXT "10"
#else
#define DEFAULT_LAST_TEXT "all"
#endif

typedef enum value_type {
    VALUE_NONE,
    VALUE_SETTING,
    VALUE_COUNT,  /* from `least` to `most`, into its field */
    VALUE_CHOICE, /* its place among the choices that --help shows, into its field */
    VALUE_TIME,   /* seconds, into its field */
    VALUE_REGION,
    VALUE_SOUP,
    VALUE_NAME,
    VALUE_RUN_FILE,     /* takes all games of a run */
    VALUE_PER_GAME_FILE /* is written anew for each game, so its name may have {n} */
} value_type;

typedef struct option_entry {
    option_text text;
    value_type type;
    size_t offset; /* of its field in run_job */
    int64_t least, most;
    char letter; /* its short form, or 0 */
    bool value_is_optional, may_be_all;
    bool is_forgotten; /* by a checkpoint, so the command for resuming repeats it */
} option_entry;

/* An option's row. Pre: id < OPTIONS. Post: the name is NULL for a setting that has no option of its own. */
option_entry option_describe(option_id id);

/* The long name, without its dashes. */
const char *option_name(option_id id);

/* Lists the options in the order of --help. Post: returns how many there are. */
int options_in_order(option_id order[OPTIONS]);

/* The file that an option names, or NULL if it takes none or was not given. */
const char *option_path(const run_job *job, option_id id);

/* The option that the first `length` characters of `name` spell exactly, or OPTIONS. */
option_id option_find(const char *name, size_t length);

/* The option that those characters most likely mean, or OPTIONS if none is close. */
option_id option_nearest(const char *name, size_t length);

#endif
