"""What the checkpoint tests share."""

import contextlib
import os
import pathlib
import signal
import struct
import subprocess
import time

from support import TIMEOUT, GolTest, Layout, messages, run_gol

KEPT = pathlib.Path(__file__).parent / "kept"
# A limit that has passed before the play begins, so that each run makes exactly one pass.
ONE_PASS = ["--time-limit", "0.000001s"]
ENDLESS = ["-g", 10**15]
STOPPED = 75


def play_state(path):
    """The generation that a checkpoint shows, and the last one that was played."""
    data = path.read_bytes()
    (count,) = struct.unpack_from("<Q", data, 24)
    offset = 32 + 32 * count
    for tag, _, size, _ in struct.iter_unpack("<8sqQQ", data[32:offset]):
        if tag.rstrip(b"\0") == b"PLAY":
            return struct.unpack_from("<2q", data, offset)
        offset += size
    raise AssertionError(f"{path} has no PLAY section")


def wait_for(condition, process):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline, "the run ended or hung first"
        time.sleep(0.0005)


class CheckpointTest(GolTest):
    """Runs gol in the test's folder, where its checkpoint is called c."""

    def setUp(self):
        super().setUp()
        self.checkpoint = self.folder / "c"

    def gol(self, *arguments, **how):
        return run_gol(*arguments, cwd=self.folder, **how)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def drafts(self):
        return [name for name in self.names() if name.startswith("c.gol-partial")]

    def played(self):
        return play_state(self.checkpoint)[1] if self.checkpoint.exists() else -1

    def assert_says(self, done, text):
        self.assertIn(text, messages(done.stderr)[-1])

    def assert_same_files(self, actual, expected):
        self.assert_same_bytes((self.folder / actual).read_bytes(), (self.folder / expected).read_bytes(), actual)

    @contextlib.contextmanager
    def running(self, *arguments, layout=Layout()):
        """A run in the background, which is over when the block ends."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = layout.command(*arguments)
        with subprocess.Popen(
            command, cwd=self.folder, env=layout.environment(), start_new_session=True, **pipes
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    process.terminate()  # a launcher passes this on
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(5)
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=TIMEOUT)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def assert_goes_on_right(self, game):
        """Plays the checkpoint a little further, and compares its report with an unbroken run's."""
        end = ["-g", self.played() + 20, "--format", "json"]
        self.assert_same_bytes(self.gol("--resume", "c", *end).stdout, self.gol(*game, *end).stdout)
