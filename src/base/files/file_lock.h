/* Keeps two runs from using one file. The kernel holds the lock, so it ends with its run, however that ends, and NFS
 * carries it between machines. It is on FILE.gol-lock, because FILE itself may be missing or be replaced. */
#ifndef GOL_BASE_FILES_FILE_LOCK_H
#define GOL_BASE_FILES_FILE_LOCK_H

#include <gol/status.h>

typedef struct file_lock file_lock;

/* Claims the file that `path` leads to, which need not exist. A holder gets three seconds to go, as it may be dying.
 * Post: GOL_IO_ERROR if another run, or another call in this one, holds it; or GOL_NO_MEMORY. Else GOL_OK, with *lock
 * NULL where there can be no lock: the file system has none, the folder cannot be written, or it is no regular file. */
gol_status file_lock_take(const char *path, file_lock **lock, gol_error *error);

/* Ends the claim. Pre: the working folder is the one in which it was made. Post: `lock`, which may be NULL, is freed,
 * and its file is removed. */
void file_lock_release(file_lock *lock);

#endif
