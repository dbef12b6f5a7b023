"""Drives the editor's real window with xdotool. It waits for states, and never for times."""

import ctypes
import json
import shutil
import struct
import unittest

from desktop import Program, xdotool
from workbench import BUILD, ROOT, Workbench, needs_modules, needs_script

X_HANDLE = (240, 70, 70)
DIMMED_PANE = (18, 20, 23)
OUTLINE = (255, 161, 41)
ROW_TEXT = (226, 229, 235)

CRATE = """{
  // Mind the spelling.
  "actors": [{ "name": "crate", "position": [0, 0.50, 0], "behaviours": ["Visual"] }]
}
"""


class Editor(Program):
    def __init__(self, test, program=BUILD / "troupe", arguments=("scene.json",)):
        super().__init__(test, [program, "edit", *arguments], "Troupe editor")

    def title(self):
        return xdotool("getwindowname", self.window).removesuffix(" - Troupe editor\n")

    def wait_for_title(self, title):
        self.wait_for(f'the title "{title}"', lambda: self.title() == title)

    def ask(self, key, *answers):
        self.keys(key)
        for answer in answers:
            xdotool("type", answer + "\r")

    def save(self):
        self.wait_for_title("scene.json*")
        self.keys("ctrl+s")
        self.wait_for_title("scene.json")

    def ask_to_close(self):
        """As a window manager does for the cross in the title bar."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(None))
        kind, wish = (x11.XInternAtom(display, name, 0)
                      for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message, window = 33, int(self.window)
        event = struct.pack("iLiPLLil", client_message, 0, 0, 0, window, kind, 32, wish)
        x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0),
                       event.ljust(192, b"\0"))
        x11.XCloseDisplay(display)

    def middle_of(self, color):
        """Once two looks agree, since the picture may be about to change."""
        self.mouse(1, 1)  # What is under it changes colour.
        looks = [[]]

        def settled():
            looks.append(self.pixels(color))
            return looks[-1] == looks[-2] and looks[-1]
        found = self.wait_for(f"the colour {color}", settled)
        return found[len(found) // 2]

    def mouse(self, x, y, *then):
        xdotool("mousemove", "--window", self.window, x, y, *then)

    def drag(self, x, y, right):
        self.mouse(x, y, "mousedown", 1)
        self.mouse(x + right // 2, y)
        self.mouse(x + right, y, "mouseup", 1)


class EditorTest(Workbench):
    def setUp(self):
        super().setUp()
        self.env["XDG_STATE_HOME"] = str(self.folder / "state")
        self.scene = self.folder / "scene.json"

    def edited_crate(self):
        self.scene.write_text(CRATE)
        editor = Editor(self)
        editor.ask("ctrl+n", "mine")
        editor.wait_for_title("scene.json*")
        return editor

    def names(self):
        return sorted(self.play("scene.json", 0).actors)

    @needs_script
    def test_scripted_types_declared_messages_and_included_prefabs_are_in_the_lists(self):
        self.write("game.lua", 'troupe.message("Landed") troupe.behaviour("Hop", '
                   '{ properties = { speed = 1 }, sends = { "Landed" } })')
        self.write("common.json", {"scripts": ["game.lua"], "prefabs": {"coin": {}}})
        self.write("scene.json", {"include": ["common.json"], "actors": [{"name": "score"}]})
        editor = Editor(self)
        editor.ask("ctrl+p", "coi")
        editor.ask("ctrl+b", "Hop")
        editor.ask("ctrl+e", "Hop.speed", "4")
        editor.ask("ctrl+w", "Landed", "/score", "Destroy")
        editor.keys("ctrl+s", "ctrl+q")
        editor.wait_for_end()
        self.assertEqual(json.loads(self.scene.read_text())["actors"][1], {
            "name": "coin", "prefab": "coin", "behaviours": [{"type": "Hop", "speed": 4}],
            "wires": [{"on": "Landed", "to": "/score", "send": "Destroy"}]})

    @needs_modules("audio", "particles", "navigation")
    def test_a_sound_particles_and_a_navigator_are_added_like_any_behaviour(self):
        shutil.copy(ROOT / "scenes/sounds/hit.wav", self.folder)
        self.write("scene.json", {"actors": []})
        editor = Editor(self)
        editor.ask("ctrl+n", "imp")
        for name in ("Sound", "Particles", "Navigator"):
            editor.ask("ctrl+b", name)
        editor.ask("ctrl+e", "Sound.file", "hit.wav")
        editor.ask("ctrl+e", "Particles.rate", "5")
        editor.ask("ctrl+w", "SoundFinished", "itself", "Emit")
        editor.keys("ctrl+s", "ctrl+q")
        editor.wait_for_end()
        self.assertEqual(json.loads(self.scene.read_text())["actors"], [{
            "name": "imp", "wires": [{"on": "SoundFinished", "send": "Emit"}],
            "behaviours": [{"type": "Sound", "file": "hit.wav"}, {"type": "Particles", "rate": 5},
                           "Navigator"]}])

    def test_a_gun_is_built_from_nothing_and_then_runs(self):
        editor = Editor(self)
        editor.ask("ctrl+n", "gun")
        editor.ask("ctrl+b", "Weapon")
        editor.ask("ctrl+b", "CoolDown")
        editor.ask("ctrl+e", "CoolDown.seconds", "0.25")
        editor.drag(*editor.middle_of(X_HANDLE), right=120)
        editor.ask("ctrl+n", "target")
        editor.ask("ctrl+b", "Health")
        editor.ask("ctrl+f", "gun")
        editor.ask("ctrl+w", "Fired", "/target", "Damage")
        editor.ask("ctrl+e", "Damage.amount", "25")
        editor.keys("ctrl+s", "ctrl+q")
        editor.wait_for_end()

        shots = [{"step": step, "to": "/gun", "send": "Fire"} for step in (1, 2, 20)]
        dump = self.play("scene.json", 21, shots)
        self.assertEqual(dump.behaviour("/gun", "Weapon")["shots"], 2)
        self.assertEqual(dump.behaviour("/target", "Health")["current"], 50)
        x, y, z = dump.position("/gun")
        self.assertGreater(x, 1)
        self.assertEqual((y, z), (0, 0))

    def test_an_edited_text_keeps_its_emoji_and_its_line_breaks(self):
        self.scene.write_text(CRATE.replace('"Visual"', r'{"type": "Label", "text": "Hi 🙂\nall"}'))
        editor = Editor(self)
        editor.keys("Down")
        editor.ask("ctrl+e", "Label.text")
        editor.keys("End", "shift+Return", "x", "Return")
        editor.save()
        self.assertIn(r'"Hi 🙂\nall\nx"', self.scene.read_text())

    def test_a_program_has_its_own_types_in_the_editor(self):
        editor = Editor(self, BUILD / "tests/editor/own-program")
        editor.ask("ctrl+n", "band")
        editor.ask("ctrl+b", "Kazoo")
        editor.ask("ctrl+e", "Kazoo.pitch", "880")
        editor.keys("ctrl+s", "ctrl+q")
        editor.wait_for_end()
        self.assertEqual(json.loads(self.scene.read_text())["actors"][0]["behaviours"],
                         [{"type": "Kazoo", "pitch": 880}])

    def test_a_click_selects_and_a_drag_changes_one_number_in_one_step(self):
        self.scene.write_text(CRATE)
        editor = Editor(self)
        editor.mouse(600, 270, "click", 1)
        editor.middle_of(OUTLINE)
        editor.keys("g")
        editor.drag(*editor.middle_of(X_HANDLE), right=200)
        editor.save()
        self.assertEqual(self.scene.read_text(), CRATE.replace("[0, ", "[1, "))
        editor.keys("ctrl+z")
        editor.save()
        self.assertEqual(self.scene.read_text(), CRATE)

    def test_the_keys_reach_the_game_and_the_timeline_goes_back(self):
        self.scene.write_text(json.dumps({
            "subsystems": {"input": {"actions": {"leave": ["w"]}}},
            "actors": [{"wires": [{"on": "Action", "to": "@world", "send": "Quit"}]}]}))
        editor = Editor(self)
        editor.keys("F7", "F7", "F7")
        editor.wait_for_title("scene.json (paused at step 3)")
        editor.keys("F6")
        editor.wait_for_title("scene.json (paused at step 2)")
        editor.keys("F5")
        editor.wait_for_title("scene.json (playing)")
        editor.keys("w")
        editor.wait_for("the world to quit", lambda: "paused" in editor.title())
        editor.keys("F8")
        editor.wait_for_title("scene.json")

    def test_the_log_goes_on_following_after_a_click_in_the_game(self):
        self.scene.write_text(json.dumps({"actors": [
            {"behaviours": [{"type": "Timer", "seconds": 0.01, "repeat": True}, "Counter"],
             "wires": [{"on": "Timeout", "send": "Count"}]}]}))
        editor = Editor(self)

        def wait_for_new_rows():
            seen = set()

            def enough():
                seen.add(tuple((x, y) for x, y in editor.pixels(ROW_TEXT)
                               if 250 < x < 330 and 570 < y < 680))
                return len(seen) > 10
            editor.wait_for("new rows", enough)
        editor.keys("F5")
        wait_for_new_rows()
        editor.mouse(600, 270, "mousedown", 1)
        wait_for_new_rows()
        xdotool("mouseup", 1)
        wait_for_new_rows()

    def test_a_change_on_disk_is_shown(self):
        self.scene.write_text(CRATE)
        editor = Editor(self)
        self.scene.write_text(CRATE.replace('["Visual"]', '[{"type": "Visual", "lit": false}],'
                                            ' "color": "#004000"'))
        editor.wait_for("a green crate", lambda: editor.pixels((0, 64, 0)))

    def test_it_asks_before_overwriting_a_change_on_disk(self):
        editor = self.edited_crate()
        self.scene.write_text(CRATE.replace("crate", "theirs"))
        editor.keys("ctrl+s", "r")
        editor.wait_for_title("scene.json")
        self.assertEqual(self.names(), ["/theirs"])

        editor.keys("ctrl+z")
        editor.wait_for_title("scene.json*")
        self.scene.write_text(CRATE.replace("crate", "theirs again"))
        editor.keys("ctrl+s", "o")
        editor.wait_for_title("scene.json")
        self.assertEqual(self.names(), ["/crate", "/mine"])

    def test_it_asks_before_closing_with_unsaved_work(self):
        editor = self.edited_crate()
        editor.keys("ctrl+q", "Escape", "F7")
        editor.wait_for_title("scene.json* (paused at step 1)")
        editor.keys("ctrl+q", "d")
        editor.wait_for_end()
        self.assertEqual(self.scene.read_text(), CRATE)

        editor = self.edited_crate()
        editor.ask_to_close()
        editor.wait_for("the question", lambda: len(editor.pixels(DIMMED_PANE)) > 10000)
        editor.keys("Return")
        editor.wait_for_end()
        self.assertEqual(self.names(), ["/crate", "/mine"])

    def test_unsaved_work_outlives_a_crash(self):
        editor = self.edited_crate()
        editor.wait_for("a copy of the work", lambda: any(
            file.is_file() and b"mine" in file.read_bytes()
            for file in (self.folder / "state").rglob("*.json")))
        editor.crash()
        editor = Editor(self)
        editor.keys("Return")
        editor.save()
        self.assertEqual(self.names(), ["/crate", "/mine"])

    def test_what_it_cannot_do_is_refused_clearly(self):
        def refusal(*arguments, status=1):
            result = self.attempt(BUILD / "troupe", "edit", *arguments)
            self.assertEqual(result.returncode, status)
            return result.stderr

        self.assertIn("ends in .json", refusal("duck.glb", status=2))
        self.assertIn("there is no folder", refusal("nowhere/scene.json"))
        (self.folder / "tools").mkdir()
        (self.folder / "tools/editor.so").write_text("not a library")
        self.assertIn("cannot load the editor", refusal("scene.json", "--modules", "."))

        # Troupe's own modules are found beside its core.
        core = shutil.copy(BUILD / "src/core/libtroupe-core.so", self.folder)
        self.env["LD_PRELOAD"] = str(core)
        self.assertIn("is not on the module path", refusal("scene.json"))
        del self.env["LD_PRELOAD"], self.env["DISPLAY"]
        self.assertIn("cannot open a window", refusal("scene.json"))


if __name__ == "__main__":
    unittest.main()
