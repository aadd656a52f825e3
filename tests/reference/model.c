#include "model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Post: the next line without its newline, for the caller to free; NULL at the end. */
static char *read_line(FILE *input) {
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, input) < 0) {
        free(line);
        return NULL;
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static char *require_line(FILE *input, const char *title) {
    char *line = read_line(input);
    if (line == NULL) {
        model_fail("the game is cut short", title);
    }
    return line;
}

static void read_row(const char *line, reference *game, int64_t row) {
    const char *marks = game->setup.rule.kind == GOL_RULE_EXTENDED ? " 1234567" : " 1";
    if ((int64_t)strlen(line) != game->setup.cols) {
        model_fail("not a full row", line);
    }
    for (int64_t col = 0; col < game->setup.cols; col++) {
        const char *mark = strchr(marks, line[col] == 'X' ? '1' : line[col]);
        if (mark == NULL) {
            model_fail("unknown mark", line);
        }
        *reference_cell(game, row, col) = (uint8_t)(mark - marks);
    }
}

static reference *read_game(FILE *input, const char *title, gol_setup setup) {
    char *size = require_line(input, title);
    char *rest = NULL;
    setup.rows = strtoll(size, &rest, 10);
    setup.cols = strtoll(rest, NULL, 10);
    free(size);
    if (title[0] != '*' || setup.rows < 1 || setup.cols < 1) {
        model_fail("no title and size", title);
    }
    reference *game = reference_create(&setup);
    for (int64_t row = 0; row < setup.rows; row++) {
        char *line = require_line(input, title);
        read_row(line, game, row);
        free(line);
    }
    return game;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        model_fail("cannot open", path);
    }
    return file;
}

static void play_file(const model_options *options, FILE *input, int64_t *played, FILE *stats) {
    for (char *title = NULL; (title = read_line(input)) != NULL; free(title)) {
        reference *game = read_game(input, title, options->setup);
        model_report(options, ++*played, title, game, stats);
        reference_free(game);
    }
}

static void play_soups(const model_options *options, FILE *stats) {
    gol_setup setup = options->setup;
    for (int64_t number = 1; number <= options->games; number++, setup.seed++) {
        char title[64];
        (void)snprintf(title, sizeof title, "*Case #%" PRId64, number);
        reference *game = reference_create(&setup);
        model_report(options, number, title, game, stats);
        reference_free(game);
    }
}

int main(int argc, char **argv) {
    const model_options options = model_parse_options(argc, argv);
    FILE *stats = NULL;
    int64_t played = 0;
    if (options.stats != NULL) {
        stats = open_file(options.stats, "w");
        model_start_stats(&options, stats);
    }
    if (options.setup.soup) {
        play_soups(&options, stats);
    } else if (options.files[0] == NULL) {
        play_file(&options, stdin, &played, stats);
    }
    for (char **path = options.files; *path != NULL; path++) {
        FILE *input = open_file(*path, "r");
        play_file(&options, input, &played, stats);
        (void)fclose(input);
    }
    return (stats == NULL || fclose(stats) == 0) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
