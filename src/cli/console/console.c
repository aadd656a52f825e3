#include "cli/console/console.h"

#include "base/contract.h"
#include "base/error.h"
#include "cli/console/signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_SIZE = 1 << 20,
    NOTICEABLE_WORK = 1 << 24 /* some hundredths of a second */
};

static gol_status fail_to_write(const console *out, gol_error *error) {
    return FAIL_ON_FILE(error, out->path == NULL ? "standard output" : out->path, "write");
}

static void study_destination(console *out, size_t first_size) {
    struct stat facts = {0};
    out->to_disk = out->descriptor < 0 || (fstat(out->descriptor, &facts) == 0 && S_ISREG(facts.st_mode));
    if (S_ISFIFO(facts.st_mode) && first_size > BUFFER_PIECE / 2) {
        /* A pipe that holds a whole piece saves most of the switches between us and its reader. */
        (void)fcntl(out->descriptor, F_SETPIPE_SZ, PIPE_SIZE);
    }
}

/* Put off until there is something to replace them with, so that a failed start costs no earlier results. */
static gol_status drop_old_contents(const console *out, gol_error *error) {
    const bool in_place = out->path != NULL && out->descriptor >= 0;
    return !in_place || output_start_in_place(out->path, out->descriptor) ? GOL_OK : fail_to_write(out, error);
}

static gol_status write_report(void *context, const char *bytes, size_t size, gol_error *error) {
    console *const out = context;
    if (!out->speaks || (size == 0 && out->descriptor >= 0)) {
        return GOL_OK;
    }
    if (!out->has_written) {
        out->has_written = true;
        study_destination(out, size);
        if (drop_old_contents(out, error) != GOL_OK) {
            return error->status;
        }
    }
    if (!out->to_disk) {
        progress_clear(&out->progress);
    }
    if (out->descriptor >= 0) {
        return write_unbroken(out->descriptor, out->to_disk, bytes, size) == size ? GOL_OK : fail_to_write(out, error);
    }
    /* Opened this late, so that a run which is killed while it plays leaves no temporary file. */
    if (out->whole_file == NULL && output_file_open(out->path, &out->whole_file, error) != GOL_OK) {
        return error->status;
    }
    return output_file_write(out->whole_file, bytes, size, error);
}

/* If one was closed, the next file opened would take its place and get what is meant for it. Using the stand-in
 * fails just as using the closed one does. */
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

void console_start(console *out, const gol_team *team) {
    fill_standard_descriptors();
    *out = (console){.report = {.drain = write_report, .context = out},
                     .speaks = gol_team_rank(team) == 0,
                     .descriptor = STDOUT_FILENO};
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

gol_status console_redirect(console *out, const char *path, bool only_whole, gol_error *error) {
    REQUIRE(out->speaks && out->path == NULL && out->report.size == 0 && !out->has_written);
    out->path = path;
    out->descriptor = only_whole ? -1 : output_open_in_place(path);
    if (only_whole) {
        return output_file_check(path, error);
    }
    return out->descriptor < 0 ? fail_to_write(out, error) : GOL_OK;
}

/* One write, so that a launcher cannot tear the line. */
static void tell(console *out, const char *label, const char *message) {
    if (out->speaks) {
        progress_clear(&out->progress);
        (void)fprintf(stderr, "gol: %s%s\n", label, message);
    }
}

static void tell_failure(console *out, const gol_error *error) {
    tell(out, "", error->message);
    if (out->status == EXIT_DONE) {
        const bool misused = error->status == GOL_BAD_ARGUMENT || error->status == GOL_UNSUPPORTED;
        out->status = misused ? EXIT_BAD_USAGE : EXIT_FAILED;
    }
}

void console_flush(console *out) {
    out->work_since_flush = 0;
    buffer_flush(&out->report);
    if (out->report.failure.status != GOL_OK && !out->told_write_failure) {
        out->told_write_failure = true;
        tell_failure(out, &out->report.failure);
    }
}

void console_expect_work(console *out, double work) {
    out->work_since_flush += work;
    if (out->work_since_flush > NOTICEABLE_WORK) {
        console_flush(out);
    }
}

void console_say(console *out, gol_notice kind, const char *format, ...) {
    char text[GOL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    gol_error line; /* for its guarantee of one line without control characters */
    error_set(&line, GOL_BAD_INPUT, "%s", text);
    console_flush(out);
    tell(out, kind == GOL_WARNING ? "warning: " : "note: ", line.message);
}

void console_fail(console *out, const gol_error *error) {
    REQUIRE(error->status != GOL_OK);
    console_flush(out);
    if (!out->told_write_failure || strcmp(error->message, out->report.failure.message) != 0) {
        tell_failure(out, error);
    }
    ENSURE(out->status != EXIT_DONE);
}

void console_drop_report(console *out) {
    buffer_free(&out->report);
    out->report.failure.status = GOL_OK;
    output_file_discard(out->whole_file);
    out->whole_file = NULL;
}

static gol_status close_destination(console *out, gol_error *error) {
    output_file *const file = out->whole_file;
    out->whole_file = NULL;
    if (file != NULL && !out->told_write_failure) {
        return output_file_commit(file, error);
    }
    output_file_discard(file);
    /* A network file system may report a full disk only now. */
    const bool closes = out->descriptor >= 0 && (out->path != NULL || out->to_disk);
    if (closes && close(out->descriptor) != 0 && !out->told_write_failure) {
        return fail_to_write(out, error);
    }
    return GOL_OK;
}

void console_close(console *out) {
    console_flush(out);
    progress_clear(&out->progress);
    gol_error error;
    if (!out->has_written && out->status == EXIT_DONE && drop_old_contents(out, &error) != GOL_OK) {
        tell_failure(out, &error);
    }
    if (close_destination(out, &error) != GOL_OK) {
        tell_failure(out, &error);
    }
    out->descriptor = -1;
    buffer_free(&out->report);
}
