"""How a program that leaves MPI to gol starts, with and without a launcher."""

import os
import sys
import unittest

from support import MPIEXEC, messages, records, require, run

PROBE = os.environ["TEAM_PROBE"]
CPUS = sorted(os.sched_getaffinity(0))[:2]
# Stays the program's parent, as `time` does.
WAITING = ["sh", "-c", '"$@"; exit $?', "sh"]
# Binds each rank to a CPU of its own, as a launcher would.
BINDING = [sys.executable, "-c", """import os, sys
rank = int(os.environ.get("OMPI_COMM_WORLD_RANK") or os.environ["PMI_RANK"])
os.sched_setaffinity(0, [sorted(os.sched_getaffinity(0))[rank]])
os.execvp(sys.argv[1], sys.argv[1:])"""]

needs_mpi = unittest.skipUnless(MPIEXEC, "this build has no MPI")


def probe(*arguments, ranks=0, status=0, wrapper=(), **settings):
    """Runs on two CPUs at most, so that three ranks crowd any machine."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OMP_")}
    environment.update(settings, OMPI_MCA_hwloc_base_binding_policy="none")
    launcher = [*MPIEXEC, "-n", ranks] if ranks else []
    command = ["taskset", "-c", ",".join(map(str, CPUS)), *launcher, *wrapper, PROBE, *arguments]
    return run(command, env=environment, status=status, timeout=60)


def team(*arguments, **how):
    (record,) = records(probe(*arguments, **how).stdout)
    return record


class Alone(unittest.TestCase):
    def test_mpi_stays_off_even_in_a_batch_script(self):
        found = team(SLURM_PROCID="0", SLURM_NTASKS="4")
        self.assertEqual((found["mpi"], found["ranks"], found["threads"]), (0, 1, len(CPUS)))

    def test_the_user_chooses_the_threads(self):
        self.assertEqual(team(OMP_NUM_THREADS="7")["threads"], 7)
        self.assertEqual(team(OMP_NUM_THREADS="7", OMP_THREAD_LIMIT="3")["threads"], 3)

    def test_a_bad_override_is_named(self):
        (message,) = messages(probe(GOL_MPI="maybe", status=1).stderr)
        self.assertIn("GOL_MPI is 'maybe'", message)

    def test_the_second_process_reports_when_the_first_is_told_of_no_other(self):
        leaky = {"LSAN_OPTIONS": "detect_leaks=0"}  # Open MPI leaks, which must not change the status
        (message,) = messages(probe(PALS_RANKID="1", status=1, **leaky).stderr)
        self.assertIn("launcher started at least 2 processes", message)
        self.assertEqual(messages(probe(PALS_RANKID="2", status=1, **leaky).stderr), [])

    @unittest.skipIf(MPIEXEC, "this build has MPI")
    def test_a_build_without_mpi_refuses_a_launcher_once(self):
        (message,) = messages(probe(PMI_RANK="0", PMI_SIZE="2", status=1).stderr)
        self.assertIn("libopenmpi-dev", message)
        self.assertEqual(messages(probe(PMI_RANK="1", PMI_SIZE="2", status=1).stderr), [])
        self.assertEqual(team(PMI_RANK="0", PMI_SIZE="1")["ranks"], 1)


@needs_mpi
class Launched(unittest.TestCase):
    def test_a_lone_rank_has_all_cpus_even_with_pinned_threads(self):
        found = team(ranks=1, OMP_PROC_BIND="true")
        self.assertEqual((found["mpi"], found["threads"]), (1, len(CPUS)))

    def test_crowded_ranks_get_one_thread_and_sleep_while_they_wait(self):
        self.assertEqual(team("wait", ranks=3), {"mpi": 1, "ranks": 3, "threads": 1, "sleepers": 2, "policy": ""})

    def test_crowded_threads_sleep_too(self):
        found = team("wait", ranks=2, OMP_NUM_THREADS="2")
        self.assertEqual(found, {"mpi": 1, "ranks": 2, "threads": 2, "sleepers": 1, "policy": "passive"})

    def starts(self, key, **how):
        return [rank[key] for rank in records(probe("start", ranks=2, **how).stdout)]

    def test_a_restart_keeps_the_cpus_and_the_signals(self):
        expected = {"node_size": 2, "crowded": 1, "restarted": 1, "cpus": len(CPUS), "pending": 1}
        listed = ",".join(f"{{{cpu}}}" for cpu in CPUS)
        for pinning in ({}, {"OMP_PLACES": "cores"}, {"OMP_PLACES": listed}, {"OMP_PROC_BIND": "true"}):
            with self.subTest(**pinning):
                ranks = records(probe("start", ranks=2, OMP_NUM_THREADS="2", **pinning).stdout)
                self.assertEqual(ranks, [expected] * 2)

    def test_wrappers_do_not_crowd_a_well_bound_job(self):
        require(len(CPUS) == 2, "two CPUs")
        for wrappers in (0, 1, 3):
            with self.subTest(wrappers=wrappers):
                large = {"PADDING": "x" * 20000}  # as the environment is where modules are loaded
                found = self.starts("crowded", wrapper=BINDING + WAITING * wrappers, OMP_NUM_THREADS="1", **large)
                self.assertEqual(found, [0, 0])

    def test_wrappers_do_not_hide_a_crowd(self):
        self.assertEqual(self.starts("restarted", wrapper=WAITING * 2, OMP_NUM_THREADS="2"), [1, 1])

    def test_the_override_makes_separate_copies(self):
        self.assertEqual([copy["mpi"] for copy in records(probe(ranks=2, GOL_MPI="0").stdout)], [0, 0])

    def test_a_launcher_that_mpi_does_not_hear_is_refused(self):
        claims_three = ["env", "-u", "OMPI_COMM_WORLD_SIZE", "PMI_RANK=0", "PMI_SIZE=3"]
        if b"HYDRA" in run([*MPIEXEC, "--version"]).stdout:
            command = ["env", "OMPI_COMM_WORLD_SIZE=3", PROBE]
        else:
            command = [*MPIEXEC, "-n", 1, *claims_three, PROBE]
        (message,) = messages(run(command, status=1).stderr)
        self.assertIn("the launcher started 3 processes", message)

    def test_a_broken_contract_ends_all_ranks(self):
        result = probe("break", ranks=3, status=None)
        self.assertNotEqual(result.returncode, 0)
        self.assertNotIn(b"ranks", result.stdout)
        (message,) = messages(result.stderr)
        self.assertIn("main: broken precondition", message)
