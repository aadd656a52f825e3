/* Takes the place of png.c and gif.c in a build without their libraries. */
#include "formats/picture/picture_file.h"

#include "base/contract.h"
#include "base/error.h"

#include <stddef.h>

gol_status picture_file_supported(const char *path, gol_error *error) {
    return FAIL(error, GOL_UNSUPPORTED,
                "%s: this gol was built without pictures; install libpng-dev and libcgif-dev, and build it with "
                "-DGOL_WITH_PICTURES=ON",
                path);
}

gol_status png_file_save(const char *path, const pixel_raster *raster, gol_error *error) {
    REQUIRE(raster_is_valid(raster));
    return picture_file_supported(path, error);
}

gol_status gif_file_open(const char *path, const pixel_raster *canvas, gif_file **file, gol_error *error) {
    REQUIRE(raster_is_valid(canvas));
    *file = NULL;
    return picture_file_supported(path, error);
}

gol_status gif_file_add_frame(gif_file *file, gol_error *error) { return gif_file_commit(file, error); }

gol_status gif_file_commit(gif_file *file, gol_error *error) {
    REQUIRE(file == NULL);
    return picture_file_supported("the animation", error);
}

void gif_file_discard(gif_file *file) { REQUIRE(file == NULL); }
