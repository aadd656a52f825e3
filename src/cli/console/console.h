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

/* Sets the console up. Post: the report goes to standard output, and a failed write is an error, not a signal. */
void console_start(console *out, const gol_team *team);

/* Sends the report to `path`: as it is made or, with `only_whole`, all at once when the console closes. The file keeps
 * its contents until the first write, or a close without a failure. Pre: nothing is reported yet. */
gol_status console_redirect(console *out, const char *path, bool only_whole, gol_error *error);

/* Writes out all reports so far, or tells the failure. */
void console_flush(console *out);

/* Announces `work`, in words of cells times generations. Post: no report waits in the buffer for a noticeable time. */
void console_expect_work(console *out, double work);

/* Prints a note or a warning, after the reports so far. */
__attribute__((format(printf, 3, 4))) void console_say(console *out, gol_notice kind, const char *format, ...);

/* Prints an error, after the reports so far. Post: the status is not EXIT_DONE. */
void console_fail(console *out, const gol_error *error);

/* Drops the unwritten part of the report, and any failure to write it; or all of one that was to appear only whole. */
void console_drop_report(console *out);

/* Writes the report out and closes it, or tells the failure. Messages, and this call, may follow. */
void console_close(console *out);

#endif
