/* Stands in for libFuzzer in ordinary builds: runs a target on each file that is named, whole and cut short. */
#include "fuzz/fuzz.h"

#include <stdio.h>

enum { LARGEST_SEED = 1 << 16, MOST_PREFIXES = 64 };

int main(int argc, char **argv) {
    static uint8_t data[LARGEST_SEED];
    FUZZ_CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *const file = fopen(argv[i], "rb");
        FUZZ_CHECK(file != NULL);
        const size_t size = fread(data, 1, sizeof data, file);
        FUZZ_CHECK(feof(file) && fclose(file) == 0);
        for (size_t cut = 0; cut <= size; cut += 1 + size / MOST_PREFIXES) {
            LLVMFuzzerTestOneInput(data, size - cut);
        }
    }
    return 0;
}
