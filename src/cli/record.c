#include "cli/record.h"

#include "base/contract.h"
#include "base/utf8.h"
#include "cli/text.h"

#include <string.h>

enum { MOST_WITHOUT_TITLE = 704 };

size_t record_size(const game_entry *entry) { return MOST_WITHOUT_TITLE + TEXT_JSON_GROWTH * strlen(entry->title); }

static inline char *put_count(char *at, const char *before, int64_t count) {
    return text_count(text_string(at, before), count);
}

static inline char *put_word(char *at, const char *before, const char *word) {
    return text_string(text_string(at, before), word);
}

static char *put_rule(char *at, gol_rule rule) {
    char name[GOL_RULE_NAME_SIZE];
    gol_rule_name(rule, name);
    return text_string(at, name);
}

static char *put_json_extension(char *at, const gol_setup *setup, const gol_counts *counts) {
    at = put_count(at, ",\"viruses\":", setup->viruses);
    at = put_word(at, ",\"virus_move\":", setup->virus_move == GOL_VIRUS_WALK ? "\"walk\"" : "\"jump\"");
    at = put_count(at, ",\"old_cycles\":", setup->rule.old_cycles);
    at = put_count(at, ",\"young\":", counts->young);
    at = put_count(at, ",\"middle_aged\":", counts->middle_aged);
    at = put_count(at, ",\"old\":", counts->old);
    return put_count(at, ",\"infected\":", counts->infected);
}

static char *put_json(char *at, const game_entry *entry, const game_result *result) {
    const gol_setup *const setup = result->setup;
    at = put_count(at, "{\"game\":", entry->number);
    at = text_json(text_string(at, ",\"title\":\""), entry->title);
    at = put_count(at, "\",\"rows\":", setup->rows);
    at = put_count(at, ",\"cols\":", setup->cols);
    at = put_rule(text_string(at, ",\"rule\":\""), setup->rule);
    at = put_word(at, "\",\"edges\":", setup->edges == GOL_EDGES_WRAP ? "\"wrap\"" : "\"dead\"");
    at = text_string(text_unsigned(text_string(at, ",\"seed\":\""), setup->seed), "\"");
    if (setup->soup) {
        at = text_share(text_string(at, ",\"density\":"), setup->density);
    }
    at = put_count(at, ",\"generation\":", result->generation);
    at = put_word(at, ",\"cycle_checked\":", setup->cycle_check ? "true" : "false");
    if (result->has_cycle) {
        at = put_count(at, ",\"cycle\":[", result->cycle.first);
        at = text_string(put_count(at, ",", result->cycle.repeat), "]");
    } else {
        at = text_string(at, ",\"cycle\":null");
    }
    at = put_count(at, ",\"population\":", result->counts.population);
    at = text_string(text_hex(text_string(at, ",\"checksum\":\""), result->checksum), "\"");
    if (setup->rule.kind == GOL_RULE_EXTENDED) {
        at = put_json_extension(at, setup, &result->counts);
    }
    return text_string(at, "}\n");
}

static char *put_summary_cycle(char *at, const game_result *result) {
    if (result->has_cycle) {
        at = put_count(at, "; a cycle of period ", result->cycle.repeat - result->cycle.first);
        return put_count(at, " from generation ", result->cycle.first);
    }
    return text_string(at, result->setup->cycle_check ? "; no cycle" : "; no cycle was looked for");
}

static char *put_summary(char *at, const game_entry *entry, const game_result *result) {
    const gol_setup *const setup = result->setup;
    const bool extended = setup->rule.kind == GOL_RULE_EXTENDED;
    at = put_count(at, "Game ", entry->number);
    at = utf8_mask_controls(text_string(at, " ("), entry->title);
    at = put_count(at, "): ", setup->rows);
    at = put_count(at, "x", setup->cols);
    at = put_rule(text_string(at, setup->edges == GOL_EDGES_WRAP ? " torus, " : ", "), setup->rule);
    if (extended) {
        at = text_string(put_count(at, " with ", setup->viruses), setup->viruses == 1 ? " virus" : " viruses");
    }
    if (setup->soup || setup->viruses > 0) {
        at = text_unsigned(text_string(at, ", seed "), setup->seed);
    }
    at = put_count(at, "; generation ", result->generation);
    at = put_count(at, " has population ", result->counts.population);
    if (extended) {
        at = put_count(at, " (", result->counts.young);
        at = put_count(at, " young, ", result->counts.middle_aged);
        at = put_count(at, " middle-aged, ", result->counts.old);
        at = text_string(put_count(at, " old) and ", result->counts.infected), " infected");
    }
    at = text_hex(text_string(put_summary_cycle(at, result), "; checksum "), result->checksum);
    return text_string(at, "\n");
}

void record_put(spool *out, report_format format, const game_entry *entry, const game_result *result) {
    REQUIRE(format != FORMAT_TEXT);
    char *const line = spool_reserve(out, record_size(entry));
    if (line != NULL) {
        const char *const end =
            format == FORMAT_JSON ? put_json(line, entry, result) : put_summary(line, entry, result);
        ENSURE((size_t)(end - line) <= record_size(entry));
        spool_commit(out, end);
    }
}
