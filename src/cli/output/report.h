/* What must be known of a game's report before the game is played. report.c also has the report as an output. */
#ifndef GOL_CLI_OUTPUT_REPORT_H
#define GOL_CLI_OUTPUT_REPORT_H

#include "cli/options/entry.h"
#include "cli/options/job.h"

/* The most bytes that it can have, or UINT64_MAX. */
uint64_t report_size(const run_job *job, const game_entry *entry);

/* Refuses a text report that nobody asked for by name, and that could pass a gigabyte; all soups of --games count. A
 * game file's finite grid may take ten thousand times that. On the plane, the frames are measured again after the play.
 */
gol_status report_check_size(const run_job *job, const game_entry *entry, gol_error *error);

#endif
