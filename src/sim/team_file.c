#include "sim/team_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static gol_status fail_to_write(const team_file *shared, gol_error *error) {
    return FAIL(error, GOL_IO_ERROR, "%s: cannot write: %s", shared->file.path, strerror(errno));
}

/* The length comes first: an NFS client that takes a page to be past the end sends zeros over its neighbour's rows. */
static gol_status make_draft(team_file *shared, uint64_t size, char name[PATH_MAX], gol_error *error) {
    if (output_file_open_shared(shared->file.path, &shared->draft, error) != GOL_OK) {
        return error->status;
    }
    shared->file.descriptor = output_file_descriptor(shared->draft);
    (void)snprintf(name, PATH_MAX, "%s", output_file_temporary(shared->draft));
    return ftruncate(shared->file.descriptor, (off_t)size) == 0 ? GOL_OK : fail_to_write(shared, error);
}

static gol_status join_draft(team_file *shared, const char *name, gol_error *error) {
    shared->file.descriptor = open(name, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (shared->file.descriptor < 0) {
        return FAIL(error, GOL_IO_ERROR, "%s: cannot write from rank %d: %s; choose a file system that all ranks share",
                    shared->file.path, gol_team_rank(shared->team), strerror(errno));
    }
    return GOL_OK;
}

gol_status team_file_open(const gol_team *team, const char *path, uint64_t size, team_file *shared, gol_error *error) {
    *shared = (team_file){.team = team, .file = {-1, path}};
    const bool is_root = gol_team_rank(team) == 0;
    char name[PATH_MAX] = "";
    if (gol_team_agree(team, is_root ? make_draft(shared, size, name, error) : GOL_OK, error) != GOL_OK) {
        return error->status;
    }
    gol_team_broadcast(team, name, sizeof name);
    return gol_team_agree(team, is_root ? GOL_OK : join_draft(shared, name, error), error);
}

/* A network file system may report a full disk only here. EINVAL: this one has nothing to sync. */
static gol_status leave_draft(const team_file *shared, bool keep, gol_status status, gol_error *error) {
    if (keep && status == GOL_OK && fsync(shared->file.descriptor) != 0 && errno != EINVAL) {
        status = fail_to_write(shared, error);
    }
    return close(shared->file.descriptor) != 0 && status == GOL_OK ? fail_to_write(shared, error) : status;
}

gol_status team_file_close(team_file *shared, bool keep, gol_status status, gol_error *error) {
    if (shared->draft == NULL && shared->file.descriptor >= 0) {
        status = leave_draft(shared, keep, status, error);
    }
    status = gol_team_agree(shared->team, status, error);
    if (shared->draft != NULL && keep && status == GOL_OK) {
        status = output_file_commit(shared->draft, error);
    } else {
        output_file_discard(shared->draft);
    }
    shared->draft = NULL;
    shared->file.descriptor = -1;
    return gol_team_agree(shared->team, status, error);
}
