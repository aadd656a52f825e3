"""jobs/many-nodes.pbs with the variables that PBS would set, and a real launcher. No PBS takes part."""

import shutil

from support import GOL, ROOT, GolTest, Layout, run, run_gol


class PbsScript(GolTest):
    def test_it_starts_a_rank_for_each_line_and_keeps_text_as_text(self):
        name = "-a b;$(touch hacked)*"
        shutil.copy(ROOT / "tests/e2e/cases/classic/sample.txt", self.folder / name)
        env = {
            **Layout(threads=2).environment(),
            "PBS_O_WORKDIR": str(self.folder),
            "PBS_NODEFILE": str(self.write("nodes", "localhost\n" * 3)),
            "PBS_JOBID": "17.server",
            "GOL": str(GOL),
            "GOL_OPTIONS": "--last 2\n --timing --stats *",
            "GOL_INPUT": name,
        }
        self.assertIn(b"3 ranks of 2 threads", run([ROOT / "jobs/many-nodes.pbs"], env=env).stderr)
        expected = run_gol("--last", 2, self.folder / name).stdout
        self.assert_same_bytes((self.folder / "gol-17.report").read_bytes(), expected)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {name, "nodes", "gol-17.report", "*"})
