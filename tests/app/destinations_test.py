"""Where -o writes, and what it must leave alone."""

import os
import resource
import signal
import subprocess
import time
import unittest

from program import BUILD, ProgramTest

DYADIC = BUILD / "bin" / "dyadic"


class DestinationsTest(ProgramTest):
    def test_an_open_stream_is_written_into(self):
        (self.folder / "link").symlink_to("/dev/stdout")
        for name, mode in (("/dev/stdout", "a"), ("/dev/fd/1", "w"), ("link", "w")):
            with (self.folder / "log").open(mode) as log:
                print("before", file=log, flush=True)
                subprocess.run(
                    [DYADIC, "convert", "--hex=2c", "--to=hex", "-o", name], cwd=self.folder, stdout=log, check=True
                )
                print("after", file=log)
            self.assertEqual((self.folder / "log").read_text(), "before\n0x2c\nafter\n")

    def test_links_stay(self):
        self.write("first.hex", "a longer old text")
        os.link(self.folder / "first.hex", self.folder / "second.hex")
        (self.folder / "soft.hex").symlink_to("second.hex")
        (self.folder / "dangling.hex").symlink_to("new.hex")
        for link, target in (("soft.hex", "first.hex"), ("dangling.hex", "new.hex")):
            self.run_dyadic("convert", "--hex", "2c", "-o", link)
            self.assertTrue((self.folder / link).is_symlink())
            self.assertEqual((self.folder / target).read_text(), "0x2c\n")

    def test_a_report_replaces_nothing_that_it_was_made_from(self):
        box = self.write("box.csv", "3,0,1,2")
        (self.folder / "alias.csv").symlink_to(box)
        self.run_dyadic("transform", "walsh", "--hex", "2c", "-o", "s.npy")
        for call in (
            ("sbox", box, "-o", "./alias.csv"),
            ("screen", box, "-o", box),
            ("transform", "walsh", box, "--output", "0", "-o", box),
            ("analyze", "--hex", "6", "--compare", box, "-o", box),
            ("convert", "--hex", "6", "--xor", box, "--to", "c", "-o", box),
            (
                "analyze",
                self.write("link", self.write("t.bin", "abcdefgh")),
                "--format=linked",
                "--json",
                "-o",
                "t.bin",
            ),
            ("analyze", "s.npy", "-o", "s.npy.json"),
            ("sbox", box, "--checkpoint", "new.json", "-o", "new.json"),
        ):
            self.assertIn("would replace", self.refusal(*call))
        with (self.folder / box).open() as piped:
            self.assertIn("would replace", self.refusal("sbox", "-", "-o", box, stdin=piped))
        self.assertEqual((self.folder / box).read_text(), "3,0,1,2")
        self.run_dyadic("convert", self.write("f.hex", "2c"), "--complement", "-o", "f.hex")
        self.assertEqual((self.folder / "f.hex").read_text(), "0xd3\n")

    def test_a_name_must_not_promise_another_format(self):
        self.assertIn("extension .truth", self.refusal("convert", "--hex", "2c", "--to", "truth", "-o", "f.bits"))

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
            command = [DYADIC, "transform", "walsh", "--random=24", "--device=cpu", "-o", "s.tex"]
            with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and len(list(self.folder.iterdir())) == 1:
                    time.sleep(0.01)
                process.send_signal(sent)
            self.assertNotEqual(process.returncode, 0)
            self.assertEqual((self.folder / "s.tex").read_text(), "old")
            self.assertEqual(len(list(self.folder.iterdir())), files_left)


if __name__ == "__main__":
    unittest.main()
