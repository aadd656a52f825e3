#include "sim/checkpoint/team_file.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/files/destination.h"
#include "base/files/draft.h"
#include "base/numbers.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PADDING = 1 << 16, MOST_TRIES = 10 };

/* How the other ranks find the root's draft, and know it: it is too long by a random amount. A token inside would not
 * do, as an NFS client that has read a page writes all of it back, over its neighbour's rows. */
typedef struct draft_identity {
    char name[PATH_MAX];
    uint64_t length;
} draft_identity;

static bool is_padded(const team_file *shared) { return gol_team_size(shared->team) > 1; }

static gol_status set_length(const team_file *shared, uint64_t length, gol_error *error) {
    return ftruncate(shared->file.descriptor, (off_t)length) == 0 ? GOL_OK
                                                                  : FAIL_ON_FILE(error, shared->file.path, "write");
}

/* The length comes first: an NFS client that takes a page to be past the end sends zeros over its neighbour's rows. */
static gol_status make_draft(team_file *shared, draft_identity *identity, gol_error *error) {
    refresh_names(shared->file.path);
    if (output_file_open_shared(shared->file.path, &shared->draft, error) != GOL_OK) {
        return error->status;
    }
    shared->file.descriptor = output_file_descriptor(shared->draft);
    (void)snprintf(identity->name, PATH_MAX, "%s", output_file_temporary(shared->draft));
    identity->length = size_add(shared->size, is_padded(shared) ? 1 + draft_token() % MOST_PADDING : 0);
    return set_length(shared, identity->length, error);
}

/* Post: NULL if the root's draft is open, else why nothing is. */
static const char *open_draft(team_file *shared, const draft_identity *identity) {
    const int descriptor = open(identity->name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || (uint64_t)facts.st_size != identity->length) {
        (void)close(descriptor);
        return "it sees another file than rank 0";
    }
    shared->file.descriptor = descriptor;
    return NULL;
}

/* Tries for a second: this machine may remember an earlier folder of that name, or see new files late. */
static gol_status join_draft(team_file *shared, const draft_identity *identity, gol_error *error) {
    const char *obstacle = open_draft(shared, identity);
    for (int tries = 1; obstacle != NULL && tries < MOST_TRIES; tries++) {
        clock_pause(1.0 / MOST_TRIES);
        refresh_names(identity->name);
        obstacle = open_draft(shared, identity);
    }
    if (obstacle != NULL) {
        return FAIL(error, GOL_IO_ERROR, "%s: cannot write from rank %d: %s; choose a file system that all ranks share",
                    shared->file.path, gol_team_rank(shared->team), obstacle);
    }
    return GOL_OK;
}

gol_status team_file_open(const gol_team *team, const char *path, uint64_t size, team_file *shared, gol_error *error) {
    *shared = (team_file){.team = team, .file = {-1, path}, .size = size};
    const bool is_root = gol_team_rank(team) == 0;
    draft_identity identity = {.length = 0};
    if (gol_team_agree(team, is_root ? make_draft(shared, &identity, error) : GOL_OK, error) != GOL_OK) {
        return error->status;
    }
    gol_team_broadcast(team, &identity, sizeof identity);
    return gol_team_agree(team, is_root ? GOL_OK : join_draft(shared, &identity, error), error);
}

/* A network file system may report a full disk only here. EINVAL: this one has nothing to sync. */
static gol_status leave_draft(const team_file *shared, bool keep, gol_status status, gol_error *error) {
    if (keep && status == GOL_OK && fsync(shared->file.descriptor) != 0 && errno != EINVAL) {
        status = FAIL_ON_FILE(error, shared->file.path, "write");
    }
    return close(shared->file.descriptor) != 0 && status == GOL_OK ? FAIL_ON_FILE(error, shared->file.path, "write")
                                                                   : status;
}

gol_status team_file_close(team_file *shared, bool keep, gol_status status, gol_error *error) {
    if (shared->draft == NULL && shared->file.descriptor >= 0) {
        status = leave_draft(shared, keep, status, error);
    }
    status = gol_team_agree(shared->team, status, error);
    const bool commits = shared->draft != NULL && keep;
    if (commits && status == GOL_OK && is_padded(shared)) {
        status = set_length(shared, shared->size, error);
    }
    if (commits && status == GOL_OK) {
        status = output_file_commit(shared->draft, error);
    } else {
        output_file_discard(shared->draft);
    }
    shared->draft = NULL;
    shared->file.descriptor = -1;
    return gol_team_agree(shared->team, status, error);
}
