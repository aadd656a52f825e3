#include "base/files/output_file.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/files/destination.h"
#include "base/files/draft.h"
#include "base/memory.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Private functions here return 0 or an errno value. */

enum { MOST_NAME_TRIES = 1000, NEW_FILE_MODE = 0666 };

/* Invariant: `descriptor` is open, and a direct file has no temporary name. */
struct output_file {
    int descriptor;
    destination target;
    char temporary[PATH_MAX]; /* empty while the file has no name, so that a killed run leaves nothing behind */
    char given_path[];
};

static bool is_valid(const output_file *file) {
    return file != NULL && file->descriptor >= 0 && !(file->target.direct && file->temporary[0] != '\0');
}

static gol_status failure(const char *path, int cause, gol_error *error) {
    return FAIL(error, GOL_IO_ERROR, "%s: cannot write: %s", path,
                cause == ESPIPE  ? "it is no regular file"
                : cause == EBUSY ? "it is busy; is another run writing it?"
                                 : strerror(cause));
}

/* Post: the inherited descriptor to write through, or -1. A file that is opened anew has a position of its own, and
 * writes over what others put there; a socket cannot be opened. A pipe is, as others may make theirs non-blocking. */
static int descriptor_to_share(const destination *target) {
    const int descriptor = destination_descriptor(target);
    struct stat facts;
    const bool shares = descriptor >= 0 && fstat(descriptor, &facts) == 0 &&
                        (S_ISREG(facts.st_mode) || S_ISSOCK(facts.st_mode)) &&
                        (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    return shares ? descriptor : -1;
}

/* Post: a new descriptor; or -1, with errno set. */
static int open_direct(const destination *target) {
    const int shared = descriptor_to_share(target);
    return shared >= 0 ? fcntl(shared, F_DUPFD_CLOEXEC, 0)
                       : open(target->path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
}

static int find_writable(const char *path, destination *target) {
    const int cause = destination_find(path, target);
    if (cause != 0 || !target->exists || descriptor_to_share(target) >= 0) {
        return cause;
    }
    /* Renaming would replace a write-protected file without complaint. */
    return access(target->path, W_OK) == 0 ? 0 : errno;
}

/* Makes `name` lead to the file, which is created unless it is open already. */
static int claim_name(output_file *file, const char *name) {
    if (file->descriptor < 0) {
        file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        return file->descriptor < 0 ? errno : 0;
    }
    char link[64];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", file->descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
}

static int take_temporary_name(output_file *file) {
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST && attempt < MOST_NAME_TRIES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".gol-%ld-%d.tmp", (long)getpid(), attempt);
        cause = path_beside(file->target.path, name, file->temporary);
        if (cause == 0) {
            cause = claim_name(file, file->temporary);
        }
    }
    if (cause != 0) {
        file->temporary[0] = '\0';
    }
    return cause;
}

/* Post: the folder that holds `path`, opened with `flags`, or -1. */
static int open_folder(const char *path, int flags) {
    char folder[PATH_MAX];
    return path_beside(path, ".", folder) == 0 ? open(folder, flags | O_CLOEXEC, NEW_FILE_MODE) : -1;
}

static int open_descriptor(output_file *file) {
    if (file->target.direct) {
        file->descriptor = open_direct(&file->target);
        return file->descriptor < 0 ? errno : 0;
    }
    /* A nameless file gets its name through /proc, and network file systems have no such files. */
    if (access("/proc/self/fd", X_OK) == 0) {
        file->descriptor = open_folder(file->target.path, O_TMPFILE | O_WRONLY);
    }
    const int cause = file->descriptor < 0 ? take_temporary_name(file) : 0;
    if (cause == 0 && file->target.exists) {
        (void)fchmod(file->descriptor, file->target.mode);
    }
    return cause;
}

static int open_shared(output_file *file) {
    if (file->target.direct) {
        return ESPIPE;
    }
    drafts_remove(file->target.path);
    int cause = draft_name(file->target.path, file->temporary);
    if (cause == 0) {
        cause = claim_name(file, file->temporary);
    }
    if (cause == 0 && file->target.exists) {
        (void)fchmod(file->descriptor, file->target.mode);
    }
    return cause;
}

/* Post: whether another run has removed the temporary name, or taken it for a file of its own. */
static bool has_lost_name(const output_file *file) {
    return file->temporary[0] != '\0' && file->descriptor >= 0 && !is_name_of(file->temporary, file->descriptor);
}

