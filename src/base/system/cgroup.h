/* The limits that Linux control groups, of version 1 or 2, put on this process. Slurm and containers set them. `proc`
 * is the process's folder in /proc, and `mount` is where the groups are mounted. */
#ifndef GOL_BASE_SYSTEM_CGROUP_H
#define GOL_BASE_SYSTEM_CGROUP_H

#include <stdint.h>

/* The least room, in bytes, under any enclosing group's limit, or UINT64_MAX. Page cache counts as room. */
uint64_t cgroup_memory_room(const char *proc, const char *mount);

/* The least quota of any enclosing group, in CPUs and rounded up, or UINT64_MAX. */
uint64_t cgroup_cpu_quota(const char *proc, const char *mount);

#endif
