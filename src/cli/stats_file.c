/* The CSV as a file: its header, buffered writes, and carrying on after a stop or a crash. */
#include "cli/stats.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/output_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16 };

/* Whoever follows a slow run's file sees its rows at least this promptly. */
static const double flush_seconds = 1;

/* Invariant: once the header is written, `extended` says which one it is. */
struct stats_file {
    FILE *stream;
    char *path;
    bool extended, has_header, failed;
    double flush_due;
    char buffer[BUFFER_SIZE];
};

static const char *header_of(bool extended) {
    return extended ? "game,seed,generation,population,viruses,young,middle_aged,old,infected\n"
                    : "game,seed,generation,population\n";
}

static gol_status fail_to(stats_file *file, const char *action, gol_error *error) {
    file->failed = true;
    return FAIL(error, GOL_IO_ERROR, "%s: cannot %s: %s", file->path, action, strerror(errno));
}

static void file_free(stats_file *file) {
    if (file->stream != NULL) {
        (void)fclose(file->stream);
    }
    memory_free(file->path);
    memory_free(file);
}

static gol_status file_open(const char *path, const char *mode, bool extended, stats_file **file, gol_error *error) {
    *file = NULL;
    stats_file *opened = memory_zeroed(1, sizeof *opened);
    char *path_copy = memory_zeroed(strlen(path) + 1, 1);
    if (opened == NULL || path_copy == NULL) {
        memory_free(opened);
        memory_free(path_copy);
        return FAIL_NO_MEMORY(error, "the statistics");
    }
    opened->path = memcpy(path_copy, path, strlen(path) + 1);
    opened->extended = extended;
    opened->stream = fopen(path, mode);
    if (opened->stream == NULL || setvbuf(opened->stream, opened->buffer, _IOFBF, sizeof opened->buffer) != 0) {
        const gol_status status = fail_to(opened, "write", error);
        file_free(opened);
        return status;
    }
    *file = opened;
    return GOL_OK;
}

gol_status stats_file_create(const char *path, bool extended, stats_file **file, gol_error *error) {
    return file_open(path, "ae", extended, file, error);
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
static gol_status find_kept(stats_file *file, stats_series *series, int64_t generation, off_t *kept, gol_error *error) {
    const char *header = header_of(series->extended);
    char line[STATS_ROW_SIZE + 1];
    int64_t previous = -1;
    *kept = 0;
    for (int64_t number = 1; fgets(line, sizeof line, file->stream) != NULL; number++) {
        const size_t size = strlen(line);
        const bool torn = size < STATS_ROW_SIZE && strchr(line, '\n') == NULL;
        int64_t found = -1;
        const bool fits = number == 1 ? strncmp(line, header, size) == 0
                                      : torn || (parse_row(series, line, &found) && found > previous);
        if (!fits) {
            return FAIL(error, GOL_BAD_INPUT,
                        "%s:%" PRId64 ":1: these are not the statistics of the game that is being resumed; give "
                        "--stats that game's file, or a new one",
                        file->path, number);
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
    return ferror(file->stream) ? fail_to(file, "read", error) : GOL_OK;
}

gol_status stats_file_resume(const char *path, stats_series *series, int64_t generation, stats_file **file,
                             gol_error *error) {
    REQUIRE(generation >= 0 && series->last_row == -1);
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode)) {
        return stats_file_create(path, series->extended, file, error);
    }
    gol_status status = file_open(path, "r+e", series->extended, file, error);
    if (status != GOL_OK) {
        return status;
    }
    off_t kept = 0;
    status = find_kept(*file, series, generation, &kept, error);
    if (status == GOL_OK &&
        (ftruncate(fileno((*file)->stream), kept) != 0 || fseeko((*file)->stream, kept, SEEK_SET) != 0)) {
        status = fail_to(*file, "write", error);
    }
    (*file)->has_header = kept > 0;
    if (status != GOL_OK) {
        file_free(*file);
        *file = NULL;
    }
    return status;
}

static bool put(stats_file *file, const char *text, size_t size) {
    return fwrite_unlocked(text, 1, size, file->stream) == size;
}

static bool put_header(stats_file *file, bool extended) {
    if (file->has_header) {
        return true;
    }
    file->has_header = true;
    file->extended = extended;
    return output_empty_in_place(fileno(file->stream)) && put(file, header_of(extended), strlen(header_of(extended)));
}

/* A two-state game among extended ones leaves their columns empty. */
static bool put_padded(stats_file *file, const char *rows, size_t size) {
    static const char padding[] = ",,,,,\n";
    const char *end = rows + size;
    while (rows < end) {
        const char *line_end = memchr(rows, '\n', (size_t)(end - rows));
        if (!put(file, rows, (size_t)(line_end - rows)) || !put(file, padding, sizeof padding - 1)) {
            return false;
        }
        rows = line_end + 1;
    }
    return true;
}

static bool flush_if_due(stats_file *file) {
    const double now = clock_seconds();
    if (now < file->flush_due) {
        return true;
    }
    file->flush_due = now + flush_seconds;
    return fflush(file->stream) == 0;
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
    const bool written = put_header(file, extended) &&
                         (extended == file->extended ? put(file, rows, size) : put_padded(file, rows, size)) &&
                         flush_if_due(file);
    return written ? GOL_OK : fail_to(file, "write", error);
}

gol_status stats_file_sync(stats_file *file, gol_error *error) {
    REQUIRE(!file->failed);
    /* A pipe or a terminal has no disk behind it, and says so with EINVAL. */
    const bool synced = fflush(file->stream) == 0 && (fsync(fileno(file->stream)) == 0 || errno == EINVAL);
    return synced ? GOL_OK : fail_to(file, "write", error);
}

gol_status stats_file_close(stats_file *file, gol_error *error) {
    if (file == NULL) {
        return GOL_OK;
    }
    gol_status status = GOL_OK;
    if (!file->failed) {
        const bool has_header = put_header(file, file->extended);
        const bool closed = fclose(file->stream) == 0;
        file->stream = NULL;
        status = has_header && closed ? GOL_OK : fail_to(file, "write", error);
    }
    file_free(file);
    return status;
}

gol_status stats_file_abandon(stats_file *file, gol_error *error) {
    if (file == NULL || file->has_header) {
        return stats_file_close(file, error);
    }
    file_free(file);
    return GOL_OK;
}
