#include "formats/stream/reading.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 4, 0))) static void describe(const reading *in, place where, gol_error *problem,
                                                           const char *format, va_list arguments) {
    char cause[GOL_MESSAGE_SIZE];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    error_set(problem, GOL_BAD_INPUT, "%s:%" PRId64 ":%" PRId64 ": %s", in->name, where.line, where.column, cause);
}

/* What a parser makes of a text that broke off is not worth hearing. */
static void notify(const reading *in, gol_notice kind, const char *message) {
    if (in->notify != NULL && !text_has_failed(&in->text)) {
        in->notify(in->context, kind, message);
    }
}

void reading_refuse(reading *in, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(in, where, in->error, format, arguments);
    va_end(arguments);
}

gol_status reading_warn(reading *in, place where, const char *format, ...) {
    gol_error problem;
    va_list arguments;
    va_start(arguments, format);
    describe(in, where, &problem, format, arguments);
    va_end(arguments);
    if (in->is_strict) {
        return FAIL(in->error, GOL_BAD_INPUT, "%s (an error under --strict)", problem.message);
    }
    notify(in, GOL_WARNING, problem.message);
    return GOL_OK;
}

void reading_note(reading *in, const char *format, ...) {
    char message[GOL_MESSAGE_SIZE];
    const size_t used = (size_t)snprintf(message, sizeof message, "%s: ", in->name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    notify(in, GOL_NOTE, message);
}

const char *reading_next_character(reading *in, char name[QUOTE_SIZE]) {
    const span next = text_look(&in->text, 0, 3);
    const int first = span_first(next);
    const utf8_character found = span_is_empty(next) ? (utf8_character){.size = 1} : span_character(next);
    if (first == '\t') {
        (void)snprintf(name, QUOTE_SIZE, "a tab");
    } else if (!found.valid || (found.size == 1 && utf8_is_control(found.code))) {
        (void)snprintf(name, QUOTE_SIZE, "the byte 0x%02X", (unsigned)first & 0xFF);
    } else if (found.size > 1) { /* it may look like a blank, or like a mark */
        (void)snprintf(name, QUOTE_SIZE, "'%.*s' (U+%04" PRIX32 ")", (int)found.size, next.at, found.code);
    } else {
        (void)snprintf(name, QUOTE_SIZE, "'%c'", first);
    }
    return name;
}

gol_status reading_look_past_padding(reading *in, span *line) {
    text_input *const text = &in->text;
    const int64_t start = text_offset(text);
    const place where = text_place(text);
    while (text_offset(text) - start <= PADDING_LIMIT) {
        const bool ended = text_skip_seams(text) == TEXT_END;
        *line = text_look(text, 0, LINE_LIMIT);
        span rest = *line;
        span_skip_blanks(&rest);
        if (span_is_empty(rest) && span_size(*line) > LINE_LIMIT) {
            break;
        }
        if (ended) {
            return GOL_OK;
        }
        if (span_is_empty(rest)) {
            text_take_line(text, *line);
        } else if (rest.at != line->at && span_take(&rest, BYTE_ORDER_MARK)) {
            /* The file before this one ended in blanks. */
            text->at = rest.at;
            text->line_start = text_offset(text);
        } else {
            return GOL_OK;
        }
    }
    return REFUSE(in, where, "over 1 MiB of blank lines starts here; remove them");
}

gol_status reading_check_whole(reading *in, span line) {
    if (span_size(line) > LINE_LIMIT) {
        return REFUSE(in, text_place(&in->text), "this line is longer than 1 MiB, which only a line of cells may be");
    }
    return GOL_OK;
}

gol_status reading_set_title(reading *in, span title) {
    const size_t size = span_size(title);
    if (size > TITLE_LIMIT) {
        return REFUSE(in, text_place(&in->text), "this title is longer than 64 KiB; shorten it");
    }
    memcpy(in->title, title.at, size);
    in->title[size] = '\0';
    const size_t before_nul = strlen(in->title);
    if (before_nul == size) {
        return GOL_OK;
    }
    for (size_t i = before_nul; i < size; i++) {
        if (in->title[i] == '\0') {
            in->title[i] = '?';
        }
    }
    return reading_warn(in, text_place_of(&in->text, title.at + before_nul), "a NUL byte in a title is shown as '?'");
}

void reading_number_title(reading *in, int64_t number) {
    (void)snprintf(in->title, sizeof in->title, "Case #%" PRId64, number);
}
