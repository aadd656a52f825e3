"""Decoders for palette PNG and GIF files that share no code with the libraries that wrote them."""

import dataclasses
import io
import struct
import zlib


@dataclasses.dataclass
class Picture:
    width: int
    height: int
    palette: list  # of "rrggbb"
    pixels: bytes

    def colour(self, y, x):
        return self.palette[self.pixels[y * self.width + x]]

    def line(self, y):
        return self.pixels[y * self.width : (y + 1) * self.width]


def _colours(table):
    return [table[i : i + 3].hex() for i in range(0, len(table), 3)]


def read_png(data):
    stream = io.BytesIO(data)
    assert stream.read(8) == b"\x89PNG\r\n\x1a\n"
    chunks = {}
    while b"IEND" not in chunks:
        size, kind = struct.unpack(">I4s", stream.read(8))
        body = stream.read(size)
        assert stream.read(4) == struct.pack(">I", zlib.crc32(kind + body))
        chunks.setdefault(kind, bytearray()).extend(body)
    assert stream.read() == b""
    width, height, *form = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert form == [8, 3, 0, 0, 0], "not 8-bit palette pixels without interlacing"
    lines = bytearray(zlib.decompress(chunks[b"IDAT"]))
    assert len(lines) == height * (width + 1) and not any(lines[:: width + 1]), "a line is filtered"
    del lines[:: width + 1]
    return Picture(width, height, _colours(chunks[b"PLTE"]), bytes(lines))


def _sub_blocks(stream):
    return b"".join(iter(lambda: stream.read(stream.read(1)[0]), b""))


def _unpack_lzw(least_bits, data):
    clear = 1 << least_bits
    roots = [bytes([value]) for value in range(clear)] + [b"", b""]
    table, previous, position, output = list(roots), b"", 0, []
    while True:
        bits = min(12, len(table).bit_length())
        code = int.from_bytes(data[position // 8 : position // 8 + 3], "little") >> position % 8 & (1 << bits) - 1
        position += bits
        assert position <= 8 * len(data), "the frame has no end code"
        if code == clear + 1:
            return b"".join(output)
        if code == clear:
            table, previous = list(roots), b""
            continue
        entry = previous + previous[:1] if code == len(table) else table[code]
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
        output.append(entry)
        previous = entry


def _over(new, old, transparent):
    """Whole lines as big numbers, since a loop over their pixels would take seconds."""
    keep = int.from_bytes(new.translate(bytes(255 * (value == transparent) for value in range(256))), "big")
    return (int.from_bytes(old, "big") & keep | int.from_bytes(new, "big") & ~keep).to_bytes(len(new), "big")


def read_gif(data):
    """The frames as a viewer shows them, each drawn over the one before."""
    stream = io.BytesIO(data)
    signature, width, height, flags = struct.unpack("<6sHHBxx", stream.read(13))
    assert signature == b"GIF89a" and flags & 0x80
    palette = _colours(stream.read(3 * (2 << (flags & 7))))
    canvas, frames, transparent = bytearray(width * height), [], None
    while (block := stream.read(1)) != b";":
        if block == b"!":
            label, body = stream.read(1), _sub_blocks(stream)
            if label == b"\xf9":
                assert body[0] >> 2 & 7 <= 1, "a frame is not left in place"
                transparent = body[3] if body[0] & 1 else None
            continue
        assert block == b","
        left, top, columns, rows, flags = struct.unpack("<HHHHB", stream.read(9))
        assert not flags & 0xC0, "a frame has its own palette or is interlaced"
        pixels = _unpack_lzw(stream.read(1)[0], _sub_blocks(stream))
        assert len(pixels) == rows * columns
        places = [slice((top + y) * width + left, (top + y) * width + left + columns) for y in range(rows)]
        pixels = _over(pixels, b"".join(canvas[place] for place in places), transparent)
        for y, place in enumerate(places):
            canvas[place] = pixels[y * columns : (y + 1) * columns]
        frames.append(Picture(width, height, palette, bytes(canvas)))
    assert stream.read() == b""
    return frames
