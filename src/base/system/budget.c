#include "base/system/budget.h"

#include "base/numbers.h"
#include "base/system/machine.h"

enum {
    LEAST_SPARE = 4 << 20,
    SPARE_PART = 16,   /* of what is taken: for the lists that grow with it, and those of a checkpoint */
    GRANTED_PART = 256 /* of what is left, since all the ranks of a node may be growing */
};

bool budget_take(memory_budget *budget, uint64_t bytes) {
    const uint64_t taken = __atomic_add_fetch(&budget->taken, bytes, __ATOMIC_RELAXED);
    if (taken <= __atomic_load_n(&budget->granted, __ATOMIC_RELAXED)) {
        return true;
    }
    const uint64_t room = size_min(machine_node_memory(), machine_process_memory());
    const uint64_t needed = bytes + LEAST_SPARE + taken / SPARE_PART;
    if (room < needed) {
        budget_return(budget, bytes);
        return false;
    }
    __atomic_store_n(&budget->granted, taken + (room - needed) / GRANTED_PART, __ATOMIC_RELAXED);
    return true;
}

void budget_return(memory_budget *budget, uint64_t bytes) {
    __atomic_sub_fetch(&budget->taken, bytes, __ATOMIC_RELAXED);
}
