#include "formats/stream/byte_source.h"

#include "base/contract.h"
#include "base/error.h"
#include "formats/stream/zlib_memory.h"

#include <string.h>

/* Packed bytes in a row that yield no text: padding, empty members, or a header without end. */
enum { IDLE_LIMIT = 1 << 20 };

typedef struct gzip_source {
    byte_source packed;
    z_stream stream;
    int result; /* of the last inflate; Z_STREAM_END between members */
    char input[HEAD_LIMIT];
} gzip_source;

static gol_status fetch(gzip_source *gzip, gol_error *error) {
    size_t count = 0;
    const gol_status status = gzip->packed.read(gzip->packed.context, gzip->input, &count, error);
    gzip->stream.next_in = (Bytef *)gzip->input;
    gzip->stream.avail_in = (uInt)count;
    return status;
}

static void unpack(gzip_source *gzip) {
    z_stream *const stream = &gzip->stream;
    if (gzip->result == Z_STREAM_END) {
        /* Tapes and archives pad with zeros. */
        while (stream->avail_in > 0 && *stream->next_in == 0) {
            stream->next_in++;
            stream->avail_in--;
        }
        if (stream->avail_in == 0) {
            return;
        }
        (void)inflateReset(stream);
    }
    const int result = inflate(stream, Z_NO_FLUSH);
    gzip->result = result == Z_BUF_ERROR ? Z_OK : result;
}

static gol_status check_result(const gzip_source *gzip, gol_error *error) {
    if (gzip->result == Z_OK || gzip->result == Z_STREAM_END) {
        return GOL_OK;
    }
    if (gzip->result == Z_MEM_ERROR) {
        return FAIL_NO_MEMORY(error, "unpacking gzip");
    }
    return FAIL(error, GOL_BAD_INPUT, "the gzip data is damaged (%s); get a whole copy of the file",
                gzip->stream.msg != NULL ? gzip->stream.msg : "no reason given");
}

static gol_status gzip_read(void *context, char *bytes, size_t *count, gol_error *error) {
    gzip_source *const gzip = context;
    z_stream *const stream = &gzip->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = READ_SIZE;
    *count = 0;
    gol_status status = check_result(gzip, error);
    for (size_t idle = 0; status == GOL_OK && idle <= IDLE_LIMIT;) {
        const uInt offered = stream->avail_in;
        unpack(gzip);
        *count = READ_SIZE - stream->avail_out;
        if (*count > 0) {
            return GOL_OK;
        }
        idle += offered - stream->avail_in;
        status = check_result(gzip, error);
        if (status == GOL_OK && stream->avail_in == 0) {
            status = fetch(gzip, error);
            if (status == GOL_OK && stream->avail_in == 0) {
                return gzip->result == Z_STREAM_END
                           ? GOL_OK
                           : FAIL(error, GOL_BAD_INPUT, "the gzip data is cut short; get a whole copy of the file");
            }
        }
    }
    if (status != GOL_OK) {
        return status;
    }
    return FAIL(error, GOL_BAD_INPUT, "over 1 MiB of gzip data in a row holds no text");
}

static void gzip_close(void *context) {
    gzip_source *const gzip = context;
    (void)inflateEnd(&gzip->stream);
    byte_source_close(&gzip->packed);
    memory_free(gzip);
}

gol_status gzip_source_wrap(byte_source *source, span head, gol_error *error) {
    REQUIRE(span_size(head) <= HEAD_LIMIT);
    gzip_source *const gzip = memory_zeroed(1, sizeof *gzip);
    if (gzip == NULL) {
        return FAIL_NO_MEMORY(error, "unpacking gzip");
    }
    gzip->stream = zlib_stream();
    if (inflateInit2(&gzip->stream, GZIP_WINDOW_BITS) != Z_OK) {
        memory_free(gzip);
        return FAIL_NO_MEMORY(error, "unpacking gzip");
    }
    memcpy(gzip->input, head.at, span_size(head));
    gzip->stream.next_in = (Bytef *)gzip->input;
    gzip->stream.avail_in = (uInt)span_size(head);
    gzip->result = Z_OK;
    gzip->packed = *source;
    *source = (byte_source){gzip_read, gzip_close, gzip};
    return GOL_OK;
}
