"""Two functions that meet, don't-cares on their way through a derivation, and choices that must not be silent."""

import itertools
import json
import operator
import random
import unittest

from program import ProgramTest

CONNECTIVES = {"--and": operator.and_, "--or": operator.or_, "--xor": operator.xor}


def pla(names, value_at):
    """`value_at` takes the variables by name, and gives 0, 1 or '-'."""
    points = itertools.product((0, 1), repeat=len(names))
    rows = [f"{''.join(map(str, bits))} {value_at(dict(zip(names, bits, strict=True)))}" for bits in points]
    return "\n".join([f".i {len(names)}", ".o 1", ".ilb " + " ".join(names), ".type fd", *rows, ".e\n"])


def random_function(generator, names):
    table = {bits: generator.choice((0, 1, 0, 1, "-")) for bits in itertools.product((0, 1), repeat=len(names))}
    return lambda point: table[tuple(point[name] for name in names)]


def points(names):
    return [{name: x >> i & 1 for i, name in enumerate(names)} for x in range(2 ** len(names))]


def three_valued(connective, *values):
    results = {connective(*choice) for choice in itertools.product(*((0, 1) if v == "-" else (v,) for v in values))}
    return results.pop() if len(results) == 1 else "-"


class MeetingTest(ProgramTest):
    def bits(self, *arguments):
        return self.run_dyadic("convert", *arguments, "--to", "bits").stdout.strip()

    def test_all_ways_to_meet_agree_under_every_option(self):
        generator = random.Random(1)
        for other, is_reversed, completion in itertools.product(("cab", "ca", "pqr"), (False, True), (0, 1)):
            first, second = random_function(generator, "abc"), random_function(generator, other)
            self.write("f.pla", pla("abc", first))
            self.write("g.pla", pla(other, second))
            options = ("--dont-care", str(completion), *["--reverse-variables"] * is_reversed)
            order = points("cba" if is_reversed else "abc")
            f = [first(x) for x in order]
            g = [second(x | {"p": x["a"], "q": x["b"], "r": x["c"]}) for x in order]
            with self.subTest(other=other, options=options):
                for flag, connective in CONNECTIVES.items():
                    expected = "".join(str(three_valued(connective, a, b)) for a, b in zip(f, g, strict=True))
                    self.assertEqual(self.bits("f.pla", flag, "g.pla", *options), expected)
                f, g = ([1 - 2 * (completion if v == "-" else v) for v in values] for values in (f, g))
                correlation = [sum(f[x] * g[x ^ a] for x in range(8)) for a in range(8)]
                self.assertEqual(self.json("correlate", "f.pla", "--with", "g.pla", *options)["values"], correlation)
                (result,) = self.json("analyze", "f.pla", "--compare", "g.pla", *options)["results"]
                self.assertEqual(result["correlation"], correlation[0])

    def test_options_hold_for_both_after_a_derivation_and_are_written_out(self):
        self.write("f.hex", "1af0")
        result = self.json("analyze", "f.hex", "--complement", "--reverse-variables", "--compare", "f.hex")
        self.assertEqual(result["results"][0]["distance"], 16)
        self.assertEqual(result["conventions"]["variable_order"], "first-is-highest-bit")
        digits = self.write("g.txt", "0110")
        (result,) = self.json("analyze", digits, "--format", "hex", "--compare", digits)["results"]
        self.assertEqual((len(result["variables"]), result["distance"]), (4, 0))
        self.assertEqual(self.bits(digits, "--format", "bits", "--xor", self.write("e.txt", "a & b")), "0111")

    def test_wide_circuits_meet_by_their_declared_inputs(self):
        inputs = " ".join(f"a{i}" for i in range(40))
        for k in (1, 2):
            self.write(f"w{k}.blif", f".model m\n.inputs {inputs}\n.outputs y\n.names a0 a{k} y\n11 1\n.end\n")
        (result,) = self.json("analyze", "w1.blif", "--compare", "w2.blif", "--only", "weight")["results"]
        self.assertEqual((result["distance"], result["compared_variables"]), (2, ["a0", "a1", "a2"]))
        self.assertEqual(self.bits("w1.blif", "--xor", "w2.blif"), "00010100")

    def test_names_that_overlap_in_part_need_a_stated_matching(self):
        call = ("--expr", "a & !b", "--xor", self.write("g.expr", "b & !c"))
        self.assertIn("--match", self.refusal("convert", *call, "--to", "bits"))
        self.assertEqual(self.bits(*call, "--match", "position"), "0000")
        self.assertEqual(self.bits(*call, "--match", "name"), "01110100")

    def test_derivations_keep_what_is_open(self):
        self.assertEqual(self.bits("--bits", "0-10", "--complement"), "1-01")
        self.assertEqual(self.bits("--bits", "0-10", "--derivative", "1"), "--11")
        self.assertEqual(self.bits("--bits", "0-10", "--derivative", "0"), "0000")
        self.assertEqual(self.bits("--bits", "0-10", "--restrict", "x0=1"), "-0")
        (result,) = self.json("analyze", "--bits", "0-10", "--complement", "--dont-care", "1")["results"]
        self.assertEqual((result["weight"], result["dont_cares"]), (3, {"count": 1, "value": 1}))

    def test_results_state_their_completion(self):
        box = self.write("dc.pla", ".i 2\n.o 2\n00 -1\n01 10\n.e\n")
        self.assertEqual(self.json("sbox", box, "--dont-care", "1")["dont_cares"], {"count": 1, "value": 1})
        for call in (("sbox", box), ("sbox", box, "--table", "ddt"), ("analyze", box), ("correlate", "--bits", "0-01")):
            self.assertIn("don't-care", self.run_dyadic(*call).stdout.lower())
        (result,) = self.json("analyze", "--bits", "0-01", "--reduce", "--dont-care", "1")["results"]
        self.assertEqual((result["variables"], result["dont_cares"]), (["x0"], {"count": 1, "value": 1}))
        for value, table in (("0", "0x8"), ("1", "0xa")):
            done = self.run_dyadic("screen", "-", "--json", "--dont-care", value, input="0-01\n")
            self.assertEqual(json.loads(done.stdout)["table"], table)
            self.assertIn(f"don't-cares count as {value}", done.stderr)

    def test_an_output_is_never_guessed(self):
        circuit = self.write("n.bench", "INPUT(5)\nINPUT(6)\nOUTPUT(1)\nOUTPUT(2)\n1 = AND(5,6)\n2 = OR(5,6)\n")
        self.assertIn("index:1 or --output name:1", self.refusal("analyze", circuit, "--output", "1"))
        choices = {"0": "0001", "2": "0111", "name:1": "0001", "index:1": "0111"}
        self.assertEqual({choice: self.bits(circuit, "--output", choice) for choice in choices}, choices)


if __name__ == "__main__":
    unittest.main()
