"""Under a launcher everything is said once, and all ranks leave together with the right status."""

import os
import re

from common import BLINKER, BROKEN, CliTest
from support import Layout, messages, run

RANKS = Layout(ranks=3)
STRIPES = Layout(ranks=3, stripes=True)


class RanksTest(CliTest):
    def assert_fails(self, phrase, *arguments, **how):
        done = self.gol(*arguments, timeout=60, **how)
        self.assert_says(done, phrase)
        self.assertNotIn(b"MPI_ABORT", done.stderr.upper())
        return done

    def test_a_plan_is_printed_once_for_the_ranks_launched(self):
        soup = ["--random", "10x10"]
        self.assertEqual(self.gol(*soup, "--dry-run", layout=RANKS).stdout, self.gol(*soup, "--dry-run=3").stdout)

    def test_bad_usage(self):
        self.assert_fails("did you mean --seed?", "--sead", 3, layout=RANKS, status=2)

    def test_no_output_overwrites_the_launchers_standard_input(self):
        game = self.write("game.txt", BLINKER)
        command = ["sh", "-c", 'exec "$@" < game.txt', "-", *RANKS.command("-o", game)]
        done = run(command, cwd=self.folder, env=RANKS.environment(), status=2, timeout=60)
        self.assert_says(done, "would overwrite the input (stdin)")
        self.assertEqual(game.read_text(), BLINKER)

    def test_bad_input_on_stripes(self):
        done = self.assert_fails("games:8:2:", self.write("games", BLINKER + BROKEN), layout=STRIPES, status=1)
        self.assertEqual(done.stdout, self.gol(stdin=BLINKER).stdout)

    def test_a_failed_report_on_stripes_prevents_no_file(self):
        game = ["--random", "600x600", "-g", 3, "--last", "all"]
        self.gol(*game, "--save", "wanted.rle")
        self.assert_fails("/dev/full", *game, "-o", "/dev/full", "--save", "made.rle", layout=STRIPES, status=1)
        self.assertEqual((self.folder / "made.rle").read_bytes(), (self.folder / "wanted.rle").read_bytes())

    def test_a_failed_report_ends_endless_shared_games(self):
        soups = ["--random", "4x4", "--games", 2**62, "--format", "json"]
        self.assert_fails("/dev/full", *soups, "-o", "/dev/full", layout=RANKS, status=1)

    def test_timing_spans_the_ranks(self):
        for layout in RANKS, STRIPES:
            done = self.gol("--random", "80x80", "--games", 7, "-g", 20, "--format=json", "--timing", layout=layout)
            said = messages(done.stderr)
            self.assertRegex(said[0], "7 games, 140 generations .* 3 ranks of 1 thread")
            least, mean, most = map(float, re.findall(r"[\d.]+", said[3]))
            self.assertTrue(0 < least <= mean <= most, said[3])

    def test_idle_ranks_do_not_raise_the_rate(self):
        game = ["--random", "200x200", "-g", 5000, "--no-cycle-check", "--format=json", "--timing"]
        said = messages(self.gol(*game, layout=RANKS).stderr)
        rate = float(re.search(r"(\S+) billion", said[1])[1]) * 1e9
        busy_seconds = sum(float(line.split()[-1]) for line in said[3:6])
        self.assertAlmostEqual(rate * busy_seconds / (200 * 200 * 5000), 1, delta=0.05)

    def test_timing_adds_up_and_says_who_played(self):
        for layout in RANKS, STRIPES:
            game = ["--random", "80x80", "-g", 20, "--no-cycle-check", "--format=json", "--timing"]
            said = "\n".join(messages(self.gol(*game, layout=layout).stderr))
            means = [float(row[1] or row[3]) for row in re.findall(r"(\d\.\d{6}) +(\S+) +(\S+)$|rest +(\S+)", said, re.M)]
            self.assertEqual(len(means), 6)
            self.assertAlmostEqual(sum(means), float(re.search(r"in (\S+) s;", said)[1]), delta=1e-4)
            self.assertRegex(said, r"start-up +(?!0\.000)")
            self.assertIn("100% of those cells were really computed", said)
            self.assertEqual("played whole by 1 of the 3 ranks" in said, layout is RANKS)

    def test_threads_bound_to_one_cpu_get_one_warning(self):
        layout = Layout(ranks=2, threads=2)
        *launcher, gol = layout.command()
        bound = ["taskset", "-c", min(os.sched_getaffinity(0))]
        done = run([*launcher, *bound, gol, "--random", "9x9"], env=layout.environment())
        self.assert_says(done, "warning: rank 0 has 2 threads on 1 CPU")
        self.assertIn(b"--bind-to none", done.stderr)
