"""Running commands against the clock, and taking the best of interleaved runs."""

import contextlib
import dataclasses
import os
import pathlib
import shlex
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO


class Failure(Exception):
    """A program failed or gave a wrong result, so its row has no figure."""


class Unavailable(Exception):
    """A row needs something that this machine or this command line lacks."""


@dataclasses.dataclass(frozen=True)
class Command:
    words: Sequence[object]
    cpus: Sequence[int]
    env: Mapping[str, str] = dataclasses.field(default_factory=dict)
    stdin: pathlib.Path = pathlib.Path(os.devnull)
    stdout: pathlib.Path | None = None  # None: the output is kept in the Sample

    def __str__(self) -> str:
        return shlex.join(map(str, self.words))


@dataclasses.dataclass(frozen=True)
class Sample:
    seconds: float
    output: str = ""
    peak_bytes: int = 0


Trial = Callable[[], Sample]


def usable_cpus() -> list[int]:
    """The CPUs that this process may use: one of each core first, then their hyperthreads."""

    def place_in_core(cpu: int) -> int:
        siblings = pathlib.Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        first = siblings.read_text().replace("-", ",").split(",")[0] if siblings.exists() else cpu
        return int(int(first) != cpu)

    return sorted(sorted(os.sched_getaffinity(0)), key=place_in_core)


@contextlib.contextmanager
def _pinned(cpus: Sequence[int]) -> Iterator[None]:
    """Children inherit the CPUs, which keeps a helper such as taskset out of their time."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cpus)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


@contextlib.contextmanager
def _started(command: Command) -> Iterator[Callable[[], Sample]]:
    """Starts the command, and gives a function that waits for it."""
    words = [str(word) for word in command.words]
    env = {**os.environ, **command.env}
    with (
        _pinned(command.cpus),
        open(command.stdin, "rb") as stdin,
        open(command.stdout, "wb") if command.stdout else tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        streams = [(os.POSIX_SPAWN_DUP2, file.fileno(), fd) for fd, file in enumerate((stdin, stdout, stderr))]
        start = time.perf_counter()
        try:
            process = os.posix_spawnp(words[0], words, env, file_actions=streams)
        except FileNotFoundError:
            raise Unavailable(f"{words[0]} was not found") from None

        def wait() -> Sample:
            _, status = os.waitpid(process, 0)
            seconds = time.perf_counter() - start
            if status != 0:
                raise Failure(f"exit {os.waitstatus_to_exitcode(status)} from {command}: {_text_of(stderr).strip()}")
            return Sample(seconds, "" if command.stdout else _text_of(stdout))

        yield wait


def run(*commands: Command) -> Sample:
    """Runs the commands side by side. The time is from their start to the last exit; the rest is the first one's."""
    with contextlib.ExitStack() as stack:
        waits = [stack.enter_context(_started(command)) for command in commands]
        samples = [wait() for wait in waits]
    return dataclasses.replace(samples[0], seconds=max(sample.seconds for sample in samples))


def best_of(repeats: int, *trials: Trial) -> list[Sample]:
    """Each trial's fastest run. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[trial() for trial in trials] for _ in range(repeats)]
    return [min(samples, key=lambda sample: sample.seconds) for samples in zip(*rounds)]
