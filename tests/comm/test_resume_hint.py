"""The command that a stopped run prints: harmless on a terminal, and good for a shell."""

import os
import shlex
import unicodedata

from support import GOL, GolTest, Layout, run, run_gol

GAME = ("--random", "200x200", "--generations", "40", "--format", "json")
STOPPED = 75


class ResumeHint(GolTest):
    def stop(self, checkpoint, report, layout=Layout()):
        """Returns the command; decoding it proves that it is valid UTF-8."""
        files = [f"--checkpoint={checkpoint}", f"--output={report}"]
        done = run_gol(*GAME, *files, "--time-limit", "1e-9s", layout=layout, cwd=self.folder, status=STOPPED)
        return done.stderr.partition(b"to go on: ")[2].partition(b"\n")[0].decode()

    def finish(self, command, report, layout=Layout()):
        """Gives the command time enough, and returns what it says."""
        done = run(["bash", "-c", f"{command} --time-limit 1h --timing"], env=layout.environment(), cwd=self.folder)
        self.assert_same_bytes((self.folder / report).read_bytes(), run_gol(*GAME).stdout)
        return done.stderr.decode(errors="replace")

    def test_a_plain_run_names_no_launcher(self):
        self.assertEqual(shlex.split(self.stop("c", "r"))[:3], [str(GOL), "--resume", "c"])

    def test_the_launcher_starts_as_many_ranks_again(self):
        layout = Layout(ranks=3)
        command = self.stop("c", "r", layout)
        self.assertRegex(command, r"^(mpirun -np|mpiexec\.hydra -n) 3 ")
        self.assertIn("3 ranks of 1 thread", self.finish(command, "r", layout))

    def test_controls_and_broken_text_are_escaped_and_name_the_same_files(self):
        names = (b"\xc2\x9b2J\xc2\x80\xc2\x9f", b"\x9b7\xff", b"\xc0\x9b\xed\xa0\x80'\xe2\x82", b"\x1b[0m\n\x7f")
        for name in map(os.fsdecode, names):
            with self.subTest(name=ascii(name)):
                command = self.stop(f"c{name}", f"r{name}")
                self.assertNotIn("Cc", map(unicodedata.category, command))
                self.finish(command, f"r{name}")

    def test_other_characters_stay_readable(self):
        name = "\u00a0\u00db\u751f\U0001f680"  # all but the first hold bytes from the range of C1
        self.assertIn(f"--resume '{name}' ", self.stop(name, "r"))
