#include "cli/console/signals.h"

#include "base/files/output_file.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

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

/* On another thread it may run too late for write_unbroken to see. */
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

/* Blocking the signals would not do: another thread would take one, and end the process. */
size_t write_unbroken(int descriptor, bool on_disk, const char *bytes, size_t size) {
    bool is_postponed[ENDINGS] = {false};
    postponing = on_disk;
    for (int i = 0; on_disk && i < ENDINGS; i++) {
        is_postponed[i] = handler_of(endings[i].number) == SIG_DFL;
        if (is_postponed[i]) {
            set_handler(endings[i].number, note_waiting);
        }
    }
    const size_t done = write_whole(descriptor, -1, bytes, size);
    const int cause = errno;
    for (int i = 0; i < ENDINGS; i++) {
        if (is_postponed[i]) {
            set_handler(endings[i].number, SIG_DFL);
        }
    }
    postponing = false;
    if (waiting != 0) {
        (void)raise(waiting);
    }
    errno = cause;
    return done;
}
