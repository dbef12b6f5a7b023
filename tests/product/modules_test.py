"""Sound, particles, navigation and panels in the command: together, baked, and one missing."""

import shutil
import unittest

from workbench import BUILD, ROOT, Workbench, ears_of, needs_arena, needs_openal, press

ARENA = ROOT / "scenes/arena.json"
FEATURES = {
    "audio": [{"name": "bell", "behaviours": [
        {"type": "Sound", "file": str(ROOT / "scenes/sounds/chime.wav"), "autoplay": True}]}],
    "particles": [{"name": "smoke", "behaviours": ["Particles"]}],
    "ui": [{"name": "menu", "behaviours": ["Panel"]}],
    "navigation": [{"name": "floor", "scale": [9, 0.1, 9], "behaviours": ["Shape"]},
                   {"name": "post", "position": [3, 0, 0]},
                   {"name": "dog", "behaviours": [{"type": "Navigator", "target": "/post"}]}]}


@needs_arena
class Modules(Workbench):
    def test_a_missing_module_takes_its_own_feature_and_no_other(self):
        for module, own in FEATURES.items():
            without = self.hide(f"{module}.so", "tests/product/album.so")
            others = [actor for name in FEATURES if name != module for actor in FEATURES[name]]
            scene = self.write("others.json", {"actors": others})
            self.assertEqual(self.play(scene, 30, (), *without).whole, self.play(scene, 30).whole)

            self.write("own.json", {"actors": own})
            result = self.attempt(BUILD / "troupe", "check", "own.json", *without)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr,
                             rf"own.json:1:\d+: error: .*comes with the module {module}.so")

    def test_without_the_audio_module_no_sound_file_is_written(self):
        result = self.attempt(BUILD / "troupe", "run", self.write("s.json", {"actors": []}),
                              "--headless", "--steps", "1", "--audio-out", "mix.wav",
                              *self.hide("audio.so", "tests/product/album.so"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("the audio module is not on the module path", result.stderr)
        self.assertFalse((self.folder / "mix.wav").exists())

    def test_a_build_with_no_openal_is_silent_says_so_once_and_has_the_same_hashes(self):
        self.play(ARENA, 300, [press(5, "space")], "--record", "run.jsonl")
        result = self.attempt(BUILD / "troupe", "run", ARENA, "--headless", "--input", "run.jsonl",
                              "--audio-out", "mix.wav",
                              *self.hide("audio.so", "tests/audio/audio.so"))
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, r"^[^\n]*silent[^\n]*OpenAL[^\n]*\n$")
        left, right = ears_of(self.folder / "mix.wav")
        self.assertEqual((len(left), set(left + right)), (5 * 48000, {0}))

    @needs_openal
    def test_a_baked_arena_and_a_replay_sound_the_same_and_build_no_tiles(self):
        shutil.copytree(ROOT / "scenes", self.folder / "source")
        self.play("source/arena.json", 300, [press(5, "space")], "--record", "run.jsonl",
                  "--audio-out", "played.wav")
        cache = self.folder / "cache/troupe/navigation"
        self.assertEqual(len(list(cache.iterdir())), 1)
        self.troupe("bake", "source/arena.json", "-o", "baked")
        for folder in (self.folder / "source", cache):
            shutil.rmtree(folder)
        self.troupe("run", "baked", "--headless", "--input", "run.jsonl", "--threads", "1",
                    "--audio-out", "replayed.wav")
        played = ears_of(self.folder / "played.wav")
        self.assertGreater(max(played[0]), 2000)
        self.assertEqual(ears_of(self.folder / "replayed.wav"), played)
        self.assertFalse(cache.exists())

    def test_a_game_keeps_its_own_types_of_the_same_names(self):
        scene = self.write("s.json", {
            "subsystems": {"audio": {"last_note": 1}},
            "actors": [{"behaviours": [{"type": "Sound", "note": 7}]},
                       {"name": "bell", "behaviours": [
                           {**FEATURES["audio"][0]["behaviours"][0], "type": "troupe.Sound"}]}]})
        dump = self.play(scene, 6, (), *self.hide("own.so", "tests/product/namesakes.so"))
        self.assertEqual(dump.whole["subsystems"]["audio"]["last_note"], 7)
        self.assertAlmostEqual(dump.behaviour("/bell", "troupe.Sound")["time"], 0.1)


if __name__ == "__main__":
    unittest.main()
