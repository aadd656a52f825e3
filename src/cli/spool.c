#include "cli/spool.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool has_failed(const spool *out) { return out->failure.status != GOL_OK; }

static bool spool_is_valid(const spool *out) {
    return out->size <= out->capacity && (!has_failed(out) || out->size == 0);
}

static void drain(spool *out, const char *bytes, size_t size) {
    if (size > 0 && !has_failed(out)) {
        out->failure.status = out->drain(out->context, bytes, size, &out->failure);
    }
}

void spool_flush(spool *out) {
    if (out->drain != NULL) {
        drain(out, out->bytes, out->size);
        out->size = 0;
    }
    INVARIANT(spool_is_valid(out));
}

static void grow(spool *out, size_t needed) {
    const size_t doubled = out->capacity == 0 ? SPOOL_PIECE : 2 * out->capacity;
    const size_t capacity = needed > doubled ? needed : doubled;
    char *const bytes = memory_resize(out->bytes, capacity, 1);
    if (bytes == NULL) {
        (void)FAIL_NO_MEMORY(&out->failure, "a buffer of games or reports");
        out->size = 0;
        return;
    }
    out->bytes = bytes;
    out->capacity = capacity;
}

char *spool_reserve(spool *out, size_t size) {
    INVARIANT(spool_is_valid(out));
    if (size > out->capacity - out->size) {
        spool_flush(out);
    }
    if (!has_failed(out) && (size > out->capacity - out->size || out->bytes == NULL)) {
        grow(out, out->size + size);
    }
    return has_failed(out) ? NULL : out->bytes + out->size;
}

void spool_commit(spool *out, const char *end) {
    REQUIRE(end >= out->bytes + out->size && end <= out->bytes + out->capacity);
    out->size = (size_t)(end - out->bytes);
}

void spool_put(spool *out, const void *bytes, size_t size) {
    if (out->drain != NULL && size >= SPOOL_PIECE) {
        spool_flush(out);
        drain(out, bytes, size);
        return;
    }
    char *const room = size == 0 ? NULL : spool_reserve(out, size);
    if (room != NULL) {
        memcpy(room, bytes, size);
        out->size += size;
    }
}

void spool_put_repeated(spool *out, char byte, size_t count) {
    while (count > 0) {
        const size_t size = count < SPOOL_PIECE ? count : SPOOL_PIECE;
        char *const room = spool_reserve(out, size);
        if (room == NULL) {
            return;
        }
        memset(room, byte, size);
        out->size += size;
        count -= size;
    }
}

void spool_print(spool *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *const room = length <= 0 ? NULL : spool_reserve(out, (size_t)length + 1);
    if (room != NULL) {
        va_start(arguments, format);
        (void)vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
        out->size += (size_t)length;
    }
}

gol_status spool_status(const spool *out, gol_error *error) {
    if (has_failed(out)) {
        *error = out->failure;
    }
    return out->failure.status;
}

void spool_free(spool *out) {
    memory_free(out->bytes);
    out->bytes = NULL;
    out->size = 0;
    out->capacity = 0;
}
