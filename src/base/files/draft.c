#include "base/files/draft.h"

#include "base/files/destination.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".gol-partial"

enum { TOKEN_DIGITS = 16 };

/* The clock and the process stand in where the kernel gives no random bits. */
uint64_t draft_token(void) {
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, GRND_NONBLOCK) == (ssize_t)sizeof bits) {
        return bits;
    }
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)getpid() << 42) ^ ((uint64_t)now.tv_sec << 30) ^ (uint64_t)now.tv_nsec;
}

int draft_name(const char *path, char name[PATH_MAX]) {
    char suffix[sizeof DRAFT_SUFFIX "-" + TOKEN_DIGITS];
    (void)snprintf(suffix, sizeof suffix, DRAFT_SUFFIX "-%016" PRIx64, draft_token());
    return path_with_suffix(path, suffix, name);
}

static bool is_draft(const char *name, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && strlen(name + length) == TOKEN_DIGITS &&
           strspn(name + length, "0123456789abcdef") == TOKEN_DIGITS;
}

void drafts_remove(const char *path) {
    char prefix[PATH_MAX];
    char folder[PATH_MAX];
    const bool fits = path_with_suffix(path, DRAFT_SUFFIX "-", prefix) == 0 && path_beside(path, ".", folder) == 0;
    DIR *const listing = fits ? opendir(folder) : NULL;
    if (listing != NULL) {
        for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
            if (is_draft(entry->d_name, path_name(prefix))) {
                (void)unlinkat(dirfd(listing), entry->d_name, 0);
            }
        }
        (void)closedir(listing);
    }
    char earlier[PATH_MAX];
    if (snprintf(earlier, sizeof earlier, "%s" DRAFT_SUFFIX, path) < PATH_MAX) {
        (void)unlink(earlier);
    }
}
