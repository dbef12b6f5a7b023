"""The sample menus in the command: played, baked, with no fonts, and in a real window."""

import shutil
import subprocess
import unittest

from desktop import Program, xdotool
from workbench import BUILD, ROOT, Dump, Workbench, needs_modules, press

MENUS = ROOT / "scenes/menus.json"
FOCUS_RING = (255, 209, 92)


def taps(step, *keys):
    return [press(step + 2 * index + (not down), key, down)
            for index, key in enumerate(keys) for down in (True, False)]


def speak(language):
    return {"step": 1, "to": "@text", "send": "Set",
            "with": {"property": "language", "value": language}}


@needs_modules("ui", "audio", "script", "renderer")
class Menus(Workbench):
    def remove_fonts(self):
        self.env["FONTCONFIG_FILE"] = self.write("no-fonts.conf", "<fontconfig/>")

    def picture(self, scene, steps, inputs):
        dump = self.play(scene, steps, inputs, "--screenshot", "shot.png", "--size", "480x270")
        return dump, (self.folder / "shot.png").read_bytes()

    def test_the_sample_is_short(self):
        files = [MENUS, ROOT / "scenes/menus/en.json"]
        self.assertLess(sum(len(file.read_text().splitlines()) for file in files), 150)

    def test_the_sample_is_played_through_its_menus(self):
        keys = ["escape", "enter", "space", "space", "space", "space", "escape", "down", "left",
                "down", "enter", "down", "right", "down", "enter", "k", "escape", "space", "k"]
        dump = self.play(MENUS, 60, taps(2, *keys))
        self.assertNotIn("/dialogue", dump.actors)
        self.assertEqual(dump.actors["/hud/coins"]["text"], "3 Münzen")
        self.assertAlmostEqual(dump.whole["subsystems"]["audio"]["volume"], 0.95, places=6)
        self.assertFalse(dump.behaviour("/sun", "Light")["shadows"])
        self.assertIsNone(dump.actors["/pause"]["rect"])

    def test_the_machines_fonts_change_the_picture_but_no_rect_and_no_hash(self):
        inputs = [speak("hi"), *taps(2, "enter")]
        with_fonts, picture = self.picture(MENUS, 20, inputs)
        self.remove_fonts()
        without, other_picture = self.picture(MENUS, 20, inputs)
        self.assertEqual(without.whole, with_fonts.whole)
        self.assertNotEqual(other_picture, picture)

    def test_a_baked_game_looks_the_same_on_a_machine_with_no_fonts(self):
        shutil.copytree(ROOT / "scenes", self.folder / "source")
        runs = [[speak(language), *taps(2, "enter")] for language in ("hi", "ja")]
        wanted = [self.picture("source/menus.json", 20, inputs) for inputs in runs]
        self.assertIn("NotoColorEmoji", self.troupe("bake", "source/menus.json", "-o", "baked"))
        fonts = list((self.folder / "baked").glob("troupe-font-*"))
        self.assertLess(sum(font.stat().st_size for font in fonts), 300_000)
        shutil.rmtree(self.folder / "source")
        self.remove_fonts()
        for inputs, (dump, picture) in zip(runs, wanted):
            baked, baked_picture = self.picture("baked", 20, inputs)
            self.assertEqual(baked.whole["hash"], dump.whole["hash"])
            self.assertEqual(baked_picture, picture)

    @unittest.skipUnless((BUILD / "src/modules/troupe-import").exists(), "no importer")
    def test_an_image_keeps_its_shape_is_drawn_and_is_baked(self):
        header = bytes([0, 0, 2, *[0] * 9, 4, 0, 2, 0, 24, 0])
        self.write("red.tga", header + bytes([0, 0, 255]) * 8)
        self.write("s.json", {"actors": [{"behaviours": [{"type": "Panel", "screen": [0.5, 0.5]}],
                                          "name": "p", "children": [{"name": "i", "behaviours": [
                                              {"type": "Image", "file": "red.tga",
                                               "size": [0.8, 0]}]}]}]})
        dump, picture = self.picture("s.json", 1, [])
        for got, wanted in zip(dump.actors["/p/i"]["rect"], [0.275, 0.3, 0.45, 0.4]):
            self.assertAlmostEqual(got, wanted, places=5)
        self.troupe("bake", "s.json", "-o", "baked")
        self.write("red.tga", header + bytes([0, 255, 0]) * 8)
        self.assertNotEqual(self.picture("s.json", 1, [])[1], picture)
        self.assertEqual(self.picture("baked", 1, [])[1], picture)

    def test_bake_warns_of_characters_that_no_font_has(self):
        self.remove_fonts()
        for name in "s.json", "s.jsonc", "s.scene":
            scene = self.write(name, {"actors": [
                {"behaviours": [{"type": "Label", "text": "a日"}]}]})
            result = self.attempt(BUILD / "troupe", "bake", scene, "-o", "baked")
            self.assertEqual(result.returncode, 0)
            self.assertIn("no font has the characters 日;", result.stderr)

    def test_a_window_is_clicked_typed_and_pasted_into_and_its_recording_replays(self):
        self.write("s.json", {"actors": [{
            "name": "field", "behaviours": [{"type": "Panel", "screen": [0.5, 0.5]}, "TextField"],
            "wires": [{"on": "Submitted", "to": "@world", "send": "Quit"}]}]})
        program = Program(self, [BUILD / "troupe", "run", "s.json", "--size", "640x480",
                                 "--record", "run.jsonl", "--dump", "live.json"], "s.json")
        xdotool("mousemove", "--window", program.window, 320, 240, "click", 1)
        program.wait_for("the focus", lambda: program.pixels(FOCUS_RING))

        def clipboard():
            return subprocess.run(["xclip", "-o", "-selection", "clipboard"],
                                  capture_output=True).stdout.decode()

        xdotool("type", "Hi, you!x")
        program.keys("BackSpace", "ctrl+a", "ctrl+c", "End")
        program.wait_for("the copy", lambda: clipboard() == "Hi, you!")
        owner = subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard",
                                  self.write("pasted.txt", " مرحبا 日本👍\n")],
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(owner.wait)
        self.addCleanup(owner.kill)
        program.wait_for("the desktop's clipboard", lambda: "日本" in clipboard())
        program.keys("ctrl+v", "Return")
        program.wait_for_end()

        live = Dump((self.folder / "live.json").read_text())
        self.assertEqual(live.behaviour("/field", "TextField")["text"], "Hi, you! مرحبا 日本👍")
        self.remove_fonts()
        replay = self.troupe("run", "s.json", "--headless", "--input", "run.jsonl", "--dump", "-")
        self.assertEqual(Dump(replay).whole, live.whole)


if __name__ == "__main__":
    unittest.main()
