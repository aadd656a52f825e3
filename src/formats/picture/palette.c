/* The one palette of files and the terminal. Life is blue and disease is orange, an axis that every common kind of
 * colour blindness keeps; the ages differ in lightness. */
#include "base/contract.h"

#include <gol/picture.h>

/* Even the faintest shade stands clear of the background. */
static const struct {
    gol_colour faintest, full;
} ramps[] = {
    [GOL_HUE_DEAD] = {{0x0d, 0x11, 0x1a}, {0x0d, 0x11, 0x1a}},
    [GOL_HUE_ALIVE] = {{0x12, 0x3c, 0x80}, {0xe8, 0xf7, 0xff}},
    [GOL_HUE_YOUNG] = {{0x12, 0x3c, 0x80}, {0xe8, 0xf7, 0xff}},
    [GOL_HUE_MIDDLE_AGED] = {{0x12, 0x3c, 0x80}, {0x56, 0xb4, 0xe9}},
    [GOL_HUE_OLD] = {{0x12, 0x3c, 0x80}, {0x2f, 0x62, 0xd8}},
    [GOL_HUE_INFECTED] = {{0xc8, 0x50, 0x0a}, {0xff, 0x6a, 0x13}},
    [GOL_HUE_VIRUS] = {{0xff, 0xe9, 0x3d}, {0xff, 0xe9, 0x3d}},
};

_Static_assert(sizeof ramps / sizeof ramps[0] * GOL_SHADES == GOL_PALETTE_SIZE, "every hue has a ramp");

static uint8_t blend(uint8_t faintest, uint8_t full, int fading, int most_fading) {
    return (uint8_t)(full - (full - faintest) * fading / most_fading);
}

/* Green and blue rise fastest at the faint end, where the densities of a settled soup lie. Red lags behind them, which
 * keeps the middle shades from turning grey. */
gol_colour gol_pixel_colour(uint8_t pixel) {
    REQUIRE(pixel < GOL_PALETTE_SIZE);
    const gol_colour faintest = ramps[pixel / GOL_SHADES].faintest;
    const gol_colour full = ramps[pixel / GOL_SHADES].full;
    const int most = GOL_SHADES - 1;
    const int fading = most - pixel % GOL_SHADES;
    return (gol_colour){blend(faintest.red, full.red, fading, most),
                        blend(faintest.green, full.green, fading * fading, most * most),
                        blend(faintest.blue, full.blue, fading * fading, most * most)};
}
