/* A checkpoint's header: its version, and the directory of the sections that follow it without gaps. */
#ifndef GOL_FORMATS_CHECKPOINT_DIRECTORY_H
#define GOL_FORMATS_CHECKPOINT_DIRECTORY_H

#include "formats/checkpoint/section.h"

enum { MOST_SECTIONS = 64 };

/* Invariant: count <= MOST_SECTIONS. */
typedef struct directory {
    uint64_t version; /* of a file that was read */
    int count;
    section sections[MOST_SECTIONS];
} directory;

/* Appends a section. Pre: there is room. Post: every section has its offset. */
void directory_add(directory *list, section_kind kind, int64_t generation, uint64_t size, uint64_t piece_size);

/* Finds the first such section. Post: its index, or -1. */
int directory_find(const directory *list, section_kind kind, int64_t generation);

/* The length of the whole file, or UINT64_MAX. */
uint64_t directory_file_size(const directory *list);

/* Writes the header. Pre: the sections have their checksums. */
gol_status directory_write(const checkpoint_file *file, const directory *list, gol_error *error);

/* Reads the header.
 * Post: the sections fill the file exactly, and any of SECTION_UNKNOWN may be ignored. All have PIECE_SIZE. */
gol_status directory_read(const checkpoint_file *file, directory *list, gol_error *error);

#endif
