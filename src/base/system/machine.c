#include "base/system/machine.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "base/system/cgroup.h"
#include "base/system/system_file.h"

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIB = 1024, CAUTIOUS_CACHE_KIB = 256 };

static const char own_folder[] = "/proc/self";
static const char cgroup_mount[] = "/sys/fs/cgroup";

uint64_t machine_node_memory(void) {
    char text[SYSTEM_FILE_SIZE];
    (void)system_file_read("/proc", "meminfo", text);
    const uint64_t installed = size_multiply((uint64_t)sysconf(_SC_PHYS_PAGES), (uint64_t)sysconf(_SC_PAGESIZE));
    const uint64_t available = size_multiply(system_file_field(text, "MemAvailable:", installed / KIB), KIB);
    return size_min(available, cgroup_memory_room(own_folder, cgroup_mount));
}

/* `usage_key` names the line of the process's status that counts against `limit`. */
static uint64_t room_under(rlim_t limit, const char *usage_key) {
    if (limit == RLIM_INFINITY) {
        return UINT64_MAX;
    }
    char text[SYSTEM_FILE_SIZE];
    (void)system_file_read(own_folder, "status", text);
    return size_subtract(limit, size_multiply(system_file_field(text, usage_key, 0), KIB));
}

uint64_t machine_process_memory(void) {
    struct rlimit address_space = {.rlim_cur = RLIM_INFINITY};
    struct rlimit data = address_space;
    (void)getrlimit(RLIMIT_AS, &address_space);
    (void)getrlimit(RLIMIT_DATA, &data);
    return size_min(room_under(address_space.rlim_cur, "VmSize:"), room_under(data.rlim_cur, "VmData:"));
}

int machine_cpu_quota(void) { return (int)size_min(cgroup_cpu_quota(own_folder, cgroup_mount), INT_MAX); }

int64_t machine_cache_size(void) {
    int64_t bytes = 0;
#ifdef _SC_LEVEL2_CACHE_SIZE
    bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
    /* On Arm only the kernel knows. */
    if (bytes <= 0) {
        bytes = (int64_t)system_file_number("/sys/devices/system/cpu/cpu0/cache/index2", "size", 0) * KIB;
    }
    if (bytes <= 0) {
        bytes = (int64_t)CAUTIOUS_CACHE_KIB * KIB;
    }
    ENSURE(bytes > 0);
    return bytes;
}
