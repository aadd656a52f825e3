/* Stands in for the compiler's header, so that the AVX-512 kernel's own source runs on any CPU. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#define R123_USE_SSE 0 /* or Random123 would include the real intrinsics as well */
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/permutex2var.h>
#include <simde/x86/avx512/popcnt.h>
#include <simde/x86/avx512/ternarylogic.h>
#include <simde/x86/avx512/test.h>
#include <stdlib.h>

/* The kernel counts in another way on CPUs with vpopcntq, so a test says which kind this is. */
#define HAS_POPCOUNT
#define has_popcount() (getenv("GOL_TEST_POPCOUNT") != NULL)
#define popcount(bits) ((vec)simde_mm512_popcnt_epi64((__m512i)(bits)))
