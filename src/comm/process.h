/* What /proc tells of the processes above this one. All answers are 0 or false for one that is hidden or gone. */
#ifndef GOL_COMM_PROCESS_H
#define GOL_COMM_PROCESS_H

#include "base/system/system_file.h"

#include <stdbool.h>
#include <sys/types.h>

/* The parent of `process`, or 0 if it has none. */
pid_t process_parent(pid_t process);

/* Reads the first word of its command line, which a daemon may have replaced. Post: `title` is that, or empty. */
void process_title(pid_t process, char title[SYSTEM_FILE_SIZE]);

/* Whether it is a shell that takes commands from a terminal. */
bool process_is_interactive_shell(pid_t process);

/* Whether it was started with the value that `variable` has in this process. */
bool process_shares_variable(pid_t process, const char *variable);

#endif
