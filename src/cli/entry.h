/* One game of a run, as it is known before its cells are read. */
#ifndef GOL_CLI_ENTRY_H
#define GOL_CLI_ENTRY_H

#include <gol/game.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum entry_origin { FROM_SOUP, FROM_GAME_FILE, FROM_PATTERN } entry_origin;

/* Invariant: `number` is positive and `setup` is valid. */
typedef struct game_entry {
    int64_t number;
    gol_setup setup;
    entry_origin origin;
    int file;     /* which FILE argument it is from */
    int64_t line; /* where that gave its size */
    int64_t file_generation;
    const char *title; /* without the '*'; empty on ranks that do not report the game */
} game_entry;

/* Post: the words of one generation in the form of <gol/rows.h>. */
static inline int64_t entry_words(const game_entry *entry) {
    return entry->setup.rows * gol_row_words(entry->setup.cols) * gol_rule_planes(entry->setup.rule);
}

/* Post: a measure of the time that one generation takes. */
static inline int64_t entry_cost(const game_entry *entry) { return entry_words(entry) + entry->setup.viruses; }

#endif
