"""Golly's own patterns reach the same population in gol as in bgolly.

Every eighth is played; GOL_TEST_ALL_PATTERNS=1 plays them all, which takes up to 4 GB.
"""

import os
import re
import resource
import sys

from golly import PATTERNS, population_after, require_golly, text_of
from support import GolTest, messages, records, run_gol

GENERATIONS = 300
EVERY_PATTERN = bool(os.environ.get("GOL_TEST_ALL_PATTERNS"))
MEMORY_CAP = 4 * 10**9 if EVERY_PATTERN else 3 * 10**8
# Golly plays B0 as another rule.
PLAYABLE = re.compile(r"(B[1-8]*(/S[0-8]*)?|S[0-8]*/B[1-8]*|[0-8]*/[1-8]*)(:[PT][1-9]\d*,[1-9]\d*)?", re.I)


def rule_of(path):
    form = r"^x *=.*rule *= *(\S+)" if ".rle" in path.suffixes else r"^#R +(\S+)"
    found = re.search(form, text_of(path), re.M)
    return found[1] if found else "B3/S23"


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


class CollectionTest(GolTest):
    @classmethod
    def setUpClass(cls):
        require_golly()
        files = sorted(path for path in PATTERNS.rglob("*") if {".rle", ".mc", ".lif"} & set(path.suffixes))
        cls.rules = {path: rule_of(path) for path in (files if EVERY_PATTERN else files[::8])}

    def play(self, path):
        options = ["--generations", GENERATIONS, "--no-cycle-check", "--format", "json"]
        return run_gol(*options, path, status=None, preexec_fn=cap_memory)

    def test_playable_patterns_agree_or_lack_room(self):
        playable = [path for path, rule in self.rules.items() if PLAYABLE.fullmatch(rule)]
        refused = []
        for path in playable:
            with self.subTest(pattern=path.name):
                done = self.play(path)
                if done.returncode == 0:
                    self.assertEqual(records(done.stdout)[0]["population"], population_after(path, GENERATIONS))
                else:
                    refused.append(path.name)
                    self.assertEqual(done.returncode, 1)
                    self.assertRegex(messages(done.stderr)[-1], r"needs? .*(rows|memory|iB)|out of memory")
        print(f"{len(playable) - len(refused)} played, {len(refused)} refused: {refused}", file=sys.stderr)
        self.assertGreater(len(playable), 170 if EVERY_PATTERN else 15)
        self.assertLessEqual(len(refused), 0 if EVERY_PATTERN else 1)

    def test_other_rules_are_refused_by_name(self):
        others = {path: rule for path, rule in self.rules.items() if not PLAYABLE.fullmatch(rule.replace("B0", "B"))}
        self.assertGreater(len(others), 10)
        for path, rule in others.items():
            with self.subTest(pattern=path.name):
                done = self.play(path)
                self.assertEqual((done.returncode, done.stdout), (1, b""))
                self.assertIn(f"'{rule}'", messages(done.stderr)[0])
