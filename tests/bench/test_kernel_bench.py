"""kernel_bench gives figures for a kernel that is right, and none for one that gets a bit wrong."""

import os
import re
import unittest

from support import ROOT, run, usable_kernels

OF_A_BATCH = ("count", "sample", "fingerprint", "store", "step", "load", "fence", "copy_column")
# For each later table, a rule that has a row in it, and its functions.
DRILLS = (
    ("life", ("count_panel", "sample_panel", "step_panel")),
    ("life", ("count_medium", "hash_medium", "step_medium")),
    ("life", ("count_small", "play_small")),
    ("life", ("play_fine",)),
    ("life", ("sow", "interleave", "deinterleave")),
    ("extended", ("jump", "walk", "address")),
)
UNTIMED = ("dead_rows", "key_rows", "encode", "decode")


def bench(*arguments, fault="", status=0):
    return run([os.environ["FAULTY_BENCH"], *arguments], env={**os.environ, "FAULT": fault}, status=status)


class KernelBenchTest(unittest.TestCase):
    def test_each_function_gets_a_figure(self):
        reports = {
            rule: bench("--kernel", "portable", "--rule", rule, "--seed", 7).stdout.decode()
            for rule in ("life", "extended")
        }
        for rule, functions in (("life", OF_A_BATCH), *DRILLS):
            size = r" +\d+" if functions == OF_A_BATCH else ""
            figures = rf"( +\d+\.\d+){{{len(functions)}}}"
            self.assertRegex(reports[rule], rf" {' +'.join(functions)}\nportable +{rule}{size}{figures}\n")
            self.assertRegex(reports[rule], r"\d\nseed 7, .* 1 right, 0 wrong")

    def test_no_function_is_forgotten(self):
        declared = re.findall(r"\(\*(\w+)\)\(", (ROOT / "src/kernel/kernel.h").read_text())
        self.assertCountEqual(declared, [*OF_A_BATCH, *(name for _, names in DRILLS for name in names), *UNTIMED])

    def assert_is_caught(self, rule, fault, place):
        kernel = usable_kernels()[-1]
        result = bench("--kernel", kernel, "--rule", rule, fault=fault, status=1)
        self.assertIn(f"{kernel}, {rule}, {fault.split()[0]}, in {place}", result.stderr.decode())
        self.assertNotRegex(result.stdout.decode(), r"\d\.\d")

    def test_a_fault_is_named_and_gets_no_figure(self):
        for fault in (*OF_A_BATCH, "count when full"):
            self.assert_is_caught("life", fault, "lane")
        for rule, faults in (*DRILLS, ("life", ("play_small fingerprints", "play_fine reach", "step_panel counts"))):
            for fault in faults:
                self.assert_is_caught(rule, fault, "variant")

    def test_bad_usage_is_refused(self):
        for words in ("--kernel mmx", "--rule chess", "--seed -1", "--seed", "life"):
            self.assertEqual(bench(*words.split(), status=2).stdout, b"")
