/* The release that these headers belong to, and that of the library that is running. */
#ifndef GOL_VERSION_H
#define GOL_VERSION_H

/* Declares a function that the shared library exports. */
#ifdef __cplusplus
#define GOL_API extern "C" __attribute__((visibility("default")))
#else
#define GOL_API __attribute__((visibility("default")))
#endif

#define GOL_VERSION_MAJOR 1
#define GOL_VERSION_MINOR 1
#define GOL_VERSION_PATCH 0

/* For #if: whether the headers have all that came with that release. */
#define GOL_VERSION_AT_LEAST(major, minor) \
    (GOL_VERSION_MAJOR > (major) || (GOL_VERSION_MAJOR == (major) && GOL_VERSION_MINOR >= (minor)))

/* The running library's release, such as "1.1.0". Not collective. */
GOL_API const char *gol_version(void);

#endif
