"""The command line's contract: fields, formats and exit statuses."""

import csv
import ctypes
import resource
import signal
import subprocess
import time
import unittest

from program import BUILD, ProgramTest

WIDE = ".i 50\n.o 2\n1" + "-" * 48 + "0 10\n" + "1" * 50 + " 01\n"


class CommandsTest(ProgramTest):
    def test_transform_states_its_conventions(self):
        result = self.json("transform", "walsh", "--hex", "2c", "--order", "paley", "--device", "reference")
        self.assertEqual(result["values"], [2, -2, 2, 6, 2, -2, 2, -2])
        self.assertEqual((result["format_version"], result["device"]), (1, "reference"))
        self.assertLessEqual({"order": "paley", "encoding": "pm1"}.items(), result["conventions"].items())

    def test_an_inverse_gives_exact_fractions(self):
        text = self.run_dyadic("transform", "walsh", "--inverse", "--values", "9007199254740993,0", "--csv").stdout
        self.assertTrue(text.endswith("0,4503599627370496.5\n1,4503599627370496.5\n"), text)

    def test_cross_correlation_reads_a_file_and_standard_input(self):
        result = self.json("correlate", "-", "--with", self.write("g.txt", "0010"), input="0100")
        self.assertEqual(result["values"], [0, 0, 0, 4])

    def test_analyze_gives_the_fields_asked_for(self):
        result = self.json("analyze", "--example", "aes", "--output", "1-2", "--only", "nonlinearity,degree")
        self.assertEqual((result["inputs"], result["outputs"]), (8, 8))
        figures = [(r["name"], r["nonlinearity"], r["degree"], "weight" in r) for r in result["results"]]
        self.assertEqual(figures, [("y1", 112, 7, False), ("y2", 112, 7, False)])

    def test_a_wide_output_is_refused_alone(self):
        result = self.json("analyze", self.write("wide.pla", WIDE), status=3)
        self.assertEqual([r["weight"] for r in result["results"]], [1, None])
        self.assertIn("more than the 40 variables", result["refusals"][0])
        self.assertIn("more than the 40 variables", self.refusal("analyze", "wide.pla", "--output", "1"))

    def test_names_stay_text_in_csv(self):
        self.run_dyadic("analyze", self.write("f.pla", '.i 1\n.o 1\n.ob =1+"2",3\n1 1\n'), "-o", "out.csv")
        with (self.folder / "out.csv").open() as file:
            self.assertEqual(next(csv.DictReader(file))["name"], '\'=1+"2",3')

    def test_bench_measures_and_verifies_each_combination(self):
        operations = "walsh,reed-muller,arithmetic,haar,autocorrelation,nonlinearity,copy"
        operations += ",eval-table,eval-fourier,lat,walsh-int32,walsh-real"
        results = self.json("bench", "--operation", operations, "--sizes", "1,9", "--trials", "2")["results"]
        self.assertEqual(len(results), 12 * 2 * 2)
        for result in results:
            self.assertTrue(result["verified"])
            self.assertTrue(0 < result["min_seconds"] <= result["median_seconds"])
        empty = self.json("bench", "--operation", operations, "--sizes", "0", "--device", "cpu", status=3)["results"]
        self.assertEqual([result["operation"] for result in empty if not result["verified"]], ["lat"])
        self.assertIn("memory", self.json("bench", "--sizes", "40", status=3)["results"][0]["skipped"])

    def test_bench_reports_are_compared_and_printed(self):
        self.run_dyadic("bench", "--sizes", "8,10", "--trials", "1", "-o", "<a, b>.json")
        self.run_dyadic("bench", "--sizes", "8,10", "--trials", "1", "--compare", "<a, b>.json", "-o", "r.html")
        page = (self.folder / "r.html").read_text()
        self.assertIn("&#60;a, b&#62;: reference", page)
        self.assertEqual(page.count("<svg"), 3)
        self.assertIn("one run", self.refusal("bench", "--compare", "<a, b>.json", "--json"))
        self.assertIn("r.html: the report is damaged", self.refusal("bench", "--no-run", "--compare", "r.html"))
        if (BUILD / "bin" / "dyadic-workbench").exists():
            self.run_dyadic("bench", "--no-run", "--compare", "<a, b>.json", "-o", "r.pdf")
            self.assertTrue((self.folder / "r.pdf").read_bytes().startswith(b"%PDF"))

    def test_bad_usage_is_status_2(self):
        self.assertIn("--output", self.refusal("transform", "walsh", "--example", "present"))
        self.assertIn("more than one", self.refusal("analyze", "--hex", "8", "--bits", "01"))
        self.assertIn("no function", self.refusal("analyze"))
        self.assertIn("reed-muller", self.refusal("transform", "fourier", "--hex", "8"))
        self.assertIn("--frobnicate", self.refusal("analyze", "--frobnicate"))
        self.assertIn("cpu", self.refusal("analyze", "--hex", "8", "--device", "abacus"))
        self.assertIn(".xlsx", self.refusal("analyze", "--hex", "8", "-o", "out.xlsx"))
        self.assertIn("limit is 99 bytes", self.refusal("transform", "haar", "--random", "20", "--memory-limit", "99"))

    def test_under_a_cap_on_memory_a_spectrum_splits_and_a_table_is_refused(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))

        call = ("transform", "walsh", "--device=cpu", "--threads=1", "--largest=1", "--example")
        self.assertEqual(self.json(*call, "parity:28", preexec_fn=cap)["indices"], [(1 << 28) - 1])
        self.assertIn("2.0 GiB", self.refusal(*call, "parity:34", preexec_fn=cap))

    def test_a_closed_pipe_a_full_disk_and_ctrl_c_lose_nothing(self):
        command = [BUILD / "bin" / "dyadic", "transform", "walsh", "--random", "24", "--device=cpu"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
            job.stdout.close()
            self.assertEqual((job.wait(), job.stderr.read()), (-signal.SIGPIPE, b""))
        self.assertIn("No space left", self.run_dyadic(*command[1:], "-o", "/dev/full", status=1).stderr)
        with open("/dev/full", "w") as full:
            self.assertEqual(subprocess.call([command[0], "--help"], stdout=full, stderr=full), 1)
        for stop, status, parts in (
            (signal.SIGINT, 1, 0),
            (signal.SIGTERM, 1, 0),
            (signal.SIGKILL, -signal.SIGKILL, 1),
        ):
            with subprocess.Popen([*command, "-o", self.write("old.csv", "old")], cwd=self.folder) as job:
                while job.poll() is None and not list(self.folder.glob(".*.part")):
                    time.sleep(0.001)
                job.send_signal(stop)
            self.assertEqual((job.returncode, (self.folder / "old.csv").read_text()), (status, "old"))
            self.assertEqual(len(list(self.folder.glob(".*.part"))), parts)

    def test_a_read_only_folder_is_reported_before_the_work(self):
        def obey_permissions():  # root too: prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE)
            ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)

        self.write("old.json", "old")
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        for command in (("analyze",), ("sbox",), ("transform", "haar"), ("correlate",), ("map", "v")):
            for path in ("old.json", "new.json"):  # the input is never reached, or it would be status 2
                done = self.run_dyadic(*command, "missing.pla", "-o", path, status=1, preexec_fn=obey_permissions)
                self.assertIn(f"{path}: cannot write: Permission denied", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])
        self.environment["XDG_CACHE_HOME"] = str(self.folder)
        done = self.run_dyadic("bench", "--sizes", "8", "--trials", "1", "--json", preexec_fn=obey_permissions)
        self.assertIn("timings were not kept", done.stderr)
        self.assertIn('"verified":true', done.stdout)

    def test_damaged_timings_are_named_and_replaced(self):
        (self.cache / "dyadic").mkdir()
        for damage in ('{"format_version": 1, "timings": [{"n', "", "[" * 100000):
            (self.cache / "dyadic" / "timings.json").write_text(damage)
            self.assertIn("timings.json: the timings are damaged", self.run_dyadic("analyze", "--hex", "e8").stderr)
        self.run_dyadic("bench", "--sizes", "8", "--trials", "1")
        self.assertEqual(self.run_dyadic("analyze", "--hex", "e8").stderr, "")

    def test_json_that_nests_without_end_is_refused(self):
        deep = "[" * 300000 + "]" * 300000
        for name, call in (
            ("dyadic-workspace", ("analyze",)),
            ("spectrum", ("analyze",)),
            ("dyadic-benchmark", ("bench", "--no-run", "--compare")),
            ("dyadic-checkpoint", ("analyze", "--random", "8", "--checkpoint")),
        ):
            self.write("deep.json", f'{{"format": "{name}", "format_version": 1, "stages": {deep}, "a": 1, "b": 2}}')
            self.assertRegex(self.refusal(*call, "deep.json"), r"deep.json:1:\d+: the JSON nests more than 64 deep")


if __name__ == "__main__":
    unittest.main()
