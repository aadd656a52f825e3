"""What the release leaves of a game that it stops, and how today's gol must finish it."""

import struct

from builds import released_gol
from comparison import ComparisonTest, outcome_of
from support import GOL, Layout

STOPPED = 75
# A limit that has passed before the play begins, so that each run makes exactly one pass.
ONE_PASS = "--time-limit 0.000001s"
FILES = "--stats s.csv --every 3 --save a.rle -o out"


def sections(checkpoint):
    """The contents of a checkpoint by tag."""
    (count,) = struct.unpack_from("<Q", checkpoint, 24)
    offset = 32 + 32 * count
    found = {}
    for tag, _, size, _ in struct.iter_unpack("<8sqQQ", checkpoint[32:offset]):
        found[tag.rstrip(b"\0").decode()] = checkpoint[offset:offset + size]
        offset += size
    return found


class ResumingTest(ComparisonTest):
    def stops(self, game, layout=Layout()):
        """The files that the release leaves after each pass of a game, and last at its end."""
        left = None
        while left is None or left.status == STOPPED:
            command = f"gol {game} {FILES} --checkpoint c.ckpt {ONE_PASS}"
            left = outcome_of(released_gol(), command, layout, left and left.files)
            self.assertIn(left.status, (0, STOPPED), left.stderr)
            yield {name: left.files[name] for name in ("c.ckpt", "s.csv")}

    def assert_finishes(self, game, files, source, layout):
        """Today's gol goes on from `files`, and leaves those of the release's unbroken run of `game`."""
        with self.subTest(game=game, source=source, layout=layout, play=sections(files["c.ckpt"])["PLAY"].hex()):
            unbroken = outcome_of(released_gol(), f"gol {game} {FILES}")
            resumed = outcome_of(GOL, f"gol {source} {FILES}", layout, files)
            self.assertEqual((unbroken.status, resumed.status), (0, 0), resumed.stderr)
            self.assertIn(b"resuming", resumed.stderr)
            self.assertEqual(resumed.stderr.count(b"warning"), unbroken.stderr.count(b"warning"), resumed.stderr)
            self.assert_same_files(resumed.files, {**unbroken.files, "c.ckpt": None})
