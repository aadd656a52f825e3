"""Progress: a bar on a terminal, lines on request, and otherwise silence."""

import contextlib
import subprocess
import threading

from support import GolTest, Layout, run_gol
from tmux_terminal import PATIENCE, TerminalTest, end_session

ENDLESS = ("--random", "300x300", "--no-cycle-check", "-g", 10**12, "--format", "json")
MANY = ("--random", "16x16", "--games", 10**12, "--format", "json", "-o", "/dev/null")
RATE_AND_TIME = r"[\d.]+[kMGT]? {}/s, [\d.e+:]+( days)? left"


class LinesTest(GolTest):
    @contextlib.contextmanager
    def running(self, *arguments, layout=Layout()):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(layout.command(*arguments), env=layout.environment(), text=True,
                              start_new_session=True, **pipes) as process:
            watchdog = threading.Timer(PATIENCE, end_session, [process.pid])
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.terminate()  # lets a launcher tidy up
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(timeout=5)
                end_session(process.pid)

    def test_lines_come_only_on_request(self):
        growing = ("--size", "auto", *ENDLESS, "--progress")
        with (self.running(*growing) as unbounded, self.running(*ENDLESS) as silent,
              self.running(*ENDLESS, "--progress") as one, self.running(*MANY, "--progress") as many):
            self.assertRegex(one.stderr.readline(),
                             rf"^gol: note: generation \d+ of {10**12}, {RATE_AND_TIME.format('cells')}\n")
            self.assertRegex(many.stderr.readline(),
                             rf"^gol: note: game \d+ of {10**12}, {RATE_AND_TIME.format('games')}\n")
            self.assertRegex(unbounded.stderr.readline(), RATE_AND_TIME.format("generations"))
            for process in (silent, one):
                process.terminate()
            self.assertEqual(silent.communicate(), ("", ""))
            self.assertEqual(one.stdout.read(), "")

    def test_ranks_print_each_line_once(self):
        with self.running(*ENDLESS, "--progress", layout=Layout(ranks=2, stripes=True)) as process:
            first, second = (int(process.stderr.readline().split()[3]) for _ in range(2))
            self.assertGreater(second, first * 1.01)

    def test_the_report_is_unchanged(self):
        soup = ("--random", "70x70", "--games", 2)
        self.assert_same_bytes(run_gol(*soup, "--progress").stdout, run_gol(*soup).stdout)


class BarTest(TerminalTest):
    def test_the_bar_keeps_to_one_line_of_any_width(self):
        self.tmux("resize-window", "-x", 120)
        self.start(*ENDLESS, before="printf '\\033[H\\033[2J';")
        self.wait_for(rf"\A\[[# ]+\] generation \d+ of {10**12}, {RATE_AND_TIME.format('cells')}\n+\Z")
        self.press("C-c")
        self.wait_for_shell()
        self.tmux("resize-window", "-x", 30)
        self.start(*ENDLESS, before="printf '\\033[H\\033[2J';")
        first = self.wait_for(r"\Ageneration (\d+) .*\n+\Z")[1]
        self.wait_for(rf"\Ageneration (?!{first} )\d+ .*\n+\Z")
