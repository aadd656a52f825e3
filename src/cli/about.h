/* --help and --version. */
#ifndef GOL_CLI_ABOUT_H
#define GOL_CLI_ABOUT_H

#include "cli/spool.h"

void about_help(spool *out);
void about_version(spool *out);

#endif
