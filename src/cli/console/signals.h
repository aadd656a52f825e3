/* The signals that would end a run. A checkpointed run takes them as a request to stop; they only leave a mark then, so
 * a repeated one does no harm. Only the main thread makes these calls. */
#ifndef GOL_CLI_CONSOLE_SIGNALS_H
#define GOL_CLI_CONSOLE_SIGNALS_H

#include <stdint.h>

/* For use before any library starts. Notes whether SIGHUP is ignored, which the next call then restores. */
void signals_remember(void);

/* For the start of main, before it is known whether there is a checkpoint. Post: warnings wait, in new threads too. */
void signals_block_warnings(void);

/* Post: warnings arrive again, those that have waited first. */
void signals_unblock_warnings(void);

/* Catches the signals by which a batch system warns of the end: SIGUSR1 and, unless they are ignored, SIGUSR2 and
 * SIGXCPU. */
void signals_catch_warnings(void);

/* Catches SIGTERM and SIGINT too, and SIGHUP unless it is ignored. */
void signals_catch_all(void);

/* The name of a signal that has been caught, or NULL. */
const char *signals_caught(void);

/* Which signals are postponed. */
typedef uint32_t postponed_signals;

/* Guards a short step that must not be cut in two. Post: none of those signals ends the process until the next call. */
postponed_signals signals_postpone(void);

/* Post: they act as before, and one that came in between has ended the process. */
void signals_proceed(postponed_signals postponed);

#endif
