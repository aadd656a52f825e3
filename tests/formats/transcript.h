/* All that a reader makes of some bytes, as one text that a test can compare. */
#ifndef GOL_TESTS_TRANSCRIPT_H
#define GOL_TESTS_TRANSCRIPT_H

#include <gol/reader.h>

#include "base/text/span.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A string literal as a span, NUL bytes and all. */
#define BYTES(literal) ((span){(literal), (literal) + sizeof(literal) - 1})
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A game is a line "*TITLE|ROWSxCOLS RULE[ wrap][ gen N]|ROW/ROW/...", with '.' for dead and a digit for any other
 * state. Each message is a line that starts "note: ", "warning: " or "error: ", and comes before the game's line.
 * The bytes arrive `step` at a time. Up to 1 MiB, the test fails unless rows and patches give the same.
 * Post: the caller frees the text. */
char *transcript_of(span input, const gol_read_options *options, size_t step);

/* Fails the test unless the transcript is `expected`, whether the bytes arrive at once or in pieces of any size. */
void expect_transcript(span input, const gol_read_options *options, const char *expected);

/* Fails the test unless the transcript holds `part`. */
void expect_in_transcript(span input, const gol_read_options *options, const char *part);

/* Fails the test unless reading ends with an error at `where` ("LINE:COLUMN") whose message holds `cause`. */
void expect_error(span input, const gol_read_options *options, const char *where, const char *cause);

/* Fails the test unless the patch is in order after *last, which starts empty, and lies in a grid of that size.
 * Post: *last is its region. */
void assert_patch_follows(gol_region *last, const gol_patch *patch, int64_t rows, int64_t cols);

/* Post: `front`, `count` copies of `piece`, and `back`, which the caller gives to free_text. */
span repeated_text(const char *front, const char *piece, size_t count, const char *back);
void free_text(span text);

#endif
