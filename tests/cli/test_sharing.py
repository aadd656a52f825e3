"""Small games that threads and ranks share give what one thread gives, in the same order, and as promptly."""

import os
import select
import subprocess

from common import BLINKER, BROKEN, SHORT, CliTest, random_games
from support import TIMEOUT, Layout, game_file, messages, records

SHARED = [Layout(threads=3), Layout(ranks=3, threads=2)]
LARGE = game_file("Large", ["X X XXX"] * 3000)


class SharingTest(CliTest):
    def assert_as_one_thread(self, *arguments, status=0, layouts=SHARED):
        """Returns the one-thread run. The CSV is compared too."""
        wanted = self.gol(*arguments, "--stats", "wanted.csv", status=status)
        for layout in layouts:
            with self.subTest(layout=layout):
                done = self.gol(*arguments, "--stats", "made.csv", layout=layout, status=status)
                self.assert_same_bytes(done.stdout, wanted.stdout)
                self.assertEqual([m for m in messages(done.stderr) if "CPU" not in m], messages(wanted.stderr))
                self.assert_same_bytes(*((self.folder / name).read_bytes() for name in ("made.csv", "wanted.csv")))
        return wanted

    def test_small_and_large_games_with_warnings(self):
        games = [*random_games(300), SHORT, *random_games(5, 2), LARGE, LARGE, SHORT, SHORT, *random_games(90, 3)]
        wanted = self.assert_as_one_thread(self.write("games", "".join(games)), "--last", 2, "-g", 40)
        self.assertEqual(len(messages(wanted.stderr)), 3)

    def test_soups_with_viruses(self):
        soups = ["--rule", "extended", "--random", "9x70", "--games", 500, "-g", 9, "--every", 4, "--format", "json"]
        wanted = self.assert_as_one_thread(*soups)
        self.assertEqual([game["seed"] for game in records(wanted.stdout)], [str(n) for n in range(1, 501)])

    def test_files_of_both_rules(self):
        self.gol("--rule", "extended", "--random", "9x9", "--save", "extended.rle")
        life = self.write("life", "".join(random_games(9)))
        self.assert_as_one_thread("extended.rle", life, "extended.rle", life, "--format", "json", layouts=SHARED[:1])

    def test_bad_input_stops_at_its_game(self):
        games = self.write("games", "".join([*random_games(200), BROKEN, SHORT, *random_games(50)]))
        wanted = self.assert_as_one_thread(games, "--format", "json", "-g", 9, status=1)
        self.assertEqual(len(records(wanted.stdout)), 200)
        self.assert_says(wanted, "games:")

    def test_messages_stand_between_the_right_reports(self):
        games = "".join([*random_games(30), SHORT, *random_games(30), BROKEN])
        done = self.gol("--format=summary", stdin=games, stderr=subprocess.STDOUT, layout=SHARED[0], status=1)
        starts = [line.split()[0] for line in done.stdout.splitlines()]
        self.assertEqual(starts, [b"Game"] * 30 + [b"gol:"] + [b"Game"] * 31 + [b"gol:"])

    def test_a_slow_pipe_gets_each_report_before_it_sends_more(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        for layout in Layout(), *SHARED:
            with self.subTest(layout=layout):
                self.converse(layout, pipe)

    def converse(self, layout, pipe):
        command = layout.command("--format", "json", pipe)
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=layout.environment(), bufsize=0, **streams) as process:
            with open(pipe, "w", encoding="ascii") as source:
                number = 0
                # A burst may end in the middle of a game.
                for burst, whole in (BLINKER, 1), (BLINKER * 7 + BLINKER[:-6], 7), (BLINKER[-6:], 1), (BLINKER, 1):
                    source.write(burst)
                    source.flush()
                    for number in range(number + 1, number + whole + 1):
                        self.assertTrue(select.select([process.stdout], [], [], TIMEOUT / 10)[0], f"game {number}")
                        self.assertEqual(records(process.stdout.readline())[0]["game"], number)
            self.assertEqual(process.stdout.read(), b"")
        self.assertEqual(process.returncode, 0)

    def test_the_switch_is_checked(self):
        self.assert_says(self.gol(stdin=BLINKER, env={"GOL_SHARE_GAMES": "no"}, status=2), "GOL_SHARE_GAMES")
