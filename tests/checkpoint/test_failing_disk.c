/* Whichever call fails on whichever rank, all ranks hear of it, and the earlier checkpoint stays. */
#include "checkpoint/disk.h"

#include "base/files/output_file.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void assert_checkpoint_at(const gol_team *team, int64_t generation) {
    gol_game *const game = restore_game(team, (gol_tuning){0});
    assert_int_equal(gol_game_generation(game), generation);
    gol_game_free(game);
    assert_int_equal(disk_names(), 1);
    gol_error unused;
    (void)gol_team_agree(team, GOL_OK, &unused); /* no rank starts the next write while another counts */
}

/* Post: how many calls of that rank could be made to fail. */
static int fail_each_call(twin pair, int rank) {
    const gol_team *const team = gol_game_team(pair.game);
    const int64_t before = gol_game_generation(pair.game);
    twin_play(pair, before + 20, false);
    for (int call = 1;; call++) {
        gol_error error;
        disk_fail_call(gol_team_rank(team) == rank ? call : 0);
        const gol_status status = write_game(pair.game, &error);
        if (gol_team_rank(team) == rank) {
            assert_int_equal(status, disk_has_failed() ? GOL_IO_ERROR : GOL_OK);
        }
        disk_fail_call(0);
        assert_checkpoint_at(team, status == GOL_OK ? before + 20 : before);
        if (status == GOL_OK) {
            return call - 1;
        }
        assert_string_equal(error.message, CHECKPOINT ": cannot write: No space left on device");
    }
}

static twin start_game(const gol_team *team) {
    gol_setup setup = setup_for(90, 300, gol_rule_extended(), true);
    setup.soup = true;
    setup.viruses = 5;
    setup.virus_move = GOL_VIRUS_WALK;
    return twin_start(team, reference_create(&setup), (gol_tuning){.look_back = 3});
}

static void no_failure_goes_unnoticed(void **team) {
    const twin pair = start_game(*team);
    gol_error error;
    assert_int_equal(write_game(pair.game, &error), GOL_OK);
    for (int rank = 0; rank < gol_team_size(*team); rank++) {
        assert_true(fail_each_call(pair, rank) >= 3);
    }
    twin_free(pair);
}

static void leave_file(const char *name) {
    FILE *const left = fopen(name, "w");
    assert_true(left != NULL && fprintf(left, "%99999d", 1) > 0 && fclose(left) == 0);
}

static void the_next_write_clears_what_a_crash_left(void **team) {
    if (gol_team_rank(*team) == 0) {
        leave_file(CHECKPOINT ".gol-partial");
        leave_file(CHECKPOINT ".gol-partial-0123456789abcdef");
    }
    const twin pair = start_game(*team);
    gol_error error;
    assert_int_equal(write_game(pair.game, &error), GOL_OK);
    assert_checkpoint_at(*team, 0);
    twin_free(pair);
}

static void a_check_names_the_obstacle_and_leaves_nothing(void **team) {
    static const char *const cases[][2] = {
        {"no/such", "No such file"}, {".", "Is a directory"}, {"/dev/null", "no regular file"}};
    gol_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(gol_checkpoint_check(*team, cases[i][0], &error), GOL_IO_ERROR);
        assert_non_null(strstr(error.message, cases[i][1]));
    }
    const int names = disk_names();
    (void)gol_team_agree(*team, GOL_OK, &error); /* no rank writes while another counts */
    assert_int_equal(gol_checkpoint_check(*team, "other", &error), GOL_OK);
    assert_int_equal(disk_names(), names);
    (void)gol_team_agree(*team, GOL_OK, &error);
}

/* As with a folder on each node's own disk. */
static void ranks_that_see_another_folder_are_found_out(void **team) {
    char folder[PATH_MAX];
    const bool strays = gol_team_rank(*team) == 2;
    assert_non_null(getcwd(folder, sizeof folder));
    assert_int_equal(chdir(strays ? ".." : "."), 0);
    gol_error error;
    const gol_status status = gol_checkpoint_check(*team, CHECKPOINT, &error);
    assert_int_equal(chdir(folder), 0);
    assert_int_equal(status, gol_team_size(*team) > 2 ? GOL_IO_ERROR : GOL_OK);
    assert_true(status == GOL_OK || strstr(error.message, "from rank 2") != NULL);
}

static void a_second_writer_never_has_its_draft_renamed_by_the_first(void **team) {
    if (gol_team_rank(*team) != 0) {
        return;
    }
    output_file *first = NULL;
    output_file *second = NULL;
    gol_error error;
    assert_int_equal(output_file_open_shared("contested", &first, &error), GOL_OK);
    assert_int_equal(output_file_open_shared("contested", &second, &error), GOL_OK);
    assert_int_equal(output_file_commit(first, &error), GOL_IO_ERROR);
    assert_int_not_equal(access("contested", F_OK), 0);
    assert_int_equal(output_file_commit(second, &error), GOL_OK);
    assert_int_equal(unlink("contested"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_failure_goes_unnoticed),
        cmocka_unit_test(the_next_write_clears_what_a_crash_left),
        cmocka_unit_test(a_check_names_the_obstacle_and_leaves_nothing),
        cmocka_unit_test(ranks_that_see_another_folder_are_found_out),
        cmocka_unit_test(a_second_writer_never_has_its_draft_renamed_by_the_first),
    };
    return cmocka_run_group_tests(tests, disk_launch, disk_finish);
}
