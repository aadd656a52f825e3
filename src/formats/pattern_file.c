#include "formats/pattern_file.h"

#include "formats/plain_reader.h"

#include <stdio.h>

static gol_status read_rle(pattern_file *file, reading *in, gol_heading *heading) {
    gol_status status = rle_read_header(&file->rle, &file->pattern, in);
    if (status == GOL_OK) {
        status = placement_choose_rule(&file->pattern, in, heading);
    }
    if (status != GOL_OK) {
        return status;
    }
    return rle_read_cells(&file->rle, &file->pattern, in, gol_rule_planes(heading->rule), &file->cells);
}

/* The rule is chosen first, since one that gol cannot play explains cells that it cannot read; and again, since a
 * later comment may give it. */
static gol_status read_other(pattern_file *file, reading *in, gol_heading *heading) {
    pattern *const p = &file->pattern;
    gol_status status = placement_choose_rule(p, in, heading);
    if (status != GOL_OK) {
        return status;
    }
    status = p->format == FORMAT_MACROCELL ? macrocell_read(&file->tree, p, in) : plain_read_cells(p, in, &file->cells);
    return status == GOL_OK ? placement_choose_rule(p, in, heading) : status;
}

static void choose_title(const pattern *p, reading *in, int64_t number) {
    if (p->has_name) {
        return;
    }
    if (in->base_name[0] != '\0') {
        (void)snprintf(in->title, sizeof in->title, "%s", in->base_name);
    } else {
        reading_number_title(in, number);
    }
}

gol_status pattern_file_next(pattern_file *file, reading *in, int64_t number, gol_heading *heading, bool *found) {
    const pattern *const p = &file->pattern;
    REQUIRE(p->format != FORMAT_UNKNOWN && p->format != FORMAT_GAMES);
    *found = !file->was_found;
    if (file->was_found) {
        return p->format == FORMAT_RLE ? rle_skip_trailer(&file->rle, in) : GOL_OK;
    }
    file->was_found = true;
    const gol_status status = p->format == FORMAT_RLE ? read_rle(file, in, heading) : read_other(file, in, heading);
    if (status != GOL_OK) {
        return status;
    }
    choose_title(p, in, number);
    heading->is_pattern = true;
    heading->file_generation = p->generation;
    heading->line = p->start.line;
    return placement_choose(p, in, heading, &file->place);
}

gol_status pattern_file_rows(pattern_file *file, reading *in, const gol_heading *heading, const gol_rows *rows) {
    const canvas on = {rows, file->place.down, file->place.right};
    cell_list_draw(&file->cells, &on);
    macrocell_draw(&file->tree, &on);
    if (rows->first + rows->count == heading->rows) {
        pattern_file_release(file);
    }
    if (file->pattern.format != FORMAT_RLE) {
        return GOL_OK;
    }
    return rle_stream(&file->rle, &file->pattern, in, &on, (box){-on.down, -on.right, heading->rows, heading->cols});
}

void pattern_file_release(pattern_file *file) {
    cell_list_free(&file->cells);
    macrocell_free(&file->tree);
}
