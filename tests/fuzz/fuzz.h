/* What every fuzz target defines, and how it fails. */
#ifndef GOL_TESTS_FUZZ_H
#define GOL_TESTS_FUZZ_H

#include "base/contract.h"

#include <stddef.h>
#include <stdint.h>

/* As a contract, but in every kind of build. */
#define FUZZ_CHECK(condition) \
    ((condition) ? (void)0 : contract_broken("check", #condition, __FILE__, __LINE__, __func__))

/* libFuzzer's entry point. Post: returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
