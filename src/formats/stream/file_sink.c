#include "formats/stream/file_sink.h"

#include "base/error.h"
#include "base/files/output_file.h"
#include "formats/stream/zlib_memory.h"

/* Higher levels take several times as long on a soup, for a few percent. */
enum { PACKED_SIZE = 128 << 10, GZIP_LEVEL = 3, GZIP_MEMORY_LEVEL = 8 };

typedef struct file_sink {
    output_file *file;
    bool gzip;
    z_stream stream;
    Bytef packed[PACKED_SIZE];
} file_sink;

/* `flush` is zlib's. */
static gol_status pack(file_sink *sink, int flush, gol_error *error) {
    do {
        sink->stream.next_out = sink->packed;
        sink->stream.avail_out = PACKED_SIZE;
        (void)deflate(&sink->stream, flush);
        if (output_file_write(sink->file, sink->packed, PACKED_SIZE - sink->stream.avail_out, error) != GOL_OK) {
            return error->status;
        }
    } while (sink->stream.avail_out == 0);
    return GOL_OK;
}

static gol_status drain(void *context, const char *bytes, size_t size, gol_error *error) {
    file_sink *const sink = context;
    sink->stream.next_in = (Bytef *)bytes;
    sink->stream.avail_in = (uInt)size;
    return sink->gzip ? pack(sink, Z_NO_FLUSH, error) : output_file_write(sink->file, bytes, size, error);
}

gol_status file_sink_open(const char *path, bool gzip, buffer *out, gol_error *error) {
    file_sink *const sink = memory_zeroed(1, sizeof *sink);
    *out = (buffer){.drain = sink != NULL ? drain : NULL, .context = sink};
    if (sink == NULL) {
        return FAIL_NO_MEMORY(error, "saving");
    }
    sink->stream = zlib_stream();
    sink->gzip = gzip && deflateInit2(&sink->stream, GZIP_LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
                                      Z_DEFAULT_STRATEGY) == Z_OK;
    gol_status status = sink->gzip == gzip ? GOL_OK : FAIL_NO_MEMORY(error, "packing with gzip");
    if (status == GOL_OK) {
        status = output_file_open(path, &sink->file, error);
    }
    if (status != GOL_OK) {
        file_sink_discard(out);
    }
    return status;
}

gol_status file_sink_commit(buffer *out, gol_error *error) {
    file_sink *const sink = out->context;
    buffer_flush(out);
    gol_status status = buffer_status(out, error);
    if (status == GOL_OK && sink->gzip) {
        status = pack(sink, Z_FINISH, error);
    }
    if (status == GOL_OK) {
        status = output_file_commit(sink->file, error);
        sink->file = NULL;
    }
    file_sink_discard(out);
    return status;
}

void file_sink_discard(buffer *out) {
    file_sink *const sink = out->context;
    if (sink != NULL) {
        if (sink->gzip) {
            (void)deflateEnd(&sink->stream);
        }
        output_file_discard(sink->file);
    }
    memory_free(sink);
    buffer_free(out);
    *out = (buffer){0};
}
