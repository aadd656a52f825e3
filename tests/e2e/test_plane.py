"""The plane and vast grids at the command line: reports, records and saved files against a set of cells."""

import re

import plane
from plane import FOUR_WAYS, GLIDER, R_PENTOMINO
from support import ROOT, GolTest, Layout, game_file, messages, records, run_gol

ACORN = ROOT / "inputs/acorn.cells"
VAST = "1000000000x1000000000"
STRIPES = Layout(threads=3, stripes=True)


def record_of(*arguments, **how):
    (record,) = records(run_gol(*arguments, "--format", "json", **how).stdout)
    return record


def soup_cells(*soup):
    rows = re.findall(r"\|(.*)\|", run_gol(*soup, "-g", 0).stdout.decode())
    return {(row, col) for row, line in enumerate(rows) for col, mark in enumerate(line) if mark == "*"}


class PlaneTest(GolTest):
    def test_famous_patterns_need_no_option(self):
        cases = ((self.write("r.rle", R_PENTOMINO), 1103, 116), (ACORN, 5206, 633),
                 (ROOT / "inputs/gosper-gun.rle", 3000, 536))
        for path, generations, population in cases:
            done = run_gol(path, "-g", generations, "--format", "json")
            (record,) = records(done.stdout)
            self.assertEqual((record["population"], record["cycle"], done.stderr), (population, None, b""))

    def test_each_generation_has_its_own_frame(self):
        first, cells = plane.boxed(FOUR_WAYS)
        texts = [plane.generation_text(n, first, now) for n, now in enumerate(plane.history(cells, 90))]
        for last, layout in (("all", Layout()), (9, STRIPES), (30, Layout(ranks=3, stripes=True))):
            with self.subTest(last=last, layout=layout):
                shown = texts if last == "all" else [texts[0], *texts[-last:]]
                report = run_gol("-g", 90, "--last", last, stdin=FOUR_WAYS, layout=layout).stdout
                self.assert_same_bytes(report, "".join(["*Case #1\n", *shown, "\n"]).encode())

    def test_records_and_saved_marks_show_the_frame(self):
        first, cells = plane.boxed(FOUR_WAYS)
        cells = plane.history(cells, 200)[-1]
        frame = plane.frame(first, cells)
        saved = self.folder / "a.txt"
        record = record_of("-g", 200, "--save", saved, stdin=FOUR_WAYS, layout=STRIPES)
        self.assertEqual([*record["origin"], record["rows"], record["cols"]], frame)
        self.assertEqual((record["bounds"], record["edges"]), (plane.bounds(cells), "dead"))
        self.assertEqual(saved.read_text(), game_file("Case #1", plane.marks(frame, cells, " X")))
        finite = record_of(saved, "-g", 0)
        self.assertEqual(finite["checksum"], record["checksum"])
        self.assertEqual(set(record) - set(finite), {"origin", "bounds"})
        summary = run_gol("-g", 200, "--format", "summary", "--save", self.folder / "a.cells", stdin=FOUR_WAYS).stdout
        self.assertIn(f"): {frame[2]}x{frame[3]}, B3/S23;".encode(), summary)
        self.assertEqual((self.folder / "a.cells").read_text().split()[3:], plane.marks(frame, cells, ".O"))

    def test_cells_that_die_leave_the_first_frame_and_no_bounds(self):
        record = record_of(stdin="2o!")
        self.assertEqual([record[key] for key in ("rows", "cols", "origin", "bounds", "cycle")],
                         [33, 34, [0, 0], None, [1, 2]])

    def test_a_saved_rle_continues_the_coordinates(self):
        start = "#CXRLE Pos=-1000000000000,77 Gen=5\n" + FOUR_WAYS
        run_gol("-g", 150, "--format", "json", "--save", self.folder / "a.rle", stdin=start)
        run_gol(self.folder / "a.rle", "-g", 51, "--format", "json", "--save", self.folder / "b.rle", layout=STRIPES)
        cells = plane.history(plane.rle_cells(start, 77, -10**12), 201)[-1]
        top, left, rows, cols = plane.bounds(cells)
        text = (self.folder / "b.rle").read_text()
        self.assertIn(f"#CXRLE Pos={left},{top} Gen=206\n#N Case #1\nx = {cols}, y = {rows}, rule = B3/S23\n", text)
        self.assertEqual(plane.rle_cells(text, top, left), cells)

    def test_what_cannot_be_on_the_plane_keeps_its_box(self):
        for options in ("--edges dead", "--edges wrap", "--rule extended", "--rule B0/S8"):
            done = run_gol(*options.split(), "--format", "json", stdin=GLIDER)
            self.assertNotIn("origin", records(done.stdout)[0])
            self.assertIn("16 dead cells on each side, 35x35", messages(done.stderr)[0])
        self.assertIn("origin", record_of("--rule", "extended", "--viruses", 0, stdin=GLIDER))
        self.assertIn("origin", record_of("--size", "auto", ROOT / "inputs/glider-torus.rle"))
        for rule, cause in (("B0/S8", "life from nothing"), ("GolExtended", "viruses")):
            done = run_gol("--size", "auto", stdin=f"x = 1, y = 1, rule = {rule}\no!", status=2)
            self.assertRegex(done.stderr.decode(), rf"\Agol: --size auto cannot go with .*{cause}.*\n\Z")

    def test_a_soup_on_the_plane_or_in_the_middle_of_a_grid(self):
        soup = ("--random", "9x70", "--seed", 3)
        cells = soup_cells(*soup)
        self.assertEqual(soup_cells(*soup, "--size", "20x131"), {(row + 6, col + 30) for row, col in cells})
        cells = plane.history(cells, 40)[-1]
        record = record_of(*soup, "--size", "auto", "-g", 40)
        self.assertEqual((record["population"], record["bounds"]), (len(cells), plane.bounds(cells)))
        self.assertEqual(record_of(*soup, "--size", VAST, "-g", 40)["population"], len(cells))

    def test_cells_too_far_apart_to_load_again_get_a_warning(self):
        gliders = f"x = 3, y = {2**31 - 40}\n3o$o$bo{2**31 - 45}$bo$2bo$3o!"
        for generations, warnings in (0, 0), (40, 1):
            done = run_gol("-g", generations, "--format", "json", "--save", self.folder / "far.rle", stdin=gliders)
            self.assertEqual(done.stderr.count(b"too far apart"), warnings)

    def test_many_small_games_are_the_same_on_the_farm(self):
        for games, name in ((("--random", "8x8", "--games", 12), "json"), ((ROOT / "inputs/spaceships.txt",), "text")):
            options = (*games, "--size", "auto", "-g", 120, "--last", 2, "--format", name, "--stats", "/dev/stderr")
            alone = run_gol(*options)
            for layout in (Layout(threads=2), STRIPES):
                shared = run_gol(*options, layout=layout)
                self.assert_same_bytes(shared.stdout + shared.stderr, alone.stdout + alone.stderr)
        timing = run_gol("--random", "8x8", "--games", 12, "--size", "auto", "--format", "json", "--timing",
                         layout=Layout(ranks=2)).stderr
        self.assertIn(b"12 games were too small for stripes, and played whole by 2 of the 2 ranks", timing)

    def test_frames_that_pass_a_gigabyte_are_not_printed(self):
        far_apart = "#Life 1.06\n0 0\n40000 40000\n"
        for stdin, options in ((FOUR_WAYS, "-g 25000 --last 10"), (FOUR_WAYS, "-g 3000 --last all"), (far_apart, ""),
                               ("*A\n40000 40000\n", "--size auto"), ("*A\n1000000 1000000\n", "--last 10")):
            with self.subTest(options=options):
                done = run_gol(*options.split(), stdin=stdin, status=2)
                self.assertEqual(done.stdout, b"")
                self.assertRegex(done.stderr.decode(), r"\Agol: .*the text report could take .*--format summary.*\n\Z")

    def test_frames_that_only_could_are_printed(self):
        for last in (10, "all"):
            game = ("-g", 9000, "--last", last)
            self.assert_same_bytes(run_gol(*game, stdin="5o!").stdout,
                                   run_gol(*game, "--edges", "dead", stdin="5o!").stdout)

    def test_a_plan_says_that_memory_follows_the_cells(self):
        plan = run_gol(ACORN, "--dry-run").stdout.decode()
        self.assertRegex(plan, r"grid: +35x39, rule B3/S23, as the first frame on the plane\n(.*\n)+cells: .* follow")
        self.assertNotIn(b"cells:", run_gol("--random", "9x9", "--dry-run").stdout)


