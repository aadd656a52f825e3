/* --help and --version. */
#ifndef GOL_CLI_OPTIONS_ABOUT_H
#define GOL_CLI_OPTIONS_ABOUT_H

#include "base/buffer.h"

void about_help(buffer *out);
void about_version(buffer *out);

#endif
