#include "cli/run/source.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text/format.h"
#include "cli/options/checks.h"

#include <sys/stat.h>
#include <unistd.h>

enum { BRIEF_LOAD_WORDS = 1 << 15 };

static void next_soup(game_source *source, game_entry *entry, bool *found) {
    *found = source->games < source->job->games;
    *format_count(format_string(source->soup_title, "Case #"), source->games + 1) = '\0';
    *entry = (game_entry){
        .number = source->games + 1, .config = source->job->config, .origin = FROM_SOUP, .title = source->soup_title};
    entry->config.seed += (uint64_t)source->games;
}

static gol_status open_file(game_source *source, gol_error *error) {
    const char *const path = input_path(source->job, source->file);
    struct stat facts;
    const bool is_regular =
        (path_is_standard(path) ? fstat(STDIN_FILENO, &facts) : stat(path, &facts)) == 0 && S_ISREG(facts.st_mode);
    source->row_budget = is_regular ? facts.st_size : 0;
    if (source->before_wait != NULL && source->games > 0 && !is_regular) {
        source->before_wait(source->context); /* even opening a pipe may wait */
    }
    if (gol_reader_new(path, &source->job->config, &source->reader, error) != GOL_OK) {
        return error->status;
    }
    gol_reader_set_strict(source->reader, option_given(source->job, OPTION_STRICT));
    gol_reader_on_notice(source->reader, source->notify, source->context);
    gol_reader_on_wait(source->reader, source->before_wait, source->context);
    return GOL_OK;
}

/* Rows are the faster way for dense cells, but take the time of the whole grid. So they serve a small grid, and one
 * for whose every word the input has a byte. */
static void choose_loading(game_source *source, game_entry *entry) {
    const int64_t words = entry_words(entry);
    entry->by_patches = words > max64(BRIEF_LOAD_WORDS, source->row_budget);
    source->row_budget -= entry->by_patches ? 0 : min64(words, source->row_budget);
}

static gol_status next_from_input(game_source *source, game_entry *entry, bool *found, gol_error *error) {
    const gol_entry *read = NULL;
    while (read == NULL && source->file < input_count(source->job)) {
        if ((source->reader == NULL && open_file(source, error) != GOL_OK) ||
            gol_reader_read(source->reader, source->games + 1, &read, error) != GOL_OK) {
            return error->status;
        }
        if (read == NULL) {
            source_skip_file(source);
        }
    }
    *found = read != NULL;
    if (read != NULL) {
        *entry = (game_entry){.number = source->games + 1,
                              .config = *read->config,
                              .origin = read->is_pattern ? FROM_PATTERN : FROM_GAME_FILE,
                              .file = source->file,
                              .line = read->line,
                              .file_generation = read->file_generation,
                              .area = read->area,
                              .title = read->title};
        choose_loading(source, entry);
    }
    return GOL_OK;
}

/* Lets the entry outlive the look for a second game. */
static gol_status keep_title(game_source *source, game_entry *entry, gol_error *error) {
    const size_t size = strlen(entry->title) + 1;
    source->kept_title = memory_zeroed(size, 1);
    if (source->kept_title == NULL) {
        return FAIL_NO_MEMORY(error, "the title");
    }
    entry->title = memcpy(source->kept_title, entry->title, size);
    return GOL_OK;
}

gol_status source_next(game_source *source, game_entry *entry, bool *found, gol_error *error) {
    if (option_given(source->job, OPTION_RANDOM)) {
        next_soup(source, entry, found);
    } else if (next_from_input(source, entry, found, error) != GOL_OK) {
        return error->status;
    }
    if (!*found) {
        return GOL_OK;
    }
    source->games++;
    source->rows = entry->config.rows;
    if (options_check_game(source->job, entry, error) != GOL_OK) {
        return error->status;
    }
    config_settle(&entry->config);
    return checkpoint_path(source->job) != NULL ? keep_title(source, entry, error) : GOL_OK;
}

/* Pre: the latest game's cells were all read. */
static gol_status refuse_second_checkpointed(game_source *source, gol_error *error) {
    game_entry second;
    bool found = false;
    return checkpoint_path(source->job) != NULL ? source_next(source, &second, &found, error) : GOL_OK;
}

gol_status source_rows(void *source, const gol_rows *rows, gol_error *error) {
    game_source *const self = source;
    const gol_status status = gol_reader_rows(self->reader, rows, error);
    return status == GOL_OK && rows->first + rows->count == self->rows ? refuse_second_checkpointed(self, error)
                                                                       : status;
}

gol_status source_patches(void *source, gol_patch_sink *sink, void *sink_context, gol_error *error) {
    game_source *const self = source;
    const gol_status status = gol_reader_patches(self->reader, sink, sink_context, error);
    return status == GOL_OK ? refuse_second_checkpointed(self, error) : status;
}

void source_skip_file(game_source *source) {
    gol_reader_close(source->reader);
    source->reader = NULL;
    source->file++;
}

void source_close(game_source *source) {
    source_skip_file(source);
    memory_free(source->kept_title);
    source->kept_title = NULL;
}
