/* A stream over bytes in memory, which arrive a few at a time, as from a slow pipe. */
#ifndef GOL_TESTS_TRICKLE_H
#define GOL_TESTS_TRICKLE_H

#include "formats/stream/byte_source.h"

#include <string.h>

/* Invariant: 0 < step <= READ_SIZE. */
typedef struct trickle {
    span rest;
    size_t step;
    bool asked_past_end;
} trickle;

static inline gol_status trickle_read(void *context, char *bytes, size_t *count, gol_error *error) {
    (void)error;
    trickle *const from = context;
    *count = span_size(from->rest) < from->step ? span_size(from->rest) : from->step;
    from->asked_past_end = *count == 0;
    memcpy(bytes, from->rest.at, *count);
    from->rest.at += *count;
    return GOL_OK;
}

static inline byte_source trickle_source(trickle *from) { return (byte_source){trickle_read, NULL, from}; }

#endif
