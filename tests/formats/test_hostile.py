"""Input without end, or that claims far more than it holds, gets a result or one message, in bounded memory."""

import contextlib
import gzip
import itertools
import resource
import subprocess
import tempfile
import threading

from support import TIMEOUT, GolTest, Layout, messages, records

MEMORY_CAP = 2 * 10**9
BLOCK = 1 << 20


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def endless(front, piece):
    return itertools.chain([front], itertools.repeat(piece * (BLOCK // len(piece))))


def bomb(front, piece):
    """Endless gzip members, each a thousandth of its text."""
    return itertools.chain([gzip.compress(front)], itertools.repeat(gzip.compress(piece * (BLOCK // len(piece)))))


def tower(levels):
    """A macrocell tree of living cells, in a line for each level."""
    nodes = [f"{level} " + " ".join([str(level - 3)] * 4) for level in range(4, levels + 1)]
    return ["\n".join(["[M2]", "********$" * 8, *nodes]).encode()]


def feed(pipe, blocks):
    with contextlib.suppress(BrokenPipeError), pipe:
        for block in blocks:
            pipe.write(block)


class HostileTest(GolTest):
    def play(self, blocks, *options):
        command = Layout().command("--format", "json", "-g", 0, *options)
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            gol = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=err,
                                   env=Layout().environment(), preexec_fn=cap_memory)
            feeder = threading.Thread(target=feed, args=(gol.stdin, blocks))
            feeder.start()
            try:
                status = gol.wait(TIMEOUT)
            finally:
                gol.kill()
                feeder.join()
            out.seek(0)
            err.seek(0)
            return status, records(out.read()), [line for line in messages(err.read()) if "gol: note:" not in line]

    def assert_refused(self, cases):
        for name, (blocks, cause) in cases.items():
            with self.subTest(name):
                status, _, said = self.play(blocks)
                self.assertEqual((status, len(said)), (1, 1), said)
                self.assertIn(cause, said[0])

    def test_endless_game_files(self):
        self.assert_refused({
            "title": (endless(b"*", b"t"), "64 KiB"),
            "size": (endless(b"*A\n1 ", b"0"), "columns"),
            "row": (endless(b"*A\n2 2\n", b"X"), "past column 2"),
            "row of stars": (endless(b"*A\n2 2\n", b"*"), "past column 2"),
            "padding": (endless(b"*A\n2 2\n", b" "), "1 MiB"),
            "blank lines": (endless(b"", b"\r"), "1 MiB"),
            "marks": (endless(b"*A\n2 2\n", b"\xef\xbb\xbf"), "byte-order"),
            "zeros": (endless(b"", b"\0"), "stdin:1:1"),
        })

    def test_endless_patterns(self):
        self.assert_refused({
            "comment": (endless(b"#C", b"c"), "1 MiB"),
            "comments": (endless(b"", b"#C\n"), "16 MiB"),
            "count": (endless(b"o$", b"9"), "too large"),
            "count of zeros": (endless(b"o$", b"0"), "16 MiB"),
            "dead cells": (endless(b"x = 1, y = 1\n", b"b"), "16 MiB"),
            "RLE padding": (endless(b"x = 1, y = 1\n", b" "), "MiB"),
            "RLE rows": (endless(b"", b"o$"), "too many cells"),
            "plaintext row": (endless(b"!\n", b"."), "too long"),
            "plaintext rows": (endless(b"!\n", b"\n."), "2^25 lines"),
            "tabs": (endless(b"!\nO", b"\t"), "2^24 tabs"),
            "one cell again": (endless(b"#Life 1.06\n", b"0 0\n"), "2^25 lines"),
            "leaves": (endless(b"[M2]\n", b"*$\n"), "2^23 nodes"),
        })

    def test_gzip_bombs(self):
        self.assert_refused({
            "blanks": (bomb(b"*A\n1 1\n", b" "), "1 MiB"),
            "row ends": (bomb(b"o", b"$"), "16 MiB"),
            "empty members": (endless(b"", gzip.compress(b"")), "holds no text"),
        })

    def test_huge_claims(self):
        self.assert_refused({
            "run": ([b"2000000000o!"], "memory"),
            "header": ([b"x = 2000000000, y = 2000000000, rule = B0/S\no!"], "memory"),
            "tree": (tower(24), "memory"),
            "tallest tree": (tower(62), "rows"),
            "tree within itself": ([b"[M2]\n4 1 1 1 1\n"], "before this one"),
        })

    def test_what_fits_is_played(self):
        cases = {
            "endless text after the end": (endless(b"3o!", b"words "), 3),
            "header": ([b"x = 2000000000, y = 2000000000\no!"], 1),
            "coordinates": ([b"#Life 1.06\n-1000000000 -1000000000\n1000000000 1000000000\n"], 2),
            "dead run": ([b"o2000000000b2000000000$!"], 1),
            "far cell": ([b"#Life 1.06\n2000000000000000000 -2000000000000000000\n"], 1),
            "tree": (tower(13), 4**13),
        }
        for name, (blocks, population) in cases.items():
            with self.subTest(name):
                status, games, said = self.play(blocks)
                self.assertEqual((status, said, games[0]["population"]), (0, [], population))
