"""The CUDA host code over the stand-in driver, and the kernels under nvcc and NVRTC. Nothing here runs on a GPU."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import BUILD, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
NVCC = os.environ["DYADIC_NVCC"]


class CudaTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["LD_LIBRARY_PATH"] = str(BUILD / "tests" / "stand_in_cuda")

    def cuda_backend(self):
        return next(backend for backend in self.json("devices")["backends"] if backend["id"] == "cuda")

    def make_auto_prefer_the_stand_in(self):
        """Timings by which the CPU takes a minute for 12 variables, and the stand-in no time."""
        timings = [
            {"backend": device["backend"], "device_name": device["name"], "operation": "walsh", "n": 12, "batch": 1}
            | {"threads": 1, "seconds": 1e-6 if device["id"] == "cuda:0" else 60, "seconds_per_transferred_byte": 0}
            for device in self.json("devices")["devices"]
        ]
        (self.cache / "dyadic").mkdir()
        (self.cache / "dyadic" / "timings.json").write_text(json.dumps({"format_version": 1, "timings": timings}))

    def test_the_host_code_passes_the_selftest(self):
        (result,) = self.json("selftest", "--device", "cuda", "--sizes", "0,1,5,9,14,16")["results"]
        self.assertEqual((result["device_name"], result["failures"]), ("Stand-in driver", []))
        self.assertEqual(result["skipped"], 0)
        self.assertGreater(result["passed"], 800)

    def test_large_transfers_arrive_whole(self):
        call = ("bench", "--device", "cuda", "--operation", "copy", "--sizes", "20", "--batch", "7", "--trials", "1")
        self.assertTrue(self.json(*call)["results"][0]["verified"])  # three and a half staging halves

    def test_batches_take_two_streams_and_maps_go_through_nvrtc(self):
        for call in (
            ("correlate", "--random", "14"),
            ("map", "v * 0.9 ** w + i // 3", "--random", "14", "--spectrum", "walsh"),
        ):
            batched = self.json(*call, "--device", "cuda", "--memory-limit", "16K")
            self.assertEqual(batched["values"], self.json(*call, "--device", "cpu")["values"])

    def test_nvrtc_compiles_every_module_for_a_card_outside_the_fatbin(self):
        for architecture in ("86", "990"):  # machine code, and PTX for a card that NVRTC does not know
            self.environment["STAND_IN_SM"] = architecture
            (result,) = self.json("selftest", "--device=cuda", "--sizes=3", "--algorithm=auto")["results"]
            self.assertEqual(result["failures"], [])

    @unittest.skipUnless(NVCC, "the toolkit has no nvcc")
    def test_no_kernel_spills_on_sm_90(self):
        for element in range(4):
            options = ["--cubin", "-arch=sm_90", "-Xptxas=-v", f"-DELEMENT={element}", "-DGROUP_BITS=8"]
            command = [NVCC, *options, BUILD / "kernels" / "module.cu", "-o", self.folder / "module.cubin"]
            log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
            usage = re.findall(r"(\d+) bytes stack frame, (\d+) bytes spill stores, (\d+) bytes spill loads", log)
            self.assertEqual(set(usage), {("0", "0", "0")})

    def test_a_driver_that_hangs_or_aborts_does_not_stop_the_program(self):
        self.environment |= {"STAND_IN_FAULT": "hang", "DYADIC_DRIVER_TIMEOUT": "100000"}
        for variables in ("4", "29"):  # the second is large enough for auto to start asking the drivers
            result = self.json("analyze", "--example", f"parity:{variables}", "--only", "nonlinearity", timeout=300)
            self.assertEqual((result["device"], result["results"][0]["nonlinearity"]), ("cpu", 0))
        self.environment["DYADIC_DRIVER_TIMEOUT"] = "1"
        self.assertIn("no answer", self.cuda_backend()["reason"])
        self.environment |= {"STAND_IN_FAULT": "abort", "DYADIC_DRIVER_TIMEOUT": "100"}
        self.assertIn("crashed", self.cuda_backend()["reason"])
        self.environment["STAND_IN_FAULT"] = "cramped"
        self.assertIn("out of memory while starting", self.cuda_backend()["reason"])

    def test_auto_falls_back_and_says_so_but_a_named_device_fails(self):
        self.make_auto_prefer_the_stand_in()
        call = ("transform", "walsh", "--random", "12")
        expected = self.json(*call)
        self.assertEqual(expected["device"], "cuda:0")
        for fault, cause, status in (
            ("lost", "launch failure; CUDA works again only after", 1),
            ("full", "no room", 2),
        ):
            self.environment["STAND_IN_FAULT"] = fault
            done = self.run_dyadic(*call, "--json")
            result = json.loads(done.stdout)
            self.assertEqual((result["device"], result["values"]), ("cpu", expected["values"]))
            self.assertIn(cause, result["fallback"])
            self.assertIn("the CPU took over", done.stderr)
            self.assertIn(cause, self.run_dyadic(*call, "--device", "cuda", status=status).stderr)

    def test_a_driver_too_old_for_the_kernels_fails_and_auto_goes_on(self):
        self.make_auto_prefer_the_stand_in()
        self.environment["STAND_IN_FAULT"] = "old"
        done = self.run_dyadic("selftest", "--device", "cuda", "--sizes", "1", status=1)
        self.assertRegex(done.stdout + done.stderr, r"NVIDIA driver, which supports CUDA 10\.2.* CUDA \d+\.\d+ built")
        done = self.run_dyadic("transform", "walsh", "--random", "12", "--json")
        self.assertIn("10.2", json.loads(done.stdout)["fallback"])
        self.assertNotEqual(self.json("analyze", "--random", "12", "--checkpoint", "c")["device"], "cuda:0")

    def test_an_nvcc_that_rejects_the_compiler_leaves_the_kernels_to_nvrtc(self):
        nvcc = self.folder / self.write("nvcc", "#!/bin/sh\necho unsupported GNU version >&2\nexit 1\n")
        nvcc.chmod(0o755)
        project = f"""cmake_minimum_required(VERSION 3.25)
            project(Probe CXX)
            set(CUDAToolkit_FOUND ON)
            set(CUDAToolkit_NVCC_EXECUTABLE {nvcc})
            set(PROJECT_SOURCE_DIR {ROOT})
            set(CMAKE_CXX_STANDARD 20)
            add_subdirectory({ROOT}/kernels kernels)"""
        self.write("CMakeLists.txt", project)
        script = "cmake -G Ninja -B build && cmake --build build"
        done = subprocess.run(script, shell=True, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("unsupported GNU version", done.stderr)


if __name__ == "__main__":
    unittest.main()
