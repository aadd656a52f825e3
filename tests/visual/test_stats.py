"""--stats against the cell-by-cell model, byte for byte."""

import subprocess
import time

from scenes import BLINKER, GLIDER
from support import GolTest, Layout, messages, records, run_gol, run_model

HEADER = "game,seed,generation,population"
EXTENDED_HEADER = HEADER + ",viruses,young,middle_aged,old,infected"
EXTENDED_RLE = "x = 2, y = 1, rule = GolExtended:P4,4\nAB!\n"

GAMES = (
    ("--random", "130x1100", "--generations", 70),
    ("--random", "70x70", "--generations", 45, "--every", 7, "--rule", "B36/S23", "--edges", "wrap"),
    ("--random", "90x600", "--generations", 40, "--rule", "extended", "--viruses", 300, "--seed", 2**64 - 1),
    ("--random", "20x20", "--games", 9, "--every", 50, "--rule", "extended", "--virus-move", "walk"),
    # Most of these end in a cycle, off the step and in the middle of a pass.
    ("--random", "9x70", "--games", 12, "--generations", 400, "--every", 3),
    ("--random", "12x12", "--games", 300),
    ("--random", "100x100", "--generations", 0),
)


class StatsTest(GolTest):
    def stats(self, *arguments, **how):
        run_gol(*arguments, "--stats", "gol.csv", cwd=self.folder, **how)
        return (self.folder / "gol.csv").read_bytes()

    def assert_matches_model(self, game, form=("--format", "json"), layout=Layout()):
        with self.subTest(game=game, form=form, layout=layout):
            expected = run_model(*game, *form, "--stats", "model.csv", cwd=self.folder).stdout
            report = run_gol(*game, *form, "--stats", "gol.csv", layout=layout, cwd=self.folder).stdout
            if "json" in form:
                self.assertEqual(records(report), records(expected))
            else:
                self.assert_same_bytes(report, expected)
            self.assert_same_bytes((self.folder / "gol.csv").read_bytes(), (self.folder / "model.csv").read_bytes())

    def test_rows_that_are_known(self):
        rows = self.stats("--every", 20, stdin=GLIDER + BLINKER).decode().splitlines()
        self.assertEqual(rows, [HEADER, "1,1,0,5", "1,1,20,5", "1,1,32,4", "2,1,0,3", "2,1,2,3"])

    def test_alone_and_on_threads(self):
        for game in GAMES:
            self.assert_matches_model(game)
            self.assert_matches_model(game, layout=Layout(threads=3, kernel="portable", stripes=True))

    def test_on_ranks(self):
        self.assert_matches_model(GAMES[2], layout=Layout(ranks=4, stripes=True))
        self.assert_matches_model(GAMES[4], layout=Layout(ranks=3, stripes=True))
        self.assert_matches_model(GAMES[5], layout=Layout(ranks=3, threads=2))

    def test_replays_for_a_text_report_add_no_rows(self):
        for last in (1, 10, "all"):
            for stripes in (False, True):
                self.assert_matches_model(GAMES[4], form=("--last", last), layout=Layout(stripes=stripes))

    def test_no_game_leaves_a_header(self):
        self.write("gol.csv", "rows of an earlier run\n" * 9)
        self.assertEqual(self.stats().decode(), HEADER + "\n")
        self.assertEqual(self.stats("--rule", "extended").decode(), EXTENDED_HEADER + "\n")

    def test_games_of_both_kinds_never_make_a_ragged_file(self):
        extended, classic = self.write("extended.rle", EXTENDED_RLE), self.write("blinker.txt", BLINKER)
        rows = self.stats(extended, classic, "-g", 0).decode().splitlines()
        self.assertEqual(rows, [EXTENDED_HEADER, "1,1,0,2,2,1,1,0,0", "2,1,0,3,,,,,"])
        self.assertEqual(self.stats(classic, extended, "-g", 0, status=1).decode(), HEADER + "\n1,1,0,3\n")

    def test_a_game_without_columns_is_not_reported_on_any_threads(self):
        games = self.write("blinker.txt", BLINKER), self.write("extended.rle", EXTENDED_RLE)
        for threads in 1, 3:
            done = run_gol(*games, "--stats", "s", "--format=json", layout=Layout(threads=threads), status=1, cwd=self.folder)
            self.assertEqual([record["game"] for record in records(done.stdout)], [1])

    def test_a_path_that_cannot_be_written_ends_an_endless_run(self):
        endless = ("--random", "80x80", "--no-cycle-check", "-g", 10**15, "--format", "json")
        for path, layout in (("missing/a.csv", Layout()), ("/dev/full", Layout()), ("/dev/full", Layout(ranks=2))):
            result = run_gol(*endless, "--stats", path, layout=layout, status=1, timeout=30, cwd=self.folder)
            self.assertEqual([path in line for line in messages(result.stderr)], [True])

    def test_killed_and_extended_runs_leave_the_rows_of_an_unbroken_one(self):
        game = ("--rule", "extended", "--random", "200x200", "--every", 3, "--format", "json")
        keeping = ("--checkpoint", "game.checkpoint", "--checkpoint-every", "0.02s")
        csv, checkpoint = self.write("gol.csv", ""), self.folder / "game.checkpoint"
        for _ in range(3):
            size = csv.stat().st_size
            command = Layout().command(*game, *keeping, "--stats", csv, "-g", 10**15)
            with subprocess.Popen(command, cwd=self.folder, env=Layout().environment(), stderr=subprocess.PIPE) as run:
                while run.poll() is None and not (checkpoint.exists() and csv.stat().st_size > size):
                    time.sleep(0.002)
                run.kill()
                self.assertEqual(run.wait(), -9, run.stderr.read())
        off_step = int(csv.read_text().splitlines()[-2].split(",")[2]) + 100
        for last in (off_step, off_step, off_step + 50):
            resumed = self.stats(*game, *keeping, "-g", last)
            run_gol(*game, "-g", last, "--stats", "unbroken.csv", cwd=self.folder)
            self.assert_same_bytes(resumed, (self.folder / "unbroken.csv").read_bytes())