class VastGridTest(GolTest):
    """A step whose time followed the grid would never end these."""

    def test_a_game_file_with_a_few_rows(self):
        games = "*A\n2000000000 2000000000\n X\n  X\nXXX\n" * 2
        done = run_gol("-g", 40, "--format", "json", stdin=games, layout=STRIPES)
        small = record_of("-g", 40, stdin="*A\n50 50\n X\n  X\nXXX\n")
        self.assertEqual([record["checksum"] for record in records(done.stdout)], [small["checksum"]] * 2)

    def test_gliders_far_apart_are_loaded_and_saved(self):
        text = "bo$2bo$3o1000000000$1000000001bo$1000000002bo$1000000000b3o!"
        for layout in (Layout(), Layout(ranks=2)):
            saved = self.folder / "a.rle"
            record = record_of("-g", 100, "--save", saved, stdin=text, layout=layout)
            self.assertEqual(record["bounds"], [41, 41, 10**9 + 5, 10**9 + 3])
            self.assertTrue(saved.read_text().startswith("#CXRLE Pos=25,25 "))
            self.assertEqual(plane.rle_cells(saved.read_text()), plane.rle_cells(text))

    def test_marks_for_every_cell_are_refused_before_the_play(self):
        done = run_gol(ACORN, "--size", VAST, "--format", "json", "--save", self.folder / "a.cells", status=2)
        self.assertEqual((done.stdout, list(self.folder.iterdir())), (b"", []))
        self.assertIn("save as .rle", messages(done.stderr)[0])
