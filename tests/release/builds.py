"""Builds and installs a release from git history, and keeps it in the build tree. GOL_RELEASE names its version."""

import contextlib
import fcntl
import functools
import os
import pathlib
import shutil

from support import GOL, ROOT, require, run

HERE = pathlib.Path(__file__).resolve().parent
CACHE = GOL.parent / "releases"
COMMITS = dict(line.split() for line in (HERE / "releases.txt").read_text().splitlines() if line[:1].isdigit())
VERSION = os.environ.get("GOL_RELEASE", list(COMMITS)[-1])
CMAKE, CC, MPICC = (os.environ.get(name, name.lower()) for name in ("CMAKE", "CC", "MPICC"))


@contextlib.contextmanager
def _locked(name):
    """A folder of the cache, for one test at a time."""
    folder = CACHE / name
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def _install(source, folder, build_type):
    """With the debug information that abidiff reads. The folder `prefix` appears only when it is whole."""
    settings = {"BUILD_TESTING": "OFF", "CMAKE_BUILD_TYPE": build_type, "CMAKE_C_FLAGS": "-g",
                "CMAKE_C_COMPILER": CC, "MPI_C_COMPILER": MPICC, "CMAKE_INSTALL_LIBDIR": "lib"}
    for name in ("draft", "prefix"):
        shutil.rmtree(folder / name, ignore_errors=True)
    run([CMAKE, "-S", source, "-B", folder / "build", *(f"-D{name}={value}" for name, value in settings.items())])
    run([CMAKE, "--build", folder / "build", "--parallel", len(os.sched_getaffinity(0))], timeout=800)
    run([CMAKE, "--install", folder / "build", "--prefix", folder / "draft"])
    return (folder / "draft").rename(folder / "prefix")


@functools.cache
def released():
    """The prefix where the release is installed."""
    commit = COMMITS[VERSION]
    with _locked(commit) as folder:
        if not (folder / "prefix").exists():
            git = ["git", "-C", ROOT, "-c", f"safe.directory={ROOT}"]
            has_commit = shutil.which("git") and run([*git, "cat-file", "-e", commit], status=None).returncode == 0
            require(has_commit, f"git and the history back to release {VERSION}; try git fetch --unshallow")
            (folder / "source").mkdir(exist_ok=True)
            run(["tar", "-x", "-C", folder / "source"], stdin=run([*git, "archive", commit]).stdout)
            _install(folder / "source", folder, "Release")
        return folder / "prefix"


def released_gol():
    return released() / "bin/gol"


def released_source():
    return released().parent / "source"


def today_with_debug_information():
    """The prefix of a Debug build of the working tree, which is brought up to date."""
    with _locked(f"today-for-{VERSION}") as folder:
        return _install(ROOT, folder, "Debug")
