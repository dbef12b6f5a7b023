"""Ctrl-C and its kin. A terminal signals the whole process group, and so do these tests."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from workbench import BUILD, HAS_NET, Dump, Workbench

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
CLOCK = {"name": "clock", "behaviours": ["Spin", "Visual",
                                         {"type": "Timer", "seconds": 0.05, "repeat": True}]}
OUTPUTS = ["--record", "record", "--dump", "dump", "--save", "save", "--trace", "trace",
           "--profile", "profile"]


def members_of(group):
    """The names of its living processes."""
    names = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            name, rest = file.read_text(errors="replace").split("(", 1)[1].rsplit(")", 1)
        except (OSError, IndexError):
            continue
        state, _, its_group = rest.split()[:3]
        if int(its_group) == group and state != "Z":
            names.append(name)
    return names


class Interrupt(Workbench):
    def setUp(self):
        super().setUp()
        self.scene(CLOCK)

    def scene(self, *actors):
        (self.folder / "s.json").write_text(json.dumps({"actors": actors}))

    def text(self, name):
        file = self.folder / name
        return file.read_text() if file.exists() else ""

    def start(self, *arguments, ignoring=(), **options):
        def as_a_shell_would():
            for each in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
                signal.signal(each, signal.SIG_IGN if each in ignoring else signal.SIG_DFL)

        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [BUILD / "troupe", *arguments], cwd=self.folder, env=self.env, stderr=log,
                start_new_session=True, preexec_fn=as_a_shell_would, **options)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.text("log"))
            time.sleep(0.01)

    def wait_for_steps(self):
        self.wait_until(lambda: "Timeout" in self.text("trace"))

    def send(self, which=signal.SIGINT):
        os.killpg(self.process.pid, which)

    def check_end(self, status=0):
        self.assertEqual(self.process.wait(120), status, self.text("log"))
        self.assertNotIn("error", self.text("log"))
        self.wait_until(lambda: not members_of(self.process.pid))

    def check_replay(self, *options):
        dump = Dump(self.text("dump")).whole
        last = json.loads(self.text("record").splitlines()[-1])
        self.assertEqual((last["step"], last["hash"]), (dump["step"], dump["hash"]))
        replay = self.troupe("run", "s.json", "--headless", "--input", "record", "--dump", "-",
                             *options)
        self.assertEqual(Dump(replay).whole["hash"], dump["hash"])
        return dump

    def check_outputs(self, *options):
        dump = self.check_replay(*options)
        saved = Dump(self.troupe("run", "save", "--headless", "--steps", "0", "--dump", "-",
                                 *options)).whole
        self.assertEqual((saved["step"], saved["hash"]), (dump["step"], dump["hash"]))
        self.assertTrue([json.loads(line) for line in self.text("trace").splitlines()])
        events = json.loads(self.text("profile"))["traceEvents"]
        self.assertEqual(sum(each["name"] == "step" for each in events), dump["step"])

    def slow_importer(self):
        """With these options, importing wait.obj lasts until there is a file called go."""
        (self.folder / "modules/drivers").mkdir(parents=True)
        shutil.copy(BUILD / "tests/import/puppet_driver.so", self.folder / "modules/drivers")
        (self.folder / "wait.obj").write_text(TRIANGLE)
        return "--modules", "modules"

    def wait_for_importer(self):
        self.wait_until(lambda: "troupe-import" in members_of(self.process.pid))

    def test_each_signal_ends_a_headless_run_with_every_output_whole(self):
        for which in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            with self.subTest(which.name):
                (self.folder / "trace").unlink(missing_ok=True)
                self.start("run", "s.json", "--headless", *OUTPUTS)
                self.wait_for_steps()
                self.send(which)
                self.check_end()
                self.check_outputs()

    @unittest.skipUnless((BUILD / "src/modules/renderer.so").exists(), "the renderer is off")
    def test_it_ends_a_run_in_a_window(self):
        self.start("run", "s.json", "--size", "64x64", "--screenshot", "shot.png", *OUTPUTS)
        self.wait_until(lambda: '"step": 9,' in self.text("record"))
        self.send()
        self.check_end()
        self.check_outputs()
        self.assertIn(b"IEND", (self.folder / "shot.png").read_bytes()[-8:])

    @unittest.skipUnless(HAS_NET, "the network module is off")
    def test_it_ends_a_host(self):
        self.start("run", "s.json", "--headless", "--host", "0", *OUTPUTS)
        self.wait_for_steps()
        self.send()
        self.check_end()
        self.check_replay()

    def test_a_hang_up_means_nothing_under_nohup(self):
        self.start("run", "s.json", "--headless", *OUTPUTS, ignoring=[signal.SIGHUP])
        self.wait_for_steps()
        self.send(signal.SIGHUP)
        size = (self.folder / "record").stat().st_size
        self.wait_until(lambda: (self.folder / "record").stat().st_size > size + 10_000)
        self.send()
        self.check_end()

    def test_it_does_not_cut_short_the_writing_of_the_results(self):
        self.scene(*[{**CLOCK, "name": f"clock {number}"} for number in range(2000)])
        self.start("run", "s.json", "--headless", "--steps", "2", "--record", "record",
                   "--dump", "-", stdout=subprocess.PIPE)
        with self.process.stdout as pipe:
            # The rest is far more than a pipe holds.
            first = pipe.read(1)
            self.send()
            (self.folder / "dump").write_bytes(first + pipe.read())
        self.check_end()
        self.check_replay()

    def test_a_closed_pipe_ends_the_run_quietly_and_costs_no_other_output(self):
        self.start("run", "s.json", "--headless", "--record", "record", "--dump", "dump",
                   "--trace", "-", stdout=subprocess.PIPE)
        with self.process.stdout as pipe:
            pipe.readline()
        self.check_end(-signal.SIGPIPE)
        self.check_replay()

    def test_before_the_scene_has_loaded_it_ends_the_command_and_its_importer(self):
        self.scene({"behaviours": [{"type": "Model", "file": "wait.obj"}]})
        for name in OUTPUTS[1::2]:
            (self.folder / name).write_text("older")
        self.start("run", "s.json", "--headless", "--force", *OUTPUTS, *self.slow_importer())
        self.wait_for_importer()
        self.send()
        self.check_end(-signal.SIGINT)
        self.assertEqual({self.text(name) for name in OUTPUTS[1::2]}, {"older"})

    def start_importing_in_a_step(self):
        options = self.slow_importer()
        (self.folder / "set.jsonl").write_text(json.dumps(
            {"step": 9, "to": "/clock", "send": "Set",
             "with": {"property": "Visual.file", "value": str(self.folder / "wait.obj")}}))
        self.start("run", "s.json", "--headless", "--steps", "1000000000", "--input", "set.jsonl",
                   *OUTPUTS, *options)
        self.wait_for_importer()
        return options

    def test_a_step_that_is_importing_gets_its_model(self):
        options = self.start_importing_in_a_step()
        self.send()
        (self.folder / "go").touch()
        self.check_end()
        self.assertEqual(Dump(self.text("dump")).whole["step"], 9)
        replay = self.attempt(BUILD / "troupe", "run", "s.json", "--headless", "--input", "record",
                              "--dump", "-", *options)
        self.assertEqual(replay.returncode, 0, replay.stderr)
        self.assertEqual(Dump(replay.stdout).whole, Dump(self.text("dump")).whole)

    def test_pressing_it_again_ends_a_run_that_is_stuck(self):
        self.start_importing_in_a_step()
        self.wait_until(lambda: self.send() or self.process.poll() is not None)
        self.check_end(-signal.SIGINT)

    def test_a_watching_run_does_not_wait_for_an_import_in_the_background(self):
        self.start("run", "s.json", "--headless", "--watch", "--dump", "dump",
                   *self.slow_importer())
        self.wait_until(lambda: "with no --steps" in self.text("log"))
        self.scene({"behaviours": [{"type": "Model", "file": "wait.obj"}]})
        self.wait_for_importer()
        self.send()
        self.check_end()
        self.assertEqual(list(Dump(self.text("dump")).actors), ["/clock"])

    def test_a_bake_leaves_no_unfinished_folder(self):
        for number in range(1000):
            (self.folder / f"{number}.json").write_text("{}")
        self.scene(*[{"prefab": f"{number}.json"} for number in range(1000)])
        self.start("bake", "s.json", "-o", "out/baked")
        self.wait_until(lambda: any(self.folder.glob("out/*")))
        self.send()
        self.assertIn(self.process.wait(120), [-signal.SIGINT, 0])
        self.assertEqual(list(self.folder.glob("out/.baking*")), [])


if __name__ == "__main__":
    unittest.main()
