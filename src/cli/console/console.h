/* What the user sees: the report, messages in their place among the reports, and the exit status.
 * Only the root's console speaks, so all ranks may make the same calls. None is collective. */
#ifndef GOL_CLI_CONSOLE_CONSOLE_H
#define GOL_CLI_CONSOLE_CONSOLE_H

#include "base/buffer.h"
#include "base/files/output_file.h"
#include "cli/console/progress.h"

#include <gol/status.h>
#include <gol/team.h>

#include <stdbool.h>

typedef enum exit_status { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_USAGE = 2, EXIT_STOPPED_EARLY = 75 } exit_status;

/* Invariant: it stays where it was started, since its buffer points back at it. */
typedef struct console {
    buffer report;
    progress_meter progress;
    exit_status status; /* of the first failure; the run ends once it is not EXIT_DONE */
    bool has_quit;      /* the user wants no more games */
    int ending_signal;  /* if not 0, it is to end the process once all files are closed */
    bool speaks;
    const char *path; /* NULL for standard output */
    int descriptor;   /* -1 while `path` is not written in place */
    output_file *whole_file;
    double work_since_flush;
    bool to_disk, has_written, told_write_failure;
} console;

/* Post: the report goes to standard output, and a failed write is an error, not a signal. */
void console_start(console *out, const gol_team *team);

/* Pre: nothing is reported yet. Post: the report goes to `path`: as it is made or, with `only_whole`, all at once
 * when the console closes. The file keeps its contents until the first write, or a close without a failure. */
gol_status console_redirect(console *out, const char *path, bool only_whole, gol_error *error);

/* Post: all reports so far are written, or the failure is told. */
void console_flush(console *out);

/* Announces `work`, in words of cells times generations. Post: no report waits in the buffer for a noticeable time. */
void console_expect_work(console *out, double work);

/* Post: a note or a warning follows the reports so far. */
__attribute__((format(printf, 3, 4))) void console_say(console *out, gol_notice kind, const char *format, ...);

/* Post: the error follows the reports so far, and the status is not EXIT_DONE. */
void console_fail(console *out, const gol_error *error);

/* Post: what is not written yet of the report is dropped, with any failure to write it; so is all of one that was to
 * appear only whole. */
void console_drop_report(console *out);

/* Post: the report is written out and closed, or the failure is told. Messages, and this call, may follow. */
void console_close(console *out);

#endif
