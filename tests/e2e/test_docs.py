"""The commands in the README and the docs run as written.

Every block fenced as ```sh runs; one that installs, needs a cluster or a terminal, or takes long is fenced as
```console or ```text. A page's blocks run in order, in one shell and a fresh folder that looks like the repository
after a build, with gol on the PATH.
"""

import os
import pathlib

from support import GOL, MPIEXEC, ROOT, GolTest, Layout, run

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")])
# Status 141 is a writer whose reader, such as head, has seen enough.
STOP_AT_FAILURE = "set -Euo pipefail; trap 's=$?; [ $s = 141 ] || { echo failed at line $LINENO >&2; exit $s; }' ERR"


def commands(page):
    """The page with all but its commands blanked, so that the shell's line numbers are the page's."""
    fence = None
    script = []
    for line in page.splitlines():
        is_fence = line.lstrip().startswith("```")
        if is_fence:
            fence = line.strip() if fence is None else None
        script.append(line if fence == "```sh" and not is_fence else "")
    return "\n".join(script)


class DocsTest(GolTest):
    def run_page(self, text, name, status=0):
        folder = self.folder / name.replace("/", "-")
        for link in ("inputs", "examples", "jobs", "scripts/plot", "build/gol"):
            (folder / link).parent.mkdir(parents=True, exist_ok=True)
            (folder / link).symlink_to(GOL if link == "build/gol" else ROOT / link)
        (folder / "docs").mkdir()
        path = [folder / "build", *(pathlib.Path(word).parent for word in MPIEXEC[:1]), os.environ["PATH"]]
        env = {**Layout().environment(), "PATH": os.pathsep.join(map(str, path))}
        del env["OMP_NUM_THREADS"]
        script = self.write(f"{folder.name}.sh", f"{STOP_AT_FAILURE}; {commands(text)}\nexit 0\n")
        return run(["bash", script], cwd=folder, env=env, status=status)

    def test_every_page(self):
        for page in PAGES:
            name = str(page.relative_to(ROOT))
            with self.subTest(page=name):
                self.run_page(page.read_text(), name)

    def test_a_failing_command_is_found_with_its_line(self):
        page = "Text\n```text\nfalse\n```\n```sh\nyes | head -1\ngol --no-such-option | cat\ntrue\n```\n"
        self.assertIn(b"failed at line 7", self.run_page(page, "broken", status=2).stderr)
