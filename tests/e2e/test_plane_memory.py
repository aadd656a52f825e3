"""Memory follows the cells, and its end is one error."""

from plane import ENDLESS_GROWTH, memory_cap
from support import ROOT, GolTest, messages, run_gol


class MemoryTest(GolTest):
    def test_an_acorn_on_a_vast_grid_takes_under_100_mb(self):
        game = (ROOT / "inputs/acorn.cells", "-g", 5000, "--format", "json", "--save")
        vast, unbounded = self.folder / "vast.rle", self.folder / "plane.rle"
        run_gol(*game, vast, "--size", "1000000000x1000000000", preexec_fn=memory_cap(10**8))
        run_gol(*game, unbounded)
        self.assertEqual(vast.read_text().splitlines()[3:], unbounded.read_text().splitlines()[3:])

    def test_endless_growth_ends_in_one_error_and_a_checkpoint(self):
        game = ("-g", 10**5, "--format", "json", "--checkpoint", "c")
        done = run_gol(*game, stdin=ENDLESS_GROWTH, cwd=self.folder, status=1, preexec_fn=memory_cap(4 * 10**7))
        (said,) = messages(done.stderr)
        self.assertRegex(said, r"memory.* generation \d+.*; c holds the game$")
        self.assertEqual(done.stdout, b"")
        resumed = run_gol("--resume", "c", "--time-limit", "0.000001s", cwd=self.folder, status=75)
        reached = int(messages(resumed.stderr)[0].split()[-1])
        self.assertGreater(reached, 1000)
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
