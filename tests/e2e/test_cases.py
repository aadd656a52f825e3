"""The worked cases in cases/cases.tsv: an input and options, and the exit status, report and message that they give."""

import collections
import itertools

from support import CASES, GolTest, Layout, messages, run_gol, run_model

Case = collections.namedtuple("Case", "input options status output says")
TABLE = [Case(*line.split("\t")) for line in (CASES / "cases.tsv").read_text().splitlines()[1:]]


def expected_report(case):
    return (CASES / case.output).read_bytes() if case.output else b""


def strict_game_files():
    """The cases that the model can read."""
    others = ("saved/", "plane/")
    return [c for c in TABLE if c.status == "0" and c.input.endswith(".txt") and not c.input.startswith(others)]


def arguments(case):
    """The cases show a Release build's reports; a later --last overrides this one."""
    return ["--last", "10", *case.options.split()]


class WorkedCasesTest(GolTest):
    def check(self, case, layout):
        with self.subTest(case=case.input, layout=layout):
            source = (CASES / case.input).read_bytes()
            done = run_gol(*arguments(case), stdin=source, status=int(case.status), layout=layout)
            self.assert_same_bytes(done.stdout, expected_report(case))
            self.assertIn(case.says, done.stderr.decode())
            said = messages(done.stderr)
            self.assertEqual(len(said), len(set(said)), "a message is repeated")

    def test_the_model_prints_the_worked_reports(self):
        self.assertGreater(len(strict_game_files()), 15)
        for case in strict_game_files():
            with self.subTest(case=case.input):
                self.assert_same_bytes(run_model(*arguments(case), CASES / case.input).stdout, expected_report(case))

    def test_on_threads(self):
        for case, layout in itertools.product(TABLE, [Layout(), Layout(threads=8), Layout(threads=8, stripes=True)]):
            self.check(case, layout)

    def test_game_files_on_ranks(self):
        """One launch takes all the titled files that need no option."""
        cases = [c for c in TABLE if (c.options, c.status) == ("", "0") and c.input != "saved/no-title.txt"]
        done = run_gol("--last", "10", *(CASES / case.input for case in cases), layout=Layout(ranks=4, stripes=True))
        self.assert_same_bytes(done.stdout, b"".join(map(expected_report, cases)))

    def test_an_error_on_ranks_keeps_the_earlier_reports(self):
        (case,) = (case for case in TABLE if case.input == "bad/second-game-broken.txt")
        for stripes in (False, True):
            self.check(case, Layout(ranks=4, stripes=stripes))
