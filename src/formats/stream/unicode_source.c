#include "formats/stream/byte_source.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

typedef struct unicode_source {
    byte_source encoded;
    const char *encoding;
    iconv_t converter;
    char *next; /* the first of `left` bytes in `input` that are not yet converted */
    size_t left;
    char input[HEAD_LIMIT];
} unicode_source;

static gol_status unicode_read(void *context, char *bytes, size_t *count, gol_error *error) {
    unicode_source *const source = context;
    for (;;) {
        char *out = bytes;
        size_t room = READ_SIZE;
        const bool stopped = iconv(source->converter, &source->next, &source->left, &out, &room) == (size_t)-1;
        *count = READ_SIZE - room;
        if (*count > 0) {
            return GOL_OK;
        }
        if (stopped && errno != EINVAL) {
            return FAIL(error, GOL_BAD_INPUT, "this is not valid %s; save the file as UTF-8", source->encoding);
        }
        /* At most the start of one character is left. */
        source->next = memmove(source->input, source->next, source->left);
        size_t got = 0;
        const gol_status status =
            source->encoded.read(source->encoded.context, source->next + source->left, &got, error);
        if (status != GOL_OK || (got == 0 && source->left == 0)) {
            return status;
        }
        if (got == 0) {
            return FAIL(error, GOL_BAD_INPUT, "the file ends within a %s character; get a whole copy of it",
                        source->encoding);
        }
        source->left += got;
    }
}

static void unicode_close(void *context) {
    unicode_source *const source = context;
    (void)iconv_close(source->converter);
    byte_source_close(&source->encoded);
    memory_free(source);
}

gol_status unicode_source_wrap(byte_source *source, span head, const char *encoding, gol_error *error) {
    REQUIRE(span_size(head) <= HEAD_LIMIT);
    unicode_source *const unicode = memory_zeroed(1, sizeof *unicode);
    if (unicode == NULL) {
        return FAIL_NO_MEMORY(error, "decoding text");
    }
    unicode->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)unicode->converter == -1) {
        error_set(error, GOL_UNSUPPORTED, "cannot decode %s here (%s); save the file as UTF-8", encoding,
                  strerror(errno));
        memory_free(unicode);
        return GOL_UNSUPPORTED;
    }
    unicode->encoded = *source;
    unicode->encoding = encoding;
    unicode->left = span_size(head);
    unicode->next = memcpy(unicode->input, head.at, unicode->left);
    *source = (byte_source){unicode_read, unicode_close, unicode};
    return GOL_OK;
}
