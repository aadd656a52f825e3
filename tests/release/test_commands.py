"""The commands in commands/ give the release's exit status, output, messages and files."""

import contextlib
import os
import re
import subprocess

from builds import HERE, released_gol
from comparison import STRIPES, THREADS, ComparisonTest, files_in, listed, outcome_of
from support import GOL, TIMEOUT, Layout, run

OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def options_of(program):
    lines = run([program, "--help"]).stdout.decode().splitlines()
    return {option for line in lines if re.match(r" {2,6}-", line) for option in OPTION.findall(line[:30])}


class SameBytes(ComparisonTest):
    def test_games(self):
        self.compare_list("games", Layout(), STRIPES)

    def test_files(self):
        self.compare_list("files", THREADS, STRIPES)

    def test_checkpoints(self):
        self.compare_list("checkpoints", Layout(), STRIPES)

    def test_failures(self):
        self.compare_list("failures", THREADS)

    def test_bad_usage(self):
        self.compare_list("usage", Layout())

    def test_every_option_is_in_a_command_that_succeeds(self):
        commands = [pair for file in (HERE / "commands").iterdir() for pair in listed(file.stem)]
        used = {option for status, command in commands if status == 0 for option in OPTION.findall(command)}
        self.assertEqual(options_of(released_gol()) - used, {"--watch"})

    def watch(self, program, name):
        """The files of a watched game that is finished with the key n. Its frames depend on the clock."""
        folder = self.folder / name
        folder.mkdir()
        game = "--watch --random 30x40 --rule extended -g 90 --every 4 --format text -o out --stats s --save a.rle"
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": {**os.environ, "TERM": "xterm"}}
        command = ["timeout", "--foreground", str(TIMEOUT), program, *game.split()]
        with subprocess.Popen(["setsid", "--ctty", *command], cwd=folder, **terminal) as process:
            os.close(theirs)
            shown = b""
            while b"generation" not in shown:
                shown += os.read(ours, 65536)
            os.write(ours, b"n")
            with contextlib.suppress(OSError):  # how a terminal says that its other end is closed
                while os.read(ours, 65536):
                    pass
        self.assertEqual(process.returncode, 0)
        return files_in(folder)

    def test_a_watched_game(self):
        expected = self.watch(released_gol(), "released")
        self.assertIn(b"Generation 90:", expected["out"])
        self.assert_same_files(self.watch(GOL, "today"), expected)


class SameKeys(ComparisonTest):
    """This output is for people. Its wording may change and it may grow, but it loses nothing."""

    def test_the_help_lists_every_option(self):
        self.assertEqual(options_of(released_gol()) - options_of(GOL), set())

    def test_plans_and_the_version(self):
        for status, command in listed("keys"):
            with self.subTest(command=command):
                outcomes = [outcome_of(program, command) for program in (released_gol(), GOL)]
                self.assertEqual([outcome.status for outcome in outcomes], [status, status])
                expected, actual = (re.findall(rb"(?m)^(\w[\w ]*): ", outcome.stdout) for outcome in outcomes)
                self.assertGreater(len(expected), 3)
                self.assertEqual([key for key in actual if key in expected], expected)
                self.assert_same_files(outcomes[1].files, outcomes[0].files)
