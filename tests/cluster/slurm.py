"""A real Slurm with two nodes on this machine. Its ports are fixed, so it runs under in-namespace."""

import os
import pathlib
import pty
import re
import select
import socket
import subprocess
import tempfile
import time

from support import run

PATIENCE = 150
NODES = ("n1", "n2")
# More CPUs than the machine may have, so that jobs need not wait for each other.
CONFIGURATION = """\
ClusterName=gol
SlurmctldHost={host}(127.0.0.1)
AuthInfo=socket={state}/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={state}/controller
SlurmctldPidFile={state}/controller.pid
SlurmdPidFile={state}/%n.pid
SlurmdSpoolDir={state}/%n
TmpFS={state}/%n-tmp
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=3
NodeName=n[1-2] NodeAddr=127.0.0.1,127.0.0.1 Port=17001-17002 CPUs=8
PartitionName=all Nodes=ALL Default=YES
"""
# The two nodes' shared-memory files would collide.
OPEN_MPI_OVER_TCP = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,tcp",
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}
ENDED = ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "NODE_FAIL")


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {PATIENCE} s for {what}")
        time.sleep(0.1)


class Slurm:
    """`stop` also cleans up after a `start` that failed."""

    def __init__(self):
        if not os.environ.get("GOL_TEST_ISOLATED"):
            raise RuntimeError("start this test with tests/cluster/in-namespace")
        self.folder = tempfile.TemporaryDirectory(prefix="gol-slurm-")
        self.state = pathlib.Path(self.folder.name)
        self.daemons = []
        foreign = ("GOL", "SLURM", "SBATCH", "SRUN", "SQUEUE", "SINFO", "SCANCEL", "PMI", "OMP")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        self.env |= {**OPEN_MPI_OVER_TCP, "SLURM_CONF": str(self.state / "slurm.conf"), "OMP_WAIT_POLICY": "passive"}

    def start(self):
        state = self.state
        for name in ("controller", *NODES, *(f"{node}-tmp" for node in NODES)):
            (state / name).mkdir()
        (state / "slurm.conf").write_text(CONFIGURATION.format(host=socket.gethostname().split(".")[0], state=state))
        self.call("mungekey", "--create", f"--keyfile={state}/munge.key")
        self.start_daemon("munged", "--foreground", "--force", f"--key-file={state}/munge.key",
                          f"--socket={state}/munge.socket", f"--pid-file={state}/munge.pid",
                          f"--seed-file={state}/munge.seed")
        wait_until(lambda: self.is_up() and (state / "munge.socket").exists(), "munged")
        self.start_daemon("slurmctld", "-D")
        for node in NODES:
            self.start_daemon("slurmd", "-D", "-N", node)
        idle = ["idle"] * len(NODES)
        wait_until(lambda: self.is_up() and self.call("sinfo", "-hNo", "%T", status=None).split() == idle, "the nodes")

    def start_daemon(self, *command):
        with open(self.state / "daemons.log", "ab") as log:
            daemon = subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.daemons.append(daemon)

    def is_up(self):
        for daemon in self.daemons:
            if daemon.poll() is not None:
                raise AssertionError(f"{daemon.args[0]} ended:\n{(self.state / 'daemons.log').read_text()[-3000:]}")
        return True

    def stop(self):
        for daemon in reversed(self.daemons):
            daemon.terminate()
            try:
                daemon.wait(timeout=10)
            except subprocess.TimeoutExpired:
                daemon.kill()
                daemon.wait()
        self.folder.cleanup()

    def call(self, *command, env=None, **how):
        return run(command, env={**self.env, **(env or {})}, timeout=PATIENCE, **how).stdout.decode()

    def type_into(self, command, line, **how):
        """Runs a command on a terminal, where a line is typed. The terminal is not read, so it must print little."""
        keyboard, terminal = pty.openpty()
        try:
            with subprocess.Popen(command, env=self.env, stdin=terminal, stdout=terminal, stderr=terminal,
                                  start_new_session=True, **how) as process:
                try:
                    wait_until(lambda: select.select([keyboard], [], [], 0)[0], "a prompt")
                    os.write(keyboard, f"{line}\n".encode())
                    process.wait(timeout=PATIENCE)
                finally:
                    process.kill()
        finally:
            os.close(keyboard)
            os.close(terminal)

    def submit(self, *arguments, **how):
        """Returns the job's number."""
        return self.call("sbatch", "--parsable", *arguments, **how).strip()

    def field(self, job, name):
        """Its values for a job, or for each task of an array."""
        return re.findall(rf"(?<!\S){name}=(\S*)", self.call("scontrol", "show", "job", job))

    def finish(self, job):
        """Waits for a job's end, and returns its distinct exit codes as STATUS:SIGNAL."""
        wait_until(lambda: all(state in ENDED for state in self.field(job, "JobState")), f"the end of job {job}")
        return set(self.field(job, "ExitCode"))

    def wait_for_requeue(self, job):
        """Returns when the job is back in the queue, or has ended instead."""
        def is_back():
            state, restarts = self.field(job, "JobState")[0], self.field(job, "Restarts")[0]
            return state in ENDED or (state == "PENDING" and restarts != "0")
        wait_until(is_back, f"job {job} to be requeued")
