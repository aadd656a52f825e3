"""Games aimed at the engine's borders: words, vectors, tiles, passes, snapshots, stripes and the small-game path.

Each is handed to gol as an RLE file, which carries its rule and edges, so that one launch plays them all.
GOL_TEST_SEED picks other random ones.
"""

import dataclasses
import itertools
import os
import random

from support import game_file

SEED = int(os.environ.get("GOL_TEST_SEED", "1"))
LIFE = "B3/S23"
EDGES = ("dead", "wrap")

GLIDER = (" X ", "  X", "XXX")
SPACESHIP = ("X  X ", "    X", "X   X", " XXXX")
STILL_AND_PERIOD_2 = (("XX", "XX"), ("XXX",), ("XX  ", "XX  ", "  XX", "  XX"))
# These settle into periods 3, 4, 8 and 15. After a pass of the right length they look as if nothing had happened.
OSCILLATORS = (
    ("XXXXX XXXXX",),
    ("   XX ", "  X  X", "X  X X", "    X ", "X XX  ", " X    "),
    ("XXX   ",) * 3 + ("   XXX",) * 3,
    ("X" * 10,),
)


@dataclasses.dataclass(frozen=True)
class Game:
    kind: str
    rows: tuple
    rule: str = LIFE
    edges: str = "dead"

    @property
    def title(self):
        return f"{self.kind} {len(self.rows)}x{len(self.rows[0])} {self.rule} {self.edges}"

    def as_game_file(self):
        return game_file(self.title, self.rows)

    def as_rle(self):
        width, height = len(self.rows[0]), len(self.rows)
        rule, letters = ("GolExtended", ".AABCDEFG") if self.rule == "extended" else (self.rule, "booxxxxxx")
        body = "$\n".join(self.rows).translate(str.maketrans(" X1234567", letters))
        grid = f"{'T' if self.edges == 'wrap' else 'P'}{width},{height}"
        return f"#N {self.title}\nx = {width}, y = {height}, rule = {rule}:{grid}\n{body}!\n"


def noise(chance, height, width, rule=LIFE, density=0.4):
    marks = "1112223334567" if rule == "extended" else "X"
    weights = [1 - density] + [density / len(marks)] * len(marks)
    return tuple("".join(chance.choices(" " + marks, weights, k=width)) for _ in range(height))


def scene(height, width, placed):
    """An empty grid with each (row, col, shape) drawn on it, wrapping at the edges."""
    cells = [[" "] * width for _ in range(height)]
    for top, left, shape in placed:
        for row, line in enumerate(shape):
            for col, mark in enumerate(line):
                cells[(top + row) % height][(left + col) % width] = mark
    return tuple("".join(line) for line in cells)


def orientations(shape):
    for _ in range(4):
        shape = tuple("".join(line) for line in zip(*reversed(shape)))
        yield shape


def around(*borders):
    return [border + step for border in borders for step in (-1, 0, 1)]


def border_sizes(chance):
    """Every height and width beside a border, paired at random."""
    heights = [1, 2, 3, 4, 6, 7, 8, *around(16, 32, 64), 97, 113, 225]
    widths = [1, 2, 3, *around(64, 128, 256, 512, 960, 992, 1024), 2049]
    chance.shuffle(widths)
    sizes = zip(itertools.cycle(heights), widths)
    return [(height if height * width < 70000 else 34, width) for height, width in sizes] + [
        *itertools.product((64, 65), repeat=2),
        (225, 70),
        (520, 5),
    ]


def soups_at_borders(rule=LIFE):
    chance = random.Random(SEED)
    return [Game("soup", noise(chance, *size, rule), rule, edges) for edges in EDGES for size in border_sizes(chance)]


def random_rule(chance, birth_on_zero):
    birth, survival = ("".join(count for count in "012345678" if chance.random() < 0.4) for _ in range(2))
    return f"B{'0' * birth_on_zero}{birth.lstrip('0')}/S{survival}"


def random_rules():
    chance = random.Random(SEED)
    rules = ["B/S", "B012345678/S012345678", "B0/S", "B0/S8", "B2/S", "B1357/S02468", "B36/S23", "B3678/S34678"]
    rules += [random_rule(chance, birth_on_zero=index % 3 == 0) for index in range(16)]
    sizes = itertools.cycle([(9, 21), (35, 130), (64, 64), (5, 1030), (70, 67)])
    return [Game("soup", noise(chance, *next(sizes)), rule, chance.choice(EDGES)) for rule in rules]


def tiny_tori(rule=None):
    """Here several of a cell's eight neighbours are one cell, and a halo wraps more than once."""
    chance = random.Random(SEED)
    games = []
    for size in [*itertools.product((1, 2, 3), repeat=2), (1, 70), (2, 65), (70, 1), (65, 2), (5, 7)]:
        for name in [rule] if rule else [LIFE, random_rule(chance, birth_on_zero=chance.random() < 0.3)]:
            games.append(Game("tiny", noise(chance, *size, name, density=0.6), name, "wrap"))
    return games


def quiet_grids():
    """Mostly settled or empty grids, whose tiles must sleep and wake at the right times."""
    chance = random.Random(SEED)
    height, width = 131, 2060
    ships = [*orientations(GLIDER), *orientations(SPACESHIP)]

    def scattered(shapes):
        # Crowded near the columns where a tile may end, so that ships cross there.
        columns = [border + chance.randint(-40, 40) for border in (0, 512, 690, 960, 1024, 1380) for _ in range(3)]
        return [(chance.randrange(height), chance.choice(columns), shape) for shape in shapes]

    traffic = [scene(height, width, scattered([*STILL_AND_PERIOD_2 * 4, *ships * 2])) for _ in EDGES]
    lone = [scene(100, 70, [(chance.randint(25, 65), 30, shape)]) for shape in [*OSCILLATORS, *ships]]
    spark = scene(70, 1100, [(30, 1000, noise(chance, 4, 4))])
    return [
        *(Game("traffic", rows, LIFE, edges) for rows, edges in zip(traffic, EDGES)),
        *(Game("lone", rows, LIFE, chance.choice(EDGES)) for rows in lone),
        Game("empty", scene(70, 1100, [])),
        Game("light speed", spark, "B2/S", "wrap"),
        Game("flashing", spark, "B0123478/S34678"),
        Game("inverted", spark, "B0123478/S01234678", "wrap"),
    ]


def quiet_extended_grids():
    chance = random.Random(SEED)
    patch = [(24, 1015, noise(chance, 16, 30, "extended"))]
    return [Game("patch", scene(70, 1100, patch), "extended", edges) for edges in EDGES]


def roomy_extended_grids():
    """Large enough that thousands of viruses leave most cells alone."""
    chance = random.Random(SEED)
    return [Game("roomy", noise(chance, 260, 1100, "extended"), "extended", edges) for edges in EDGES]


def flood(height, width=65):
    """Life spreads down from the top, a row a generation: the cycle is from height - 1 to height."""
    return Game("flood", ("X" * width, *[" " * width] * (height - 1)), "B123/S012345678")


def orbit(height, width):
    """A glider on a torus: the cycle is from 0 to four times the sides' least common multiple."""
    return Game("orbit", scene(height, width, [(0, 0, GLIDER)]), LIFE, "wrap")
