/* Signals that ask a checkpointed run to stop. They only leave a mark, so a repeated one does no harm. */
#ifndef GOL_CLI_SIGNALS_H
#define GOL_CLI_SIGNALS_H

/* Post: SIGUSR1 no longer ends the process. */
void signals_catch_warning(void);

/* Post: nor do SIGTERM and SIGINT. */
void signals_catch_all(void);

/* Post: the name of a signal that has been caught, or NULL. */
const char *signals_caught(void);

#endif
