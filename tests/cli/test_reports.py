"""What one process prints: the three formats, huge reports, plans and timings."""

import json
import os
import re

from common import BLINKER, BROKEN, GLIDER_RLE, SHORT, CliTest
from support import Layout, game_file, messages, records, run_model

ROW = "+---+\n|...|\n|***|\n|...|\n+---+\n"
COLUMN = "+---+\n|.*.|\n|.*.|\n|.*.|\n+---+\n"
OPENING = f"*Blinker\nGeneration 0:\n{ROW}"
CYCLE = "Found a cycle between generation 0 and generation 2\n"
FIRST, SECOND = f"Generation 1:\n{COLUMN}", f"Generation 2:\n{ROW}"
# A user's text, and what a terminal may get of it.
MASKED = [
    (b"a\x1b]0;b\x07\x08\x7fc", b"a?]0;b???c"),
    (b"a\xc2\x9b2J\xc2\x85", b"a?2J?"),  # C1 in UTF-8
    (b"a\x9b2J\x80", b"a?2J?"),  # C1 in an 8-bit code
    (b"\xc0\x9b \xe2\x9b", b"\xc0? \xe2?"),  # C1 in what only starts like UTF-8
    (b"caf\xe9 \xa0\xff", b"caf\xe9 \xa0\xff"),  # Latin-1
    ("Û ě € 😀".encode(), "Û ě € 😀".encode()),  # characters with C1's bytes inside
]


class TextTest(CliTest):
    def test_last(self):
        reports = {
            "0": OPENING + CYCLE,
            "1": OPENING + CYCLE + SECOND,
            "2": OPENING + CYCLE + FIRST + SECOND,
            str(2**62): OPENING + CYCLE + FIRST + SECOND,
            "all": OPENING + FIRST + SECOND + CYCLE,
        }
        for last, report in reports.items():
            for layout in Layout(), Layout(stripes=True):
                self.assertEqual(self.gol("--last", last, stdin=BLINKER, layout=layout).stdout.decode(), report + "\n")
            self.assertEqual(self.gol("--last", last, "-g", 0, stdin=BLINKER).stdout.decode(), OPENING + "\n")

    def test_the_default_follows_the_contracts(self):
        last = "all" if b"contracts on" in self.gol("--version").stdout else "10"
        game = ["--random", "9x9", "--no-cycle-check", "-g", 12]
        self.assertEqual(self.gol(*game).stdout, self.gol(*game, "--last", last).stdout)

    def test_rows_and_grids_larger_than_the_buffer(self):
        for rule, size in ("life", "2x262141"), ("life", "2x262142"), ("extended", "2x327681"), ("life", "700x700"):
            game = ["--rule", rule, "--random", size, "-g", 1, "--last", 1]
            self.assert_same_bytes(self.gol(*game).stdout, run_model(*game).stdout, size)

    def test_games_are_numbered_across_files(self):
        untitled = "1 1\nX\n"
        files = [self.write("a", untitled * 2), self.write("empty", ""), "-", self.write("b", untitled)]
        games = records(self.gol("--format", "json", *files, stdin=BLINKER).stdout)
        self.assertEqual([game["game"] for game in games], [1, 2, 3, 4])
        self.assertEqual([game["title"] for game in games], ["Case #1", "Case #2", "Blinker", "Case #4"])

    def test_no_game_is_a_note(self):
        done = self.gol(stdin="\n\n")
        self.assertEqual(done.stdout, b"")
        self.assert_says(done, "gol: note: the input holds no game")

    def test_an_error_leaves_earlier_reports_whole(self):
        good = self.write("good", BLINKER)
        cases = {
            "bad:3:2:": [self.write("bad", BROKEN)],
            "missing": ["missing"],
            "short:": ["--strict", self.write("short", SHORT)],
            "huge:2:1:": ["--format=text", "--rule=B0/S", self.write("huge", "*Huge\n2000000000 2000000000\nX\n")],
        }
        for place, arguments in cases.items():
            done = self.gol(good, *arguments, good, status=1)
            self.assertEqual(done.stdout, self.gol(*arguments[:-1], stdin=BLINKER).stdout)
            self.assert_says(done, place)

    def test_a_virus_option_on_a_classic_game(self):
        done = self.gol("--viruses", 1, stdin=BLINKER, status=2)
        self.assertEqual(done.stdout, b"")
        self.assert_says(done, "--rule extended")

    def test_a_saved_extended_game_takes_the_virus_options(self):
        self.gol("--rule", "extended", "--random", "9x9", "--save", "a.rle")
        [game] = records(self.gol("a.rle", "--viruses", 7, "--old-cycles", 0, "--format", "json").stdout)
        self.assertEqual((game["rule"], game["viruses"], game["old_cycles"]), ("extended", 7, 0))


