/* What /proc tells of the processes above this one. All answers are 0 or false for one that is hidden or gone. */
#ifndef GOL_COMM_PROCESS_H
#define GOL_COMM_PROCESS_H

#include "base/system/system_file.h"

#include <stdbool.h>
#include <sys/types.h>

/* Post: the parent of `process`, or 0 if it has none. */
pid_t process_parent(pid_t process);

/* Post: `title` is the first word of its command line, which a daemon may have replaced; or is empty. */
void process_title(pid_t process, char title[SYSTEM_FILE_SIZE]);

/* Post: whether it is a shell that takes commands from a terminal. */
bool process_is_interactive_shell(pid_t process);

/* Post: whether it was started with the value that `variable` has in this process. */
bool process_shares_variable(pid_t process, const char *variable);

#endif
