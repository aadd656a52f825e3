"""The samples in kept/ still open, and hold what the model says. This needs no git history."""

import shutil

from kept import KEPT, PATTERNS, RUNS
from support import GolTest, Layout, records, run_gol, run_model


def record_of(done):
    (record,) = records(done.stdout)
    return record


class KeptSamples(GolTest):
    def test_patterns(self):
        for sample in PATTERNS:
            with self.subTest(sample.name):
                loaded = record_of(run_gol(KEPT / sample.name, *sample.reading.split(), "-g", 0, "--format", "json"))
                saved = record_of(run_model(*sample.game.split(), "--format", "json"))
                keys = {"rows", "cols", "rule", "edges", "population", "checksum"}
                keys |= {"old_cycles", "young", "middle_aged", "old", "infected"}
                if sample.name == "extended-1.txt":
                    keys.remove("checksum")  # the format lacks the cells' hidden counts
                self.assertEqual({key: loaded.get(key) for key in keys}, {key: saved.get(key) for key in keys})

    def test_statistics_go_on_with_their_checkpoint(self):
        for sample in RUNS:
            with self.subTest(sample.name):
                stats = self.write(sample.name, (KEPT / sample.name).read_bytes())
                checkpoint = shutil.copyfile((KEPT / sample.name).with_suffix(".ckpt"), stats.with_suffix(".ckpt"))
                options = [*sample.reading.split(), "--format", "json", "--stats"]
                resumed = run_gol("--resume", checkpoint, *options, stats, layout=Layout(threads=2, stripes=True))
                unbroken = run_model(*sample.game.split(), "-g", 50, *options, self.folder / "model.csv")
                self.assertEqual(record_of(resumed), record_of(unbroken))
                self.assert_same_bytes(stats.read_bytes(), (self.folder / "model.csv").read_bytes(), sample.name)
