"""Signals, crashes and full disks."""

import random
import resource
import signal
import time

from checkpoints import ENDLESS, ONE_PASS, STOPPED, CheckpointTest, wait_for
from support import Layout, require, run

GAME = ["--random", "300x300", "--rule", "extended", "--virus-move", "walk"]
OFTEN = ["--checkpoint", "c", "--checkpoint-every", "0.002s", "--format", "json"]


class Signals(CheckpointTest):
    def test_each_stops_the_run_with_a_checkpoint(self):
        for number in signal.SIGUSR1, signal.SIGTERM, signal.SIGINT:
            before = self.played()
            with self.running(*GAME, *ENDLESS, *OFTEN, layout=Layout(threads=2)) as process:
                wait_for(lambda start=before: self.played() > start, process)
                process.send_signal(number)
                process.send_signal(number)
                done = self.finish(process)
            self.assertEqual((done.returncode, done.stdout, self.names()), (STOPPED, b"", ["c"]))
            self.assert_says(done, f"stopped by {number.name} at generation {self.played()}; to go on: ")
        self.assert_goes_on_right(GAME)

    def test_a_time_limit_stops_it_too(self):
        limited = ["--format", "json", "--checkpoint", "c", "--time-limit", "0.5s"]
        done = self.gol(*GAME, *ENDLESS, *limited, status=STOPPED)
        self.assert_says(done, "stopped by --time-limit")
        self.assert_goes_on_right(GAME)

    def test_a_report_that_is_broken_off_is_printed_again(self):
        game = [*GAME, "-g", "60", "--last", "all"]
        whole = self.gol(*game).stdout
        with self.running(*game, "--checkpoint", "c") as process:
            start = process.stdout.read(1)  # the rest waits for room in the pipe
            self.assertEqual((start, self.played()), (b"*", 60))
            process.send_signal(signal.SIGUSR1)
            done = self.finish(process)
        self.assertEqual(done.returncode, STOPPED)
        self.assertLess(len(done.stdout), len(whole) / 2)
        self.assert_same_bytes(self.gol("--resume", "c").stdout, whole)

    def test_a_report_that_is_broken_off_never_appears_as_a_file(self):
        game = [*GAME, "-g", "16", "--last", "all"]
        old = self.write("report", "an earlier report")
        done = self.gol(*game, "--checkpoint", "c", *ONE_PASS, "-o", old, status=STOPPED)
        self.assert_says(done, "before the report was whole")
        self.assertEqual((self.names(), old.read_text()), (["c", "report"], "an earlier report"))
        self.gol(*game, "--checkpoint", "c", *ONE_PASS, "-o", old)
        self.assert_same_bytes(old.read_bytes(), self.gol(*game).stdout)


class Crashes(CheckpointTest):
    def test_kills_at_seeded_moments_and_in_a_write(self):
        chance = random.Random(6)
        kills = kills_in_a_write = 0
        while kills < 10 or kills_in_a_write < 3:
            before = self.played()
            with self.running(*GAME, *ENDLESS, *OFTEN, "--stats", "legs.csv") as process:
                if kills % 2 == 0:
                    wait_for(lambda start=before: self.played() > start and self.drafts(), process)
                else:
                    time.sleep(chance.uniform(0, 0.04))
                process.kill()
                self.assertEqual(self.finish(process).returncode, -signal.SIGKILL)
            kills += 1
            kills_in_a_write += len(self.drafts())
            self.assertLess(kills, 200)
            self.assertGreaterEqual(self.played(), before)
            self.assertLessEqual(set(self.names()), {"c", "c.gol-lock", "legs.csv", *self.drafts()[:1]})
        end = ["-g", self.played() + 40, "--last", "2", "--format", "text", "--stats"]
        self.assert_same_bytes(
            self.gol("--resume", "c", *end, "legs.csv").stdout, self.gol(*GAME, *end, "whole.csv").stdout
        )
        self.assert_same_files("legs.csv", "whole.csv")
        self.assertEqual(self.names(), ["c", "legs.csv", "whole.csv"])


class FullDisks(CheckpointTest):
    @staticmethod
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30000, 30000))

    def test_a_failed_write_ends_the_run_and_keeps_the_earlier_file(self):
        self.gol(*GAME, "-g", "5", *OFTEN)
        before = self.checkpoint.read_bytes()
        done = self.gol(*GAME, *ENDLESS, *OFTEN, preexec_fn=self.limit_files, status=1)
        self.assert_says(done, "c: cannot write: File too large")
        self.assertEqual((done.stdout, self.names(), self.checkpoint.read_bytes()), (b"", ["c"], before))

    def test_a_failed_last_write_does_not_cost_the_result(self):
        game = [*GAME, "--format", "json"]
        done = self.gol(*game, "--checkpoint", "c", preexec_fn=self.limit_files, status=1)
        self.assertEqual((done.stdout, self.names()), (self.gol(*game).stdout, []))

    def test_failed_statistics_do_not_cost_the_checkpoint(self):
        game = ["--random", "9x9", "--rule", "extended", "-g", "1500", "--format", "json"]
        done = self.gol(*game, "--checkpoint", "c", "--stats", "s.csv", preexec_fn=self.limit_files, status=1)
        self.assert_says(done, "s.csv: cannot write")
        self.assertEqual((self.played(), done.stdout), (1500, self.gol(*game).stdout))

    def test_a_real_one(self):
        """The disk has room for one checkpoint, but not for the next beside it."""
        (self.folder / "disk").mkdir()
        private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        mount = "mount -t tmpfs -o size=100k none disk"
        require(run([*private, mount], cwd=self.folder, status=None).returncode == 0, "to mount a small disk")
        script = f'{mount} && cd disk && "$@" -g 40 && "$@" -g 80; status=$?; cp ./* ..; exit $status'
        command = Layout().command(*GAME, "--last", "10", "--format", "json", "--checkpoint", "c")
        done = run([*private, script, "sh", *command], cwd=self.folder, env=Layout().environment(), status=1)
        self.assert_says(done, "c: cannot write: No space left on device")
        self.assertEqual((self.names(), self.played()), (["c", "disk"], 40))
        self.assert_goes_on_right(GAME)
