"""Files that go to and come from other tools: ABC and NumPy. And files that must survive a failed write."""

import json
import random
import resource
import signal
import subprocess
import time
import unittest

import numpy
from program import BUILD, ProgramTest


def random_circuit(seed: int) -> str:
    """BLIF with names that need escaping in Verilog, and with constant outputs."""
    generator = random.Random(seed)
    nets = ["a", "begin", "b[3]", "7up", "p.q", "x5", "x6", "x7", "x8"]
    lines = [".model source", ".inputs " + " ".join(nets), ".outputs n39 n38 zero one", ".names zero", ".names one\n1"]
    for gate in range(40):
        rows = generator.sample(["0-1 1", "110 1", "-00 1", "011 1", "1-1 1"], 2)
        lines += [f".names {' '.join(generator.sample(nets[-12:], 3))} n{gate}", *rows]
        nets.append(f"n{gate}")
    return "\n".join([*lines, ".end\n"])


class InterchangeTest(ProgramTest):
    def abc(self, script: str) -> str:
        command = ["berkeley-abc", "-c", script]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True).stdout

    def test_abc_proves_our_circuits_equivalent(self):
        for seed in range(3):
            self.write("source.blif", random_circuit(seed))
            for name in ("ours.pla", "ours.blif", "ours.v"):
                self.run_dyadic("convert", "source.blif", "-o", name)
                self.assertIn("Networks are equivalent", self.abc(f"cec source.blif {name}"), name)

    def test_we_read_what_abc_writes(self):
        self.write("source.blif", random_circuit(7))
        self.abc("read source.blif; strash; write_aiger -s abc.aig; write_bench abc.bench; collapse; write_pla abc.pla")
        expected = self.run_dyadic("convert", "source.blif", "--to", "truth").stdout
        for name in ("abc.aig", "abc.bench", "abc.pla"):
            self.assertEqual(self.run_dyadic("convert", name, "--to", "truth").stdout, expected, name)

    def test_numpy_loads_our_arrays(self):
        def load(*options):
            self.run_dyadic("transform", *options, "--hex", "2c", "-o", "s.npy")
            return numpy.load(self.folder / "s.npy").tolist()

        self.assertEqual(load("walsh"), [2, 2, 2, 2, -2, -2, 6, -2])
        self.assertEqual(load("reed-muller"), [0, 0, 1, 0, 0, 1, 1, 1])
        self.assertEqual(load("walsh", "--largest", "2"), [(6, 6), (0, 2)])
        self.assertEqual(load("walsh", "--scale", "1/n", "--order", "paley")[:4], [0.25, -0.25, 0.25, 0.75])
        conventions = json.loads((self.folder / "s.npy.json").read_text())["conventions"]
        self.assertEqual((conventions["order"], conventions["scale"]), ("paley", "1/n"))
        self.assertEqual(self.json("transform", "walsh", "--inverse", "s.npy")["values"], [1, 1, -1, -1, 1, -1, 1, 1])
        self.assertEqual(self.run_dyadic("convert", "s.npy", "--to", "hex").stdout, "0x2c\n")

    def test_we_load_numpy_s_arrays(self):
        bits = numpy.array([0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1, 1, 0, 0, 0])
        numpy.packbits(bits, bitorder="little").tofile(self.folder / "f.bin")
        self.assertEqual(self.run_dyadic("convert", "f.bin", "--to", "hex").stdout, "0x1af0\n")
        for kind in ("?", "u1", ">i2", "<u4", ">u8", "<f4", ">f8"):
            for array in (bits, numpy.asfortranarray(bits.reshape(2, 4, 2))):
                numpy.save(self.folder / "f.npy", array.astype(kind))
                self.assertEqual(self.run_dyadic("convert", "f.npy", "--as=table", "--to=hex").stdout, "0x1af0\n")
        numpy.save(self.folder / "v.npy", numpy.array([3, -1], dtype="i1"))
        self.assertEqual(self.json("transform", "walsh", "v.npy")["values"], [2, 4])
        whole = (self.folder / "v.npy").read_bytes()
        for length in range(0, len(whole), 3):
            self.assertIn("cut.npy: byte", self.refusal("analyze", self.write("cut.npy", whole[:length])))
        numpy.save(self.folder / "c.npy", numpy.array([1j, 1]))
        self.assertIn("c16", self.refusal("analyze", "c.npy"))

    def test_a_full_disk_leaves_the_old_file_whole(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.write("s.csv", "old")
        done = self.run_dyadic("transform", "walsh", "--random", "12", "-o", "s.csv", status=1, preexec_fn=cap)
        self.assertIn("s.csv: cannot write", done.stderr)
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()}, {"s.csv": "old"})

    def test_a_signal_leaves_the_old_file_whole(self):
        for sent, files_left in ((signal.SIGINT, 1), (signal.SIGKILL, 2)):
            self.write("s.tex", "old")
            command = [BUILD / "bin" / "dyadic", "transform", "walsh", "--random=24", "--device=cpu", "-o", "s.tex"]
            with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and len(list(self.folder.iterdir())) == 1:
                    time.sleep(0.01)
                process.send_signal(sent)
            self.assertNotEqual(process.returncode, 0)
            self.assertEqual((self.folder / "s.tex").read_text(), "old")
            self.assertEqual(len(list(self.folder.iterdir())), files_left)


if __name__ == "__main__":
    unittest.main()
