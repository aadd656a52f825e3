/* The rows of the CSV. */
#include "cli/stats.h"

#include "base/contract.h"
#include "cli/text.h"

#include <string.h>

static bool series_is_valid(const stats_series *series) {
    return series->every > 0 && series->last_row >= -1 && series->prefix_size <= STATS_PREFIX_SIZE;
}

/* Post: returns the end of the number and its comma. */
static char *put_field(char *text, uint64_t value) {
    char *end = text_unsigned(text, value);
    *end = ',';
    return end + 1;
}

stats_series stats_series_start(int64_t number, const gol_setup *setup, int64_t every) {
    REQUIRE(number > 0 && every > 0);
    stats_series series = {
        .extended = setup->rule.kind == GOL_RULE_EXTENDED,
        .viruses = setup->viruses,
        .every = every,
        .last_row = -1,
    };
    series.prefix_size = (size_t)(put_field(put_field(series.prefix, (uint64_t)number), setup->seed) - series.prefix);
    ENSURE(series_is_valid(&series));
    return series;
}

size_t stats_row(stats_series *series, int64_t generation, const gol_counts *counts, char row[STATS_ROW_SIZE]) {
    const bool on_step = series->every == 1 || generation % series->every == 0;
    return on_step ? stats_last_row(series, generation, counts, row) : 0;
}

size_t stats_last_row(stats_series *series, int64_t generation, const gol_counts *counts, char row[STATS_ROW_SIZE]) {
    INVARIANT(series_is_valid(series));
    if (generation <= series->last_row) {
        return 0;
    }
    series->last_row = generation;
    memcpy(row, series->prefix, sizeof series->prefix);
    char *end = put_field(row + series->prefix_size, (uint64_t)generation);
    end = put_field(end, (uint64_t)counts->population);
    if (series->extended) {
        end = put_field(end, series->viruses);
        end = put_field(end, (uint64_t)counts->young);
        end = put_field(end, (uint64_t)counts->middle_aged);
        end = put_field(end, (uint64_t)counts->old);
        end = put_field(end, (uint64_t)counts->infected);
    }
    end[-1] = '\n';
    ENSURE(end - row <= STATS_ROW_SIZE);
    return (size_t)(end - row);
}
