/* One game of a run, as it is known before its cells are read. */
#ifndef GOL_CLI_OPTIONS_ENTRY_H
#define GOL_CLI_OPTIONS_ENTRY_H

#include "config/config.h"

typedef enum entry_origin { FROM_SOUP, FROM_GAME_FILE, FROM_PATTERN } entry_origin;

/* Invariant: `number` is positive and `config` is settled. */
typedef struct game_entry {
    int64_t number;
    gol_config config;
    entry_origin origin;
    int file;     /* which FILE argument it is from */
    int64_t line; /* where that gave its size */
    int64_t file_generation;
    const char *title; /* without the '*'; empty on ranks that do not report the game */
} game_entry;

/* Mends the pointers of an entry that was sent as bytes, perhaps from another rank. */
static inline void entry_arrive(game_entry *entry, const char *title) {
    entry->config.rule = rule_describe(entry->config.rule.id);
    entry->title = title;
}

/* The words of one generation in the form of <gol/rows.h>. */
static inline int64_t entry_words(const game_entry *entry) {
    return entry->config.rows * gol_row_words(entry->config.cols) * entry->config.rule.planes;
}

/* A measure of the time that one generation takes. */
static inline int64_t entry_cost(const game_entry *entry) { return entry_words(entry) + entry->config.viruses; }

#endif
