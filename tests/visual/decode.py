"""Reads gol's PNG and GIF files with Pillow, which shares no code with libpng or cgif."""

import dataclasses
import io

from support import require

try:
    from PIL import GifImagePlugin, Image, ImageSequence
except ImportError:
    Image = None

PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


@dataclasses.dataclass
class Picture:
    width: int
    height: int
    palette: list  # of "rrggbb"
    pixels: bytes

    def colour(self, y, x):
        return self.palette[self.pixels[y * self.width + x]]


def _open(data, kind):
    require(Image, "Pillow (python3-pil)")
    # Without this, the frames after a GIF's first would come as RGB.
    GifImagePlugin.LOADING_STRATEGY = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    return Image.open(io.BytesIO(data), formats=[kind])


def _picture(image):
    assert image.mode == "P", "the pixels are not those of one palette"
    return Picture(*image.size, bytes(image.getpalette()).hex(" ", -3).split(), image.tobytes())


def read_png(data):
    _open(data, "PNG").verify()
    assert data.partition(PNG_END)[1:] == (PNG_END, b""), "the file does not stop at its end"
    image = _open(data, "PNG")
    assert image.tile[0][3] == "P" and "interlace" not in image.info, "not 8-bit palette pixels without interlacing"
    return _picture(image)


def read_gif(data):
    """The frames as a viewer shows them, each drawn over the one before."""
    image = _open(data, "GIF")
    assert image.info["version"] == b"GIF89a" and data.endswith(b"\0;")
    assert image.info["loop"] == 0, "the animation does not repeat for ever"
    size, palette, frames = image.size, image.global_palette.palette, []
    for frame in ImageSequence.Iterator(image):
        assert frame.info["duration"] == 100, "not ten frames a second"
        assert frame.disposal_method <= 1, "a frame is not left in place"
        assert not frame.tile[0][3][1], "a frame is interlaced"
        frames.append(_picture(frame))
        assert frame.size == size and bytes(frame.getpalette()) == palette, "a frame has its own size or palette"
    return frames
