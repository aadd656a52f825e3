#include "formats/byte_sink.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/output_file.h"
#include "formats/zlib_memory.h"

#include <stdarg.h>
#include <stdio.h>

/* Higher levels take several times as long on a soup, for a few percent. */
enum { BUFFER_SIZE = 128 << 10, GZIP_LEVEL = 3, GZIP_MEMORY_LEVEL = 8 };

/* Invariant: used <= BUFFER_SIZE. */
struct byte_sink {
    output_file *file;
    bool gzip;
    z_stream stream;
    gol_error failure;
    size_t used;
    char plain[BUFFER_SIZE], packed[BUFFER_SIZE];
};

gol_status byte_sink_open(const char *path, bool gzip, byte_sink **sink, gol_error *error) {
    *sink = NULL;
    byte_sink *const made = memory_zeroed(1, sizeof *made);
    if (made == NULL) {
        return FAIL_NO_MEMORY(error, "saving");
    }
    made->stream = zlib_stream();
    made->gzip = gzip && deflateInit2(&made->stream, GZIP_LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
                                      Z_DEFAULT_STRATEGY) == Z_OK;
    if (made->gzip != gzip) {
        byte_sink_discard(made);
        return FAIL_NO_MEMORY(error, "packing with gzip");
    }
    const gol_status status = output_file_open(path, &made->file, error);
    if (status != GOL_OK) {
        byte_sink_discard(made);
        return status;
    }
    *sink = made;
    return GOL_OK;
}

static void write_out(byte_sink *sink, const char *bytes, size_t size) {
    if (sink->failure.status == GOL_OK && size > 0) {
        (void)output_file_write(sink->file, bytes, size, &sink->failure);
    }
}

/* `flush` is zlib's. */
static void drain(byte_sink *sink, int flush) {
    if (sink->gzip) {
        sink->stream.next_in = (Bytef *)sink->plain;
        sink->stream.avail_in = (uInt)sink->used;
        do {
            sink->stream.next_out = (Bytef *)sink->packed;
            sink->stream.avail_out = BUFFER_SIZE;
            (void)deflate(&sink->stream, flush);
            write_out(sink, sink->packed, BUFFER_SIZE - sink->stream.avail_out);
        } while (sink->stream.avail_out == 0);
    } else {
        write_out(sink, sink->plain, sink->used);
    }
    sink->used = 0;
}

char *byte_sink_append(byte_sink *sink, size_t size) {
    REQUIRE(size <= SINK_PIECE);
    if (sink->used + size > BUFFER_SIZE) {
        drain(sink, Z_NO_FLUSH);
    }
    sink->used += size;
    INVARIANT(sink->used <= BUFFER_SIZE);
    return sink->plain + sink->used - size;
}

void byte_sink_print(byte_sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(byte_sink_append(sink, SINK_PIECE), SINK_PIECE, format, arguments);
    va_end(arguments);
    REQUIRE(size >= 0 && size < SINK_PIECE);
    sink->used -= SINK_PIECE - (size_t)size;
}

gol_status byte_sink_status(const byte_sink *sink, gol_error *error) {
    if (sink->failure.status != GOL_OK) {
        *error = sink->failure;
    }
    return sink->failure.status;
}

gol_status byte_sink_commit(byte_sink *sink, gol_error *error) {
    drain(sink, Z_FINISH);
    gol_status status = byte_sink_status(sink, error);
    if (status == GOL_OK) {
        status = output_file_commit(sink->file, error);
        sink->file = NULL;
    }
    byte_sink_discard(sink);
    return status;
}

void byte_sink_discard(byte_sink *sink) {
    if (sink == NULL) {
        return;
    }
    if (sink->gzip) {
        (void)deflateEnd(&sink->stream);
    }
    output_file_discard(sink->file);
    memory_free(sink);
}
