#include "cli/console/descriptor.h"

#include "cli/console/signals.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

bool descriptor_is_on_disk(int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
}

static size_t write_all(int descriptor, const char *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t written = write(descriptor, bytes + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) { /* whoever shares the descriptor has made it non-blocking */
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            break;
        }
    }
    return done;
}

size_t descriptor_write(int descriptor, bool on_disk, const char *bytes, size_t size) {
    if (!on_disk) {
        return write_all(descriptor, bytes, size);
    }
    /* Linux gives up a write between two pages when the process is to die. */
    const postponed_signals postponed = signals_postpone();
    const size_t done = write_all(descriptor, bytes, size);
    const int cause = errno;
    signals_proceed(postponed);
    errno = cause;
    return done;
}
