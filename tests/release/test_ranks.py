"""On ranks, today's gol does what the release does alone, and checkpoints move between the two."""

import itertools

from comparison import STRIPES
from resuming import ResumingTest
from support import Layout

WALKERS = "--random 70x130 --rule extended --viruses 9 --virus-move walk --edges wrap -g 50 --last 2"
SEARCHING = "$INPUTS/glider-torus.rle"


class Ranks(ResumingTest):
    def test_commands(self):
        self.compare_list("ranks", Layout(ranks=2, threads=2), Layout(ranks=3, stripes=True))

    def test_checkpoints_move_to_another_split(self):
        three, two = Layout(ranks=3, stripes=True), Layout(ranks=2, threads=2, stripes=True)
        for game, (writer, reader) in itertools.product((WALKERS, SEARCHING), ((three, STRIPES), (Layout(), two))):
            self.assert_finishes(game, next(self.stops(game, writer)), "--resume c.ckpt", reader)
