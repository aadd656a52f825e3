/* A file that all ranks write parts of, and that appears whole or not at all. Both calls are collective.
 *
 * Plain checked writes, not MPI-IO: Open MPI's own reports success on a full disk. */
#ifndef GOL_SIM_CHECKPOINT_TEAM_FILE_H
#define GOL_SIM_CHECKPOINT_TEAM_FILE_H

#include "base/files/output_file.h"
#include "formats/checkpoint/section.h"

#include <gol/team.h>

/* Invariant: only the root has a `draft`, which then owns the descriptor. */
typedef struct team_file {
    const gol_team *team;
    output_file *draft;
    checkpoint_file file;
    uint64_t size; /* of the finished file; the draft may be longer */
} team_file;

/* Starts the file; only the root's `size` counts. Post: every rank has the same new file open, with at least that many
 * zeros. After a failure too, *shared needs team_file_close. */
gol_status team_file_open(const gol_team *team, const char *path, uint64_t size, team_file *shared, gol_error *error);

/* Ends the file; `status` is this rank's so far. Post: if `keep`, and all went well on every rank, the path holds the
 * file; else it is as it was. Returns the team's status. */
gol_status team_file_close(team_file *shared, bool keep, gol_status status, gol_error *error);

#endif
