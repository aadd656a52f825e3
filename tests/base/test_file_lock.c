#include "base/files/file_lock.h"
#include "scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* The linker sends the engine's calls of fcntl and nanosleep here, so that we decide what happens in between. */
static int locking_error;
static file_lock *released_before_locking;
static pid_t killed_while_waiting;

int __real_fcntl(int descriptor, int command, ...);
int __wrap_fcntl(int descriptor, int command, struct flock *range);
int __wrap_nanosleep(const struct timespec *time, struct timespec *left);

int __wrap_fcntl(int descriptor, int command, struct flock *range) {
    file_lock_release(released_before_locking);
    released_before_locking = NULL;
    errno = locking_error;
    return locking_error != 0 ? -1 : __real_fcntl(descriptor, command, range);
}

static void kill_run(pid_t run) {
    assert_int_equal(kill(run, SIGKILL), 0);
    assert_int_equal(waitpid(run, NULL, 0), run);
}

int __wrap_nanosleep(const struct timespec *time, struct timespec *left) {
    (void)time, (void)left;
    if (killed_while_waiting != 0) {
        kill_run(killed_while_waiting);
        killed_while_waiting = 0;
    }
    return 0;
}

static file_lock *taken(const char *path) {
    gol_error error;
    file_lock *lock = NULL;
    assert_int_equal(file_lock_take(path, &lock, &error), GOL_OK);
    assert_non_null(lock);
    return lock;
}

static void assert_no_lock(const char *path) {
    gol_error error;
    file_lock *lock = NULL;
    assert_int_equal(file_lock_take(path, &lock, &error), GOL_OK);
    assert_null(lock);
    file_lock_release(lock);
}

static void assert_refused(const char *path, pid_t holder) {
    gol_error error;
    file_lock *lock = NULL;
    assert_int_equal(file_lock_take(path, &lock, &error), GOL_IO_ERROR);
    assert_null(lock);
    char start[PATH_MAX];
    (void)snprintf(start, sizeof start, "%s: another run is using it (process %d on ", path, holder);
    assert_memory_equal(error.message, start, strlen(start));
}

/* Post: a process that holds `path` until it is killed. */
static pid_t other_run(const char *path) {
    const pid_t run = fork();
    if (run == 0) {
        (void)umask(077);
        gol_error error;
        file_lock *lock = NULL;
        _exit(file_lock_take(path, &lock, &error) == GOL_OK ? raise(SIGSTOP) : 1);
    }
    int status = 0;
    assert_int_equal(waitpid(run, &status, WUNTRACED), run);
    assert_true(WIFSTOPPED(status));
    return run;
}

/* Root ignores permissions, so it plays another user. Anyone else is bound by their own. */
static void act_as(uid_t user) { assert_true(getuid() != 0 || seteuid(user) == 0); }

static void every_spelling_is_refused_until_the_release(void **state) {
    (void)state;
    assert_int_equal(mkdir("folder", 0700) | symlink("folder", "way") | symlink("way/game", "link"), 0);
    file_lock *const lock = taken("link");
    assert_refused("folder/game", getpid());
    scratch_write("draft", "");
    assert_int_equal(rename("draft", "folder/game"), 0);
    assert_refused("./way/../folder//game", getpid());
    assert_refused("link", getpid());
    file_lock_release(taken("folder/other"));
    file_lock_release(lock);
    file_lock_release(taken("folder/game"));
    assert_int_equal(unlink("folder/game") | rmdir("folder"), 0);
}

static void the_longest_names_have_locks_of_their_own(void **state) {
    (void)state;
    char name[NAME_MAX + 1] = "";
    memset(name, 'n', NAME_MAX);
    file_lock *const lock = taken(name);
    assert_refused(name, getpid());
    name[NAME_MAX - 1] = 'm';
    file_lock_release(taken(name));
    file_lock_release(lock);
    assert_int_equal(scratch_count(), 0);
}

static void a_killed_run_keeps_no_user_out(void **state) {
    (void)state;
    assert_int_equal(chmod(".", 01777), 0);
    kill_run(other_run("game"));
    act_as(NOBODY);
    file_lock *const lock = taken("game");
    assert_refused("game", getpid());
    file_lock_release(lock);
    act_as(0);
    file_lock_release(taken("game"));
    assert_int_equal(scratch_count(), 0);
}

static void a_dying_run_is_waited_for(void **state) {
    (void)state;
    const pid_t run = other_run("game");
    assert_refused("game", run);
    killed_while_waiting = run;
    file_lock_release(taken("game"));
}

static void a_release_between_opening_and_locking_lets_only_one_in(void **state) {
    (void)state;
    released_before_locking = taken("game");
    file_lock *const lock = taken("game");
    assert_refused("game", getpid());
    file_lock_release(lock);
}

static void a_release_leaves_the_file_of_another_run(void **state) {
    (void)state;
    file_lock *const first = taken("game");
    assert_int_equal(unlink("game.gol-lock"), 0);
    file_lock *const second = taken("game");
    file_lock_release(first);
    assert_refused("game", getpid());
    file_lock_release(second);
}

static void a_folder_that_we_cannot_write_shows_its_locks(void **state) {
    (void)state;
    const pid_t run = other_run("game");
    assert_int_equal(chmod("game.gol-lock", 0444) | chmod(".", 0555), 0);
    act_as(NOBODY);
    assert_refused("game", run);
    assert_no_lock("other");
    kill_run(run);
    assert_no_lock("game");
    act_as(0);
    assert_int_equal(chmod(".", 0700), 0);
}

static void what_cannot_be_locked_is_let_through(void **state) {
    (void)state;
    const int causes[] = {ENOLCK, ENOSYS, EOPNOTSUPP, EINVAL};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        locking_error = causes[i];
        assert_no_lock("game");
    }
    locking_error = 0;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_no_lock("pipe");
    assert_no_lock("missing/game");
    assert_no_lock(".");
    assert_no_lock("");
    assert_int_equal(scratch_count(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_spelling_is_refused_until_the_release),
        scratch_test(the_longest_names_have_locks_of_their_own),
        scratch_test(a_killed_run_keeps_no_user_out),
        scratch_test(a_dying_run_is_waited_for),
        scratch_test(a_release_between_opening_and_locking_lets_only_one_in),
        scratch_test(a_release_leaves_the_file_of_another_run),
        scratch_test(a_folder_that_we_cannot_write_shows_its_locks),
        scratch_test(what_cannot_be_locked_is_let_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
