"""Soups, jumps and checksums: fair where they are random, and the same in every release."""

import math
import re

from support import GolTest, records, run_gol, run_model

# Users keep seeds and checksums for years. A change that fails these is wrong, whatever the model then says.
PINNED_SOUPS = {
    "--random 3x70": [
        "**...*..***...........**..*****.**....***..*.**.**...*.**.***.**.***..",
        "*...***.***...***...*.***..*****.*.***..*.*.**.**.*...***.*.*.*..*.***",
        "....*.**..*.******...***...*.**...*...***..***....*.*..***..*.**....**",
    ],
    "--random 2x70 --density 0.3 --seed 18446744073709551615": [
        ".*....*..**.........*....*..***.*......*..*.....*.*.*...****.....****.",
        ".*..*.*..*...*....**..***.*..*...*...*.*..*..**.......*.......**.**..*",
    ],
    "--random 2x70 --density 0.8 --seed 4294967298 --rule extended": [
        "222.22223.221323331212211211.3.231.22113.2112213321.3333.22312.133212.",
        "3111.123.1.3.3122.31122.212212.313221213332..13.212.1..31.2.22.222..31",
    ],
}
PINNED_CHECKSUMS = {
    "--random 9x9 --density 0": "0000000000000000",
    "--random 1x1 --density 1 --generations 0": "2fbc593564db792e",
    "--random 100x1100 --generations 0": "a278df90e7c6efec",
    "--random 100x1100 --density 0.3 --seed 2 --generations 100": "8d2ac78e8673028d",
    "--random 33x65 --rule B36/S23 --edges wrap": "205bbf146791b079",
    "--random 70x130 --rule extended --generations 0": "9975f34af2aac836",
    "--random 70x130 --rule extended --viruses 50 --generations 9": "6a66c033849126dd",
    "--random 70x130 --rule extended --viruses 50 --virus-move walk --generations 9": "9df81f4e41cdc853",
}


def grids(report):
    """Each generation of a text report, as its rows."""
    return [re.findall(r"\|(.*)\|", part) for part in report.decode().split("Generation ")[1:]]


def record_of(options, run=run_gol):
    (record,) = records(run(*options.split(), "--format", "json").stdout)
    return record


class ChanceTest(GolTest):
    def assert_binomial(self, hits, trials, probability):
        """Five standard deviations: a fair generator fails once in a million seeds, and the seeds are fixed."""
        mean = trials * probability
        self.assertAlmostEqual(hits, mean, delta=5 * math.sqrt(mean * (1 - probability)))

    def test_soups_never_change(self):
        for options, rows in PINNED_SOUPS.items():
            for run in (run_gol, run_model):
                self.assertEqual(grids(run(*options.split(), "--generations", 0).stdout), [rows], options)

    def test_checksums_never_change(self):
        for options, checksum in PINNED_CHECKSUMS.items():
            for run in (run_gol, run_model):
                self.assertEqual(record_of(options, run)["checksum"], checksum, options)

    def test_soups_have_their_density(self):
        for density in (0, 0.0001, 0.1, 1 / 3, 0.5, 0.9, 0.9999, 1):
            record = record_of(f"--random 3001x2999 --generations 0 --density {density}")
            self.assert_binomial(record["population"], 3001 * 2999, density)

    def test_the_three_ages_are_equally_likely(self):
        for density in (0.05, 0.5, 1):
            record = record_of(f"--rule extended --random 3001x2999 --generations 0 --density {density}")
            self.assertEqual(record["infected"], 0)
            for age in ("young", "middle_aged", "old"):
                self.assert_binomial(record[age], 3001 * 2999, density / 3)

    def test_a_cell_of_a_soup_does_not_depend_on_the_grid(self):
        (small,), (large,) = (grids(run_gol("--random", size, "-g", 0).stdout) for size in ("20x50", "90x1100"))
        self.assertEqual(small, [row[:50] for row in large[:20]])

    def test_game_k_is_the_run_with_the_kth_seed(self):
        options = "--rule extended --random 30x70 --generations 20"
        third = records(run_gol(*options.split(), "--seed", 5, "--games", 3, "--format", "json").stdout)[2]
        alone = record_of(f"{options} --seed 7")
        self.assertEqual((third["seed"], third["checksum"]), (alone["seed"], alone["checksum"]))

    def test_jumps_land_evenly_on_sides_that_are_no_powers_of_two(self):
        height, width, viruses = 37, 101, 300
        options = f"--rule extended --random {height}x{width} --density 0 --viruses {viruses} -g 1500 --last all"
        # An infection shows for three generations, so every third grid is a fresh sample.
        samples = grids(run_gol(*options.split()).stdout)[3::3]
        chance = 1 - (1 - 1 / (height * width)) ** (3 * viruses)
        hits = [[marks.count("4") for marks in zip(*rows)] for rows in zip(*samples)]
        self.assertEqual((len(samples), len(hits), len(hits[0])), (500, height, width))
        for line in [*hits, *zip(*hits), *([cell] for row in hits for cell in row)]:
            self.assert_binomial(sum(line), len(line) * len(samples), chance)
