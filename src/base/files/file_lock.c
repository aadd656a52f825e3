#include "base/files/file_lock.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/files/destination.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TRIES = 60, HOLDER_SIZE = 128, ANYONE_MAY_WRITE = 0666 };

static const double pause_seconds = 0.05;

/* Invariant: `descriptor` is open and locked, and only its holder removes the name. */
struct file_lock {
    int descriptor;
    char name[PATH_MAX];
};

typedef enum outcome {
    LOCK_TAKEN,
    LOCK_BUSY,
    LOCK_GONE, /* its holder removed the file meanwhile */
    LOCK_IMPOSSIBLE
} outcome;

static int open_existing(const char *name, int mode) {
    return open(name, mode | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

static outcome lock_descriptor(const file_lock *lock) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(lock->descriptor, F_OFD_SETLK, &whole) != 0) {
        return errno == EAGAIN || errno == EACCES ? LOCK_BUSY : errno == ESTALE ? LOCK_GONE : LOCK_IMPOSSIBLE;
    }
    /* A lock on a file that has lost its name would keep nobody out. */
    refresh_names(lock->name);
    return is_name_of(lock->name, lock->descriptor) ? LOCK_TAKEN : LOCK_GONE;
}

/* For a file that we may only read. */
static outcome look_for_holder(int descriptor) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(descriptor, F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK ? LOCK_BUSY : LOCK_IMPOSSIBLE;
}

/* Post: the descriptor is open or -1, whatever the outcome. */
static outcome open_and_lock(file_lock *lock) {
    refresh_names(lock->name);
    lock->descriptor = open(lock->name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_MAY_WRITE);
    if (lock->descriptor >= 0) {
        /* Whatever the umask: if we are killed, the next run may be another user's. */
        (void)fchmod(lock->descriptor, ANYONE_MAY_WRITE);
        const outcome result = lock_descriptor(lock);
        if (result == LOCK_IMPOSSIBLE) {
            (void)unlink(lock->name);
        }
        return result;
    }
    const bool existed = errno == EEXIST;
    lock->descriptor = open_existing(lock->name, O_RDWR);
    if (lock->descriptor >= 0) {
        return lock_descriptor(lock);
    }
    if (existed && (errno == ENOENT || errno == ESTALE)) {
        return LOCK_GONE;
    }
    lock->descriptor = open_existing(lock->name, O_RDONLY);
    return lock->descriptor >= 0 ? look_for_holder(lock->descriptor) : LOCK_IMPOSSIBLE;
}

/* Says in the file who holds it, for the message of a run that is refused. */
static void sign(int descriptor) {
    char host[HOST_NAME_MAX + 1] = "";
    (void)gethostname(host, sizeof host - 1);
    if (ftruncate(descriptor, 0) == 0) {
        (void)dprintf(descriptor, "process %ld on %s\n", (long)getpid(), host);
        (void)fsync(descriptor);
    }
}

/* Post: the descriptor is open only if the lock is taken. If it is busy, `holder` is what `sign` wrote, or empty. */
static outcome try_once(file_lock *lock, char holder[HOLDER_SIZE]) {
    const outcome result = open_and_lock(lock);
    memset(holder, 0, HOLDER_SIZE);
    if (result == LOCK_BUSY && read(lock->descriptor, holder, HOLDER_SIZE - 1) > 0) {
        holder[strcspn(holder, "\n")] = '\0';
    }
    if (result != LOCK_TAKEN && lock->descriptor >= 0) {
        (void)close(lock->descriptor);
    }
    return result;
}

static outcome try_for_a_while(file_lock *lock, char holder[HOLDER_SIZE]) {
    outcome result = try_once(lock, holder);
    for (int tries = 0; tries < MOST_TRIES && (result == LOCK_BUSY || result == LOCK_GONE); tries++) {
        clock_pause(pause_seconds);
        result = try_once(lock, holder);
    }
    return result;
}

gol_status file_lock_take(const char *path, file_lock **lock, gol_error *error) {
    REQUIRE(path != NULL && lock != NULL && error != NULL);
    *lock = NULL;
    file_lock *const made = memory_zeroed(1, sizeof *made);
    if (made == NULL) {
        return FAIL_NO_MEMORY(error, "a lock");
    }
    refresh_names(path);
    destination target;
    const bool has_name = destination_find(path, &target) == 0 && !target.direct &&
                          path_with_suffix(target.path, ".gol-lock", made->name) == 0;
    char holder[HOLDER_SIZE] = "";
    const outcome result = has_name ? try_for_a_while(made, holder) : LOCK_IMPOSSIBLE;
    if (result == LOCK_TAKEN) {
        sign(made->descriptor);
        *lock = made;
        return GOL_OK;
    }
    memory_free(made);
    if (result != LOCK_BUSY) {
        return GOL_OK;
    }
    return FAIL(error, GOL_IO_ERROR, "%s: another run is using it (%s); wait until that ends, or choose another file",
                path, holder[0] != '\0' ? holder : "unknown process");
}

void file_lock_release(file_lock *lock) {
    if (lock == NULL) {
        return;
    }
    /* The name goes first, so that whoever locks this file next sees that it is gone. */
    refresh_names(lock->name);
    if (is_name_of(lock->name, lock->descriptor)) {
        (void)unlink(lock->name);
    }
    (void)close(lock->descriptor);
    memory_free(lock);
}
