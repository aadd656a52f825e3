#include "base/shares.h"

#include "base/contract.h"

gol_status shares_run(int shares, share_work *work, void *context, gol_error *error) {
    REQUIRE(shares >= 1);
    /* Even a team of one thread costs system calls, which a small game would feel. */
    if (shares == 1) {
        return work(context, 0, 1, error);
    }
    int failures = 0;
#pragma omp parallel for schedule(static) num_threads(shares)
    for (int share = 0; share < shares; share++) {
        gol_error failure;
        if (work(context, share, shares, &failure) != GOL_OK &&
            __atomic_fetch_add(&failures, 1, __ATOMIC_RELAXED) == 0) {
            *error = failure;
        }
    }
    return failures > 0 ? error->status : GOL_OK;
}
