#include "cli/console/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

static const struct {
    const char *name;
    int number;
    bool is_warning;
    bool if_ignored; /* caught even so: a job script ignores it to survive, and a shell does for background jobs */
} endings[] = {
    {"SIGUSR1", SIGUSR1, true, true},  {"SIGUSR2", SIGUSR2, true, false}, {"SIGHUP", SIGHUP, false, false},
    {"SIGXCPU", SIGXCPU, true, false}, {"SIGTERM", SIGTERM, false, true}, {"SIGINT", SIGINT, false, true},
};

enum { ENDINGS = sizeof endings / sizeof *endings };

/* Atomic, since any thread may run a handler. */
static atomic_int caught, waiting, postponing;

_Static_assert(ATOMIC_INT_LOCK_FREE == 2, "a signal handler must not take a lock");

typedef void signal_handler(int number);

static void note_caught(int number) { caught = number; }

/* On another thread it may run too late for signals_proceed to see. */
static void note_waiting(int number) {
    waiting = number;
    if (!postponing) {
        (void)raise(number);
    }
}

static signal_handler *handler_of(int number) {
    struct sigaction action = {.sa_handler = SIG_DFL};
    (void)sigaction(number, NULL, &action);
    return action.sa_handler;
}

static void set_handler(int number, signal_handler *handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

static void mask_warnings(int how) {
    sigset_t warnings;
    (void)sigemptyset(&warnings);
    for (int i = 0; i < ENDINGS; i++) {
        if (endings[i].is_warning && (how == SIG_UNBLOCK || handler_of(endings[i].number) != SIG_IGN)) {
            (void)sigaddset(&warnings, endings[i].number);
        }
    }
    (void)pthread_sigmask(how, &warnings, NULL);
}

/* UCX, which some MPI libraries load, takes SIGHUP for its own use before main. */
static signal_handler *first_hangup_handler = SIG_ERR;

void signals_remember(void) { first_hangup_handler = handler_of(SIGHUP); }

void signals_block_warnings(void) {
    if (first_hangup_handler != SIG_ERR) {
        set_handler(SIGHUP, first_hangup_handler);
    }
    mask_warnings(SIG_BLOCK);
}

void signals_unblock_warnings(void) { mask_warnings(SIG_UNBLOCK); }

static void catch_signals(bool only_warnings) {
    for (int i = 0; i < ENDINGS; i++) {
        if ((endings[i].is_warning || !only_warnings) &&
            (endings[i].if_ignored || handler_of(endings[i].number) != SIG_IGN)) {
            set_handler(endings[i].number, note_caught);
        }
    }
}

void signals_catch_warnings(void) { catch_signals(true); }

void signals_catch_all(void) { catch_signals(false); }

const char *signals_caught(void) {
    const int number = caught;
    for (int i = 0; number != 0 && i < ENDINGS; i++) {
        if (endings[i].number == number) {
            return endings[i].name;
        }
    }
    return NULL;
}

/* Blocking them would not do: another thread would take the signal, and end the process. */
postponed_signals signals_postpone(void) {
    postponed_signals postponed = 0;
    postponing = true;
    for (int i = 0; i < ENDINGS; i++) {
        if (handler_of(endings[i].number) == SIG_DFL) {
            set_handler(endings[i].number, note_waiting);
            postponed |= 1U << i;
        }
    }
    return postponed;
}

void signals_proceed(postponed_signals postponed) {
    for (int i = 0; i < ENDINGS; i++) {
        if ((postponed >> i & 1) != 0) {
            set_handler(endings[i].number, SIG_DFL);
        }
    }
    postponing = false;
    if (waiting != 0) {
        (void)raise(waiting);
    }
}
