"""Includes run one way between the folders."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What each folder may include beside itself; a longer path overrides a shorter one.
COMPUTE = ["engine/core", "engine/compute"]
ALLOWED = {
    "engine/core": [],
    "engine/circuit": ["engine/core"],
    "engine/compute": ["engine/core"],
    "engine/backends": [*COMPUTE, "kernels"],
    "engine/analysis": [*COMPUTE, "kernels"],
    "engine/bench": [*COMPUTE, "engine/analysis"],
    "engine/report": [*COMPUTE, "engine/analysis", "engine/bench"],
    "engine/io": [*COMPUTE, "engine/analysis", "engine/bench", "engine/circuit"],
    # Reading a function back from its spectrum is a transform, and no device has been chosen yet.
    "engine/io/read/spectrum_file.cpp": ["engine/io", *COMPUTE, "engine/analysis", "engine/backends/cpu"],
    "kernels": [],
    "include": [],
    "library": ["include", "engine"],
    "ui": [*COMPUTE, *(f"engine/{name}" for name in ("analysis", "bench", "circuit", "io", "report"))],
    "app/setup": ["engine"],
    "app/cli": ["engine", "app/setup"],
    "app/mpi": ["engine", "app/cli"],
    "app/workbench": ["engine", "app/setup", "ui"],
}


def includes(pattern):
    for top in {folder.split("/")[0] for folder in ALLOWED}:
        for path in (ROOT / top).rglob("*"):
            if path.suffix in (".h", ".cpp", ".cu"):
                for header in re.findall(f"^#include {pattern}", path.read_text(), re.MULTILINE):
                    yield path.relative_to(ROOT), Path(header)


class LayoutTest(unittest.TestCase):
    def test_includes_run_one_way(self):
        found = list(includes('"(.*)"'))
        self.assertGreater(len(found), 500)
        for path, header in found:
            own = max((folder for folder in ALLOWED if path.is_relative_to(folder)), key=len)
            self.assertTrue(any(map(header.is_relative_to, [own, *ALLOWED[own]])), f"{path} includes {header}")

    def test_libraries_stay_in_their_folders(self):
        for pattern, folders in (
            (r"<(Q\w+)>", ("ui", "app/workbench")),
            (r"<(QChart\w*|Q\w+Series|Q\w+Axis)>", ("ui/plots",)),
            (r"<(mpi\.h)>", ("app/mpi",)),
            (r"<((?:hwy|Eigen)/.*)>", ("engine/backends/cpu", "engine/circuit")),
        ):
            found = list(includes(pattern))
            self.assertTrue(found, pattern)
            for path, header in found:
                self.assertTrue(any(map(path.is_relative_to, folders)), f"{path} includes {header}")


if __name__ == "__main__":
    unittest.main()