class HugeReportTest(CliTest):
    def test_soups_and_patterns_must_ask_for_text(self):
        self.write("glider.rle", GLIDER_RLE)
        for game in (
            ["--random", "100000x100000"],
            ["--random", "100x100", "--games", 10**6],
            ["--random", "9x9", "--last", "all", "-g", 2**62],
            ["glider.rle", "--size", "40000x40000"],
        ):
            done = self.gol(*game, "-o", "report", status=2)
            self.assert_says(done, "--format summary")
            self.assertEqual(self.names(), ["glider.rle"])

    def test_asking_is_enough(self):
        done = self.gol("--random", "1x1", "--last", "all", "-g", 2**62, "--format", "text")
        self.assertIn(b"Found a cycle", done.stdout)
        self.assert_says(done)

    def test_a_game_file_gets_a_warning(self):
        done = self.gol("--last", "all", "-g", 10**9, stdin=BLINKER)
        self.assertEqual(done.stdout.decode(), OPENING + FIRST + SECOND + CYCLE + "\n")
        self.assert_says(done, "gol: warning: stdin:2:1: the text report could take")


class RecordTest(CliTest):
    def test_json_keys_and_values(self):
        [game] = records(self.gol("--format", "json", stdin=BLINKER).stdout)
        self.assertRegex(game.pop("checksum"), "^[0-9a-f]{16}$")
        wanted = {"game": 1, "title": "Blinker", "rows": 3, "cols": 3, "rule": "B3/S23", "edges": "dead", "seed": "1"}
        self.assertEqual(game, {**wanted, "generation": 2, "cycle_checked": True, "cycle": [0, 2], "population": 3})

    def test_a_soup_takes_its_edges_from_the_suffix(self):
        [game] = records(self.gol("--random", "5x7", "--rule", "23/36:T7,5", "--density", "0.3", "--format=json").stdout)
        self.assertEqual((game["rule"], game["edges"], game["density"]), ("B36/S23", "wrap", 0.3))

    def test_each_soup_is_the_run_with_its_seed(self):
        soup = ["--rule", "extended", "--random", "12x12", "--format", "json", "-g", 5]
        series = records(self.gol(*soup, "--seed", 2**64 - 2, "--games", 3).stdout)
        for game, seed in zip(series, [2**64 - 2, 2**64 - 1, 0]):
            self.assertEqual([{**game, "game": 1, "title": "Case #1"}], records(self.gol(*soup, "--seed", seed).stdout))

    def test_any_title_gives_valid_json(self):
        odd = bytes(byte for byte in range(1, 256) if byte not in b"\r\n")
        titles = [b'"q" \\n \xc3\xa9 \xf0\x9f\x98\x80', b"a" + odd, b"a" + b"\x01" * 65000]
        text = b"".join(b"*" + title + b"\n1 1\nX\n" for title in titles)
        lines = self.gol("--format", "json", stdin=text).stdout.decode("utf-8").split("\n")[:-1]
        self.assertEqual([json.loads(line)["title"] for line in lines], [t.decode(errors="replace") for t in titles])

    def test_json_escapes_every_control_character(self):
        title = "".join(map(chr, [*range(14, 32), *range(127, 160)]))
        line = self.gol("--format", "json", stdin=f"*{title}\n1 1\nX\n".encode()).stdout
        self.assertRegex(line, rb"\A[ -~]*\n\Z")
        self.assertEqual(json.loads(line)["title"], title)

    def test_a_summary_masks_control_characters_and_the_text_report_keeps_them(self):
        for title, shown in MASKED:
            with self.subTest(title=title):
                game = b"*" + title + b"\n1 1\nX\n"
                self.assertIn(b"Game 1 (" + shown + b"): 1x1", self.gol("--format", "summary", stdin=game).stdout)
                self.assertIn(b"*" + title + b"\nGeneration 0:", self.gol(stdin=game).stdout)

    def test_errors_and_warnings_mask_control_characters(self):
        for text, shown in MASKED:
            with self.subTest(text=text):
                word = os.fsdecode(text)
                self.assertIn(b"not '" + shown + b"'\n", self.gol("--seed", word, status=2).stderr)
                saved = self.gol("--edges", "wrap", "--save", word + ".cells", stdin=BLINKER)
                self.assertIn(b"warning: " + shown + b".cells: ", saved.stderr)

    def test_a_dry_run_shows_no_control_characters(self):
        for text, _ in MASKED[:3]:
            with self.subTest(text=text):
                done = self.gol("--dry-run", self.write(os.fsdecode(text), b"*" + text + b"\n3 3\nXX\n"))
                self.assertIn(b"warning", done.stderr)
                self.assertRegex(done.stdout + done.stderr, rb"\A[ -~\n]*\Z")

    def test_summary(self):
        def summary(*options, game=BLINKER):
            return self.gol("--format", "summary", *options, stdin=game).stdout.decode()

        self.assertRegex(summary(), r"^Game 1 \(Blinker\): 3x3, B3/S23; generation 2 has population 3; a cycle of period 2")
        self.assertIn("; no cycle;", summary("-g", 1))
        self.assertIn("no cycle was looked for", summary("--no-cycle-check"))
        ages = summary("--rule", "extended", "-g", 0, game=game_file("Ages", ["1223334444"]))
        self.assertIn("population 6 (1 young, 2 middle-aged, 3 old) and 4 infected; no cycle was looked for", ages)


