/* The list of outputs that a job asks for. No call here is collective. */
#ifndef GOL_CLI_RUN_OUTPUTS_H
#define GOL_CLI_RUN_OUTPUTS_H

#include "cli/output/output.h"

/* Every kind of output, in the order in which each step calls them; NULL ends it. */
extern const output_kind *const output_kinds[];

/* Whether the job asks for that kind. */
bool output_is_wanted(const output_kind *kind, const run_job *job);

/* Makes the list. `out` is NULL for a thread of the task farm. Post: it needs outputs_free, after a failure too. */
gol_status outputs_create(output_list *list, const run_job *job, console *out, double started, gol_error *error);

/* Call each output's `start`, and its `open`, up to the first failure. Pre: this is the root. */
gol_status outputs_start(output_list *list, const gol_team *team, gol_error *error);
gol_status outputs_open(output_list *list, const game_entry *first, gol_error *error);

/* Calls each output's `close`, and tells the console of failures. */
void outputs_close(output_list *list);

/* Frees the outputs of the list. Pre: they are closed, or were never opened. */
void outputs_free(output_list *list);

/* The gol_tuning.look_back that the job's outputs need of that game. */
int64_t outputs_look_back(const run_job *job, const game_entry *entry);

#endif
