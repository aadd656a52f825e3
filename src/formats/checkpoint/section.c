#include "formats/checkpoint/section.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/files/output_file.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <endian.h>
#include <fcntl.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { HOLE_SIZE = 16 << 10 }; /* smaller holes would cost more in writes than they save */

const char *section_tag(section_kind kind) {
    static const char *const tags[] = {"GAME",  "PLAY",    "REPORT",  "TITLE",  "RULE",   "RULEFILE", "GRID",  "ROWS",
                                       "CELLS", "WALKERS", "SETTLED", "COUNTS", "search", "keys",     "header"};
    return tags[kind];
}

void swap_words(uint64_t *words, size_t count) {
    for (size_t i = 0; BYTE_ORDER != LITTLE_ENDIAN && i < count; i++) {
        words[i] = htole64(words[i]);
    }
}

uint64_t piece_checksum(const void *bytes, size_t size, uint64_t number) {
    return memory_is_zero(bytes, size) ? 0 : XXH3_64bits_withSeed(bytes, size, number);
}

uint64_t section_checksum(const section *part, uint64_t start, const void *bytes, size_t size) {
    REQUIRE(start % part->piece_size == 0 && start + size <= part->size);
    REQUIRE(size % part->piece_size == 0 || start + size == part->size);
    uint64_t sum = 0;
    uint64_t number = start / part->piece_size;
    for (size_t done = 0; done < size; done += part->piece_size) {
        sum += piece_checksum((const char *)bytes + done, size_min(part->piece_size, size - done), number++);
    }
    return sum;
}

/* Post: where the would-be holes from `from` on stop being all zero, or all not. `bytes` go to `offset`. */
static size_t end_of_extent(uint64_t offset, const char *bytes, size_t size, size_t from, bool zero) {
    while (from < size) {
        const size_t step = size_min(HOLE_SIZE - (offset + from) % HOLE_SIZE, size - from);
        if (memory_is_zero(bytes + from, step) != zero) {
            break;
        }
        from += step;
    }
    return from;
}

gol_status section_write(const checkpoint_file *file, const section *part, uint64_t start, const void *bytes,
                         size_t size, uint64_t *sum, gol_error *error) {
    *sum += section_checksum(part, start, bytes, size);
    return section_put(file, part, start, bytes, size, error);
}

gol_status section_put(const checkpoint_file *file, const section *part, uint64_t start, const void *bytes, size_t size,
                       gol_error *error) {
    REQUIRE(start + size <= part->size);
    const uint64_t offset = part->offset + start;
    for (size_t end = 0; end < size;) {
        const size_t first = end_of_extent(offset, bytes, size, end, true);
        end = end_of_extent(offset, bytes, size, first, false);
        if (write_whole(file->descriptor, (int64_t)(offset + first), (const char *)bytes + first, end - first) <
            end - first) {
            return FAIL_ON_FILE(error, file->path, "write");
        }
    }
    return GOL_OK;
}

gol_status section_read(const checkpoint_file *file, const section *part, uint64_t start, void *bytes, size_t size,
                        uint64_t *sum, gol_error *error) {
    const gol_status status = section_get(file, part, start, bytes, size, error);
    *sum += status == GOL_OK ? section_checksum(part, start, bytes, size) : 0;
    return status;
}

gol_status section_get(const checkpoint_file *file, const section *part, uint64_t start, void *bytes, size_t size,
                       gol_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(file->descriptor, (char *)bytes + done, size - done, (off_t)(part->offset + start + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0) {
            return FAIL(error, GOL_BAD_INPUT, "%s: the checkpoint is cut short", file->path);
        } else if (errno != EINTR) {
            return FAIL_ON_FILE(error, file->path, "read");
        }
    }
    return GOL_OK;
}

uint64_t section_skip_hole(const checkpoint_file *file, const section *part, uint64_t start) {
    const off_t data = lseek(file->descriptor, (off_t)(part->offset + start), SEEK_DATA);
    if (data >= 0) {
        return (uint64_t)data - part->offset;
    }
    return errno == ENXIO ? part->size : start;
}

void section_hurry(const checkpoint_file *file, const section *part, uint64_t start, uint64_t end) {
    REQUIRE(start < end && end <= part->size);
    /* Only a hint; a failure shows in the sync. */
    (void)sync_file_range(file->descriptor, (off_t)(part->offset + start), (off_t)(end - start), SYNC_FILE_RANGE_WRITE);
}

gol_status section_verify(const checkpoint_file *file, const section *part, uint64_t sum, gol_error *error) {
    if (!checksums_match(sum, part->checksum)) {
        return FAIL(error, GOL_BAD_INPUT, "%s: the checkpoint is damaged: its %s section fails its checksum",
                    file->path, section_tag(part->kind));
    }
    return GOL_OK;
}

gol_status section_refuse(const checkpoint_file *file, section_kind kind, gol_error *error) {
    return FAIL(error, GOL_BAD_INPUT, "%s: the checkpoint is damaged: its %s section is missing or impossible",
                file->path, section_tag(kind));
}
