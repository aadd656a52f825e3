#include "cli/option_table.h"

#include "base/contract.h"
#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

#define A_FILE "a file name"
#define A_SIZE "ROWSxCOLS, such as 100x200, with sides from 1 to 2147483647"
#define A_TIME "a time with its unit, such as 30s, 10m or 2h, or [D-]H:MM:SS"

#ifdef NDEBUG
#define DEFAULT_LAST_TEXT "10"
#else
#define DEFAULT_LAST_TEXT "all"
#endif

static const option_entry TABLE[OPTION_COUNT] = {
    [OPTION_RULE] = {.group = "The game",
                     .name = "rule",
                     .value = "RULE",
                     .expects = "life, extended or a rule such as B36/S23",
                     .help = "life, extended, or any rule such as B36/S23\n(default: the pattern's, else life)"},
    [OPTION_EDGES] = {.name = "edges",
                      .value = "dead|wrap",
                      .expects = "dead or wrap",
                      .help = "dead cells all around, or a torus\n(default: the pattern's, else dead)"},
    [OPTION_GENERATIONS] = {.name = "generations",
                            .letter = 'g',
                            .value = "N",
                            .expects = "a whole number from 0 to 2^62",
                            .help = "stop at generation N (default: 250)"},
    [OPTION_NO_CYCLE_CHECK] = {.name = "no-cycle-check", .help = "play on when a generation repeats"},

    [OPTION_RANDOM] = {.group = "The first generation",
                       .name = "random",
                       .value = "ROWSxCOLS",
                       .expects = A_SIZE,
                       .help = "play a random soup instead of reading input"},
    [OPTION_DENSITY] = {.name = "density",
                        .value = "P",
                        .expects = "a number from 0 to 1, such as 0.3",
                        .help = "the soup's share of living cells (default: 0.5)"},
    [OPTION_SEED] = {.name = "seed",
                     .value = "N",
                     .expects = "a whole number from 0 to 2^64 - 1",
                     .help = "the seed of soups and viruses (default: 1)"},
    [OPTION_GAMES] = {.name = "games",
                      .value = "N",
                      .expects = "a whole number from 1 to 2^62",
                      .help = "play N soups, with seeds counting up (default: 1)"},
    [OPTION_SIZE] = {.name = "size", .value = "ROWSxCOLS", .expects = A_SIZE, .help = "the grid for a pattern file"},
    [OPTION_STRICT] = {.name = "strict", .help = "treat warnings about the input as errors"},

    [OPTION_VIRUSES] = {.group = "The extended rule",
                        .name = "viruses",
                        .value = "N",
                        .expects = "a whole number from 0 to 4294967295",
                        .help = "how many viruses there are (default: 2)"},
    [OPTION_VIRUS_MOVE] = {.name = "virus-move",
                           .value = "jump|walk",
                           .expects = "jump or walk",
                           .help = "to any cell, or to a neighbour (default: jump)"},
    [OPTION_OLD_CYCLES] = {.name = "old-cycles",
                           .value = "0|1",
                           .expects = "0 or 1",
                           .help = "generations an old cell may live on (default: 1)"},

    [OPTION_FORMAT] = {.group = "The report",
                       .name = "format",
                       .value = "text|summary|json",
                       .expects = "text, summary or json",
                       .help = "grids, or one line for each game (default: text)"},
    [OPTION_LAST] = {.name = "last",
                     .value = "N|all",
                     .expects = "all or a whole number from 0 to 2^62",
                     .help = "grids to print after generation 0 (default: " DEFAULT_LAST_TEXT ")"},
    [OPTION_OUTPUT] =
        {.name = "output", .letter = 'o', .value = "FILE", .expects = A_FILE, .help = "write the report to FILE"},
    [OPTION_SAVE] = {.name = "save",
                     .value = "FILE",
                     .expects = A_FILE,
                     .help = "save the last generation as .rle, .rle.gz,\n.cells or .txt"},

    [OPTION_WATCH] = {.group = "Seeing the game",
                      .name = "watch",
                      .help = "show the game live in the terminal, then a summary"},
    [OPTION_IMAGE] = {.name = "image", .value = "FILE", .expects = A_FILE, .help = "draw the last generation as a PNG"},
    [OPTION_ANIMATE] = {.name = "animate", .value = "FILE", .expects = A_FILE, .help = "draw the game as a GIF"},
    [OPTION_REGION] = {.name = "region",
                       .value = "ROW,COL,ROWSxCOLS",
                       .expects = "ROW,COL,ROWSxCOLS, such as 0,50,100x200",
                       .help = "draw only this part; the top left cell is 0,0"},
    [OPTION_STATS] = {.name = "stats", .value = "FILE", .expects = A_FILE, .help = "write the populations as CSV"},
    [OPTION_EVERY] = {.name = "every",
                      .value = "N",
                      .expects = "a whole number from 1 to 2^62",
                      .help = "generations per frame and CSV row (default: 1)"},
    [OPTION_PROGRESS] = {.name = "progress", .help = "report progress even without a terminal"},

    [OPTION_CHECKPOINT] = {.group = "Long runs",
                           .name = "checkpoint",
                           .value = "FILE",
                           .expects = A_FILE,
                           .help = "keep the run in FILE; resume if FILE exists"},
    [OPTION_CHECKPOINT_EVERY] = {.name = "checkpoint-every",
                                 .value = "TIME",
                                 .expects = A_TIME,
                                 .help = "time between checkpoints (default: 10m)"},
    [OPTION_TIME_LIMIT] = {.name = "time-limit",
                           .value = "TIME",
                           .expects = A_TIME,
                           .help = "write a checkpoint and stop before TIME is up"},
    [OPTION_RESUME] = {.name = "resume", .value = "FILE", .expects = A_FILE, .help = "go on from a checkpoint"},
    [OPTION_DRY_RUN] = {.name = "dry-run",
                        .value = "RANKS",
                        .value_is_optional = true,
                        .expects = "a number of ranks from 1 to 16777216",
                        .help = "print stripes, memory and sizes; play nothing"},

    [OPTION_KERNEL] = {.group = "The program",
                       .name = "kernel",
                       .value = "NAME",
                       .expects = "a kernel's name",
                       .help = "force a kernel (default: the CPU's fastest)"},
    [OPTION_TIMING] = {.name = "timing", .help = "print rates and the time of each phase"},
    [OPTION_HELP] = {.name = "help", .letter = 'h', .help = "print this help"},
    [OPTION_VERSION] = {.name = "version", .help = "print the release, kernels, MPI and build type"},
};

enum { LONGEST_TYPO = 32 };

const option_entry *option_describe(option_id id) {
    REQUIRE(id < OPTION_COUNT);
    const option_entry *const entry = &TABLE[id];
    INVARIANT((entry->value == NULL) == (entry->expects == NULL));
    return entry;
}

const char *option_name(option_id id) { return option_describe(id)->name; }

option_id option_find(const char *name, size_t length) {
    option_id id = 0;
    while (id < OPTION_COUNT && !(strlen(TABLE[id].name) == length && strncmp(TABLE[id].name, name, length) == 0)) {
        id++;
    }
    return id;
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
    option_id nearest = OPTION_COUNT;
    int64_t least = 3 + (int64_t)length / 8;
    for (option_id id = 0; id < OPTION_COUNT && length >= 2 && length <= LONGEST_TYPO; id++) {
        const bool abbreviates = strncmp(TABLE[id].name, name, length) == 0;
        const int64_t distance = abbreviates ? 0 : edit_distance(name, length, TABLE[id].name);
        if (distance < least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest;
}
