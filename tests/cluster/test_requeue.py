"""What jobs/long-run.slurm does after status 75 when the controller is slow or unwilling. No Slurm takes part."""

import os

from support import GOL, ROOT, GolTest, run

# Each call takes the next line of `answers`: a failure, or what it prints.
SCONTROL = """#!/bin/sh
echo "$*" >>calls
answer=$(sed -n "$(wc -l <calls)p" answers)
[ "${answer:-fail}" != fail ] && printf 'JobId=7 JobName=JobState=RUNNING\\n   %b\\n' "$answer"
"""
RUNNING = r"JobState=RUNNING Reason=None\n   Requeue=1"


class Requeue(GolTest):
    def play(self, *answers, status, **env):
        """Returns the jobs that the script asked to requeue, and what it said."""
        for name, text in ("scontrol", SCONTROL), ("srun", "#!/bin/sh\nexit 75\n"), ("sleep", "#!/bin/sh\n"):
            self.write(name, text).chmod(0o755)
        self.write("answers", "\n".join(["fail", *answers, ""]))  # the first call only looks for the script's folder
        env = {"PATH": f"{self.folder}:{os.environ['PATH']}", "GOL": str(GOL), "SLURM_JOB_ID": "7", **env}
        done = run([ROOT / "jobs/long-run.slurm"], env=env, cwd=self.folder, status=status)
        calls = [call.split() for call in (self.folder / "calls").read_text().splitlines()]
        return [call[1] for call in calls if call[0] == "requeue"], done.stderr.decode()

    def test_failed_and_empty_answers_are_asked_for_again(self):
        self.assertEqual(self.play("fail", "nothing", RUNNING, "fail", RUNNING, "done", status=0)[0], ["7", "7"])

    def test_a_controller_that_never_answers_is_reported(self):
        requeued, said = self.play(status=75)
        self.assertEqual(requeued, [])
        self.assertIn("unfinished, but Slurm could not be brought to requeue job 7", said)

    def test_a_job_that_is_ending_is_left_to_end(self):
        requeued, said = self.play("fail", "JobState=COMPLETING Reason=None", RUNNING, status=75)
        self.assertEqual(requeued, [])
        self.assertIn("job 7 is COMPLETING", said)

    def test_a_job_that_may_not_be_requeued_says_so(self):
        self.assertIn("may not be requeued", self.play(RUNNING.replace("=1", "=0"), status=75)[1])

    def test_an_arrays_last_task_requeues_only_itself(self):
        requeued, _ = self.play(RUNNING, "done", status=0, SLURM_ARRAY_JOB_ID="7", SLURM_ARRAY_TASK_ID="3")
        self.assertEqual(requeued, ["7_3"])
