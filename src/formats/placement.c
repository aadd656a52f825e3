#include "formats/placement.h"

#include "base/contract.h"
#include "formats/rule_text.h"

#include <inttypes.h>

enum { MARGIN = 16 };

/* Post: the file's own rule and grid, less the parts that options replace, which need not be playable. */
static gol_status read_written_rule(const reading *in, phrase text, gol_rule_spec *spec, gol_error *error) {
    const gol_read_options *const options = &in->options;
    const bool suffix_is_given = options->has_rule && options->rule.has_grid;
    const bool size_is_given = options->rows > 0;
    gol_status status = options->has_rule ? GOL_OK : rule_text_rule(text, &spec->rule, error);
    if (status != GOL_OK || suffix_is_given || (size_is_given && options->has_edges)) {
        return status;
    }
    status = rule_text_suffix(text, spec, error);
    return status == GOL_OK && !size_is_given ? rule_text_check_finite(text, spec, error) : status;
}

gol_status placement_choose_rule(const pattern *p, reading *in, gol_heading *heading) {
    const written_rule *const written = p->format == FORMAT_RLE ? &p->rle_rule : &p->comment_rule;
    gol_rule_spec spec = {.rule = gol_rule_life()};
    gol_error problem;
    if (written->where.line > 0 && p->format != FORMAT_PLAINTEXT &&
        read_written_rule(in, (phrase){written->text, written->text + written->size}, &spec, &problem) != GOL_OK) {
        return REFUSE(in, written->where, "%s", problem.message);
    }
    *heading = (gol_heading){.rows = spec.rows, .cols = spec.cols, .rule = spec.rule, .edges = spec.edges};
    reading_apply_options(in, heading);
    if (p->old_die_at_once) {
        heading->rule.old_cycles = 0;
    }
    reading_given_grid(in, &heading->rows, &heading->cols);
    return GOL_OK;
}

static placement centred(box frame, const gol_heading *heading) {
    return (placement){heading->rows / 2 - frame.rows / 2 - frame.top, heading->cols / 2 - frame.cols / 2 - frame.left};
}

static bool fits(const pattern *p, placement where, const gol_heading *heading) {
    return box_holds((box){0, 0, heading->rows, heading->cols}, box_moved(p->cells, where.down, where.right));
}

static gol_status surround(const pattern *p, reading *in, gol_heading *heading, placement *chosen) {
    const box whole = box_union(p->frame, p->cells);
    heading->rows = whole.rows + 2L * MARGIN;
    heading->cols = whole.cols + 2L * MARGIN;
    if (heading->rows > GOL_MAX_SIDE || heading->cols > GOL_MAX_SIDE) {
        return REFUSE(in, p->start,
                      "the pattern needs %" PRId64 " rows and %" PRId64
                      " columns with its margin; a side is at most %" PRId64,
                      heading->rows, heading->cols, GOL_MAX_SIDE);
    }
    *chosen = centred(whole, heading);
    reading_note(in,
                 "no grid is given, so the pattern gets %d dead cells on each side, %" PRId64 "x%" PRId64
                 " in all; --size ROWSxCOLS sets another",
                 MARGIN, heading->rows, heading->cols);
    return GOL_OK;
}

static gol_status fit_in(const pattern *p, reading *in, const gol_heading *heading, placement *chosen) {
    const bool is_rle = p->format == FORMAT_RLE;
    const bool has_coordinates = is_rle ? p->has_position : p->format != FORMAT_PLAINTEXT;
    if (has_coordinates) {
        *chosen = (placement){heading->rows / 2 + (is_rle ? p->top : 0), heading->cols / 2 + (is_rle ? p->left : 0)};
        if (fits(p, *chosen, heading)) {
            return GOL_OK;
        }
    }
    const box whole = box_union(p->frame, p->cells);
    *chosen = centred(p->frame, heading);
    if (!fits(p, *chosen, heading)) {
        /* An RLE header may be too small. */
        *chosen = centred(whole, heading);
    }
    if (!fits(p, *chosen, heading)) {
        return REFUSE(in, p->start,
                      "the pattern needs %" PRId64 " rows and %" PRId64 " columns, but the grid is %" PRId64 "x%" PRId64
                      "; give at least --size %" PRId64 "x%" PRId64,
                      whole.rows, whole.cols, heading->rows, heading->cols, whole.rows, whole.cols);
    }
    if (!has_coordinates) {
        return GOL_OK;
    }
    return reading_warn(in, p->start,
                        "the pattern does not fit the %" PRId64 "x%" PRId64
                        " grid at its own coordinates, so it is centred",
                        heading->rows, heading->cols);
}

gol_status placement_choose(const pattern *p, reading *in, gol_heading *heading, placement *chosen) {
    const gol_status status = heading->rows > 0 ? fit_in(p, in, heading, chosen) : surround(p, in, heading, chosen);
    ENSURE(status != GOL_OK || fits(p, *chosen, heading));
    return status;
}
