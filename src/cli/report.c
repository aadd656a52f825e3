#include "cli/report.h"

#include "base/contract.h"
#include "base/numbers.h"
#include "cli/recall.h"
#include "cli/record.h"
#include "cli/text.h"

#include <gol/writer.h>

#include <string.h>

enum {
    LINE_SIZE = 128,    /* of any line but a title, a border or a row */
    SLICE_WORDS = 1024, /* of a row that is too long to draw at once */
    SLICE_COLS = 64 * SLICE_WORDS,
    ROW_FRAME = 3 /* two bars and a newline */
};

int64_t report_look_back(const options *chosen, bool held) {
    if (checkpoint_path(chosen) != NULL) { /* the run that resumes it may ask for text */
        return max64(min64(chosen->last, chosen->generations), 1);
    }
    const bool replays = chosen->format == FORMAT_TEXT && chosen->last > 1;
    if (replays) {
        return max64(min64(chosen->last, chosen->generations), held);
    }
    return held && chosen->format == FORMAT_TEXT;
}

uint64_t report_size(const options *chosen, const game_entry *entry) {
    if (chosen->format != FORMAT_TEXT) {
        return record_size(entry);
    }
    char digits[TEXT_NUMBER_SIZE];
    const uint64_t heading = strlen("Generation :\n") + (uint64_t)(text_count(digits, chosen->generations) - digits);
    const uint64_t grid = (uint64_t)((entry->setup.rows + 2) * (entry->setup.cols + ROW_FRAME));
    const int64_t shown = chosen->last == LAST_ALL ? chosen->generations : min64(chosen->last, chosen->generations);
    return size_add(size_multiply((uint64_t)shown + 1, heading + grid), strlen(entry->title) + LINE_SIZE);
}

static bool row_is_short(int64_t cols) { return cols + ROW_FRAME <= SPOOL_PIECE; }

static void draw_border(spool *out, int64_t cols) {
    char *const line = row_is_short(cols) ? spool_reserve(out, (size_t)cols + ROW_FRAME) : NULL;
    if (line != NULL) {
        memset(text_string(line, "+"), '-', (size_t)cols);
        spool_commit(out, text_string(line + 1 + cols, "+\n"));
        return;
    }
    spool_put(out, "+", 1);
    spool_put_repeated(out, '-', (size_t)cols);
    spool_put(out, "+\n", 2);
}

/* Draws each slice as a row of its own, and drops that row's frame. */
static void draw_long_row(spool *out, const gol_rows *rows, int64_t row) {
    uint64_t words[3 * SLICE_WORDS];
    spool_put(out, "|", 1);
    for (int64_t col = 0; col < rows->cols; col += SLICE_COLS) {
        const gol_rows slice = {
            .count = 1, .cols = min64(SLICE_COLS, rows->cols - col), .planes = rows->planes, .words = words};
        for (int plane = 0; plane < rows->planes; plane++) {
            memcpy(gol_rows_plane(&slice, 0, plane), gol_rows_plane(rows, row, plane) + col / 64,
                   (size_t)gol_row_words(slice.cols) * sizeof *words);
        }
        char *const room = spool_reserve(out, (size_t)slice.cols + ROW_FRAME);
        if (room == NULL) {
            return;
        }
        (void)gol_rows_draw(&slice, room);
        memmove(room, room + 1, (size_t)slice.cols);
        spool_commit(out, room + slice.cols);
    }
    spool_put(out, "|\n", 2);
}

static void draw_short_rows(spool *out, const gol_rows *rows) {
    const int64_t line = rows->cols + ROW_FRAME;
    const int64_t most = rows->count * line <= SPOOL_PIECE ? rows->count : SPOOL_PIECE / line;
    for (int64_t row = 0; row < rows->count; row += most) {
        gol_rows part = *rows;
        part.first += row;
        part.count = min64(most, rows->count - row);
        part.words = gol_rows_plane(rows, row, 0);
        char *const room = spool_reserve(out, (size_t)(part.count * line));
        if (room == NULL) {
            return;
        }
        spool_commit(out, room + gol_rows_draw(&part, room));
    }
}

