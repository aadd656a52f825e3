"""abidiff finds nothing of the released libgol.so.1 changed or removed. Additions are allowed."""

import re
import shutil
import xml.etree.ElementTree as xml

from builds import released, today_with_debug_information
from support import GolTest, require, run


class Abi(GolTest):
    def describe(self, prefix, name):
        """Writes abidw's description of a library, as far as a program that was built against it can see."""
        headers = "".join(header.read_text() for header in prefix.glob("include/gol/*.h"))
        corpus = xml.fromstring(run(["abidw", "--no-show-locs", prefix / "lib/libgol.so.1"]).stdout)

        # What lies behind a handle is private.
        handles = re.findall(r"typedef struct (\w+) \1;", headers)
        for structure in corpus.iter("class-decl"):
            if structure.get("name") in handles:
                structure[:] = []
                structure.attrib.pop("size-in-bits", None)
                structure.set("is-declaration-only", "yes")

        # A program that asks for no version gets the default one, so compare that with the unversioned symbol.
        for element in corpus.iter():
            if element.get("is-default-version") == "yes":
                del element.attrib["version"], element.attrib["is-default-version"]
            if "elf-symbol-id" in element.attrib:
                element.set("elf-symbol-id", element.get("elf-symbol-id").partition("@@")[0])

        # abidiff passes over the types of a symbol that is tied to no declaration, as happens in optimised code.
        symbols = {symbol.get("name") for symbol in corpus.iterfind("elf-function-symbols/elf-symbol")}
        self.assertIn("gol_game_play", symbols)
        for symbol in symbols - {function.get("elf-symbol-id") for function in corpus.iter("function-decl")}:
            function = corpus.find(f".//function-decl[@name='{symbol}']")
            self.assertIsNotNone(function, f"{symbol} has no debug information")
            function.attrib.update({"mangled-name": symbol, "elf-symbol-id": symbol})
        return self.write(name, xml.tostring(corpus))

    def test_nothing_is_changed_or_removed(self):
        require(shutil.which("abidiff"), "abigail-tools")
        old, new = self.describe(released(), "old.abi"), self.describe(today_with_debug_information(), "new.abi")
        done = run(["abidiff", "--no-default-suppression", "--no-added-syms", old, new], status=None)
        self.assertEqual(done.returncode, 0, (done.stdout + done.stderr).decode())
