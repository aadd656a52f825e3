/* A file that appears whole or not at all: written under a temporary name beside its path, synced, then renamed.
 * A path that is no regular file, such as a device or a pipe, is written directly; a symbolic link is followed. */
#ifndef GOL_BASE_FILES_OUTPUT_FILE_H
#define GOL_BASE_FILES_OUTPUT_FILE_H

#include <gol/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct output_file output_file;

/* Tests whether `path` could be written now, and leaves or changes nothing. Post: if not, GOL_IO_ERROR says why. */
gol_status output_file_check(const char *path, gol_error *error);

/* Starts a file that is to take the place of `path`. Post: *file is open and empty, or NULL after a failure. */
gol_status output_file_open(const char *path, output_file **file, gol_error *error);

/* As output_file_open, for a file that other processes open too, by output_file_temporary. That name is new each
 * time, and the files that killed runs left for `path` are removed first. A path that is no regular file is refused. */
gol_status output_file_open_shared(const char *path, output_file **file, gol_error *error);

/* The name by which other processes open it. Pre: `file` is shared. Post: valid until it is freed. */
const char *output_file_temporary(const output_file *file);
int output_file_descriptor(const output_file *file);

/* Writes all the bytes, unbuffered. Post: after a failure the file can only be discarded. */
gol_status output_file_write(output_file *file, const void *bytes, size_t size, gol_error *error);

/* Finishes and frees `file`. Post: its path holds all that was written or, after a failure, what it held before. */
gol_status output_file_commit(output_file *file, gol_error *error);

/* Drops and frees `file`, which may be NULL. Post: its path holds what it held before. */
void output_file_discard(output_file *file);

/* Writes all the bytes, however long that takes: at `offset` or, if that is negative, at the descriptor's position.
 * Post: returns `size`; or how many were written before a failure, with errno set. */
size_t write_whole(int descriptor, int64_t offset, const void *bytes, size_t size);

/* The next three calls are for an output that is written in place instead, as it is made. */

/* Tells a path that names an open descriptor, such as /dev/stdout, /dev/fd/3 or a link to one. What its file holds
 * belongs to whoever opened it, with > or >>: it is only ever written at that descriptor's position. */
bool output_is_inherited(const char *path);

/* Opens or creates `path` for writing, and changes nothing in it.
 * Post: a descriptor for the caller to close; or -1, with errno set. */
int output_open_in_place(const char *path);

/* Drops an earlier run's output. Pre: `descriptor` is from output_open_in_place(path), and nothing is written yet.
 * Post: a regular file that is not inherited is empty; or false is returned, with errno set. */
bool output_start_in_place(const char *path, int descriptor);

#endif