class PlanTest(CliTest):
    def plan(self, *arguments, **how):
        return self.gol(*arguments, **how).stdout.decode()

    def test_a_grid_far_beyond_memory(self):
        plan = self.plan("--random", "1000000x1000000", "--dry-run=1000", "--save", "a.rle", "-o", "report")
        self.assertIn("ranks 0-999: 1000 rows each", plan)
        self.assertRegex(plan, r"memory: +up to [\d.]+ MiB per rank, [\d.]+ GiB in all")
        self.assertRegex(plan, r"checkpoint: .* GiB.*\nreport: .* TiB\n")
        self.assertEqual(self.names(), [])

    def test_uneven_and_idle_ranks(self):
        plan = self.plan("--dry-run=5", stdin=BLINKER, env={"GOL_SHARE_GAMES": "0"})
        self.assertRegex(plan, r"ranks 0-2: 1 row each, from row 0\n +ranks 3-4: idle")

    def test_small_games_have_no_stripes(self):
        self.assertRegex(self.plan("--dry-run=5", stdin=BLINKER), "stripes: +none; .* played whole")
        soups = ["--random", "1000x1000", "--format", "json", "--dry-run=4"]
        self.assertRegex(self.plan(*soups, "--games", 1000), "stripes: +none; .* dealt out whole")
        self.assertIn("ranks 0-3: 250 rows each", self.plan(*soups))

    def test_the_memory_of_the_cycle_check(self):
        self.assertRegex(self.plan("--dry-run", stdin=BLINKER), "cycle check: up to 8.0 KiB more on rank 0")
        self.assertNotIn("more on rank 0", self.plan("--dry-run", "--no-cycle-check", stdin=BLINKER))

    def test_sizes_beyond_64_bits(self):
        plan = self.plan("--random", "9x9", "-g", 2**62, "--last", "all", "--dry-run")
        self.assertRegex(plan, "checkpoint: +over 16 EiB, .*\nreport: +over 16 EiB\n")

    def test_paths_are_checked_and_left_alone(self):
        kept = self.write("kept", "precious")
        for option in "--output", "--stats", "--checkpoint":
            for path in "no/a", ".":
                self.assert_says(self.gol("--random", "9x9", "--dry-run", option, path, status=1), "cannot write")
            for path in "new", kept:
                self.plan("--random", "9x9", "--dry-run", option, path)
        self.assertEqual((self.names(), kept.read_text()), (["kept"], "precious"))

    def test_ranks_without_their_equals_sign(self):
        for game in [], ["--random", "9x9"]:
            self.assert_says(self.gol(*game, "--dry-run", 8, status=2), "--dry-run=8")
        self.write("8", BLINKER)
        self.assertRegex(self.plan("--dry-run", 8), "grid: +3x3")

    def test_the_largest_of_several_games(self):
        plan = self.plan("--dry-run", stdin=BLINKER + game_file("Tall", ["X"] * 9) + BLINKER)
        self.assertRegex(plan, r"games: +3; the largest is game 2\ngrid: +9x1")

    def test_the_report_size_is_a_close_bound(self):
        game = ["--random", "100x100", "--last", 7, "--games", 3]
        planned = float(re.search(r"report: +up to ([\d.]+) KiB", self.plan(*game, "--dry-run"))[1]) * 1024
        self.assertTrue(1 <= planned / len(self.plan(*game)) < 1.01)

    def test_timing_changes_no_report(self):
        game = ["--random", "20x20", "--games", 5, "--no-cycle-check", "--format", "json"]
        timed = self.gol(*game, "--timing", "--kernel", "portable")
        self.assertEqual(timed.stdout, self.gol(*game).stdout)
        phases = "computing", "halos", "cycle", "I/O", "start-up", "the rest"
        self.assert_says(timed, "5 games, 1250 generations", "updates", "mean", *phases, "100% of those cells")
        self.assertIn("kernel portable", messages(timed.stderr)[0])
