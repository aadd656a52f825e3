"""Games and assertions that the program's tests share."""

import os
import random

from support import GolTest, game_file, messages, run_gol

BLINKER = game_file("Blinker", ["   ", "XXX", "   "])
GLIDER_RLE = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
BROKEN = "*Broken\n2 2\nX?\nXX\n"
SHORT = "*Short\n3 3\nXX\n"  # draws a warning
HAS_PICTURES = os.environ.get("GOL_PICTURES", "1") == "1"


def random_games(count, seed=1):
    """Small games of unlike sizes and lengths, so that threads finish them out of order."""
    chance = random.Random(seed)
    games = []
    for number in range(count):
        rows, cols = chance.randint(1, 12), chance.choice([3, 9, 17, 70])
        cells = ["".join(chance.choices(" X", k=cols)) for _ in range(rows)]
        games.append(game_file(f"Game {seed}.{number}" + "!" * (number % 9), cells))
    return games


class CliTest(GolTest):
    def gol(self, *arguments, **how):
        """Runs gol in the test's folder."""
        return run_gol(*arguments, cwd=self.folder, **how)

    def assert_says(self, done, *phrases):
        """gol gave one message for each phrase, in that order."""
        said = messages(done.stderr)
        self.assertEqual(len(said), len(phrases), said)
        for line, phrase in zip(said, phrases):
            self.assertIn(phrase, line)

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())
