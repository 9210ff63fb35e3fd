"""Each limit of docs/limits.md is refused before its memory is taken, and long input overflows no stack."""

import resource
import signal
import subprocess
import unittest

from program import BUILD, ProgramTest

CAP = 256 << 20


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def nested_models(depth, uses):
    """A BLIF file in which each model uses the next so many times."""
    head = ".model m{}\n.inputs a\n.outputs n{}\n.names a n0\n1 1\n"
    text = "".join(
        head.format(level, uses)
        + "".join(f".subckt m{level + 1} a=n{k} n{uses}=n{k + 1}\n" for k in range(uses))
        + ".end\n"
        for level in range(depth)
    )
    return text + f".model m{depth}\n.inputs a\n.outputs n{uses}\n.names a n{uses}\n0 1\n.end\n"


def array_header(shape):
    header = f"{{'descr': '|b1', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header


def identity(bits):
    return "; ".join(f"y{i} = x{i}" for i in range(bits))


FANINS = [f"x{i}" for i in range(17)]
WIDE_LUT = "".join(f"INPUT({x})\n" for x in FANINS) + f"OUTPUT(y)\ny = LUT 0x1 ({', '.join(FANINS)})\n"

FILES = (
    ("f.pla", ".i 1000001\n.o 1\n", "at most 1000000"),
    ("f.pla", ".i 1\n.o 1000001\n", "at most 1000000"),
    ("f.cnf", "p cnf 1000001 1\n1 0\n", "at most 1000000"),
    ("f.aag", "aag 50000001 0 0 1 50000001\n2\n", "at most 50000000"),
    ("f.blif", nested_models(40, 2), "more than 50000000"),
    ("f.blif", nested_models(1001, 1), "1000"),
    ("f.bench", WIDE_LUT, "16"),
    ("f.txt", "(" * 1001 + "a" + ")" * 1001, "1000 deep"),
    ("f.txt", "Tr(" + "(" * 1001 + "x" + ")" * 1001 + ") over GF(2^4)", "1000 deep"),
    ("f.csv", f"0,{1 << 64}", "64"),
    ("f.npy", array_header((1 << 21, 1 << 20)), "too large"),
    ("f.npy", array_header((1,) * 65), "64 dimensions"),
    ("f.anf", "x1000001", "1000000"),
)

CALLS = (
    (("analyze", "--example", "parity:41"), "at most 40"),
    (("analyze", "--example", "parity:40"), "128 GiB"),
    (("analyze", "--field", "Tr(x^3)", "--vars", "25"), "degree 25"),
    (("correlate", "--example", "parity:32"), "would overflow"),
    (("transform", "walsh", "--values", f"{1 << 62},{1 << 62}"), "64-bit integer"),
    (("transform", "walsh", "--random", "13", "--algorithm", "matrix"), "at most 12"),
    (("transform", "walsh", "--values", f"{1 << 53},1", "--algorithm", "matrix"), "would round"),
    (("transform", "walsh", "--random", "20", "--memory-limit", "100"), "smallest batch"),
    (("transform", "walsh", "--random", "4", "--largest", "10000001"), "to 10000000"),
    (("map", "+".join("v" * 501), "--hex", "e8"), "1000 parts"),
    (("analyze", "--random", "17", "--only", "algebraic_immunity"), "at most 16"),
    (("analyze", "--random", "32", "--only", "absolute_indicator"), "31"),
    (("analyze", "--random", "32", "--only", "algebraic_immunity"), "at most 16"),
    (("analyze", "--random", "32", "--compare", "unread.hex"), "31"),
    (("analyze", "--random", "19", "--only", "polarity_costs"), "18"),
    (("sbox", "--expr", identity(25)), "1 to 24 inputs"),
    (("sbox", "--expr", identity(19), "--only", "linearity"), "limit is 2^36"),
    (("sbox", "--expr", identity(19), "--only", "differential_uniformity"), "limit is 2^36"),
    (("sbox", "--expr", identity(17), "--only", "boomerang_uniformity"), "limit is 2^33"),
    (("sbox", "--expr", identity(13), "--table", "ddt", "--csv"), "limit is 2^24"),
    (("screen", "--random", "21"), "to 20"),
    (("screen", "--random", "17", "--kind", "sbox"), "at most 16"),
)


class LimitsTest(ProgramTest):
    def assert_refused(self, call, reason):
        with self.subTest(call=[argument[:40] for argument in call], reason=reason):
            self.assertIn(reason, self.refusal(*call, "--device=cpu", "--threads=1", preexec_fn=capped))

    def test_files_past_a_limit(self):
        for name, content, reason in FILES:
            self.assert_refused(("analyze", self.write(name, content)), reason)
        with (self.folder / "sparse.pla").open("wb") as file:
            file.truncate((8 << 30) + 1)
        self.assert_refused(("analyze", "sparse.pla"), "larger than 8.0 GiB")

    def test_jobs_past_a_limit(self):
        for call, reason in CALLS:
            self.assert_refused(call, reason)

    def test_a_tight_cap_gives_a_result_or_names_the_memory(self):
        for mebibytes in (24, 32, 48, 64):
            for call in (("--random", "22"), ("--random", "13", "--only", "algebraic_immunity")):
                command = ["prlimit", f"--as={mebibytes << 20}", BUILD / "bin" / "dyadic", "analyze", *call]
                done = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
                self.assertIn(done.returncode, range(4), done.stderr)
                self.assertTrue(done.returncode == 0 or "memory" in done.stderr, done.stderr)

    def test_a_small_first_candidate_does_not_size_the_units(self):
        name = self.write("list.txt", "x0*x1 + x2\n" + "x0*x19 + x1\n" * 1500)
        rows = self.run_dyadic(
            "screen", name, "--only=weight", "--rank=weight", "--top=2", "--device=cpu", preexec_fn=capped
        ).stdout
        self.assertEqual([row[:12] for row in rows.splitlines()[1:]], ["2,,20,524288", "3,,20,524288"])

    def test_clashing_names_become_distinct(self):
        name = self.write("m.blif", ".model m\n.inputs a a_2 a_4 a_6\n.outputs a\n.end\n")
        self.assertEqual(self.run_dyadic("convert", name, "--to", "anf").stdout, "a_3(a, a_2, a_4, a_6) = a\n")

    def test_ctrl_c_ends_a_command_whose_reader_has_stalled(self):
        command = [BUILD / "bin" / "dyadic", "transform", "walsh", "--random=20", "--device=cpu"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdout.read(1)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 1)

    def test_long_chains_are_read_or_refused(self):
        count = 200000
        for form, text, weight in (
            ("expr", "!" * count + "a", 1),
            ("expr", "a" + "'" * count, 1),
            ("expr", "a -> " * count + "b", None),
            ("expr", "a <-> " * count + "a", 1),
            ("expr", "a ? b : " * count + "a", None),
            ("expr", "maj(a, b, " * count + "a" + ")" * count, None),
            ("anf", "x0*" * count + "x1", 1),
            ("field", "Tr(" * count + "x" + ")" * count + " over GF(2^3)", None),
            ("field", "Tr(" + "x*" * count + "x) over GF(2^3)", 4),
            ("table", "[" * count + "0, 1" + "]" * count, 1),
        ):
            with self.subTest(text=text[:20]):
                call = ("analyze", self.write("f.txt", text), "--format", form, "--only", "weight")
                if weight is None:
                    self.assertRegex(self.refusal(*call), r"f.txt:1:\d+: ")
                else:
                    self.assertEqual(self.json(*call)["results"][0]["weight"], weight)


if __name__ == "__main__":
    unittest.main()