static gol_status draw_rows(void *context, const gol_rows *rows, gol_error *error) {
    spool *const out = context;
    if (row_is_short(rows->cols)) {
        draw_short_rows(out, rows);
    } else {
        for (int64_t row = 0; row < rows->count; row++) {
            draw_long_row(out, rows, row);
        }
    }
    return spool_status(out, error);
}

gol_status report_generation(spool *out, gol_game *game, gol_error *error) {
    const int64_t cols = gol_game_setup(game)->cols;
    char *const line = spool_reserve(out, LINE_SIZE);
    if (line != NULL) {
        spool_commit(out, text_string(text_count(text_string(line, "Generation "), gol_game_generation(game)), ":\n"));
    }
    draw_border(out, cols);
    const gol_status status = gol_game_export(game, draw_rows, out, error);
    if (status == GOL_OK) {
        draw_border(out, cols);
    }
    return status;
}

static gol_status report_generations(spool *out, gol_game *game, int64_t first, int64_t last, gol_error *error) {
    gol_status status = GOL_OK;
    for (int64_t generation = first; generation <= last && status == GOL_OK; generation++) {
        if (generation != gol_game_generation(game)) {
            status = gol_game_seek(game, generation, error);
        }
        if (status == GOL_OK) {
            status = report_generation(out, game, error);
        }
    }
    return status;
}

/* A resumed game may know of a cycle that lies past the generations that are now asked for. */
static bool ends_in_cycle(const gol_game *game, int64_t end, gol_cycle *cycle) {
    return gol_game_cycle(game, cycle) && cycle->repeat == end;
}

static void report_cycle(spool *out, const gol_game *game, int64_t end) {
    gol_cycle cycle;
    char *at = ends_in_cycle(game, end, &cycle) ? spool_reserve(out, LINE_SIZE) : NULL;
    if (at != NULL) {
        at = text_count(text_string(at, "Found a cycle between generation "), cycle.first);
        at = text_count(text_string(at, " and generation "), cycle.repeat);
        spool_commit(out, text_string(at, "\n"));
    }
}

static gol_status open_text(spool *out, const game_entry *entry, gol_game *game, gol_error *error) {
    const size_t length = strlen(entry->title);
    char *const line = spool_reserve(out, length + 2);
    if (line != NULL) {
        spool_commit(out, text_string(text_bytes(text_string(line, "*"), entry->title, length), "\n"));
    }
    return report_generations(out, game, 0, 0, error);
}

static gol_status close_text(spool *out, const options *chosen, gol_game *game, int64_t end, gol_error *error) {
    report_cycle(out, game, end);
    if (chosen->last != LAST_ALL &&
        report_generations(out, game, max64(1, end - chosen->last + 1), end, error) != GOL_OK) {
        return error->status;
    }
    spool_put(out, "\n", 1);
    return gol_team_agree(gol_game_team(game), spool_status(out, error), error);
}

gol_status report_opening(spool *out, const options *chosen, const game_entry *entry, gol_game *game,
                          gol_error *error) {
    REQUIRE(gol_game_generation(game) == 0);
    return chosen->format == FORMAT_TEXT ? open_text(out, entry, game, error) : GOL_OK;
}

gol_status report_closing(spool *out, const options *chosen, const game_entry *entry, gol_game *game,
                          gol_error *error) {
    if (chosen->format == FORMAT_TEXT) {
        return close_text(out, chosen, game, gol_game_generation(game), error);
    }
    game_result result = {.setup = gol_game_setup(game), .generation = gol_game_generation(game)};
    result.has_cycle = ends_in_cycle(game, result.generation, &result.cycle);
    if (gol_game_census(game, &result.counts, &result.checksum, error) != GOL_OK) {
        return error->status;
    }
    record_put(out, chosen->format, entry, &result);
    return gol_team_agree(gol_game_team(game), spool_status(out, error), error);
}

gol_status report_whole(spool *out, const options *chosen, const game_entry *entry, gol_game *game, gol_error *error) {
    if (chosen->format != FORMAT_TEXT) {
        return report_closing(out, chosen, entry, game, error);
    }
    const int64_t end = gol_game_generation(game);
    if (open_text(out, entry, game, error) != GOL_OK ||
        (report_shows_all(chosen) && report_generations(out, game, 1, end, error) != GOL_OK)) {
        return error->status;
    }
    return close_text(out, chosen, game, end, error);
}
