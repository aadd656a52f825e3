/* Design by Contract. NDEBUG compiles contracts out, so they never hold a collective call or a check of user input. */
#ifndef GOL_BASE_CONTRACT_H
#define GOL_BASE_CONTRACT_H

/* Names the broken contract on standard error and aborts, on which a launcher ends the other ranks. */
_Noreturn void contract_broken(const char *kind, const char *condition, const char *file, int line,
                               const char *function);

#ifdef NDEBUG
/* Keeps the condition compiled, and what it names used, without running it. */
#define CONTRACT(kind, condition) ((void)(0 && (condition)))
#else
#define CONTRACT(kind, condition) \
    ((condition) ? (void)0 : contract_broken(kind, #condition, __FILE__, __LINE__, __func__))
#endif

#define REQUIRE(condition) CONTRACT("precondition", condition)
#define ENSURE(condition) CONTRACT("postcondition", condition)
#define INVARIANT(condition) CONTRACT("invariant", condition)

#endif
