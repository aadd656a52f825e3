#include "cli/options/table.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

#define A_FILE "a file name"
#define A_TIME "a time with its unit, such as 30s, 10m or 2h, or [D-]H:MM:SS"

#define FIELD(member) .offset = offsetof(run_job, member)
#define COUNT(member, from, to) .type = VALUE_COUNT, FIELD(member), .least = (from), .most = (to)
#define NAMES_FILE(kind, option, words) \
    .type = (kind), .is_forgotten = true, \
    .text = {.name = (option), .value = "FILE", .expects = A_FILE, .help = (words)}
#define RUN_FILE(option, words) NAMES_FILE(VALUE_RUN_FILE, option, words)
#define PER_GAME_FILE(option, words) NAMES_FILE(VALUE_PER_GAME_FILE, option, words)

static const option_entry own_options[OPTIONS - SETTINGS] = {
#define OPTION(ID, ...) {__VA_ARGS__},
#include "cli/options/option_list.h"
};

enum { LONGEST_TYPO = 32 };

option_entry option_describe(option_id id) {
    REQUIRE(id < OPTIONS);
    return (int)id < SETTINGS ? (option_entry){.text = settings[id].option, .type = VALUE_SETTING}
                              : own_options[id - SETTINGS];
}

const char *option_name(option_id id) { return option_describe(id).text.name; }

/* Adds the settings that follow the option `name`, or come first if that is NULL. Post: returns the new count. */
static int add_followers(const char *name, option_id *order, int count) {
    for (setting_id id = 0; id < SETTINGS; id++) {
        const char *const before = settings[id].follows;
        if (settings[id].option.name != NULL &&
            (name == NULL || before == NULL ? name == before : strcmp(name, before) == 0)) {
            order[count++] = (option_id)id;
            count = add_followers(settings[id].option.name, order, count);
        }
    }
    return count;
}

int options_in_order(option_id order[OPTIONS]) {
    int count = add_followers(NULL, order, 0);
    for (option_id id = (option_id)SETTINGS; id < OPTIONS; id++) {
        order[count++] = id;
        count = add_followers(option_name(id), order, count);
    }
    return count;
}

const char *option_path(const run_job *job, option_id id) {
    const value_type type = option_describe(id).type;
    return type == VALUE_RUN_FILE || type == VALUE_PER_GAME_FILE ? job->text[id] : NULL;
}

option_id option_find(const char *name, size_t length) {
    for (option_id id = 0; id < OPTIONS; id++) {
        const char *const own = option_name(id);
        if (own != NULL && strlen(own) == length && strncmp(own, name, length) == 0) {
            return id;
        }
    }
    return OPTIONS;
}

/* Post: how many insertions, deletions and changes turn the typo into `name`, with case ignored. */
static int64_t edit_distance(const char *typo, size_t length, const char *name) {
    REQUIRE(length <= LONGEST_TYPO);
    int64_t costs[LONGEST_TYPO + 1];
    for (size_t i = 0; i <= length; i++) {
        costs[i] = (int64_t)i;
    }
    for (; *name != '\0'; name++) {
        int64_t diagonal = costs[0]++;
        for (size_t i = 1; i <= length; i++) {
            const int64_t changed = diagonal + (tolower((unsigned char)typo[i - 1]) != *name);
            diagonal = costs[i];
            costs[i] = min64(changed, min64(costs[i], costs[i - 1]) + 1);
        }
    }
    return costs[length];
}

option_id option_nearest(const char *name, size_t length) {
    option_id nearest = OPTIONS;
    int64_t least = 3 + (int64_t)length / 8;
    option_id order[OPTIONS];
    const int count = length >= 2 && length <= LONGEST_TYPO ? options_in_order(order) : 0;
    for (int i = 0; i < count; i++) {
        const option_id id = order[i];
        const bool abbreviates = strncmp(option_name(id), name, length) == 0;
        const int64_t distance = abbreviates ? 0 : edit_distance(name, length, option_name(id));
        if (distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}
