"""Ways to lose a long run: looking back, a second run, a batch system's signals, and short memory."""

import itertools
import os
import random
import resource
import signal
import subprocess
import time
import unittest

from checkpoints import ENDLESS, ONE_PASS, STOPPED, CheckpointTest, play_state, wait_for
from support import Layout, messages

SOUP = ["--random", "70x90", "--no-cycle-check", "--format", "json"]
CHAOS = ["--random", "32x32", "--rule", "B34/S34", "--edges", "wrap", "--format", "json"]
GLIDER = "x = 3, y = 3, rule = B3/S23:T12,12\nbob$2bo$3o!\n"
WARNINGS = signal.SIGUSR1, signal.SIGUSR2, signal.SIGHUP, signal.SIGXCPU
needs_limits = unittest.skipIf(os.environ.get("GOL_SANITIZE"), "sanitizers cannot run under an address-space limit")


def address_space(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def blocks(process, number):
    """Whether the process holds that signal back."""
    with open(f"/proc/{process.pid}/status") as status:
        mask = next(line.split()[1] for line in status if line.startswith("SigBlk:"))
    return int(mask, 16) >> (number - 1) & 1


class LookingBack(CheckpointTest):
    def test_the_statistics_follow_the_checkpoint_in_any_order(self):
        for every, order in itertools.product([1, 7, 10], [(50, 100, 50, 120), (100, 0, 33, 100, 99, 101), (9, 8, 9)]):
            stats = [*SOUP, "--every", every, "--stats"]
            self.checkpoint.unlink(missing_ok=True)
            for done, generations in enumerate(order, 1):
                self.gol(*stats, "legs.csv", "-g", generations, "--checkpoint", "c")
                self.gol(*stats, "whole.csv", "-g", max(order[:done]))
                self.assert_same_files("legs.csv", "whole.csv")

    def test_a_look_just_behind_a_stop_adds_no_row(self):
        stats = [*SOUP, "--every", 10, "--stats"]
        self.gol(*stats, "legs.csv", "-g", 40, "--checkpoint", "c", *ONE_PASS, status=STOPPED)
        self.assertEqual(self.played(), 16)
        for generations in 13, 40:
            self.gol(*stats, "legs.csv", "-g", generations, "--checkpoint", "c")
        self.gol(*stats, "whole.csv", "-g", 40)
        self.assert_same_files("legs.csv", "whole.csv")


class SecondRuns(CheckpointTest):
    def test_one_is_refused_until_the_first_is_killed(self):
        (self.folder / "link").symlink_to("c")
        game = [*SOUP, *ENDLESS, "--stats", "s.csv", "--every", 10**6]
        with self.running(*game, "--checkpoint", "c") as first:
            wait_for((self.folder / "s.csv").exists, first)
            other = ["--random", "9x9", "--checkpoint", "link"]
            with self.running(*game, "--checkpoint", "c") as same, self.running(*other) as another:
                for done in self.finish(same), self.finish(another):
                    self.assertEqual((done.returncode, done.stdout), (1, b""))
                    self.assert_says(done, "another run")
            self.assertFalse(self.checkpoint.exists())
            first.kill()
            self.finish(first)
        self.gol(*SOUP, "--checkpoint", "c")
        self.assertEqual(self.names(), ["c", "link", "s.csv"])


class Signals(CheckpointTest):
    def start(self, *arguments, **how):
        command = Layout().command(*SOUP, *ENDLESS, *arguments)
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **how)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_each_warning_stops_the_run(self):
        for number in WARNINGS:
            before = self.played()
            process = self.start("--checkpoint", "c", "--checkpoint-every", "0.01s")
            wait_for(lambda start=before: self.played() > start, process)
            process.send_signal(number)
            done = self.finish(process)
            self.assertEqual(done.returncode, STOPPED)
            self.assert_says(done, f"stopped by {number.name}")

    def test_one_that_is_ignored_stays_so(self):
        for number in WARNINGS[1:]:
            before = self.played()
            ignore = lambda: signal.signal(number, signal.SIG_IGN)  # noqa: E731
            process = self.start("--checkpoint", "c", "--checkpoint-every", "0.01s", preexec_fn=ignore)
            wait_for(lambda start=before: self.played() > start, process)
            process.send_signal(number)
            for _ in range(2):
                wait_for(lambda start=self.played(): self.played() > start, process)
            process.terminate()
            self.assert_says(self.finish(process), "stopped by SIGTERM")

    def test_one_that_waits_from_before_the_start(self):
        def warn_early():
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
            os.kill(os.getpid(), signal.SIGUSR1)

        done = self.finish(self.start("--checkpoint", "c", preexec_fn=warn_early))
        self.assertEqual((done.returncode, self.played()), (STOPPED, 16))
        self.assertEqual(self.finish(self.start(preexec_fn=warn_early)).returncode, -signal.SIGUSR1)

    @unittest.skipUnless(os.environ.get("GOL_MPIEXEC"), "this build has no MPI")
    def test_one_that_comes_while_mpi_starts(self):
        leaky = {"LSAN_OPTIONS": "detect_leaks=0"}  # Open MPI leaks, which must not change the status
        process = self.start("--checkpoint", "c", env={**Layout().environment(), **leaky, "GOL_MPI": "1"})
        wait_for(lambda: blocks(process, signal.SIGUSR1) or (self.folder / "c.gol-lock").exists(), process)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(self.finish(process).returncode, STOPPED)

    def test_a_hang_up_ends_a_run_that_waits_for_input(self):
        process = subprocess.Popen(Layout().command("--checkpoint", "c"), cwd=self.folder, stdin=subprocess.PIPE)
        with process:
            wait_for((self.folder / "c.gol-lock").exists, process)
            process.send_signal(signal.SIGHUP)
            self.assertEqual(process.wait(60), -signal.SIGHUP)

    def test_many_games_end_in_whole_lines(self):
        chance = random.Random(11)
        soups = ["--random", "9x9", "--games", 10**12, "--format", "json", "-o", "report", "--stats", "s.csv"]
        for threads in [1, 2] * 4:
            stats = self.folder / "s.csv"
            stats.unlink(missing_ok=True)
            with self.running(*soups, layout=Layout(threads=threads)) as process:
                wait_for(lambda: stats.exists() and stats.stat().st_size > 300000, process)
                time.sleep(chance.uniform(0, 0.02))
                process.terminate()
                self.assertEqual(self.finish(process).returncode, -signal.SIGTERM)
            self.assertRegex(stats.read_bytes()[-100:], rb"\n\d+,\d+,\d+,\d+\n\Z")
            self.assertIn((self.folder / "report").read_bytes()[-2:], (b"", b"}\n"))

    def test_so_do_rows_in_a_full_pipe(self):
        soups = ["--random", "9x9", "--games", 10**12, "--format", "json", "-o", os.devnull]
        with self.running(*soups, "--stats", "/dev/stdout") as process:
            start = os.read(process.stdout.fileno(), 5000) + os.read(process.stdout.fileno(), 5000)
            time.sleep(0.2)
            process.terminate()
            process.wait()
            self.assertRegex((start + process.stdout.read())[-100:], rb"\n\d+,\d+,\d+,\d+\n\Z")

    def test_and_on_a_full_disk(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

        self.gol(*SOUP, "-g", 2000, "--stats", "s.csv", preexec_fn=limit_files, status=1)
        self.gol(*SOUP, "-g", 2000, "--stats", "whole.csv")
        whole = (self.folder / "whole.csv").read_bytes()[:3000]
        self.assertEqual((self.folder / "s.csv").read_bytes(), whole[: whole.rindex(b"\n") + 1])


class Logs(CheckpointTest):
    def append(self, *arguments):
        with open(self.folder / "log", "ab") as log:
            self.gol(*arguments, stdout=log)
        return (self.folder / "log").read_bytes()

    def test_a_log_is_added_to(self):
        report = self.gol(*SOUP, "-g", 3, "--stats", "s.csv").stdout
        rows = (self.folder / "s.csv").read_bytes()
        for name in "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1":
            self.write("log", "earlier\n")
            self.assertEqual(self.append(*SOUP, "-g", 3, "--stats", name, "-o", os.devnull), b"earlier\n" + rows)
            self.assertEqual(self.append(*SOUP, "-g", 3, "-o", name), b"earlier\n" + rows + report)

    def test_a_resumed_run_adds_to_a_log_and_carries_on_in_its_own_rows(self):
        self.gol(*SOUP, "-g", 6, "--stats", "s.csv")
        rows = (self.folder / "s.csv").read_bytes().splitlines(True)
        for earlier, wanted in (b"", rows), (b"earlier\n", [*rows[:5], rows[0], *rows[5:]]):
            self.checkpoint.unlink(missing_ok=True)
            self.write("log", earlier)
            for generations in 3, 6:
                log = self.append(*SOUP, "-g", generations, "--checkpoint", "c", "--stats", "/dev/stdout", "-o", "r")
            self.assertEqual(log, earlier + b"".join(wanted))

    def test_rows_past_the_checkpoint_stay_in_a_log(self):
        self.gol(*SOUP, "-g", 2, "--checkpoint", "c")
        stats = ["--stats", "/dev/stdout", "-o", os.devnull]
        log = self.append(*SOUP, "-g", 8, *stats)
        self.assertEqual(self.append("--resume", "c", "-g", 4, *stats), log)


class ShortMemory(CheckpointTest):
    @needs_limits
    def test_a_history_that_cannot_grow_leaves_a_way_on(self):
        game = [*CHAOS, "--stats", "legs.csv", "--every", 1000, "--checkpoint", "c"]
        done = self.gol(*game, "-g", 10**9, preexec_fn=address_space(70), status=1)
        note, error = messages(done.stderr)
        self.assertIn("note: unless a cycle comes first, the cycle check needs up to 32.0 GiB", note)
        self.assertIn(f"history, at generation {self.played()}; c holds the game, so add --no-cycle-check", error)
        self.assertGreater(self.played(), 100000)
        end = ["-g", self.played() + 100000, "--no-cycle-check"]
        resumed = self.gol(*game, *end, preexec_fn=address_space(70))
        self.assertEqual(resumed.stdout, self.gol(*CHAOS, *end, "--stats", "whole.csv", "--every", 1000).stdout)
        self.assert_same_files("legs.csv", "whole.csv")
        self.assertLess(self.checkpoint.stat().st_size, 10000)

    def test_a_plan_gives_the_history_in_all(self):
        plan = self.gol(*CHAOS, "-g", 10**9, "--dry-run").stdout.decode()
        self.assertIn("cycle check: up to 32.0 GiB more on rank 0", plan)
        self.assertNotIn("more on rank 0", self.gol(*SOUP, "--dry-run").stdout.decode())
        self.assertEqual(self.gol(*CHAOS).stderr, b"")

    def test_the_check_can_be_dropped_at_any_point_of_a_search(self):
        game = [self.write("glider.rle", GLIDER.replace("T12,12", "T11,11")), "--last", 3]
        whole = self.gol(*game, "--no-cycle-check").stdout
        states = []
        status = STOPPED
        while status == STOPPED:
            status = self.gol(*game, "--checkpoint", "c", *ONE_PASS, status=None).returncode
            states.append(play_state(self.checkpoint))
            self.write("d", self.checkpoint.read_bytes())
            self.assert_same_bytes(self.gol("--resume", "d", "--no-cycle-check").stdout, whole)
        self.assertTrue(any(shown > played for shown, played in states), states)
        self.assertEqual((status, states[-1]), (0, (44, 44)))

    @needs_limits
    def test_an_image_that_cannot_fit_is_refused_before_the_play(self):
        game = ["--random", "4096x4096", "--format", "json", "--image", "i.png", "--stats", "s.csv", "-g", 1]
        game += ["--density", "0.0001"]  # which is quick to encode
        if b"libpng" in self.gol(*game, status=None).stderr:
            raise unittest.SkipTest("this build has no pictures")
        outcomes = set()
        for megabytes in range(45, 130, 7):
            for name in self.names():
                os.unlink(self.folder / name)
            done = self.gol(*game, preexec_fn=address_space(megabytes), status=None)
            if b"shared" in done.stderr and not messages(done.stderr):
                continue  # too little to load the MPI library
            outcomes.add(done.returncode)
            if done.returncode != 0:
                self.assertEqual((done.stdout, (self.folder / "s.csv").read_bytes()), (b"", b""), done.stderr)
                self.assert_says(done, "--image")
        self.assertEqual(outcomes, {0, 1})
