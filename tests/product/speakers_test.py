"""Plays sound in a window. The device is OpenAL's own one that writes to a file."""

import array
import math
import re
import subprocess
import time
import unittest

from workbench import BUILD, ROOT, Workbench, ears_of, needs_modules, needs_openal

MUSIC = {"type": "Sound", "file": str(ROOT / "scenes/sounds/music.wav"), "loop": True,
         "autoplay": True, "spatial": False}


@needs_openal
@needs_modules("renderer")
class Speakers(Workbench):
    def setUp(self):
        super().setUp()
        self.write("s.json", {"actors": [{"name": "music", "behaviours": [MUSIC]}]})
        self.device = self.folder / "socket/device"
        self.env["ALSOFT_DRIVERS"] = "wave"
        self.env["ALSOFT_CONF"] = self.write(
            "alsoft.conf", f"sample-type = int16\n[wave]\nfile = {self.device}\n")

    def plug_in(self, file):
        self.device.parent.mkdir(exist_ok=True)
        self.device.unlink(missing_ok=True)
        self.device.symlink_to(file)

    def start(self, *options):
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [BUILD / "troupe", "run", "s.json", "--size", "64x64", "--record", "run.jsonl",
                 *options], cwd=self.folder, env=self.env, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def said(self):
        return (self.folder / "log").read_text()

    def is_heard_in(self, name):
        file = self.folder / name
        sound = file.read_bytes()[100:] if file.exists() else b""
        return max(array.array("h", sound[:len(sound) // 2 * 2]), default=0) > 2000

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertIsNone(self.process.poll(), self.said())
            self.assertLess(time.monotonic(), deadline, self.said())
            time.sleep(0.05)

    def assert_ends_well_and_replays(self):
        self.assertEqual(self.process.wait(120), 0, self.said())
        self.troupe("run", "s.json", "--headless", "--input", "run.jsonl")

    def test_with_no_device_the_run_says_once_that_it_is_silent(self):
        self.start("--steps", "200")
        self.assert_ends_well_and_replays()
        self.assertRegex(self.said(),
                         r"^[^\n]*the run is silent, since there is no sound device\n$")

    def host_who_talks(self, *options):
        """Its microphone is ALSA's device that reads a file. Gives the process and its port."""
        tone = array.array("f", (math.sin(index * math.tau / 120) / 3 for index in range(120)))
        self.write("tone.raw", tone.tobytes() * 400 * 300)
        config = self.write("alsa.conf", 'pcm.default { type file slave.pcm { type null } '
                            'file "/dev/null" infile "tone.raw" format raw }')
        self.write("s.json", {
            "subsystems": {"net": {"player": "person", "starts": ["/right", "/middle"]}},
            "prefabs": {"person": {"behaviours": ["Replicated", "Camera"]}},
            "actors": [{"name": "right", "position": [2, 0, 0]}, {"name": "middle"}]})
        host = subprocess.Popen(
            [BUILD / "troupe", "run", "s.json", "--headless", "--steps", "7200", "--host", "0",
             *options], cwd=self.folder, stderr=subprocess.PIPE, text=True,
            env={**self.env, "ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": config})
        self.addCleanup(host.communicate)
        self.addCleanup(host.kill)
        return host, re.search(r"\S+$", host.stderr.readline())[0]

    @needs_modules("net")
    def test_a_voice_is_heard_from_its_side_and_is_in_no_output(self):
        self.plug_in(self.folder / "heard")
        self.start("--join", self.host_who_talks("--voice")[1], "--audio-out", "mix.wav")
        self.wait_until(lambda: self.is_heard_in("heard"))
        self.process.terminate()
        self.assert_ends_well_and_replays()
        sound = (self.folder / "heard").read_bytes()
        samples = array.array("h", sound[sound.index(b"data") + 8:])
        self.assertGreater(max(samples[1::2]), 3 * max(samples[::2]))
        self.assertEqual([max(ear) for ear in ears_of(self.folder / "mix.wav")], [0, 0])

    @needs_modules("net")
    def test_no_voice_is_sent_without_the_option_and_a_missing_microphone_is_told(self):
        self.plug_in(self.folder / "heard")
        self.start("--join", self.host_who_talks()[1], "--voice", "--steps", "240")
        self.assert_ends_well_and_replays()
        self.assertFalse(self.is_heard_in("heard"))
        self.assertEqual(self.said().count("no one can hear you, since there is no microphone"), 1)

    def test_a_device_that_is_plugged_in_later_is_used(self):
        self.start()
        self.wait_until(lambda: "silent" in self.said())
        self.plug_in(self.folder / "late")
        self.wait_until(lambda: self.is_heard_in("late") and "sound goes on" in self.said())
        self.process.terminate()
        self.assert_ends_well_and_replays()

    def test_sound_goes_on_in_another_device_when_one_is_lost(self):
        self.plug_in("/dev/full")
        self.start()
        self.wait_until(self.said)
        self.plug_in(self.folder / "second")
        self.wait_until(lambda: self.is_heard_in("second"))
        self.process.terminate()
        self.assert_ends_well_and_replays()

    def test_a_headless_run_opens_no_device(self):
        self.plug_in(self.folder / "unused")
        self.troupe("run", "s.json", "--headless", "--steps", "30", "--screenshot", "s.png")
        self.assertFalse((self.folder / "unused").exists())


if __name__ == "__main__":
    unittest.main()
