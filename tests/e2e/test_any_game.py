"""Seeded mixtures of rule, edges, grids, run length, report and split, each held against the model.

To search for longer: GOL_TEST_SEED=2 GOL_TEST_ROUNDS=1000
"""

import os
import random

import games
from support import MPIEXEC, GolTest, Layout, game_file, records, run_gol, run_model, usable_kernels

ROUNDS = int(os.environ.get("GOL_TEST_ROUNDS", "10"))
CELL_UPDATES_A_GAME = 15_000_000
SHOWN = str.maketrans("567", "344")  # a game file has no marks for the hidden states
SHAPES = [*games.orientations(games.GLIDER), *games.orientations(games.SPACESHIP), *games.OSCILLATORS]


def any_rule(chance):
    """Options that start with --rule and the rule."""
    viruses = f"--viruses {chance.choice((0, 0, 1, 3, 40, 700))} --virus-move {chance.choice(('jump', 'walk'))}"
    extended = f"extended {viruses} --old-cycles {chance.choice((0, 1, 1))} --seed {chance.getrandbits(64)}"
    # Under these a small patch stays small, or soon settles.
    calm = chance.choice(("B36/S23", "B3/S012345678", "B3678/S34678", "B36/S125", "B345/S5"))
    wild = games.random_rule(chance, birth_on_zero=chance.random() < 0.3)
    return ["--rule", *chance.choice(("life", "life", extended, extended, calm, wild)).split()]


def any_size(chance, most_cells):
    long_side = int(2 ** chance.uniform(chance.choice((0, 6)), 13))
    other = int(2 ** chance.uniform(chance.choice((0, 5)), 11))
    sides = [long_side, max(1, min(other, most_cells // long_side))]
    return sides if chance.random() < 0.5 else sides[::-1]


def any_grid(chance, rule, most_cells):
    height, width = any_size(chance, most_cells)
    if chance.random() < 0.25:
        return games.noise(chance, height, width, rule, chance.choice((0.1, 0.4, 0.7)))
    patches = [games.noise(chance, chance.randint(2, 12), chance.randint(2, 12), rule, 0.5) for _ in range(8)]
    shapes = chance.choices([*SHAPES, *patches], k=chance.choice((1, 2, 6, 30)))
    return games.scene(height, width, [(chance.randrange(height), chance.randrange(width), s) for s in shapes])


def any_layout(chance):
    ranks = chance.choice((2, 3, 5)) if chance.random() < 0.15 else 0
    threads = chance.choice((1, 2) if ranks else (1, 2, 3, 8))
    return Layout(ranks if MPIEXEC else 0, threads, chance.choice(usable_kernels()), stripes=chance.random() < 0.8)


class AnyGameTest(GolTest):
    def check_round(self, chance):
        rule = any_rule(chance)
        generations = chance.randint(0, chance.choice((40, 300, 300, 1100)))
        grids = [any_grid(chance, rule[1], CELL_UPDATES_A_GAME // (generations + 40)) for _ in range(4)]
        source = "".join(game_file("Any", [row.translate(SHOWN) for row in rows]) for rows in grids)
        report = chance.choice(("json", "json", "text --last 1", "text --last 1", "text --last 10", "text --last 19"))
        options = [*rule, "--edges", chance.choice(games.EDGES), "-g", generations, "--format", *report.split()]
        options += ["--no-cycle-check"] * (chance.random() < 0.2) + [self.write("games.txt", source)]
        counted = chance.random() < 0.4
        layout = any_layout(chance)
        ours, models = (["--stats", self.folder / name] * counted for name in ("gol.csv", "model.csv"))

        with self.subTest(layout=layout, options=" ".join(map(str, options + ours))):
            actual, expected = run_gol(*options, *ours, layout=layout).stdout, run_model(*options, *models).stdout
            if report == "json":
                self.assertEqual(records(actual), records(expected))
            else:
                self.assert_same_bytes(actual, expected)
            if counted:
                self.assert_same_bytes(ours[1].read_bytes(), models[1].read_bytes(), "the CSV")

    def test_any_game_is_the_models(self):
        for number in range(ROUNDS):
            with self.subTest(seed=games.SEED, round=number):
                self.check_round(random.Random(f"{games.SEED}/{number}"))
