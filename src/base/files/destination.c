#include "base/files/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_LINKS = 40, PERMISSION_BITS = 0777, LONGEST_WHOLE_NAME = 100, CUT_NAME = 80 };

static int check_length(int length) { return length < PATH_MAX ? 0 : ENAMETOOLONG; }

const char *path_name(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

int path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const int folder_length = name[0] == '/' ? 0 : (int)(path_name(path) - path);
    return check_length(snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name));
}

int path_with_suffix(const char *path, const char *suffix, char result[PATH_MAX]) {
    const char *const name = path_name(path);
    if (strlen(name) <= LONGEST_WHOLE_NAME) {
        return check_length(snprintf(result, PATH_MAX, "%s%s", path, suffix));
    }
    /* Some file systems refuse a name with half a UTF-8 character. */
    const char *cut = name + CUT_NAME;
    while (cut > name && ((unsigned char)*cut & 0xC0) == 0x80) {
        cut--;
    }
    const uint64_t hash = XXH64(name, strlen(name), 0);
    return check_length(snprintf(result, PATH_MAX, "%.*s~%016" PRIx64 "%s", (int)(cut - path), path, hash, suffix));
}

static int follow_link(char path[PATH_MAX]) {
    char link[PATH_MAX] = "";
    if (readlink(path, link, sizeof link - 1) < 0) {
        return errno;
    }
    char next[PATH_MAX];
    const int cause = path_beside(path, link, next);
    memcpy(path, next, strlen(next) + 1);
    return cause;
}

/* Such as the link behind /dev/stdout, which stands for an open file and not for a name. */
static bool is_descriptor_link(const struct stat *link) {
    struct stat own;
    return lstat("/proc/self", &own) == 0 && own.st_dev == link->st_dev;
}

int destination_find(const char *path, destination *target) {
    *target = (destination){.exists = false};
    int cause = check_length(snprintf(target->path, PATH_MAX, "%s", path));
    for (int links = 0; cause == 0 && links < MOST_LINKS; links++) {
        struct stat found;
        if (lstat(target->path, &found) != 0) {
            return errno == ENOENT && path[0] != '\0' ? 0 : errno;
        }
        if (S_ISDIR(found.st_mode)) {
            return EISDIR;
        }
        if (!S_ISLNK(found.st_mode) || is_descriptor_link(&found)) {
            target->exists = true;
            target->direct = !S_ISREG(found.st_mode);
            target->inherited = S_ISLNK(found.st_mode);
            target->mode = found.st_mode & PERMISSION_BITS;
            return 0;
        }
        cause = follow_link(target->path);
    }
    return cause != 0 ? cause : ELOOP;
}

int destination_descriptor(const destination *target) {
    const int number = target->inherited ? (int)strtol(path_name(target->path), NULL, 10) : -1;
    /* The link may be another process's, whose descriptor of that number we need not share. */
    struct stat own;
    struct stat named;
    const bool is_ours = fstat(number, &own) == 0 && stat(target->path, &named) == 0 && own.st_dev == named.st_dev &&
                         own.st_ino == named.st_ino;
    return is_ours ? number : -1;
}

/* Opening a folder asks the server whether it has changed; if so, the client forgets the names in it. It
 * must be opened by its own name: "folder/." asks nothing. */
static void refresh_folders(const char *path) {
    for (size_t end = 0; path[end] != '\0'; end++) {
        if (end == 0 || path[end - 1] == '/') {
            char folder[PATH_MAX];
            (void)snprintf(folder, sizeof folder, "%.*s", (int)end, path);
            const int opened = open(end == 0 ? "." : folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
            if (opened >= 0) {
                (void)close(opened);
            }
        }
    }
}

void refresh_names(const char *path) {
    char step[PATH_MAX];
    int cause = check_length(snprintf(step, sizeof step, "%s", path));
    for (int links = 0; cause == 0 && links < MOST_LINKS; links++) {
        refresh_folders(step);
        cause = follow_link(step);
    }
}

bool is_name_of(const char *path, int descriptor) {
    struct stat own;
    struct stat named;
    return fstat(descriptor, &own) == 0 && lstat(path, &named) == 0 && named.st_ino == own.st_ino;
}
