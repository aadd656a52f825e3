"""A real terminal for tests: a shell in a tmux server of the test's own, on a socket in the test's folder."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import time

from support import GOL, GolTest, Layout, require, run

PATIENCE = 30
PROMPT = "ready>"


def end_session(leader):
    """Kills what is left of a session that the test started. Jobs and ranks have process groups of their own."""
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with contextlib.suppress(ProcessLookupError):
            if os.getsid(pid) == leader:
                os.kill(pid, signal.SIGKILL)


class TerminalTest(GolTest):
    def setUp(self):
        super().setUp()
        require(shutil.which("tmux"), "tmux")
        self.environment = {**Layout().environment(), "LC_ALL": "C.UTF-8", "SHELL": "/bin/sh", "HISTFILE": ""}
        for name in ("TMUX", "NO_COLOR", "COLORTERM"):
            self.environment.pop(name, None)
        shell = f"PS1='{PROMPT}' exec bash --norc --noprofile --noediting"
        self.tmux("new-session", "-d", "-x", 80, "-y", 24, "-c", self.folder, shell)
        self.addCleanup(self.close_terminal)
        self.wait_for(PROMPT)
        self.first_state = self.state()

    def close_terminal(self):
        """A hang-up alone would leave an endless game running wherever SIGHUP is ignored, as under nohup."""
        shell = int(self.show("#{pane_pid}"))
        self.tmux("kill-server")
        end_session(shell)

    def tmux(self, *words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.folder / "socket", *words]
        return run(command, env=self.environment).stdout.decode()

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line + "\n")

    def start(self, *arguments, before=""):
        self.enter(f"{before} {shlex.join(map(str, [GOL, *arguments]))}")

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def wait_until(self, look, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            if time.monotonic() > deadline:
                self.fail(f"never saw {what}:\n{self.screen()}")
            time.sleep(0.01)
        return found

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.screen(), re.MULTILINE), pattern)

    def wait_for_shell(self):
        def is_waiting():
            return self.screen().rstrip().endswith(PROMPT) and self.show("#{pane_current_command}") == "bash"

        self.wait_until(is_waiting, "the prompt")

    def show(self, form):
        return self.tmux("display-message", "-p", form).strip()

    def state(self):
        """The second screen, the cursor, wrapping, and all of the terminal's modes."""
        modes = run(["stty", "-g", "-F", self.show("#{pane_tty}")]).stdout
        return self.show("#{alternate_on} #{cursor_flag} #{wrap_flag}"), modes

    def assert_ends(self, status):
        """The last command exits with `status`, and leaves the terminal as it was."""
        self.wait_for_shell()
        self.assertEqual(self.state(), self.first_state)
        self.enter("echo status $?.")
        self.assertEqual(int(self.wait_for(r"status (\d+)\.\n" + PROMPT + r"\s*\Z")[1]), status, self.screen())
