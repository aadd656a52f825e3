#include "cli/resume_command.h"

#include "base/utf8.h"
#include "cli/paths.h"
#include "cli/recall.h"

#include <gol/team.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Post: a shell reads `word` back from the line, which gains only valid UTF-8 that no terminal obeys. */
static void put_quoted(spool *line, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        spool_put(line, word, strlen(word));
        return;
    }
    spool_put(line, "'", 1);
    for (const char *at = word, *const end = word + strlen(word); at < end;) {
        const utf8_character character = utf8_decode(at, end);
        if (*at == '\'') {
            spool_print(line, "'\\''");
        } else if (!character.valid || utf8_is_control(character.code)) {
            for (size_t i = 0; i < character.size; i++) {
                spool_print(line, "'$'\\%03o''", (unsigned)(unsigned char)at[i]);
            }
        } else {
            spool_put(line, at, character.size);
        }
        at += character.size;
    }
    spool_put(line, "'", 1);
}

static void put_value(spool *line, const options *chosen, option_id id) {
    const gol_region *const region = &chosen->region;
    if (option_path(chosen, id) != NULL) {
        spool_put(line, " ", 1);
        put_quoted(line, option_path(chosen, id));
    } else if (id == OPTION_REGION) {
        spool_print(line, " %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64, region->row, region->col, region->rows,
                    region->cols);
    } else if (id == OPTION_EVERY) {
        spool_print(line, " %" PRId64, chosen->every);
    } else if (id == OPTION_CHECKPOINT_EVERY || id == OPTION_TIME_LIMIT) {
        spool_print(line, " %.12gs", id == OPTION_TIME_LIMIT ? chosen->time_limit : chosen->checkpoint_every);
    } else if (id == OPTION_KERNEL) {
        spool_print(line, " %s", chosen->kernel);
    }
}

void tell_resume_command(const options *chosen, const char *reason, console *out) {
    static const option_id forgotten[] = {OPTION_OUTPUT,     OPTION_SAVE,   OPTION_IMAGE,    OPTION_REGION,
                                          OPTION_STATS,      OPTION_EVERY,  OPTION_PROGRESS, OPTION_CHECKPOINT_EVERY,
                                          OPTION_TIME_LIMIT, OPTION_KERNEL, OPTION_TIMING};
    spool line = {0};
    spool_print(&line, "gol: note: stopped %s; to go on: ", reason);
    if (*gol_team_launcher() != '\0') {
        spool_print(&line, "%s ", gol_team_launcher());
    }
    put_quoted(&line, program_invocation_name);
    spool_print(&line, " --resume ");
    put_quoted(&line, checkpoint_path(chosen));
    for (size_t i = 0; i < sizeof forgotten / sizeof *forgotten; i++) {
        if (option_given(chosen, forgotten[i])) {
            spool_print(&line, " --%s", option_name(forgotten[i]));
            put_value(&line, chosen, forgotten[i]);
        }
    }
    spool_put(&line, "\n", 1);
    /* Not console_say, which would clip a long command. */
    progress_clear(&out->progress);
    if (out->speaks && line.size > 0) {
        (void)fwrite(line.bytes, 1, line.size, stderr);
    }
    spool_free(&line);
}
