#include "base/system/cgroup.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "base/system/system_file.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Reads one group's limit from its folder. Post: UINT64_MAX if it has none. */
typedef uint64_t limit_reader(const char *group, int version);

/* Version 1 writes "no limit" as a number just below 2^63. */
static const uint64_t least_unlimited = UINT64_C(1) << 62;

static uint64_t memory_room(const char *group, int version) {
    const uint64_t limit = system_file_number(group, version == 1 ? "memory.limit_in_bytes" : "memory.max", UINT64_MAX);
    if (limit >= least_unlimited) {
        return UINT64_MAX;
    }
    const uint64_t used = system_file_number(group, version == 1 ? "memory.usage_in_bytes" : "memory.current", 0);
    char stat[SYSTEM_FILE_SIZE];
    (void)system_file_read(group, "memory.stat", stat);
    const uint64_t cache = system_file_field(stat, version == 1 ? "total_active_file " : "active_file ", 0) +
                           system_file_field(stat, version == 1 ? "total_inactive_file " : "inactive_file ", 0);
    return size_subtract(limit, size_subtract(used, cache));
}

static uint64_t cpu_quota(const char *group, int version) {
    char text[SYSTEM_FILE_SIZE];
    (void)system_file_read(group, version == 1 ? "cpu.cfs_quota_us" : "cpu.max", text);
    const uint64_t quota = system_file_field(text, "", 0);
    if (quota == 0) {
        return UINT64_MAX;
    }
    const uint64_t period = version == 1 ? system_file_number(group, "cpu.cfs_period_us", 0)
                                         : system_file_field(text + strcspn(text, " "), "", 0);
    return period == 0 ? UINT64_MAX : (quota - 1) / period + 1;
}

static bool list_holds(char *list, const char *word) {
    for (const char *item = strsep(&list, ","); item != NULL; item = strsep(&list, ",")) {
        if (strcmp(item, word) == 0) {
            return true;
        }
    }
    return false;
}

/* A container often has its own group mounted at the top, so the deeper folders of `path` need not exist. */
static uint64_t least_up_to_top(const char *mount, const char *controller, const char *path, limit_reader *limit_of) {
    const int version = *controller == '\0' ? 2 : 1;
    char group[PATH_MAX];
    if (snprintf(group, sizeof group, "%s/%s%s", mount, controller, strcmp(path, "/") == 0 ? "" : path) >= PATH_MAX) {
        return UINT64_MAX;
    }
    char *const below_top = group + strlen(mount) + 1 + strlen(controller);
    uint64_t least = limit_of(group, version);
    for (char *slash = strrchr(below_top, '/'); slash != NULL; slash = strrchr(below_top, '/')) {
        *slash = '\0';
        least = size_min(least, limit_of(group, version));
    }
    return least;
}

static uint64_t least_limit(const char *proc, const char *mount, const char *controller, limit_reader *limit_of) {
    REQUIRE(proc != NULL && mount != NULL);
    char text[SYSTEM_FILE_SIZE];
    (void)system_file_read(proc, "cgroup", text);
    uint64_t least = UINT64_MAX;
    /* Each line is NUMBER:CONTROLLERS:PATH, and version 2 lists no controllers. */
    for (char *rest = text; rest != NULL;) {
        char *path = strsep(&rest, "\n");
        (void)strsep(&path, ":");
        char *const controllers = strsep(&path, ":");
        if (path != NULL && *controllers == '\0') {
            least = size_min(least, least_up_to_top(mount, "", path, limit_of));
        } else if (path != NULL && list_holds(controllers, controller)) {
            least = size_min(least, least_up_to_top(mount, controller, path, limit_of));
        }
    }
    return least;
}

uint64_t cgroup_memory_room(const char *proc, const char *mount) {
    return least_limit(proc, mount, "memory", memory_room);
}

uint64_t cgroup_cpu_quota(const char *proc, const char *mount) { return least_limit(proc, mount, "cpu", cpu_quota); }
