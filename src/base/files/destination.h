/* Where a path leads, and the names beside it. Unless it says otherwise, an int result is 0 or an errno value. */
#ifndef GOL_BASE_FILES_DESTINATION_H
#define GOL_BASE_FILES_DESTINATION_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* Invariant: only what `exists` is `direct` or has a `mode`, and what is `inherited` is `direct`. */
typedef struct destination {
    char path[PATH_MAX]; /* with symbolic links followed */
    bool exists;
    bool direct;    /* cannot be replaced by renaming, as a device or a pipe */
    bool inherited; /* an open descriptor, as /dev/stdout or /dev/fd/3 */
    mode_t mode;    /* the permission bits */
} destination;

/* Follows the links of `path` to a file, which need not exist. A folder gives EISDIR. */
int destination_find(const char *path, destination *target);

/* Finds our own descriptor behind an inherited destination. Post: its number, or -1. */
int destination_descriptor(const destination *target);

/* The part of `path` after its last slash. */
const char *path_name(const char *path);

/* Makes the path of `name`, as seen from the folder that holds `path`. */
int path_beside(const char *path, const char *name, char result[PATH_MAX]);

/* Names a file that belongs to `path`, such as its lock. Post: `result` is `path` and then `suffix`. A long name is
 * cut and given a hash of itself first, so that a suffix of 40 bytes fits on any file system. */
int path_with_suffix(const char *path, const char *suffix, char result[PATH_MAX]);

/* Makes this machine see what others have done to the names along `path` and its links. An NFS client remembers for
 * up to a minute what a name meant, and that it was missing. */
void refresh_names(const char *path);

/* Whether `path` is a name of the open file, as far as this machine knows. */
bool is_name_of(const char *path, int descriptor);

#endif
