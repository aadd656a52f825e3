"""The shared library exports each declared function, and no other, under the version of the release that brought it."""

import os
import re
import shutil
import unittest

from support import MPIEXEC, ROOT, require, run


class SymbolsTest(unittest.TestCase):
    maxDiff = None

    def test_each_function_has_the_version_of_its_release(self):
        require(shutil.which("nm"), "binutils")
        headers = "".join(file.read_text() for file in ROOT.glob("include/gol/*.h") if MPIEXEC or file.name != "mpi.h")
        declared = re.findall(r"^GOL_API [^(]*\b(gol_\w+)\(", headers, re.M)
        # tests/release shows that this client uses every function of its release.
        released = set(re.findall(r"\bgol_\w+", (ROOT / "tests/release/clients/1.0.0.c").read_text()))
        expected = {f"{name}@@GOL_{'1.0' if name in released else '1.1'}" for name in declared}

        listing = run(["nm", "-D", "--defined-only", "--with-symbol-versions", os.environ["GOL_LIBRARY"]]).stdout
        exported = {name for _, kind, name in map(str.split, listing.decode().splitlines()) if kind != "A"}
        self.assertEqual(exported, expected)
        self.assertLessEqual({"gol_game_play@@GOL_1.0", "gol_game_advance@@GOL_1.1"}, exported)
