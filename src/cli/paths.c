#include "cli/paths.h"

#include "base/contract.h"
#include "cli/text.h"

#include <string.h>

static const char NUMBER_MARK[] = "{n}";

int input_count(const options *chosen) {
    if (option_given(chosen, OPTION_RANDOM) || chosen->resume != NULL) {
        return 0;
    }
    return chosen->file_count > 0 ? chosen->file_count : 1;
}

const char *input_path(const options *chosen, int index) {
    REQUIRE(index >= 0 && index < input_count(chosen));
    return chosen->file_count > 0 ? chosen->files[index] : "-";
}

const char *input_name(const options *chosen, int index) {
    const char *const path = input_path(chosen, index);
    return path_is_standard(path) ? "stdin" : path;
}

const char *option_path(const options *chosen, option_id id) {
    switch (id) {
    case OPTION_OUTPUT:
        return chosen->output;
    case OPTION_SAVE:
        return chosen->save;
    case OPTION_IMAGE:
        return chosen->image;
    case OPTION_ANIMATE:
        return chosen->animate;
    case OPTION_STATS:
        return chosen->stats;
    case OPTION_CHECKPOINT:
        return chosen->checkpoint;
    case OPTION_RESUME:
        return chosen->resume;
    default:
        return NULL;
    }
}

bool path_is_standard(const char *path) { return strcmp(path, "-") == 0; }

bool path_is_numbered(const char *pattern) { return strstr(pattern, NUMBER_MARK) != NULL; }

const char *path_for_game(const char *pattern, int64_t number, char path[PATH_SIZE]) {
    if (pattern == NULL) {
        return NULL;
    }
    char digits[TEXT_NUMBER_SIZE];
    *text_count(digits, number) = '\0';
    size_t size = 0;
    while (*pattern != '\0' && size < PATH_SIZE - 1) {
        if (strncmp(pattern, NUMBER_MARK, strlen(NUMBER_MARK)) != 0) {
            path[size++] = *pattern++;
            continue;
        }
        for (const char *digit = digits; *digit != '\0' && size < PATH_SIZE - 1; digit++) {
            path[size++] = *digit;
        }
        pattern += strlen(NUMBER_MARK);
    }
    path[size] = '\0';
    return path;
}
