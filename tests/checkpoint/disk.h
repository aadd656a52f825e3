/* A scratch folder that all ranks share, on a disk that fails on request and never waits, for a sync or a retry. */
#ifndef GOL_TESTS_CHECKPOINT_DISK_H
#define GOL_TESTS_CHECKPOINT_DISK_H

#include "engine/twin.h"

#include <gol/checkpoint.h>

#define CHECKPOINT "game.ckpt"

/* cmocka's group set-up and tear-down, as twin_launch and twin_finish. The folder is the working one between them. */
int disk_launch(void **team);
int disk_finish(void **team);

/* Post: of this process's calls that change the disk, number `call` from now on fails as on a full one; 0 for none. */
void disk_fail_call(int call);

/* Post: whether that call has come. */
bool disk_has_failed(void);

/* Post: how many names the folder holds. */
int disk_names(void);

/* Writes CHECKPOINT, with a memo of no interest. */
gol_status write_game(gol_game *game, gol_error *error);

/* Post: the game of CHECKPOINT. */
gol_game *restore_game(const gol_team *team, gol_tuning tuning);

#endif
