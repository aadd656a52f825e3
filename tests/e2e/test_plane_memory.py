"""Memory follows the cells, and its end is one error."""

import json
import re

from plane import ENDLESS_GROWTH, memory_cap
from support import ROOT, GolTest, Layout, messages, run_gol


class MemoryTest(GolTest):
    def test_an_acorn_on_a_vast_grid_takes_under_100_mb(self):
        game = (ROOT / "inputs/acorn.cells", "-g", 5000, "--format", "json", "--save")
        vast, unbounded = self.folder / "vast.rle", self.folder / "plane.rle"
        run_gol(*game, vast, "--size", "1000000000x1000000000", preexec_fn=memory_cap(10**8))
        run_gol(*game, unbounded)
        self.assertEqual(vast.read_text().splitlines()[3:], unbounded.read_text().splitlines()[3:])

    def test_a_thin_soup_sleeps_with_little_memory_to_spare(self):
        """Both caps hold its panels, which cannot sleep. Only the second also holds tiles for it to move into."""
        game = ("--random", "8192x8192", "--density", 0.08, "-g", 8000, "--no-cycle-check", "--format", "json")
        expected = run_gol(*game).stdout
        for cap in 36, 52:
            done = run_gol(*game, "--timing=t.json", cwd=self.folder, preexec_fn=memory_cap(cap * 10**6))
            self.assertEqual(done.stdout, expected)
            timing = json.loads((self.folder / "t.json").read_text())
            self.assertLess(timing["computed_updates"], 0.8 * timing["cell_updates"], cap)

    def test_endless_growth_ends_in_one_error_and_a_checkpoint(self):
        game = ("-g", 10**5, "--format", "json", "--checkpoint", "c", "--stats", "s.csv")
        done = run_gol(*game, stdin=ENDLESS_GROWTH, cwd=self.folder, status=1, preexec_fn=memory_cap(4 * 10**7))
        (said,) = messages(done.stderr)
        self.assertRegex(said, r"memory.* generation \d+.*; c holds the game$")
        self.assertEqual(done.stdout, b"")
        resumed = run_gol("--resume", "c", "--stats", "s.csv", "--time-limit", "0.000001s", cwd=self.folder, status=75)
        reached = int(messages(resumed.stderr)[0].split()[-1])
        self.assertGreater(reached, 1000)
        self.assertIn(f"after generation {reached};", said)
        self.assertEqual((self.folder / "s.csv").read_text().count("\n"), reached + 2)
        further = ("-g", reached + 40, "--format", "json")
        self.assertEqual(run_gol("--resume", "c", *further, cwd=self.folder).stdout,
                         run_gol(*further, stdin=ENDLESS_GROWTH).stdout)

    def test_a_small_file_that_unfolds_is_refused_before_its_cells_are_placed(self):
        """The message gives the size of them all, which placing them one by one would never learn."""
        tree = ["[M2]", "*$", *(f"{level} " + f"{level - 3} " * 4 for level in range(4, 31))]
        for text in ("\n".join(tree), "2000000000o99$" * 100000 + "!"):
            done = run_gol("--format", "json", stdin=text, status=1, preexec_fn=memory_cap(10**9))
            (said,) = messages(done.stderr)
            self.assertRegex(said, r"^gol: stdin:\d+:1: .* [\d.]+ [TPE]iB")

    def test_threads_leave_the_memory_to_the_cells(self):
        line = "x = 300000, y = 1, rule = B123/S012345678\n300000o!"
        reached = []
        for threads in 1, 16:
            done = run_gol("-g", 10**5, "--format", "json", stdin=line, status=1, layout=Layout(threads=threads),
                           preexec_fn=memory_cap(15 * 10**7))
            reached.append(int(re.search(rb"after generation (\d+)", done.stderr)[1]))
        self.assertGreater(reached[1], reached[0] / 2)

    def test_a_thin_soup_costs_its_cells(self):
        for side, density in (10**9, "0"), (40000, "0.00000001"):
            run_gol("--random", f"{side}x{side}", "--size", "auto", "--density", density, "--format", "json",
                    preexec_fn=memory_cap(10**8))

    def test_lone_cells_count_with_the_memory_around_them(self):
        """Four million cells, 1,024 apart, whose 32x32 blocks alone would fit."""
        tree = ["[M2]", "*$", *(f"{n} " + f"{n - 3} " + f"{n - 3 if n > 10 else 0} " * 3 for n in range(4, 22))]
        done = run_gol("--format", "json", stdin="\n".join(tree), status=1, preexec_fn=memory_cap(10**9))
        self.assertIn("need at least 4.0 GiB", messages(done.stderr)[0])
