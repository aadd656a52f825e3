#include "config/setting.h"

#include "base/contract.h"
#include "base/text/format.h"
#include "base/text/values.h"

#include <string.h>

static bool is_soup(const gol_config *config) { return config->soup; }
static bool is_plane(const gol_config *config) { return config->plane; }
static bool has_viruses(const gol_config *config) { return config->rule.infected_state != 0; }
static bool is_extended(const gol_config *config) { return config->rule.id.family == FAMILY_EXTENDED; }

const setting settings[SETTINGS] = {
#define FIELD(member) .offset = offsetof(gol_config, member)
#define SETTING(ID, ...) {__VA_ARGS__},
#include "config/setting_list.h"
};

setting_value setting_get(const gol_config *config, setting_id id) {
    REQUIRE(id != SETTING_RULE);
    const unsigned char *const field = (const unsigned char *)config + settings[id].offset;
    setting_value value = {{*field, 0}};
    if (settings[id].type != TYPE_CHOICE) {
        memcpy(&value.word[0], field, sizeof(uint64_t));
    }
    if (setting_is_pair(id)) {
        memcpy(&value.word[1], field + sizeof(uint64_t), sizeof(uint64_t));
    }
    return value;
}

void setting_put(gol_config *config, setting_id id, setting_value value) {
    REQUIRE(id != SETTING_RULE);
    unsigned char *const field = (unsigned char *)config + settings[id].offset;
    if (settings[id].type == TYPE_CHOICE) {
        *field = (unsigned char)value.word[0];
    } else {
        memcpy(field, &value.word[0], sizeof(uint64_t));
    }
    if (setting_is_pair(id)) {
        memcpy(field + sizeof(uint64_t), &value.word[1], sizeof(uint64_t));
    }
}

bool setting_equals(const gol_config *a, const gol_config *b, setting_id id) {
    const setting_value one = setting_get(a, id);
    const setting_value other = setting_get(b, id);
    return one.word[0] == other.word[0] && one.word[1] == other.word[1];
}

bool setting_read(gol_config *config, setting_id id, const char *text) {
    REQUIRE(id != SETTING_RULE);
    const setting *const row = &settings[id];
    union {
        setting_value stored;
        int64_t count[2];
        double share;
    } value = {0};
    if (!(row->type == TYPE_CHOICE   ? value_choice(text, row->choices, &value.count[0])
          : row->type == TYPE_NUMBER ? value_unsigned(text, row->most, &value.stored.word[0])
          : row->type == TYPE_SHARE  ? value_share(text, &value.share)
          : row->type == TYPE_POINT  ? value_point(text, POINT_LIMIT, &value.count[0], &value.count[1])
                                     : (id != SETTING_SIZE && strcmp(text, "0x0") == 0) ||
                                          value_size(text, &value.count[0], &value.count[1]))) {
        return false;
    }
    setting_put(config, id, value.stored);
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
    const union {
        setting_value stored;
        uint64_t word;
        int64_t count[2];
        double share;
    } value = {setting_get(config, id)};
    if (setting_is_pair(id)) {
        text = format_string(format_signed(text, value.count[0]), settings[id].type == TYPE_SIZE ? "x" : ",");
        return format_signed(text, value.count[1]);
    }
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
