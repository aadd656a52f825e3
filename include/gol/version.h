/* The release that these headers belong to. gol_version, in <gol/info.h>, gives that of the library that is running. */
#ifndef GOL_VERSION_H
#define GOL_VERSION_H

#define GOL_VERSION_MAJOR 1
#define GOL_VERSION_MINOR 1
#define GOL_VERSION_PATCH 0

/* For #if: whether the headers have all that came with that release. */
#define GOL_VERSION_AT_LEAST(major, minor) \
    (GOL_VERSION_MAJOR > (major) || (GOL_VERSION_MAJOR == (major) && GOL_VERSION_MINOR >= (minor)))

#endif
