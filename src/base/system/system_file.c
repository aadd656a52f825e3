#include "base/system/system_file.h"

#include "base/contract.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool system_file_read(const char *folder, const char *name, char text[SYSTEM_FILE_SIZE]) {
    REQUIRE(folder != NULL && name != NULL && text != NULL);
    text[0] = '\0';
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX) {
        return false;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const ssize_t size = read(descriptor, text, SYSTEM_FILE_SIZE - 1);
    (void)close(descriptor);
    text[size < 0 ? 0 : size] = '\0';
    return size >= 0;
}

uint64_t system_file_field(const char *text, const char *key, uint64_t otherwise) {
    REQUIRE(text != NULL && key != NULL);
    const size_t length = strlen(key);
    const char *line = text;
    while (strncmp(line, key, length) != 0) {
        line = strchr(line, '\n');
        if (line == NULL) {
            return otherwise;
        }
        line++;
    }
    const char *const digits = line + length + strspn(line + length, " \t");
    return *digits >= '0' && *digits <= '9' ? strtoull(digits, NULL, 10) : otherwise;
}

uint64_t system_file_number(const char *folder, const char *name, uint64_t otherwise) {
    char text[SYSTEM_FILE_SIZE];
    return system_file_read(folder, name, text) ? system_file_field(text, "", otherwise) : otherwise;
}
