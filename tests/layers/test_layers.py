"""Includes point one way, and the jobs that belong to one layer stay there."""

import re
import unittest

from support import ROOT

# What each layer may include besides itself and the public headers, which in turn include no layer.
BELOW = {
    "base": set(),
    "kernel": {"base"},
    "grid": {"kernel", "base"},
    "comm": {"base"},
    "formats": {"base"},
    "sim": {"comm", "grid", "kernel", "formats", "base"},
    "cli": {"base"},
    "gol": set(),
}
KNOW_RANKS = {"comm", "sim", "cli", "gol"}
ALLOCATION = r"(?<![\w>.])(malloc|calloc|realloc|aligned_alloc|posix_memalign|strdup|strndup|asprintf|free)\("


def faults(path, text):
    """`path` is from the top of the tree, such as src/sim/game.c or include/gol/game.h."""
    layer = path.split("/")[1]
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S)
    for header in re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', code, flags=re.M):
        folder = header.split("/")[0]
        if ".." in header or (folder in BELOW and folder not in {layer, "gol", *BELOW[layer]}):
            yield f"{path} includes {header}"
        if header in ("mpi.h", "gol/mpi.h") and layer != "comm" and path != "include/gol/mpi.h":
            yield f"{path} includes {header}, which is for src/comm"
    if layer not in KNOW_RANKS and re.search(r"\bgol_team\w*", code):
        yield f"{path} knows of ranks"
    if layer != "base" and re.search(ALLOCATION, code):
        yield f"{path} allocates without base/memory.h"


class LayersTest(unittest.TestCase):
    def test_the_tree(self):
        files = [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("src/**/*.inc"), *ROOT.glob("include/gol/*.h")]
        paths = {str(file.relative_to(ROOT)): file for file in files}
        self.assertEqual({path.split("/")[1] for path in paths}, set(BELOW))
        self.assertEqual([fault for path, file in paths.items() for fault in faults(path, file.read_text())], [])

    def test_each_kind_of_fault_is_seen(self):
        for path, text in (
            ("src/kernel/a.c", '#include "grid/stripe.h"'),
            ("src/cli/a.c", '#include "sim/game.h"'),
            ("src/grid/a.c", '#  include "../sim/game.h"'),
            ("include/gol/a.h", '#include "base/error.h"'),
            ("src/sim/a.c", "#include <mpi.h>"),
            ("src/formats/a.c", "int rank = gol_team_rank(team);"),
            ("src/cli/a.c", "char *text = malloc(1);"),
        ):
            with self.subTest(text=text):
                self.assertEqual(len(list(faults(path, text))), 1)
