"""Runs the manual's console blocks. In their output, three dots stand for any text."""

import re
import shlex
import unittest
from pathlib import Path

from program import ProgramTest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


class ManualTest(ProgramTest):
    def test_commands_print_what_the_manual_shows(self):
        blocks = [block for page in PAGES for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)]
        calls = [call.split("\n", 1) for block in blocks for call in block.split("$ dyadic ")[1:]]
        self.assertGreaterEqual(len(calls), 10)
        for command, shown in calls:
            with self.subTest(command):
                pattern = ".*".join(re.escape(part) for part in shown.split("..."))
                self.assertRegex(self.run_dyadic(*shlex.split(command)).stdout, f"(?s)^{pattern}$")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                    anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, anchors, page.name)


if __name__ == "__main__":
    unittest.main()
