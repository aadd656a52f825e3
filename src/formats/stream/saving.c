#include "formats/stream/saving.h"

/* Golly reads the rest of a much longer comment as cells. */
enum { NAME_LINE_SIZE = 4000, MARKS_AT_ONCE = 8 << 10 };

void saving_put_name(saving *file, const char *label, const char *comment) {
    span name = span_trim(span_of(file->title != NULL ? file->title : ""));
    for (const char *start = label; !span_is_empty(name); start = comment) {
        char line[NAME_LINE_SIZE];
        const size_t size = span_take_printable(&name, line, sizeof line);
        buffer_print(&file->out, "%s %.*s\n", start, (int)size, line);
    }
}

void saving_put_marks(saving *file, const gol_rows *rows, draw_style style) {
    for (int64_t row = 0; row < rows->count; row++) {
        for (int64_t col = 0; col < rows->cols; col += MARKS_AT_ONCE) {
            const gol_region part = {row, col, 1, min64(MARKS_AT_ONCE, rows->cols - col)};
            char *const room = buffer_reserve(&file->out, (size_t)part.cols);
            if (room != NULL) {
                draw_cells(&file->config->rule, rows, part, style, room);
                buffer_commit(&file->out, room + part.cols);
            }
        }
        buffer_put(&file->out, "\n", 1);
    }
}
