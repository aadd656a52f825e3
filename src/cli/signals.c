#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

/* Atomic, since any thread may run the handler. */
static atomic_int caught;

_Static_assert(ATOMIC_INT_LOCK_FREE == 2, "a signal handler must not take a lock");

static void mark(int number) { caught = number; }

static void catch_signal(int number) {
    struct sigaction action = {.sa_handler = mark, .sa_flags = SA_RESTART};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

void signals_catch_warning(void) { catch_signal(SIGUSR1); }

void signals_catch_all(void) {
    catch_signal(SIGUSR1);
    catch_signal(SIGTERM);
    catch_signal(SIGINT);
}

const char *signals_caught(void) {
    switch (atomic_load(&caught)) {
    case 0:
        return NULL;
    case SIGUSR1:
        return "SIGUSR1";
    case SIGTERM:
        return "SIGTERM";
    default:
        return "SIGINT";
    }
}
