/* What this machine, and the job that we run in, allow. */
#ifndef GOL_BASE_SYSTEM_MACHINE_H
#define GOL_BASE_SYSTEM_MACHINE_H

#include <stdint.h>

/* The bytes that all of the job's processes on this node may still take: the least of the system's available memory and
 * the room under each enclosing control group's limit. */
uint64_t machine_node_memory(void);

/* The bytes that this process may still take under its own resource limits, or UINT64_MAX. */
uint64_t machine_process_memory(void);

/* The CPUs' worth of time that the job's control groups allow, rounded up; INT_MAX if there is no quota. */
int machine_cpu_quota(void);

/* The size in bytes of one core's level-2 cache, or a cautious guess. Post: positive. */
int64_t machine_cache_size(void);

#endif
