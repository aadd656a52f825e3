#include "comm/process.h"

#include "base/contract.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_SIZE = 128 };

static void read_about(pid_t process, const char *name, char text[SYSTEM_FILE_SIZE]) {
    char folder[NAME_SIZE];
    (void)snprintf(folder, sizeof folder, "/proc/%d", (int)process);
    (void)system_file_read(folder, name, text);
}

pid_t process_parent(pid_t process) {
    char status[SYSTEM_FILE_SIZE];
    read_about(process, "status", status);
    return (pid_t)system_file_field(status, "PPid:", 0);
}

void process_title(pid_t process, char title[SYSTEM_FILE_SIZE]) { read_about(process, "cmdline", title); }

/* The name of the program comes before these fields, and may hold anything. */
static bool has_terminal(pid_t process) {
    enum { FIELDS_BEFORE = 4 }; /* state, parent, group and session */
    char facts[SYSTEM_FILE_SIZE];
    read_about(process, "stat", facts);
    const char *field = strrchr(facts, ')');
    for (int skipped = 0; field != NULL && skipped <= FIELDS_BEFORE; skipped++) {
        field = strchr(field + 1, ' ');
    }
    return field != NULL && strtol(field, NULL, 10) != 0;
}

/* A shell with job control ignores the signals by which a terminal stops its jobs. Scripts and wrappers do not. */
bool process_is_interactive_shell(pid_t process) {
    static const char key[] = "\nSigIgn:";
    const uint64_t stops = UINT64_C(1) << (SIGTSTP - 1) | UINT64_C(1) << (SIGTTOU - 1);
    char status[SYSTEM_FILE_SIZE];
    read_about(process, "status", status);
    const char *const ignored = strstr(status, key);
    return ignored != NULL && (strtoull(ignored + strlen(key), NULL, 16) & stops) == stops && has_terminal(process);
}

/* Post: whether `wanted` is among the file's terminated strings, which may be far more than a buffer holds. */
static bool file_has_string(int file, const char *wanted) {
    const char *next = wanted; /* NULL once the current string differs */
    char piece[SYSTEM_FILE_SIZE];
    for (ssize_t size; (size = read(file, piece, sizeof piece)) > 0;) {
        for (ssize_t i = 0; i < size; i++) {
            const bool matches = next != NULL && *next == piece[i];
            if (piece[i] != '\0') {
                next = matches ? next + 1 : NULL;
            } else if (matches) {
                return true;
            } else {
                next = wanted;
            }
        }
    }
    return false;
}

bool process_shares_variable(pid_t process, const char *variable) {
    REQUIRE(variable != NULL);
    const char *const value = getenv(variable);
    char path[NAME_SIZE];
    (void)snprintf(path, sizeof path, "/proc/%d/environ", (int)process);
    const int file = value == NULL ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    char setting[NAME_SIZE];
    (void)snprintf(setting, sizeof setting, "%s=%s", variable, value);
    const bool shares = file_has_string(file, setting);
    (void)close(file);
    return shares;
}
