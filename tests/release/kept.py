"""The files in kept/: a sample of each version of each saved format, as `gol GAME WRITING` of a release made it."""

import collections
import pathlib

KEPT = pathlib.Path(__file__).resolve().parent / "kept"
Sample = collections.namedtuple("Sample", "release name game writing reading")

LIFE = "--random 12x70 --seed 4 --rule B36/S23 --edges wrap"
EXTENDED = "--random 12x70 --seed 5 --rule extended --viruses 30"
WALKERS = f"{EXTENDED} --virus-move walk"
STOP = "-g 50 --every 3 --time-limit 0.000001s"

PATTERNS = [
    Sample("1.0.0", name, game, f"--save {name}", reading) for name, game, reading in (
        ("life-1.rle", f"{LIFE} -g 9", ""),
        ("life-1.rle.gz", f"{LIFE} -g 9", ""),
        ("life-1.cells", f"{LIFE} -g 9", "--size 12x70 --rule B36/S23 --edges wrap"),
        ("life-1.txt", f"{LIFE} -g 9", "--rule B36/S23 --edges wrap"),
        ("extended-1.rle", f"{EXTENDED} -g 9", ""),
        ("old-cycles-1.rle", f"{EXTENDED} --old-cycles 0 -g 9", ""),
        ("extended-1.txt", f"{EXTENDED} -g 9", "--rule extended"),
    )
]
# Each is a CSV, with the checkpoint of the same stem.
RUNS = [
    Sample("1.0.0", f"{stem}.csv", game, f"{STOP} --stats {stem}.csv --checkpoint {stem}.ckpt", "--every 3")
    for stem, game in (("life-1", LIFE), ("walkers-1", WALKERS))
]
SAMPLES = PATTERNS + RUNS
