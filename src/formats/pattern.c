#include "formats/pattern.h"

#include "base/contract.h"
#include "base/memory.h"

#include <string.h>

void pattern_keep_rule(written_rule *rule, const reading *in, phrase text) {
    text = phrase_trim(text);
    rule->where = text_place_of(&in->text, text.at);
    rule->size = (size_t)min64((int64_t)phrase_size(text), WRITTEN_RULE_SIZE);
    memcpy(rule->text, text.at, rule->size);
    if (rule->size < phrase_size(text)) {
        /* So that its start cannot pass for a whole rule. */
        rule->text[rule->size - 1] = '?';
    }
}

static bool take_coordinate(phrase *text, int64_t *value) {
    phrase_skip_blanks(text);
    return phrase_take_integer(text, value) && *value >= -COORDINATE_LIMIT && *value <= COORDINATE_LIMIT;
}

bool pattern_take_point(phrase *text, int64_t *row, int64_t *col) {
    phrase rest = *text;
    int64_t x = 0;
    int64_t y = 0;
    if (!take_coordinate(&rest, &x)) {
        return false;
    }
    const bool apart = phrase_skip_blanks(&rest);
    if ((!phrase_take(&rest, ",") && !apart) || !take_coordinate(&rest, &y)) {
        return false;
    }
    *row = y;
    *col = x;
    *text = rest;
    return true;
}

static gol_status note_name(pattern *p, reading *in, phrase name) {
    if (p->has_name || phrase_is_blank(name)) {
        return GOL_OK;
    }
    p->has_name = true;
    return reading_set_title(in, phrase_trim(name));
}

static gol_status note_generation(pattern *p, reading *in, phrase number) {
    number = phrase_trim(number);
    const phrase whole = number;
    if (phrase_take_count(&number, &p->generation) && phrase_is_empty(number) && p->generation < INT64_MAX) {
        return GOL_OK;
    }
    p->generation = 0;
    char quote[QUOTE_SIZE];
    return reading_warn(in, text_place_of(&in->text, whole.at),
                        "the generation '%s' is no whole number below 2^63 - 1, and is taken as 0",
                        phrase_quote(whole, quote));
}

bool pattern_take_key(phrase *text, const char *key) {
    phrase rest = *text;
    if (!phrase_take(&rest, key)) {
        return false;
    }
    phrase_skip_blanks(&rest);
    if (!phrase_take(&rest, "=")) {
        return false;
    }
    phrase_skip_blanks(&rest);
    *text = rest;
    return true;
}

/* "#CXRLE Pos=x,y Gen=g", with either key or both; others are for later programs. */
static gol_status note_extended_rle(pattern *p, reading *in, phrase rest) {
    phrase generation = {NULL, NULL};
    for (phrase_skip_blanks(&rest); !phrase_is_empty(rest); phrase_skip_blanks(&rest)) {
        if (pattern_take_key(&rest, "Pos")) {
            p->has_position = pattern_take_point(&rest, &p->top, &p->left);
            if (!p->has_position) {
                return REFUSE(in, text_place_of(&in->text, rest.at), "expected Pos=x,y with both within 2^61 of 0");
            }
        } else if (pattern_take_key(&rest, "Gen")) {
            generation = phrase_take_until(&rest, " \t\xC2");
        } else {
            phrase_take_until(&rest, " \t");
        }
    }
    return generation.at == NULL ? GOL_OK : note_generation(p, in, generation);
}

/* "#P x y"; Golly's own files leave the corner out. */
static void note_block(pattern *p, const reading *in, phrase rest) {
    p->blocks++;
    p->block_top = p->block_left = 0;
    pattern_take_point(&rest, &p->block_top, &p->block_left);
    p->bad_block = phrase_is_blank(rest) ? (place){0, 0} : text_place(&in->text);
}

static void note_opening(pattern *p, const reading *in, file_format format) {
    if (p->start.line > 0) {
        p->second_start = text_place(&in->text);
    } else if (p->declared == FORMAT_UNKNOWN || p->declared == FORMAT_PLAINTEXT) {
        p->declared = format;
    }
}

static bool take_name_label(phrase *text) {
    phrase_skip_blanks(text);
    return phrase_take(text, "Name:");
}

