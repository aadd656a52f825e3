#include "base/output_file.h"
#include "scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker sends the engine's calls of open here, so that we can play a network file system too. */
static bool has_nameless_files = true;

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode);

int __wrap_open(const char *path, int flags, mode_t mode) {
    if (!has_nameless_files && (flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return __real_open(path, flags, mode);
}

static output_file *started(const char *path, const char *text) {
    gol_error error;
    output_file *file = NULL;
    assert_int_equal(output_file_check(path, &error), GOL_OK);
    assert_int_equal(output_file_open(path, &file, &error), GOL_OK);
    assert_int_equal(output_file_write(file, text, strlen(text), &error), GOL_OK);
    return file;
}

static void commit(output_file *file) {
    gol_error error;
    assert_int_equal(output_file_commit(file, &error), GOL_OK);
}

static void the_old_content_stays_until_the_commit(void **state) {
    (void)state;
    scratch_write("report", "old");
    assert_int_equal(chmod("report", 0640), 0);
    output_file_discard(started("report", "dropped"));
    output_file *const file = started("report", "new");
    assert_file_holds("report", "old");
    commit(file);
    assert_file_holds("report", "new");
    assert_int_equal(scratch_count(), 1);
    struct stat found;
    assert_int_equal(stat("report", &found), 0);
    assert_int_equal(found.st_mode & 0777, 0640);
}

static void files_in_one_folder_do_not_meet(void **state) {
    (void)state;
    char longest_name[256] = "";
    memset(longest_name, 'n', sizeof longest_name - 1);
    output_file *const first = started("first", "1");
    output_file *const second = started(longest_name, "2");
    assert_int_not_equal(access("first", F_OK), 0);
    commit(second);
    commit(first);
    assert_file_holds("first", "1");
    assert_file_holds(longest_name, "2");
    assert_int_equal(scratch_count(), 2);
}

static void links_are_followed_even_to_nothing(void **state) {
    (void)state;
    scratch_write("folder/other", "");
    assert_int_equal(symlink("folder/second", "first"), 0);
    assert_int_equal(symlink("real", "folder/second"), 0);
    commit(started("first", "text"));
    assert_file_holds("folder/real", "text");
    assert_file_holds("folder/second", "text");
}

static void a_pipe_is_written_directly(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    gol_error error;
    assert_int_equal(output_file_check("pipe", &error), GOL_OK); /* with no reader yet */
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK, 0);
    commit(started("pipe", "text"));
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 4);
    assert_string_equal(text, "text");
    (void)close(reader);
}

static void a_redirected_stream_is_appended_to(void **state) {
    (void)state;
    scratch_write("log", "before ");
    const int stream = open("log", O_WRONLY | O_APPEND, 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", stream);
    commit(started(path, "report"));
    assert_int_equal(write(stream, " after", 6), 6);
    (void)close(stream);
    assert_file_holds("log", "before report after");
}

static void assert_refused(const char *path, int cause) {
    gol_error error;
    assert_int_equal(output_file_check(path, &error), GOL_IO_ERROR);
    assert_non_null(strstr(error.message, path));
    assert_non_null(strstr(error.message, strerror(cause)));
}

static void bad_paths_are_refused_with_the_reason(void **state) {
    (void)state;
    scratch_write("folder/file", "");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_refused("", ENOENT);
    assert_refused("missing/", ENOENT);
    assert_refused("missing/file", ENOENT);
    assert_refused("folder", EISDIR);
    assert_refused("folder/file/below", ENOTDIR);
    assert_refused("loop", ELOOP);
    assert_int_equal(scratch_count(), 2);
}

static void a_failed_write_changes_nothing(void **state) {
    (void)state;
    scratch_write("report", "old");
    output_file *const file = started("report", "new");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max}), 0);
    gol_error error;
    const gol_status status = output_file_write(file, "too much", 8, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(status, GOL_IO_ERROR);
    output_file_discard(file);
    assert_file_holds("report", "old");
    assert_int_equal(scratch_count(), 1);
}

static void a_failed_commit_leaves_no_litter(void **state) {
    (void)state;
    output_file *const file = started("report", "text");
    scratch_write("report/in-the-way", "");
    gol_error error;
    assert_int_equal(output_file_commit(file, &error), GOL_IO_ERROR);
    assert_int_equal(scratch_count(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_old_content_stays_until_the_commit), scratch_test(files_in_one_folder_do_not_meet),
        scratch_test(links_are_followed_even_to_nothing),     scratch_test(a_pipe_is_written_directly),
        scratch_test(a_redirected_stream_is_appended_to),     scratch_test(bad_paths_are_refused_with_the_reason),
        scratch_test(a_failed_write_changes_nothing),         scratch_test(a_failed_commit_leaves_no_litter),
    };
    const int failures = cmocka_run_group_tests_name("with nameless files", tests, NULL, NULL);
    has_nameless_files = false;
    return failures + cmocka_run_group_tests_name("with temporary names", tests, NULL, NULL);
}
