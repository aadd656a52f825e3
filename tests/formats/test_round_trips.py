"""Saving and loading through the program, on ranks too, and the files that other Life programs misread."""

from support import ROOT, GolTest, Layout, messages, records, run_gol

KEPT = ("rows", "cols", "rule", "edges", "population", "checksum")


def outcome(*arguments, **how):
    return records(run_gol("--format", "json", *arguments, **how).stdout)[0]


def kept(record):
    return {key: record[key] for key in KEPT}


def first_generation(pattern, size):
    lines = run_gol("--size", size, "-g", 0, stdin=pattern).stdout.decode().splitlines()
    return [line.strip("|") for line in lines if line.startswith("|")]


class RoundTripTest(GolTest):
    def test_each_format_gives_back_the_game(self):
        for name, options in (("a.rle", []), ("a.rle.gz", []), ("a.cells", ["--size", "77x130"]), ("a.txt", [])):
            with self.subTest(name=name):
                saved = outcome("--random", "77x130", "-g", 9, "--save", self.folder / name)
                self.assertEqual(kept(outcome(self.folder / name, "-g", 0, "--strict", *options)), kept(saved))

    def test_an_extended_game_goes_on_as_if_unbroken(self):
        path = self.folder / "a.rle"
        for old_cycles in (0, 1):
            with self.subTest(old_cycles=old_cycles):
                game = ["--random", "60x70", "--rule", "extended", "--viruses", 0, "--old-cycles", old_cycles]
                outcome(*game, "-g", 2, "--save", path)
                resumed = outcome(path, "--viruses", 0, "-g", 3)
                self.assertEqual(kept(resumed), kept(outcome(*game, "-g", 5)))
                self.assertEqual(resumed["old_cycles"], old_cycles)
                self.assertEqual(outcome(path, "--rule", "extended", "--viruses", 0, "-g", 3), resumed)
                self.assertEqual(outcome(path, "--old-cycles", 1 - old_cycles, "-g", 0)["old_cycles"], 1 - old_cycles)

    def test_ranks_stream_a_large_file_out_and_in_unchanged(self):
        alone, shared, again = (self.folder / name for name in ("alone.rle.gz", "shared.rle.gz", "again.rle.gz"))
        soup = ["--random", "1500x1501", "--rule", "extended", "--edges", "wrap", "-g", 1]
        outcome(*soup, "--save", alone)
        outcome(*soup, "--save", shared, layout=Layout(ranks=3))
        outcome(shared, "-g", 0, "--save", again, layout=Layout(ranks=2))
        self.assertTrue(alone.read_bytes() == shared.read_bytes() == again.read_bytes())

    def test_a_full_disk_is_one_error_on_any_number_of_ranks(self):
        path = self.folder / "full.rle"
        path.symlink_to("/dev/full")
        soup = ["--random", "900x900", "-g", 0, "--format", "json"]
        said = messages(run_gol(*soup, "--save", path, layout=Layout(ranks=3), status=1).stderr)
        self.assertEqual(len(said), 1)
        self.assertIn("full.rle", said[0])

    def test_generations_add_up(self):
        path = self.folder / "a.rle"
        outcome("-g", 3, "--save", path, stdin="#CXRLE Gen=9223372036854775806\nbo$2bo$3o!")
        self.assertIn(" Gen=9223372036854775809\n", path.read_text())

    def test_a_pattern_without_a_name_takes_its_files(self):
        self.assertEqual(outcome(self.write("my block.txt", "2o$2o!"))["title"], "my block.txt")

    def test_every_example_is_read_without_a_warning(self):
        examples = [path for path in (ROOT / "inputs").iterdir() if path.suffix != ".rule"]
        self.assertGreater(len(examples), 5)
        for path in examples:
            with self.subTest(example=path.name):
                rule = ["--rule", "extended"] if path.name.startswith("extended") else []
                self.assertGreater(outcome(path, "--strict", "-g", 0, *rule)["population"], 0)


class TrapTest(GolTest):
    def test_a_count_of_rows_leaves_empty_ones(self):
        self.assertEqual(first_generation("2o3$bo!", "4x2"), ["**", "..", "..", ".*"])

    def test_comments_do_not_decide_the_format(self):
        self.assertEqual(first_generation("#R -1 -1\n#Life 1.06 or [M2] would do too\nobo!", "1x3"), ["*.*"])

    def test_an_empty_survival_list_is_no_conway(self):
        # The two cells die, and four are born beside them.
        done = outcome("-g", 1, stdin="x = 2, y = 1, rule = B2/S\n2o!")
        self.assertEqual((done["rule"], done["population"]), ("B2/S", 4))

    def test_negative_coordinates_are_kept(self):
        self.assertEqual(first_generation("#Life 1.06\n-2 -1\n-1 0\n", "3x4"), ["*...", ".*..", "...."])

    def test_a_glider_circles_a_torus(self):
        done = run_gol(ROOT / "inputs/glider-torus.rle", "--format", "json")
        self.assertEqual((records(done.stdout)[0]["cycle"], messages(done.stderr)), ([0, 240], []))