/* The comments whose kind is one letter, in whose case it matters. */
static gol_status note_lettered(pattern *p, reading *in, int letter, phrase rest) {
    phrase words = rest;
    const bool stands_alone = phrase_skip_blanks(&words) || phrase_is_empty(words);
    if (letter == 'N' && stands_alone) {
        return note_name(p, in, words);
    }
    if (letter == 'D' && take_name_label(&words)) {
        return note_name(p, in, words);
    }
    if (letter == 'G' && p->format == FORMAT_MACROCELL && (stands_alone || is_digit(phrase_first(words)))) {
        return note_generation(p, in, words);
    }
    if (letter == 'P' && (stands_alone || is_digit(phrase_first(words)) || phrase_first(words) == '-')) {
        note_block(p, in, words);
    } else if (letter == 'R') {
        pattern_keep_rule(&p->comment_rule, in, words);
    } else if (letter == 'r' && stands_alone && !phrase_is_empty(words) && !phrase_has_any(phrase_trim(words), " ")) {
        pattern_keep_rule(&p->rle_rule, in, words);
    } else if (letter == 'C' && phrase_take(&words, OLD_DIE_AT_ONCE) && phrase_is_blank(words)) {
        p->old_die_at_once = true;
    }
    return GOL_OK;
}

static gol_status note_comment(pattern *p, reading *in, phrase line) {
    if (phrase_take(&line, "!")) {
        const bool names = take_name_label(&line);
        if (names || p->start.line == 0) {
            note_opening(p, in, FORMAT_PLAINTEXT);
        }
        return names ? note_name(p, in, line) : GOL_OK;
    }
    if (phrase_take(&line, "#CXRLE")) {
        return note_extended_rle(p, in, line);
    }
    if (phrase_take(&line, "#Life")) {
        phrase_skip_blanks(&line);
        if (phrase_take(&line, "1.05")) {
            note_opening(p, in, FORMAT_LIFE_105);
        } else if (phrase_take(&line, "1.06")) {
            note_opening(p, in, FORMAT_LIFE_106);
        }
        return GOL_OK;
    }
    if (phrase_take(&line, "#FRAMES") && p->format == FORMAT_MACROCELL) {
        return REFUSE(in, text_place(&in->text), "cannot play a timeline; save one of its frames by itself");
    }
    phrase_take(&line, "#");
    const int letter = phrase_first(line);
    return letter < 0 ? GOL_OK : note_lettered(p, in, letter, (phrase){line.at + 1, line.end});
}

gol_status pattern_take_comment(pattern *p, reading *in) {
    const phrase line = text_look(&in->text, 0, LINE_LIMIT);
    phrase comment = line;
    phrase_skip_blanks(&comment);
    REQUIRE(phrase_first(comment) == '#' || phrase_first(comment) == '!');
    const int64_t blocks = p->blocks;
    gol_status status = reading_check_whole(in, line);
    if (status == GOL_OK) {
        status = note_comment(p, in, comment);
    }
    if (status != GOL_OK) {
        return status;
    }
    /* The corners in Life 1.05 are data. */
    if (p->format != FORMAT_LIFE_105 || p->blocks == blocks) {
        p->comment_bytes += (int64_t)phrase_size(line) + 1;
    }
    if (p->comment_bytes > COMMENTS_LIMIT) {
        return REFUSE(in, text_place(&in->text), "the file has over 16 MiB of comments; remove some");
    }
    text_take_line(&in->text, line);
    return GOL_OK;
}

gol_status pattern_check_length(reading *in, int64_t byte_limit) {
    if (text_offset(&in->text) > byte_limit || in->text.line > HELD_LINES_LIMIT) {
        char size[SIZE_TEXT_SIZE];
        return REFUSE(in, text_place(&in->text),
                      "the pattern is too long to read whole, at over %s; save it as RLE with an 'x = , y = ' header, "
                      "or as a game file",
                      in->text.line > HELD_LINES_LIMIT ? "2^25 lines" : size_text((uint64_t)byte_limit, size));
    }
    return GOL_OK;
}

gol_status pattern_look_past_comments(pattern *p, reading *in, phrase *line) {
    for (;;) {
        gol_status status = reading_look_past_padding(in, line);
        if (status == GOL_OK) {
            status = pattern_check_length(in, HELD_TEXT_LIMIT);
        }
        if (status != GOL_OK) {
            return status;
        }
        phrase words = *line;
        phrase_skip_blanks(&words);
        if (phrase_first(words) != '#' && phrase_first(words) != '!') {
            return GOL_OK;
        }
        status = pattern_take_comment(p, in);
        if (status != GOL_OK) {
            return status;
        }
    }
}
