/* Memory that grows with a game. The system may promise more than it has, and kill the process that then uses it, so
 * a budget asks now and then how much is left. */
#ifndef GOL_BASE_SYSTEM_BUDGET_H
#define GOL_BASE_SYSTEM_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* Up to `granted` bytes can be taken without asking. */
typedef struct memory_budget {
    uint64_t taken, granted;
} memory_budget;

/* Whether `bytes` more may be allocated, with enough to spare for a checkpoint. Threads may call this at once.
 * Post: if so, they count as taken. */
bool budget_take(memory_budget *budget, uint64_t bytes);

/* Notes that some were freed. */
void budget_return(memory_budget *budget, uint64_t bytes);

#endif
