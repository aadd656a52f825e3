/* The files that a command line names. */
#ifndef GOL_CLI_PATHS_H
#define GOL_CLI_PATHS_H

#include "cli/options.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* A name that fills this is too long for the system too, which will say so. */
enum { PATH_SIZE = PATH_MAX + 1 };

/* Post: the FILE arguments, or standard input in their place; 0 for a run that reads no games. */
int input_count(const options *chosen);

/* Pre: 0 <= index < input_count. Post: its path, which is "-" for standard input; and its name in messages. */
const char *input_path(const options *chosen, int index);
const char *input_name(const options *chosen, int index);

/* Post: the file that the option names, or NULL if it takes none or was not given. */
const char *option_path(const options *chosen, option_id id);

/* Post: whether that option's file is written anew for each game. */
static inline bool option_is_per_game(option_id id) {
    return id == OPTION_SAVE || id == OPTION_IMAGE || id == OPTION_ANIMATE;
}

/* Post: whether any such option was given. */
static inline bool has_per_game_files(const options *chosen) {
    return chosen->save != NULL || chosen->image != NULL || chosen->animate != NULL;
}

bool path_is_standard(const char *path);
bool path_is_numbered(const char *pattern);

/* Post: NULL for a `pattern` of NULL; else `path`, which holds it with `number` for each {n}. */
const char *path_for_game(const char *pattern, int64_t number, char path[PATH_SIZE]);

#endif
