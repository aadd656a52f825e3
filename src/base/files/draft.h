/* Names for the drafts of a file that several machines write: FILE.gol-partial- and 16 hexadecimal digits. None is
 * used twice, because an NFS client may take a name for the file that it meant a minute ago, renamed since. */
#ifndef GOL_BASE_FILES_DRAFT_H
#define GOL_BASE_FILES_DRAFT_H

#include <limits.h>
#include <stdint.h>

/* Draws 64 bits that no other call gives, in any run on any machine, but by chance. */
uint64_t draft_token(void);

/* Makes up a name for a draft of `path`. Post: 0, or an errno value. */
int draft_name(const char *path, char name[PATH_MAX]);

/* Removes the drafts of `path` that killed runs have left, and FILE.gol-partial, the draft of earlier versions. */
void drafts_remove(const char *path);

#endif
