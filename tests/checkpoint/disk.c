#include "checkpoint/disk.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];
static atomic_int calls_left;

void disk_fail_call(int call) { calls_left = call; }

bool disk_has_failed(void) { return calls_left <= 0; }

static bool fails_now(void) {
    if (calls_left > 0 && --calls_left == 0) {
        errno = ENOSPC;
        return true;
    }
    return false;
}

ssize_t __real_pwrite(int descriptor, const void *bytes, size_t size, off_t offset);
ssize_t __wrap_pwrite(int descriptor, const void *bytes, size_t size, off_t offset);
int __real_ftruncate(int descriptor, off_t size);
int __wrap_ftruncate(int descriptor, off_t size);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __wrap_fsync(int descriptor);
void __wrap_clock_pause(double seconds);

/* Takes only a part of a long write, as any disk may. */
ssize_t __wrap_pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    return fails_now() ? -1 : __real_pwrite(descriptor, bytes, size > 2000 ? size / 2 : size, offset);
}

int __wrap_ftruncate(int descriptor, off_t size) { return fails_now() ? -1 : __real_ftruncate(descriptor, size); }

int __wrap_rename(const char *from, const char *to) { return fails_now() ? -1 : __real_rename(from, to); }

int __wrap_fsync(int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && fails_now() ? -1 : 0;
}

void __wrap_clock_pause(double seconds) { (void)seconds; }

int disk_launch(void **team) {
    if (twin_launch(team) != 0) {
        return -1;
    }
    /* In memory if possible: some file systems flush a file when it replaces another. */
    (void)snprintf(folder, sizeof folder, "%s/gol-test-XXXXXX", access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
    const bool made = gol_team_rank(*team) != 0 || mkdtemp(folder) != NULL;
    gol_team_broadcast(*team, folder, sizeof folder);
    return made ? chdir(folder) : -1;
}

int disk_finish(void **team) {
    gol_error unused;
    (void)gol_team_agree(*team, GOL_OK, &unused);
    if (gol_team_rank(*team) == 0) {
        (void)unlink(CHECKPOINT);
        (void)rmdir(folder);
    }
    return twin_finish(team);
}

int disk_names(void) {
    DIR *const listing = opendir(".");
    int count = -2; /* . and .. */
    while (listing != NULL && readdir(listing) != NULL) {
        count++;
    }
    assert_true(listing != NULL && closedir(listing) == 0);
    return count;
}

gol_status write_game(gol_game *game, gol_error *error) {
    return gol_game_checkpoint(game, CHECKPOINT, &(gol_memo){.title = "A game", .generations = 250}, error);
}

gol_game *restore_game(const gol_team *team, gol_tuning tuning) {
    gol_game *game = NULL;
    gol_error error;
    if (gol_game_restore(team, CHECKPOINT, &tuning, &game, &error) != GOL_OK) {
        fail_msg("%s", error.message);
    }
    return game;
}
