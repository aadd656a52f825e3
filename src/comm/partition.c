#include "comm/partition.h"

#include "base/contract.h"
#include "base/numbers.h"

int64_t even_first_row(int64_t rows, int ranks, int rank) {
    REQUIRE(rows >= 1 && rank >= 0 && rank <= ranks);
    return ranks == 1 ? rank * rows : rank * (rows / ranks) + min64(rank, rows % ranks);
}

partition partition_evenly(int64_t rows, int ranks, int64_t *table) {
    for (int rank = 0; rank <= ranks; rank++) {
        table[rank] = even_first_row(rows, ranks, rank);
    }
    return (partition){ranks, (int)min64(ranks, rows), table};
}

int partition_owner(const partition *split, int64_t row) {
    REQUIRE(row >= 0 && row < split->first_row[split->ranks]);
    int low = 0;
    for (int high = split->stripes - 1; low < high;) {
        const int middle = low + (high - low + 1) / 2;
        if (split->first_row[middle] <= row) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}
