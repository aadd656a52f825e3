"""The promise above all others: ranks, threads and kernels change no byte, and those bytes are the model's."""

import itertools
import math

import games
from support import GolTest, Layout, records, run_gol, run_model, usable_kernels

# A launch is slow, so only the central tests take every rank count.
ALL_RANKS = [Layout(ranks, threads, stripes=True) for ranks, threads in ((1, 2), (2, 2), (3, 1), (4, 1), (7, 1))]
SHARED = Layout(ranks=3, threads=2)


def stripes(*rank_counts):
    return [layout for layout in ALL_RANKS if layout.ranks in rank_counts]


def in_one_process():
    threaded = [Layout(threads=threads, stripes=split) for threads in (2, 8) for split in (False, True)]
    return [Layout(), *threaded, *(Layout(kernel=kernel) for kernel in usable_kernels())]


def model_reports(played, options):
    """The model takes one rule and one kind of edge a run."""
    return b"".join(
        run_model(*options, "--rule", rule, "--edges", edges, stdin="".join(g.as_game_file() for g in group)).stdout
        for (rule, edges), group in itertools.groupby(played, key=lambda game: (game.rule, game.edges))
    )


class SameBytesTest(GolTest):
    def check(self, arguments, expected, layouts):
        """A text report must be the model's. The model has JSON's values, and every layout the same bytes."""
        for layout in layouts:
            with self.subTest(layout=layout, options=" ".join(word for word in arguments if isinstance(word, str))):
                report = run_gol(*arguments, layout=layout).stdout
                if isinstance(expected, list):
                    self.check_records(records(report), expected)
                    expected = report
                self.check_text(report, expected)

    def check_records(self, actual, expected):
        for number, (got, wanted) in enumerate(zip(actual, expected, strict=True), 1):
            self.assertEqual(got, {**wanted, "game": number})

    def check_text(self, actual, expected):
        for got, wanted in zip(actual.split(b"\n\n"), expected.split(b"\n\n")):
            self.assert_same_bytes(got, wanted, f"the report of {wanted[:60].splitlines()[:1]}")
        self.assertEqual(len(actual), len(expected))

    def check_games(self, played, options, layouts):
        words = options.split()
        files = [self.write(f"{number}.rle", game.as_rle()) for number, game in enumerate(played, 1)]
        expected = model_reports(played, words)
        self.check([*words, *files], records(expected) if "json" in words else expected, layouts)

    def check_soups(self, options, layouts):
        expected = run_model(*options.split()).stdout
        self.check(options.split(), records(expected) if "json" in options else expected, layouts)


class TwoStateTest(SameBytesTest):
    def test_every_size_rule_and_edge(self):
        played = games.soups_at_borders() + games.random_rules() + games.tiny_tori()
        self.check_games(played, "--generations 37 --format text --last 2", in_one_process() + ALL_RANKS + [SHARED])

    def test_long_runs_of_every_size_rule_and_edge(self):
        played = games.soups_at_borders()[::3] + games.random_rules() + games.tiny_tori()
        self.check_games(played, "--generations 270 --format json", in_one_process() + stripes(3))

    def test_quiet_regions_sleep_and_wake(self):
        played = games.quiet_grids()
        self.check_games(played, "--generations 290 --format text --last 3", in_one_process() + stripes(2, 7))

    def test_settled_grids_without_the_cycle_check(self):
        played = [game for game in games.quiet_grids() if game.kind != "traffic"]
        self.check_games(played, "--generations 131 --no-cycle-check --format json", in_one_process() + stripes(4))


class ExtendedTest(SameBytesTest):
    def setUp(self):
        super().setUp()
        self.played = games.soups_at_borders("extended")[::2] + games.tiny_tori("extended")
        self.played += games.quiet_extended_grids()

    def check_extended(self, options, rank_layouts):
        self.check_games(self.played, f"--rule extended {options}", in_one_process() + rank_layouts)

    def test_cycles_without_viruses(self):
        self.check_extended("--viruses 0 --generations 140 --format json", stripes(3))

    def test_old_cells_that_die_at_once(self):
        self.check_extended("--viruses 0 --old-cycles 0 --generations 20 --format text --last 2", [])

    def test_thousands_of_jumping_viruses(self):
        self.played = self.played[::7] + games.roomy_extended_grids()
        self.check_extended("--viruses 2100 --seed 7 --generations 35 --format json", ALL_RANKS)

    def test_thousands_of_walking_viruses(self):
        self.played = self.played[1::7] + games.roomy_extended_grids()
        self.check_extended("--viruses 2100 --virus-move walk --generations 35 --format json", stripes(2, 7))

    def test_a_few_jumping_viruses(self):
        self.check_extended(f"--viruses 3 --seed {2**64 - 1} --generations 133 --format text --last 7", [SHARED])

    def test_a_few_walking_viruses(self):
        self.check_extended("--viruses 5 --virus-move walk --generations 133 --format text --last 7", stripes(4))


class CycleTest(SameBytesTest):
    def check_cycles(self, cycles, generations, rank_layouts):
        """The cycles follow from how the games are made, so here the model is tested too."""
        played = list(cycles)
        found = records(model_reports(played, ["--generations", generations, "--format", "json"]))
        self.assertEqual([record["cycle"] for record in found], list(cycles.values()))
        self.check_games(played, f"--generations {generations} --format text --last 4", in_one_process() + rank_layouts)

    def test_cycles_that_close_beside_a_pass_a_snapshot_or_the_last_generation(self):
        heights = [1, 2, 3, *games.around(17, 33, 129, 257), 16 * 19, 305]
        cycles = {games.flood(height, width): [height - 1, height] for height in heights for width in (9, 65)}
        self.check_cycles({**cycles, games.flood(306): None}, 305, stripes(3))

    def test_long_periods(self):
        sides = [(10, 12), (32, 32), (33, 33), (64, 64), (65, 65), (8, 128), (66, 12), (9, 70)]
        self.check_cycles({games.orbit(*size): [0, 4 * math.lcm(*size)] for size in sides}, 3000, stripes(2))

    def test_soups_played_until_they_settle(self):
        options = f"--random 40x90 --games 6 --seed {games.SEED} --generations 5000 --last 3"
        self.check_soups(options, in_one_process() + stripes(2))


class SoupTest(SameBytesTest):
    def test_soups_are_made_alike_on_every_split(self):
        options = "--random 101x1100 --density 0.37 --generations 20 --games 2 --format json"
        self.check_soups(f"{options} --seed {2**32 - 1}", in_one_process() + stripes(7))
        self.check_soups(f"{options} --rule extended --edges wrap", in_one_process() + stripes(4))

    def test_many_small_soups_keep_their_order(self):
        self.check_soups("--random 13x17 --games 500 --last 1", in_one_process() + [SHARED])
        self.check_soups("--random 64x64 --games 9 --rule extended --format json", in_one_process())

    def test_every_length_of_run_and_report(self):
        lengths = [(0, 10), (1, 10), (9, 10), (10, 10), (11, 10), (15, 0), (16, 1), (17, 17), (40, "all")]
        lengths += [(127, 2), (128, 1), (129, 2), (137, 10), (138, 10), (257, 130), (600, 20)]
        for (generations, last), grid in itertools.product(lengths, ("64x64", "70x90", "70x90 --rule extended")):
            self.check_soups(f"--random {grid} --generations {generations} --last {last}", [Layout(threads=2)])
