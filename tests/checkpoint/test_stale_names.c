/* The last rank plays an NFS client, whose names can mean what they meant a while ago. tests/nfs has the real thing. */
#include "checkpoint/disk.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EARLIER "earlier.ckpt"

/* The linker sends the engine's calls of open here. So many more of them get `stale_file`, which may be missing. */
static int stale_opens;
static const char *stale_file;
static char last_draft[PATH_MAX];

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode);

int __wrap_open(const char *path, int flags, mode_t mode) {
    if (strstr(path, ".gol-partial") != NULL) {
        (void)snprintf(last_draft, sizeof last_draft, "%s", path);
    }
    if (strncmp(path, CHECKPOINT, strlen(CHECKPOINT)) == 0 && stale_opens > 0) {
        stale_opens--;
        return __real_open(stale_file, flags, mode);
    }
    return __real_open(path, flags, mode);
}

static void go_stale(const gol_team *team, const char *file, int opens) {
    const int rank = gol_team_rank(team);
    stale_file = file;
    stale_opens = rank > 0 && rank == gol_team_size(team) - 1 ? opens : 0;
}

static void write_at(twin pair, int64_t generation, const char *path) {
    gol_error error;
    twin_play(pair, generation, false);
    assert_int_equal(gol_game_checkpoint(pair.game, path, &(gol_memo){.title = ""}, &error), GOL_OK);
}

/* Post: the game is at generation 20, which CHECKPOINT holds. EARLIER holds generation 10, and is just as long. */
static twin start_game(const gol_team *team) {
    gol_setup setup = setup_for(90, 300, gol_rule_extended(), true);
    setup.soup = true;
    setup.cycle_check = false;
    const twin pair = twin_start(team, reference_create(&setup), (gol_tuning){0});
    write_at(pair, 10, EARLIER);
    write_at(pair, 20, CHECKPOINT);
    return pair;
}

static void assert_checkpoint_at(const gol_team *team, int64_t generation) {
    gol_game *const game = restore_game(team, (gol_tuning){0});
    assert_int_equal(gol_game_generation(game), generation);
    gol_game_free(game);
}

static void assert_found_out(const gol_team *team, gol_status status, const gol_error *error) {
    assert_int_equal(status, gol_team_size(team) > 1 ? GOL_IO_ERROR : GOL_OK);
    assert_true(status == GOL_OK || strstr(error->message, "it sees another file than rank 0") != NULL);
}

static void no_draft_has_the_name_of_the_one_before(void **team) {
    const twin pair = start_game(*team);
    char before[PATH_MAX];
    memcpy(before, last_draft, sizeof before);
    write_at(pair, 20, CHECKPOINT);
    assert_string_not_equal(last_draft, before);
    twin_free(pair);
}

static void no_rank_writes_into_the_last_checkpoint(void **team) {
    const twin pair = start_game(*team);
    twin_play(pair, 30, false);
    gol_error error;
    go_stale(*team, CHECKPOINT, INT_MAX);
    assert_found_out(*team, gol_game_checkpoint(pair.game, CHECKPOINT, &(gol_memo){.title = ""}, &error), &error);
    assert_found_out(*team, gol_checkpoint_check(*team, CHECKPOINT, &error), &error);
    go_stale(*team, NULL, 0);
    assert_checkpoint_at(*team, gol_team_size(*team) > 1 ? 20 : 30);
    twin_free(pair);
}

static void a_good_file_is_never_called_damaged(void **team) {
    twin_free(start_game(*team));
    go_stale(*team, EARLIER, INT_MAX);
    gol_game *game = NULL;
    gol_error error;
    assert_found_out(*team, gol_game_restore(*team, CHECKPOINT, NULL, &game, &error), &error);
    go_stale(*team, NULL, 0);
    gol_game_free(game);
}

static void a_name_that_is_stale_for_a_moment_does_no_harm(void **team) {
    const twin pair = start_game(*team);
    const char *const files[] = {EARLIER, "missing"};
    for (int i = 0; i < 2; i++) {
        go_stale(*team, files[i], 2);
        write_at(pair, 30 + i, CHECKPOINT);
        go_stale(*team, files[i], 2);
        assert_checkpoint_at(*team, 30 + i);
    }
    twin_free(pair);
}

static int finish(void **team) {
    (void)unlink(EARLIER);
    return disk_finish(team);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_draft_has_the_name_of_the_one_before),
        cmocka_unit_test(no_rank_writes_into_the_last_checkpoint),
        cmocka_unit_test(a_good_file_is_never_called_damaged),
        cmocka_unit_test(a_name_that_is_stale_for_a_moment_does_no_harm),
    };
    return cmocka_run_group_tests(tests, disk_launch, finish);
}
