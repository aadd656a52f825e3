/* Work that threads share, and that may fail. */
#ifndef GOL_BASE_SHARES_H
#define GOL_BASE_SHARES_H

#include <gol/status.h>

typedef gol_status share_work(void *context, int share, int shares, gol_error *error);

/* Does each of the shares once, on up to as many threads; a single one on the caller's. Pre: shares >= 1.
 * Post: GOL_OK, or one of their failures. */
gol_status shares_run(int shares, share_work *work, void *context, gol_error *error);

#endif
