/* The one description of every option, from which the parser, its errors and --help are all made. */
#ifndef GOL_CLI_OPTION_TABLE_H
#define GOL_CLI_OPTION_TABLE_H

#include "cli/options.h"

#include <stddef.h>

/* Invariant: `value` and `expects` are both NULL or both set. */
typedef struct option_entry {
    const char *group; /* the heading in --help that starts with this option, or NULL */
    const char *name;
    const char *value;   /* its placeholder, or its choices in the order of their enum */
    const char *expects; /* completes "--name needs ..." */
    const char *help;    /* may have several lines */
    char letter;         /* its short form, or 0 */
    bool value_is_optional;
} option_entry;

/* Pre: id < OPTION_COUNT. */
const option_entry *option_describe(option_id id);

/* Post: the option that the first `length` characters of `name` spell exactly, or OPTION_COUNT. */
option_id option_find(const char *name, size_t length);

/* Post: the option that those characters most likely mean, or OPTION_COUNT if none is close. */
option_id option_nearest(const char *name, size_t length);

#endif
