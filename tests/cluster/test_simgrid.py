"""The real program, built with SimGrid's smpicc, on up to 1,024 simulated hosts. No figure depends on a real clock."""

import math
import os
import pathlib
import unittest

from simulation import HOSTS, build, simulate
from support import run_gol


class SimulatedHosts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = build(pathlib.Path(os.environ["GOL_SIMGRID_BUILD"]), "MinSizeRel")  # the quickest to build

    def play(self, hosts, rows, cols, *options):
        """Each host gets `rows` rows, and the report must be that of one ordinary rank."""
        game = ["--random", f"{rows * hosts}x{cols}", "--generations", "48", "--format", "json", *options]
        outcome = simulate(self.program, hosts, game)
        self.assertEqual(outcome.report, run_gol(*game).stdout.decode())
        return outcome

    def test_a_thousand_hosts_agree_with_one_and_none_bears_their_number(self):
        few, many = self.play(8, 64, 256), self.play(HOSTS, 64, 256)
        self.assertEqual(many.memory - few.memory, 8 * (HOSTS - 8))  # the partition has a word for each rank
        # Each doubling adds a round to the sum (a message each way) and one to the root's broadcast.
        self.assertGreaterEqual(few.messages_a_pass, 4)
        self.assertLessEqual(many.messages_a_pass - few.messages_a_pass, 3 * math.log2(HOSTS / 8))

    def test_viruses_walk_around_a_torus_of_many_hosts(self):
        self.play(100, 16, 130, "--rule", "extended", "--viruses", "5000", "--virus-move", "walk", "--edges", "wrap")

    def test_a_host_bears_its_share_of_a_swarm_and_few_viruses_send_nothing(self):
        for move in ("jump", "walk"):
            game = ("--rule", "extended", "--edges", "wrap", "--virus-move", move, "--viruses")
            few, many = (self.play(hosts, 512, 2048, *game, str(3000 * hosts)) for hosts in (2, 8))
            self.assertLess(many.seconds_a_generation, 1.15 * few.seconds_a_generation)
            self.assertLess(many.memory, 1.15 * few.memory)
        without, with_few = (self.play(8, 64, 256, *game, count) for count in ("1", "256"))
        self.assertEqual(with_few.messages_a_pass, without.messages_a_pass)

    def test_simulated_time_is_repeatable_and_scales(self):
        alone, spread = self.play(1, 4096, 4096), self.play(8, 4096, 4096)
        self.assertEqual(self.play(8, 4096, 4096), spread)
        self.assertAlmostEqual(alone.seconds_a_generation * 200e9 / 4096**2, 1, delta=0.01)  # a host's rate
        self.assertTrue(0.9 < alone.seconds_a_generation / spread.seconds_a_generation < 1, (alone, spread))
