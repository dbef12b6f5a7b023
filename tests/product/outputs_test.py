"""The files that a run's options ask for destroy no others."""

import json
import os
import resource
import shutil
import signal
import subprocess
import unittest

from workbench import BUILD, HAS_OPENAL, ROOT, Dump, Workbench, ears_of, needs_openal, press

HAS_RENDERER = (BUILD / "src/modules/renderer.so").exists()
needs_renderer = unittest.skipUnless(HAS_RENDERER, "the renderer is off")
OPTIONS = ["--dump", "--save", "--record", "--trace", "--profile", *["--screenshot"] * HAS_RENDERER,
           *["--audio-out"] * HAS_OPENAL]
CLOCK = {"name": "clock", "behaviours": [{"type": "Timer", "seconds": 0.01}]}


class Outputs(Workbench):
    def setUp(self):
        super().setUp()
        self.write("s.json", {"actors": [CLOCK]})

    def run_with(self, *options, file="s.json", **more):
        return self.attempt(BUILD / "troupe", "run", file, "--headless", "--steps", "2", "--size",
                            "16x16", *options, **more)

    def assert_kept(self, name, option, *more, file="s.json"):
        before = (self.folder / name).read_bytes()
        result = self.run_with(option, name, *more, file=file)
        self.assertEqual(result.returncode, 2, (option, name, result.stderr))
        self.assertIn("would overwrite", result.stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_an_output_replaces_an_earlier_one_of_its_kind_or_an_empty_file_and_no_other(self):
        self.write("other.json", {"actors": []})
        shutil.copy(ROOT / "scenes/materials/holes.png", self.folder)
        shutil.copy(ROOT / "scenes/sounds/hit.wav", self.folder)
        for option in OPTIONS:
            self.write(option[2:], "")
            for _ in range(2):
                self.assertEqual(self.run_with(option, option[2:]).returncode, 0)
        for option in OPTIONS:
            others = (each[2:] for each in OPTIONS if each != option)
            for name in ["other.json", "holes.png", "hit.wav", *others]:
                self.assert_kept(name, option)

    def test_force_replaces_any_file_that_the_run_does_not_read(self):
        for option in OPTIONS:
            self.write("notes.txt", "mine")
            self.assertEqual(self.run_with(option, "notes.txt", "--force").returncode, 0)
            self.assertNotEqual((self.folder / "notes.txt").read_bytes(), b"mine")

    def test_not_even_force_replaces_a_regions_prefab_or_a_later_scene(self):
        self.write("tent.json", {})
        self.write("camp.json", {"actors": [{"prefab": "tent.json"}]})
        self.write("next.json", {"actors": []})
        self.write("land.json", {"actors": [{
            "behaviours": [{"type": "Region", "file": "camp.json"}],
            "wires": [{"on": "Died", "to": "@world", "send": "LoadScene",
                       "with": {"file": "next.json"}}]}]})
        for option in ("--dump", "--save"):
            for name in ("tent.json", "camp.json", "next.json"):
                self.assert_kept(name, option, file="land.json")
                self.assert_kept(name, option, "--force", file="land.json")

    def test_the_scene_that_a_save_came_from_is_kept(self):
        self.run_with("--save", "slot")
        for option in ("--dump", "--save"):
            self.assert_kept("s.json", option, file="slot")

    @needs_renderer
    def test_a_screenshot_never_replaces_a_models_texture_even_if_that_is_a_screenshot(self):
        self.write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\n"
                            "f 1/1 2/1 3/1\n")
        self.write("m.mtl", "newmtl a\nmap_Kd m.png\n")
        self.run_with("--screenshot", "m.png")
        self.assert_kept("m.png", "--screenshot", file="m.obj")
        self.assert_kept("m.png", "--screenshot", "--force", file="m.obj")

    @needs_openal
    def test_a_mix_never_replaces_a_sound_of_the_scene_even_if_that_is_a_mix(self):
        self.run_with("--audio-out", "m.wav")
        self.write("s.json", {"actors": [{"wires": [
            {"on": "Died", "to": "@audio", "send": "PlaySound", "with": {"file": "m.wav"}}]}]})
        self.assert_kept("m.wav", "--audio-out")
        self.assert_kept("m.wav", "--audio-out", "--force")

    @needs_openal
    def test_a_mix_has_each_steps_samples_in_a_file_and_in_a_pipe(self):
        self.write("s.json", {"actors": [{"behaviours": [
            {"type": "Sound", "file": str(ROOT / "scenes/sounds/hit.wav"), "autoplay": True}]}]})
        self.run_with("--audio-out", "m.wav")
        left, right = ears = ears_of(self.folder / "m.wav")
        self.assertEqual((len(left), len(right)), (1600, 1600))
        self.assertGreater(max(left), 500)
        piped = subprocess.check_output(
            [BUILD / "troupe", "run", "s.json", "--headless", "--steps", "2", "--audio-out", "-"],
            cwd=self.folder, env=self.env)
        self.assertEqual(ears_of(self.write("piped.wav", piped)), ears)

    def test_a_link_is_followed_and_a_device_is_written_in_place(self):
        (self.folder / "link").symlink_to("target")
        self.assertEqual(self.run_with("--dump", "link", "--save", "/dev/null").returncode, 0)
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(Dump((self.folder / "target").read_text()).whole["step"], 2)

    def test_an_output_that_cannot_be_written_is_refused_before_the_run(self):
        for option in OPTIONS:
            other = "--dump" if option == "--trace" else "--trace"
            result = self.run_with(option, "/proc/out", other, "ran")
            self.assertEqual(result.returncode, 1)
            self.assertIn("cannot write /proc/out", result.stderr)
            self.assertFalse((self.folder / "ran").exists())

    def test_a_failed_write_cancels_no_other_output(self):
        for failing in OPTIONS:
            others = [option for option in OPTIONS if option != failing]
            result = self.run_with(failing, "/dev/full",
                                   *(word for each in others for word in (each, each[2:])))
            self.assertEqual(result.returncode, 1, failing)
            for each in others:
                self.assertGreater(os.path.getsize(self.folder / each[2:]), 0, (failing, each))
                os.remove(self.folder / each[2:])

    def test_a_failed_write_keeps_the_old_file(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for option in ("--dump", "--profile"):
            self.run_with(option, option[2:])
            before = (self.folder / option[2:]).read_bytes()
            result = self.run_with(option, option[2:], preexec_fn=fill_the_disk)
            self.assertIn("File too large", result.stderr)
            self.assertEqual((self.folder / option[2:]).read_bytes(), before)


@needs_renderer
class Windows(Workbench):
    def inputs_of(self, file):
        self.troupe("run", file, "--steps", "3", "--size", "100x200",
                    "--record", "r", "--save", "s")
        lines = map(json.loads, (self.folder / "r").read_text().splitlines())
        return [(line["step"], line["send"], line.get("with")) for line in lines if "send" in line]

    def setUp(self):
        super().setUp()
        self.write("s.json", {"subsystems": {"input": {"actions": {"forward": ["w"]}}},
                              "actors": [{"name": "p", "behaviours": ["WalkControls"]}]})

    def test_the_size_is_known_from_the_first_step(self):
        self.assertIn((1, "InputResize", {"size": [100, 200]}), self.inputs_of("s.json"))

    def test_a_window_that_runs_a_save_posts_its_own_size_and_keys(self):
        walked = self.play("s.json", 10, [press(1, "w")], "--save", "slot").position("/p")
        self.assertIn((11, "InputResize", {"size": [100, 200]}), self.inputs_of("slot"))
        self.assertEqual(self.play("s", 0).position("/p"), walked)
        self.assertNotEqual(self.play("slot", 3).position("/p"), walked)


if __name__ == "__main__":
    unittest.main()
