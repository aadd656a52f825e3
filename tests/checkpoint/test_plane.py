"""Checkpoints of games on the plane and on vast grids, and the release's of a pattern in its box."""

import shutil

from checkpoints import KEPT, ONE_PASS, STOPPED, CheckpointTest
from plane import FOUR_WAYS, GLIDER
from support import ROOT, Layout, messages

ACORN = ROOT / "inputs/acorn.cells"
JSON = ("--format", "json")


class PlaneTest(CheckpointTest):
    def test_a_stopped_game_goes_on_by_either_command(self):
        self.write("in", "#CXRLE Pos=500,-9\n" + FOUR_WAYS)
        self.write("far", "#Life 1.06\n" + "".join(f"{x} {y}\n" for x in (0, 1, 2) for y in (0, 10**9)))
        for game in (["in", "--last", 3], ["far", "--no-cycle-check", *JSON],
                     ["--random", "9x9", "--size", "auto", *JSON], ["--random", "9x9", "--size", "99x9999999", *JSON],
                     ["in", "--size", "1000000000x1000000000", *JSON]):
            with self.subTest(game=game):
                self.checkpoint.unlink(missing_ok=True)
                game = [*game, "-g", 120]
                self.gol(*game, "--checkpoint", "c", *ONE_PASS, status=STOPPED)
                self.gol("--resume", "c", *ONE_PASS, status=STOPPED, layout=Layout(threads=3, stripes=True))
                resumed = self.gol(*game, "--checkpoint", "c", "--save", "a.rle")
                self.assertIn("resuming", messages(resumed.stderr)[0])
                self.assert_same_bytes(resumed.stdout, self.gol(*game, "--save", "b.rle").stdout)
                self.assert_same_files("a.rle", "b.rle")
                self.assertLess(self.checkpoint.stat().st_size, 100_000)

    def test_a_vast_grid_leaves_time_to_play(self):
        self.gol(ACORN, "--size", "1000000000x1000000000", *JSON, "--checkpoint", "c", "--time-limit", "1h")
        self.assertEqual(self.played(), 250)

    def test_the_printed_command_keeps_the_region(self):
        for region in ("auto", "-5,-6,7x8"):
            done = self.gol("--checkpoint", "c", *ONE_PASS, "--image", "a.png", "--region", region, stdin=GLIDER,
                            status=None)
            if "libpng" in messages(done.stderr)[-1]:
                self.skipTest("this build has no pictures")
            self.assert_says(done, f"--region {region} ")

    def test_the_plane_and_a_grid_are_different_games(self):
        self.gol("--checkpoint", "c", *JSON, stdin=GLIDER)
        self.assert_says(self.gol("--checkpoint", "c", "--edges", "dead", stdin=GLIDER, status=1),
                         "with the plane, not a finite grid")
        self.assert_says(self.gol("--checkpoint", "c", stdin="#CXRLE Pos=1,0\n" + GLIDER, status=1), "its centre at")
        self.assert_says(self.gol("--resume", "c", "--size", "35x35", status=2), "--size contradicts")
        self.gol("--resume", "c", "--size", "auto")
        self.gol("--checkpoint", "d", "--edges", "dead", *JSON, stdin=GLIDER)
        self.assert_says(self.gol("--checkpoint", "d", stdin=GLIDER, status=1), "with a finite grid, not the plane")
        self.gol("--checkpoint", "e", "--random", "5x5", "--size", "9x9")
        self.assert_says(self.gol("--checkpoint", "e", "--random", "9x9", status=2), "a soup of 5x5, not a soup of 9x9")

    def test_the_releases_pattern_stays_in_its_box(self):
        """The file is release 1.0.0's, of: gol inputs/acorn.cells -g 20 --last 1 --format json --checkpoint FILE"""
        boxed = self.gol(ACORN, "--edges", "dead", "-g", 200, *JSON).stdout
        for command in (["--resume", "c"], [ACORN, "--checkpoint", "c"]):
            shutil.copyfile(KEPT / "boxed-1.ckpt", self.checkpoint)
            self.assert_says(self.gol(*command, "--size", "auto", status=2), "--size contradicts")
            for generations in (100, 200):
                done = self.gol(*command, "-g", generations)
                self.assertIn("goes on in its 35x39 grid", messages(done.stderr)[0])
            self.assert_same_bytes(done.stdout, boxed)
