"""A test of this folder is skipped only by `needs`, and never where all tests must run."""

import os
import unittest

from support import ROOT, run


class Needs(unittest.TestCase):
    def test_a_missing_program_skips_unless_that_is_forbidden(self):
        for program, settings, status in (("sh", {"GOL_TEST_NO_SKIP": "1"}, 5), ("no-such-program", {}, 77),
                                          ("no-such-program", {"GOL_TEST_NO_SKIP": "1"}, 1)):
            command = [ROOT / "tests/cluster/needs", program, "--", "sh", "-c", "exit 5"]
            done = run(command, env={"PATH": os.environ["PATH"], **settings}, status=None)
            self.assertEqual(done.returncode, status, (program, settings))
