/* The CSV as a file: its header, buffered writes, and carrying on after a stop or a crash. */
#include "cli/stats.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/output_file.h"
#include "cli/descriptor.h"
#include "cli/spool.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Whoever follows a slow run's file sees its rows at least this promptly. */
static const double flush_seconds = 1;

/* Invariant: `rows` holds whole lines; once the header is written, `extended` says which one it is. */
struct stats_file {
    int descriptor;
    bool on_disk, extended, has_header, failed;
    double flush_due;
    spool rows;
    char path[];
};

static const char *header_of(bool extended) {
    return extended ? "game,seed,generation,population,viruses,young,middle_aged,old,infected\n"
                    : "game,seed,generation,population\n";
}

static gol_status fail_to(const char *path, const char *action, gol_error *error) {
    return FAIL(error, GOL_IO_ERROR, "%s: cannot %s: %s", path, action, strerror(errno));
}

/* Post: how many of the bytes belong to whole lines. */
static size_t whole_lines(const char *bytes, size_t size) {
    const char *const last = memrchr(bytes, '\n', size);
    return last == NULL ? 0 : (size_t)(last + 1 - bytes);
}

/* However the run ends, the file ends in a whole row: a pipe takes a short write whole or not at all, and what a full
 * disk took of a row is taken back. */
static gol_status write_rows(void *context, const char *bytes, size_t size, gol_error *error) {
    const stats_file *const file = context;
    for (const char *const end = bytes + size; bytes < end; bytes += size) {
        size = file->on_disk || end - bytes <= PIPE_BUF ? (size_t)(end - bytes) : whole_lines(bytes, PIPE_BUF);
        const size_t written = descriptor_write(file->descriptor, file->on_disk, bytes, size);
        if (written < size) {
            const gol_status status = fail_to(file->path, "write", error);
            const off_t torn = (off_t)(written - whole_lines(bytes, written));
            if (torn > 0 && file->on_disk) {
                (void)!ftruncate(file->descriptor, lseek(file->descriptor, -torn, SEEK_CUR));
            }
            return status;
        }
    }
    return GOL_OK;
}

gol_status stats_file_create(const char *path, bool extended, stats_file **file, gol_error *error) {
    *file = NULL;
    stats_file *const opened = memory_zeroed(1, sizeof *opened + strlen(path) + 1);
    if (opened == NULL) {
        return FAIL_NO_MEMORY(error, "the statistics");
    }
    opened->descriptor = output_open_in_place(path);
    if (opened->descriptor < 0) {
        const gol_status status = fail_to(path, "write", error);
        memory_free(opened);
        return status;
    }
    memcpy(opened->path, path, strlen(path) + 1);
    opened->on_disk = descriptor_is_on_disk(opened->descriptor);
    opened->extended = extended;
    opened->rows = (spool){.drain = write_rows, .context = opened};
    *file = opened;
    return GOL_OK;
}

/* Post: whether the whole `line` is a row of this game; if so, *generation is its own. */
static bool parse_row(const stats_series *series, const char *line, int64_t *generation) {
    if (strncmp(line, series->prefix, series->prefix_size) != 0) {
        return false;
    }
    char *end = NULL;
    *generation = strtoll(line + series->prefix_size, &end, 10);
    if (end == line + series->prefix_size || *end != ',') {
        return false;
    }
    const char *viruses = strchr(end + 1, ',');
    return series->extended ? viruses != NULL && strtoull(viruses + 1, NULL, 10) == series->viruses : viruses == NULL;
}

/* Post: *kept is the size of the header and of the rows to keep. A crash leaves a last line that is cut short, or
 * zeros where blocks never reached the disk; anything else out of place is someone else's file. */
static gol_status scan_rows(FILE *stream, const char *path, stats_series *series, int64_t generation, off_t *kept,
                            gol_error *error) {
    const char *header = header_of(series->extended);
    char line[STATS_ROW_SIZE + 1];
    int64_t previous = -1;
    for (int64_t number = 1; fgets(line, sizeof line, stream) != NULL; number++) {
        const size_t size = strlen(line);
        const bool torn = size < STATS_ROW_SIZE && strchr(line, '\n') == NULL;
        int64_t found = -1;
        const bool fits = number == 1 ? strncmp(line, header, size) == 0
                                      : torn || (parse_row(series, line, &found) && found > previous);
        if (!fits) {
            return FAIL(error, GOL_BAD_INPUT,
                        "%s:%" PRId64 ":1: these are not the statistics of the game that is being resumed; give "
                        "--stats that game's file, or a new one",
                        path, number);
        }
        if (torn) {
            break;
        }
        previous = found;
        if (found < generation || (found == generation && found % series->every == 0)) {
            *kept += (off_t)size;
            series->last_row = found;
        }
    }
    return ferror(stream) ? fail_to(path, "read", error) : GOL_OK;
}

