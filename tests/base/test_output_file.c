#include "base/files/output_file.h"
#include "scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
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

/* Post: `name` is that of a draft of `path`, left as by a killed run. */
static void leave_draft(const char *path, char name[PATH_MAX]) {
    gol_error error;
    output_file *file = NULL;
    assert_int_equal(output_file_open_shared(path, &file, &error), GOL_OK);
    (void)snprintf(name, PATH_MAX, "%s", output_file_temporary(file));
    output_file_discard(file);
    scratch_write(name, "left");
}

static void a_draft_has_a_new_name_and_removes_only_its_own_kind(void **state) {
    (void)state;
    scratch_write("c.gol-partial-0123456789abcdeg", "kept");
    scratch_write("c.gol-partial-0123456789abcdef.copy", "kept");
    char longest[2][NAME_MAX + 1] = {"", ""};
    memset(longest[0], 'n', NAME_MAX);
    memset(longest[1], 'n', NAME_MAX - 1);
    const char *const paths[] = {"cc", "c", longest[0], longest[1]};
    for (int i = 0; i < 4; i++) {
        char first[PATH_MAX];
        char second[PATH_MAX];
        leave_draft(paths[i], first);
        leave_draft(paths[i], second);
        assert_string_not_equal(first, second);
        assert_int_equal(scratch_count(), 3 + i);
    }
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

static void put(int descriptor, const char *text) {
    assert_int_equal(write(descriptor, text, strlen(text)), strlen(text));
}

static void write_in_place(const char *path, const char *text) {
    const int descriptor = output_open_in_place(path);
    assert_true(output_start_in_place(path, descriptor));
    put(descriptor, text);
    assert_int_equal(close(descriptor), 0);
}

static void a_file_in_place_is_emptied_only_at_the_start(void **state) {
    (void)state;
    write_in_place("1", "a long report");
    assert_false(output_is_inherited("1"));
    assert_int_equal(close(output_open_in_place("1")), 0);
    assert_file_holds("1", "a long report");
    write_in_place("1", "short");
    assert_file_holds("1", "short");
    write_in_place("/dev/null", "nothing");
    assert_int_equal(output_open_in_place("missing/file"), -1);
    assert_int_equal(errno, ENOENT);
}

/* As a shell does for > or >>, with standard input as the stream, since cmocka needs the other two. */
static void write_among_others(const char *path, int mode, const char *expected) {
    scratch_write("log", "old ");
    const int stream = open("log", O_WRONLY | mode, 0);
    assert_int_equal(dup2(stream, STDIN_FILENO), STDIN_FILENO);
    assert_true(output_is_inherited(path));
    put(stream, "before ");
    write_in_place(path, "rows ");
    put(stream, "between ");
    commit(started(path, "report "));
    put(stream, "after");
    assert_int_equal(close(stream), 0);
    assert_file_holds("log", expected);
}

static void a_redirected_stream_keeps_its_contents_and_position(void **state) {
    (void)state;
    assert_int_equal(symlink("/dev/stdin", "link"), 0);
    const char *const paths[] = {"/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "link"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        write_among_others(paths[i], O_APPEND, "old before rows between report after");
        write_among_others(paths[i], O_TRUNC, "before rows between report after");
    }
}

/* A service manager gives its programs such a standard output. */
static void an_inherited_socket_is_written(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    write_in_place(path, "rows");
    char text[8] = "";
    assert_int_equal(read(ends[1], text, sizeof text - 1), 4);
    assert_string_equal(text, "rows");
    assert_int_equal(close(ends[0]) | close(ends[1]), 0);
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
        scratch_test(the_old_content_stays_until_the_commit),
        scratch_test(files_in_one_folder_do_not_meet),
        scratch_test(a_draft_has_a_new_name_and_removes_only_its_own_kind),
        scratch_test(links_are_followed_even_to_nothing),
        scratch_test(a_pipe_is_written_directly),
        scratch_test(a_file_in_place_is_emptied_only_at_the_start),
        scratch_test(a_redirected_stream_keeps_its_contents_and_position),
        scratch_test(an_inherited_socket_is_written),
        scratch_test(bad_paths_are_refused_with_the_reason),
        scratch_test(a_failed_write_changes_nothing),
        scratch_test(a_failed_commit_leaves_no_litter),
    };
    const int failures = cmocka_run_group_tests_name("with nameless files", tests, NULL, NULL);
    has_nameless_files = false;
    return failures + cmocka_run_group_tests_name("with temporary names", tests, NULL, NULL);
}
