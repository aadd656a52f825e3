#include "formats/table.h"

#include "formats/grid/game_file.h"
#include "formats/pattern/pattern_file.h"
#include "formats/pattern/writers.h"

#define WRITES_RLE \
    .needs_box = true, .keeps = KEEPS_STATE, .write_heading = rle_write_heading, .write_rows = rle_write_rows, \
    .write_end = rle_write_end

const file_format file_formats[FORMATS] = {
    [FORMAT_RLE] = {true, rle_file_next, rle_file_rows, ".rle", WRITES_RLE},
    [FORMAT_RLE_GZIP] = {.extension = ".rle.gz", .is_gzipped = true, WRITES_RLE}, /* any format is read through gzip */
    [FORMAT_PLAINTEXT] = {true, held_file_next, held_file_rows, ".cells", .keeps = KEEPS_LIFE,
                          .write_heading = plaintext_write_heading, .write_rows = plaintext_write_rows,
                          .caveat = plaintext_caveat},
    [FORMAT_GAMES] = {false, game_file_next, game_file_rows, ".txt", .keeps = KEEPS_SHOWN_STATE,
                      .write_heading = game_file_write_heading, .write_rows = game_file_write_rows},
    [FORMAT_LIFE_105] = {.is_pattern = true, .next = held_file_next, .rows = held_file_rows},
    [FORMAT_LIFE_106] = {.is_pattern = true, .next = held_file_next, .rows = held_file_rows},
    [FORMAT_MACROCELL] = {.is_pattern = true, .next = held_file_next, .rows = held_file_rows},
};
