"""Today's gol goes on from the checkpoints, statistics and patterns that the release writes."""

import itertools
import struct

from builds import VERSION, released_gol
from comparison import STRIPES, THREADS, expand, outcome_of
from kept import KEPT, SAMPLES
from resuming import ResumingTest, sections
from support import Layout, usable_kernels

GAMES = (
    "--random 90x1100 --seed 3 -g 70 --last 20",
    "--random 40x50 --rule B36/S23 --edges wrap --density 0.3 --no-cycle-check -g 70 --format summary",
    "--random 70x130 --rule B0123478/S34678 -g 50 --format json",
    "--random 70x130 --rule extended --viruses 30 -g 50 --last 2",
    "--random 70x130 --rule extended --viruses 9 --virus-move walk --old-cycles 0 --edges wrap -g 50 --last 18",
    "--random 20x20 --rule extended --viruses 0 --format json",
    "$INPUTS/sample.txt --last all",
    "$INPUTS/extended-colony.txt --rule extended --virus-move walk -g 40",
    "$INPUTS/gosper-gun.rle --size 100x200 -g 70 --last 1",
)
CYCLING = ("$INPUTS/glider-torus.rle", "$INPUTS/glider-torus.rle --size 66x66 -g 300 --format json")


class Checkpoints(ResumingTest):
    def setUp(self):
        self.layouts = itertools.cycle([STRIPES, THREADS, *(Layout(kernel=name) for name in usable_kernels())])

    def finish_each(self, game, stops):
        for files in stops:
            for source in ("--resume c.ckpt", f"{game} --checkpoint c.ckpt"):
                self.assert_finishes(game, files, source, next(self.layouts))

    def test_from_every_pass_and_from_the_end(self):
        for game, layout in zip(GAMES, itertools.cycle([Layout(), STRIPES])):
            stops = list(self.stops(game, layout))
            self.assertGreater(len(stops), 1, game)
            self.finish_each(game, stops)

    def test_from_a_search_for_a_cycle_and_from_the_replay_that_confirms_it(self):
        for game, layout in zip(CYCLING, [Layout(), STRIPES]):
            stops = list(self.stops(game, layout))
            found = [sections(files["c.ckpt"]) for files in stops]
            plays = [struct.unpack("<4q", parts["PLAY"]) for parts in found]
            self.assertIn("keys", found[0])
            self.assertTrue(any(shown < played for shown, played, _, _ in plays), plays)
            self.assertGreater(plays[-1][3], 0)
            self.finish_each(game, stops)

    def test_a_pattern_goes_on_in_its_box(self):
        game = "$INPUTS/acorn.cells -g 90 --last 2"
        self.finish_each(game, self.stops(game))

    def test_a_finished_game_is_played_further(self):
        for game in GAMES[:5]:
            *_, finished = self.stops(game)
            self.assert_finishes(f"{game} -g 101", finished, "--resume c.ckpt -g 101", next(self.layouts))

    def test_a_finished_game_shows_its_past(self):
        for game in GAMES[:5]:
            *_, finished = self.stops(game)
            self.compare("gol --resume c.ckpt -g 23 --format text --last 2 --image a.png", 0, [STRIPES], finished)

    def test_rows_past_the_checkpoint_as_after_a_crash(self):
        first, _, later, *_ = self.stops(GAMES[0])
        self.assert_finishes(GAMES[0], {**first, "s.csv": later["s.csv"][:-2]}, "--resume c.ckpt", THREADS)

    def test_the_printed_command(self):
        stop = f"gol {GAMES[3]} --checkpoint c.ckpt -o \"it's out\" --stats s.csv --every 2 --time-limit 0.000001s"
        stopped = outcome_of(released_gol(), f"{stop} 2> said")
        options = stopped.files.pop("said").decode().partition(f"to go on: {released_gol()} ")[2].strip()
        self.compare(f"gol {options} --time-limit 1h", 0, [STRIPES], stopped.files)


class Patterns(ResumingTest):
    def test_saved_patterns_load(self):
        games = "--random {1x1|37x130|300x1100} {--edges dead|--edges wrap --rule B36/S23|--rule extended}"
        for game, name in itertools.product(expand(games), ("a.rle", "a.rle.gz", "a.cells", "a.txt")):
            saved = outcome_of(released_gol(), f"gol {game} -g 9 --format json --save {name}").files
            rule = "--rule extended" if "extended" in game and name == "a.txt" else ""
            self.compare(f"gol {name} {rule} -g 5 --format json --save b.rle", 0, [STRIPES], saved)

    def test_the_kept_samples_are_the_releases_own(self):
        for sample in SAMPLES:
            if sample.release == VERSION:
                made = outcome_of(released_gol(), f"gol {sample.game} {sample.writing}").files
                self.assertIn(sample.name, made)
                self.assert_same_files(made, {name: (KEPT / name).read_bytes() for name in made})
