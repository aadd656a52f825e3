"""Conway's game on the unbounded plane, as a set of (row, col), and what gol is to show of it."""

import collections
import itertools
import re
import resource

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"
R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!\n"
# Four gliders that fly apart, so that the frame grows on every side.
FOUR_WAYS = "x = 9, y = 9\n3o3b3o$o7bo$bo5bo4$bo5bo$o7bo$3o3b3o!\n"
# Under B1 a single cell fills a square that grows at the speed of light.
ENDLESS_GROWTH = "x = 1, y = 1, rule = B1/S012345678\no!\n"
MARGIN = 16
AROUND = [step for step in itertools.product((-1, 0, 1), repeat=2) if step != (0, 0)]


def memory_cap(size):
    """A preexec_fn that does as ulimit -v."""
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


def step(cells):
    counts = collections.Counter((row + down, col + right) for row, col in cells for down, right in AROUND)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def history(cells, generations):
    return list(itertools.accumulate(range(generations), lambda before, _: step(before), initial=cells))


def rle_cells(text, top=0, left=0):
    cells, row, col = set(), top, left
    for digits, mark in re.findall(r"(\d*)([bo$])", "".join(line for line in text.split("\n") if line[:1] not in "#x")):
        count = int(digits or 1)
        cells |= {(row, col + i) for i in range(count if mark == "o" else 0)}
        row, col = (row + count, left) if mark == "$" else (row, col + count)
    return cells


def boxed(text):
    """An RLE's first frame, as [row, col, rows, cols], and its cells there."""
    cols, rows = map(int, re.search(r"x = (\d+), y = (\d+)", text).groups())
    return [0, 0, rows + 2 * MARGIN, cols + 2 * MARGIN], rle_cells(text, MARGIN, MARGIN)


def bounds(cells):
    if not cells:
        return None
    rows, cols = zip(*cells)
    return [min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1]


def frame(first, cells):
    return bounds({(0, 0), (first[2] - 1, first[3] - 1), *cells})


def marks(region, cells, dead_and_alive=".*"):
    top, left, rows, cols = region
    return ["".join(dead_and_alive[(top + row, left + col) in cells] for col in range(cols)) for row in range(rows)]


def generation_text(number, first, cells):
    rows = marks(frame(first, cells), cells)
    border = f"+{'-' * len(rows[0])}+"
    return "\n".join([f"Generation {number}:", border, *(f"|{row}|" for row in rows), border, ""])