gol_status output_file_check(const char *path, gol_error *error) {
    REQUIRE(path != NULL && error != NULL);
    destination target;
    /* Opening a pipe would wait for its reader, and closing it would send that reader away. */
    if (find_writable(path, &target) == 0 && target.direct) {
        return GOL_OK;
    }
    output_file *file = NULL;
    const gol_status status = output_file_open(path, &file, error);
    output_file_discard(file);
    return status;
}

static gol_status open_by(int opener(output_file *), const char *path, output_file **file, gol_error *error) {
    REQUIRE(path != NULL && file != NULL && error != NULL);
    *file = NULL;
    const size_t path_size = strlen(path) + 1;
    output_file *const opened = memory_zeroed(1, sizeof *opened + path_size);
    if (opened == NULL) {
        return FAIL_NO_MEMORY(error, "an output file");
    }
    memcpy(opened->given_path, path, path_size);
    opened->descriptor = -1;
    int cause = find_writable(path, &opened->target);
    if (cause == 0) {
        cause = opener(opened);
    }
    if (cause != 0) {
        memory_free(opened);
        return failure(path, cause, error);
    }
    INVARIANT(is_valid(opened));
    *file = opened;
    return GOL_OK;
}

gol_status output_file_open(const char *path, output_file **file, gol_error *error) {
    return open_by(open_descriptor, path, file, error);
}

gol_status output_file_open_shared(const char *path, output_file **file, gol_error *error) {
    return open_by(open_shared, path, file, error);
}

const char *output_file_temporary(const output_file *file) {
    REQUIRE(is_valid(file) && file->temporary[0] != '\0');
    return file->temporary;
}

int output_file_descriptor(const output_file *file) {
    REQUIRE(is_valid(file));
    return file->descriptor;
}

size_t write_whole(int descriptor, int64_t offset, const void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const char *const rest = (const char *)bytes + done;
        errno = ENOSPC; /* if nothing is written, and no reason given */
        const ssize_t written = offset < 0 ? write(descriptor, rest, size - done)
                                           : pwrite(descriptor, rest, size - done, offset + (off_t)done);
        if (written > 0) {
            done += (size_t)written;
        } else if (errno == EAGAIN) { /* whoever shares the descriptor has made it non-blocking */
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            break;
        }
    }
    return done;
}

gol_status output_file_write(output_file *file, const void *bytes, size_t size, gol_error *error) {
    INVARIANT(is_valid(file));
    REQUIRE(bytes != NULL || size == 0);
    return write_whole(file->descriptor, -1, bytes, size) == size ? GOL_OK : failure(file->given_path, errno, error);
}

static int close_descriptor(output_file *file) {
    const int cause = close(file->descriptor) == 0 ? 0 : errno;
    file->descriptor = -1;
    return cause;
}

/* Makes the rename last through a power cut, where the file system can. */
static void sync_folder(const char *path) {
    const int folder = open_folder(path, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
}

static int replace_target(output_file *file) {
    /* EINVAL: this file system has nothing to sync. */
    if (fsync(file->descriptor) != 0 && errno != EINVAL) {
        return errno;
    }
    if (has_lost_name(file)) {
        return EBUSY;
    }
    int cause = file->temporary[0] == '\0' ? take_temporary_name(file) : 0;
    if (cause == 0) {
        cause = close_descriptor(file);
    }
    if (cause != 0) {
        return cause;
    }
    if (rename(file->temporary, file->target.path) != 0) {
        return errno;
    }
    file->temporary[0] = '\0';
    sync_folder(file->target.path);
    return 0;
}

gol_status output_file_commit(output_file *file, gol_error *error) {
    INVARIANT(is_valid(file));
    const int cause = file->target.direct ? close_descriptor(file) : replace_target(file);
    const gol_status status = cause == 0 ? GOL_OK : failure(file->given_path, cause, error);
    output_file_discard(file);
    return status;
}

void output_file_discard(output_file *file) {
    if (file == NULL) {
        return;
    }
    const bool has_name = file->temporary[0] != '\0' && !has_lost_name(file);
    if (file->descriptor >= 0) {
        (void)close(file->descriptor);
    }
    if (has_name) {
        (void)unlink(file->temporary);
    }
    memory_free(file);
}

bool output_is_inherited(const char *path) {
    REQUIRE(path != NULL);
    destination target;
    return destination_find(path, &target) == 0 && target.inherited;
}

int output_open_in_place(const char *path) {
    REQUIRE(path != NULL);
    destination target;
    if (destination_find(path, &target) == 0 && target.direct) {
        return open_direct(&target);
    }
    return open(path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC, NEW_FILE_MODE);
}

bool output_start_in_place(const char *path, int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 &&
           (!S_ISREG(facts.st_mode) || output_is_inherited(path) || ftruncate(descriptor, 0) == 0);
}
