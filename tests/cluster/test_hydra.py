"""MPICH's launcher in both of its modes, whichever MPI gol was built with."""

from support import GOL, GolTest, Layout, messages, run, run_gol

GAME = ("--random", "200x200", "--generations", "40", "--format", "json")


class Hydra(GolTest):
    def test_ranks_play_one_game_or_are_refused_once(self):
        fits = b"MPICH" in run_gol("--version").stdout
        for mode in ([], ["-pmi-port"]):
            with self.subTest(mode=mode):
                command = ["mpiexec.hydra", *mode, "-iface", "lo", "-n", 2, GOL, *GAME, "--timing"]
                done = run(command, env=Layout().environment(), status=None, timeout=60)
                self.assertEqual(done.returncode == 0, fits, done.stderr)
                if fits:
                    self.assert_same_bytes(done.stdout, run_gol(*GAME).stdout)
                    self.assertIn(b"2 ranks of 1 thread", done.stderr)
                else:
                    self.assertEqual(done.stdout, b"")
                    (message,) = messages(done.stderr)
                    self.assertIn("2 processes, but MPI sees each one alone", message)

    def test_the_refusal_comes_once_wherever_the_ranks_are(self):
        fits = b"MPICH" in run_gol("--version").stdout
        for hosts in "localhost:1,127.0.0.1:2", "localhost,127.0.0.1":
            launcher = ["mpiexec.hydra", "-pmi-port", "-iface", "lo", "-launcher", "fork", "-hosts", hosts, "-n", 3]
            done = run([*launcher, GOL, *GAME], env=Layout().environment(), status=None, timeout=60)
            self.assertEqual((done.returncode == 0, len(messages(done.stderr))), (fits, 0 if fits else 1), done.stderr)
