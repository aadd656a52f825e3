#include "config/setting.h"

#include "base/contract.h"
#include "base/text/format.h"
#include "base/text/values.h"

#include <string.h>

static bool is_soup(const gol_config *config) { return config->soup; }
static bool has_viruses(const gol_config *config) { return config->rule.infected_state != 0; }
static bool is_extended(const gol_config *config) { return config->rule.id.family == FAMILY_EXTENDED; }

const setting settings[SETTINGS] = {
#define FIELD(member) .offset = offsetof(gol_config, member)
#define SETTING(ID, ...) {__VA_ARGS__},
#include "config/setting_list.h"
};

uint64_t setting_word(const gol_config *config, setting_id id) {
    REQUIRE(id != SETTING_RULE);
    const unsigned char *const field = (const unsigned char *)config + settings[id].offset;
    uint64_t word = *field;
    if (settings[id].type != TYPE_CHOICE) {
        memcpy(&word, field, sizeof word);
    }
    return word;
}

void setting_put_word(gol_config *config, setting_id id, uint64_t word) {
    REQUIRE(id != SETTING_RULE);
    unsigned char *const field = (unsigned char *)config + settings[id].offset;
    if (settings[id].type == TYPE_CHOICE) {
        *field = (unsigned char)word;
    } else {
        memcpy(field, &word, sizeof word);
    }
}

bool setting_read(gol_config *config, setting_id id, const char *text) {
    REQUIRE(id != SETTING_RULE);
    const setting *const row = &settings[id];
    union {
        uint64_t word;
        int64_t count;
        double share;
    } value = {0};
    int64_t cols = config->cols;
    if (!(row->type == TYPE_CHOICE   ? value_choice(text, row->choices, &value.count)
          : row->type == TYPE_NUMBER ? value_unsigned(text, row->most, &value.word)
          : row->type == TYPE_SHARE  ? value_share(text, &value.share)
                                     : value_size(text, &value.count, &cols))) {
        return false;
    }
    setting_put_word(config, id, value.word);
    config->cols = cols;
    config->given |= 1U << id;
    if (setting_is_of_rule(id)) {
        config->rule = rule_describe(config->rule.id);
    }
    return true;
}

char *setting_write(const gol_config *config, setting_id id, char text[SETTING_TEXT_SIZE]) {
    if (id == SETTING_RULE) {
        return format_string(text, config->rule.name);
    }
    if (id == SETTING_SIZE) {
        return format_count(format_string(format_count(text, config->rows), "x"), config->cols);
    }
    const union {
        uint64_t word;
        double share;
    } value = {setting_word(config, id)};
    if (settings[id].type != TYPE_CHOICE) {
        return settings[id].type == TYPE_SHARE ? format_share(text, value.share) : format_unsigned(text, value.word);
    }
    uint64_t choice = 0;
    for (const char *at = settings[id].choices; *at != '\0'; choice += *at++ == '|') {
        if (choice == value.word && *at != '|') {
            *text++ = *at;
        }
    }
    return text;
}