/* The same for any path. What is no regular file has no rows, and neither has a log that holds other text. */
static gol_status find_kept(const char *path, stats_series *series, int64_t generation, off_t *kept, gol_error *error) {
    REQUIRE(generation >= 0 && series->last_row == -1);
    *kept = 0;
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return GOL_OK;
    }
    /* Nothing is cut from a log, so all its rows count. */
    const bool is_log = output_is_inherited(path);
    FILE *const stream = fopen(path, "re");
    const gol_status status = stream != NULL
                                  ? scan_rows(stream, path, series, is_log ? INT64_MAX : generation, kept, error)
                                  : fail_to(path, "read", error);
    if (stream != NULL) {
        (void)fclose(stream);
    }
    if (is_log && (status != GOL_OK || *kept != facts.st_size)) {
        *kept = 0;
        series->last_row = -1;
    }
    return is_log ? GOL_OK : status;
}

gol_status stats_file_inspect(const char *path, stats_series *series, int64_t generation, gol_error *error) {
    off_t kept = 0;
    return find_kept(path, series, generation, &kept, error);
}

gol_status stats_file_resume(const char *path, stats_series *series, int64_t generation, stats_file **file,
                             gol_error *error) {
    *file = NULL;
    off_t kept = 0;
    if (find_kept(path, series, generation, &kept, error) != GOL_OK ||
        stats_file_create(path, series->extended, file, error) != GOL_OK) {
        return error->status;
    }
    const int descriptor = (*file)->descriptor;
    if (kept > 0 && (ftruncate(descriptor, kept) != 0 || lseek(descriptor, kept, SEEK_SET) < 0)) {
        const gol_status status = fail_to(path, "write", error);
        (void)stats_file_abandon(*file, error);
        *file = NULL;
        return status;
    }
    (*file)->has_header = kept > 0;
    return GOL_OK;
}

/* Post: the first failure so far, which is returned only once. */
static gol_status status_of(stats_file *file, gol_error *error) {
    file->failed = spool_status(&file->rows, error) != GOL_OK;
    return file->rows.failure.status;
}

static void note_failure(stats_file *file) {
    if (file->rows.failure.status == GOL_OK) {
        (void)fail_to(file->path, "write", &file->rows.failure);
    }
}

static void put_header(stats_file *file, bool extended) {
    if (file->has_header) {
        return;
    }
    file->has_header = true;
    file->extended = extended;
    if (!output_start_in_place(file->path, file->descriptor)) {
        note_failure(file);
    }
    spool_put(&file->rows, header_of(extended), strlen(header_of(extended)));
}

/* A two-state game among extended ones leaves their columns empty. */
static void put_padded(stats_file *file, const char *rows, size_t size) {
    for (const char *const end = rows + size; rows < end;) {
        const char *const line_end = memchr(rows, '\n', (size_t)(end - rows));
        spool_print(&file->rows, "%.*s,,,,,\n", (int)(line_end - rows), rows);
        rows = line_end + 1;
    }
}

gol_status stats_file_append(stats_file *file, bool extended, const char *rows, size_t size, gol_error *error) {
    REQUIRE(!file->failed && (size == 0 || rows[size - 1] == '\n'));
    if (size == 0) {
        return GOL_OK;
    }
    if (file->has_header && extended && !file->extended) {
        return FAIL(error, GOL_BAD_INPUT,
                    "%s: an extended game needs more columns than the games before it; play it first, or in a run of "
                    "its own",
                    file->path);
    }
    put_header(file, extended);
    if (extended == file->extended) {
        spool_put(&file->rows, rows, size);
    } else {
        put_padded(file, rows, size);
    }
    const double now = clock_seconds();
    if (now >= file->flush_due) {
        file->flush_due = now + flush_seconds;
        spool_flush(&file->rows);
    }
    return status_of(file, error);
}

gol_status stats_file_sync(stats_file *file, gol_error *error) {
    REQUIRE(!file->failed);
    spool_flush(&file->rows);
    /* A pipe or a terminal has no disk behind it, and says so with EINVAL. */
    if (fsync(file->descriptor) != 0 && errno != EINVAL) {
        note_failure(file);
    }
    return status_of(file, error);
}

gol_status stats_file_close(stats_file *file, gol_error *error) {
    if (file != NULL) {
        put_header(file, file->extended);
    }
    return stats_file_abandon(file, error);
}

gol_status stats_file_abandon(stats_file *file, gol_error *error) {
    if (file == NULL) {
        return GOL_OK;
    }
    spool_flush(&file->rows);
    if (close(file->descriptor) != 0) {
        note_failure(file);
    }
    const gol_status status = file->failed ? GOL_OK : status_of(file, error);
    spool_free(&file->rows);
    memory_free(file);
    return status;
}
