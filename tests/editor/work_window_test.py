"""Whole tasks in the editor's real window: prefabs, tabs, graphs and a debrief."""

import json
import unittest

import lockout_plan as plan
import lockout_test
from window_test import CRATE, Editor
from workbench import Workbench, needs_modules

BACKGROUND = (32, 36, 44)
KEY = (0, 64, 0)
MISTAKE = (255, 80, 70)


class Work(Workbench):
    def setUp(self):
        super().setUp()
        self.env["XDG_STATE_HOME"] = str(self.folder / "state")

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    @needs_modules("ui")
    def test_a_keypad_is_built_from_one_prefab_which_is_edited_and_it_is_copied_and_played(self):
        editor = Editor(self)
        editor.ask("ctrl+n", "keypad")
        editor.ask("ctrl+b", "Panel")
        editor.ask("ctrl+b", "Counter")
        editor.ask("ctrl+e", "Panel.screen", "0.2")
        editor.ask("ctrl+shift+n", "key")
        editor.ask("ctrl+b", "Button")
        editor.ask("ctrl+w", "Clicked", "/keypad", "Count")
        editor.ask("ctrl+shift+p", "key")
        for digit in "123":
            editor.ask("ctrl+e", "Button.text", digit)
            if digit != "3":
                editor.keys("ctrl+d")

        editor.keys("ctrl+i")
        editor.wait_for_title("scene.json* (the prefab key)")
        editor.ask("ctrl+e", "color", "#004000")
        editor.ask("ctrl+e", "Count.amount", "5")
        editor.keys("ctrl+shift+i")
        editor.ask("ctrl+f", "keypad")
        editor.keys("ctrl+d")
        editor.ask("ctrl+e", "Panel.screen", "0.8")
        editor.ask("ctrl+k", "Count")
        editor.save()

        editor.keys("F5")
        editor.wait_for_title("scene.json (playing)")
        x, y = max(editor.wait_for("the copy's keys", lambda: [
            (x, y) for x, y in editor.pixels(KEY) if 640 < x < 905 and y < 460]))
        editor.mouse(x - 8, y - 4, "click", 1)
        editor.wait_for("the copy to count", lambda: "paused" in editor.title())

        scene = self.read("scene.json")
        self.assertEqual(list(scene["prefabs"]), ["key"])
        self.assertEqual([[key["prefab"] for key in pad["children"]] for pad in scene["actors"]],
                         [["key"] * 3] * 2)
        clicks = [{"step": 1, "to": key, "send": "Clicked"}
                  for key in ("/keypad/key", "/keypad-2/key-2", "/keypad-2/key-3")]
        dump = self.play("scene.json", 2, clicks)
        self.assertEqual([dump.behaviour(pad, "Counter")["value"]
                          for pad in ("/keypad", "/keypad-2")], [5, 10])
        self.assertEqual(dump.behaviour("/keypad-2/key-3", "Button")["text"], "3")

    def test_an_actor_is_copied_to_a_new_tab_which_is_saved_under_another_name(self):
        self.write("scene.json", CRATE)
        editor = Editor(self)
        editor.keys("Down", "ctrl+c")
        editor.ask("ctrl+o", "other.json")
        editor.wait_for_title("other.json")
        editor.keys("ctrl+v")
        editor.ask("ctrl+l", "Sphere")
        editor.ask("ctrl+shift+s", "levels/two")
        editor.wait_for_title("two.json")
        editor.keys("ctrl+F4")
        editor.wait_for_title("scene.json")
        self.assertEqual(list(self.play("levels/two.json", 0).actors), ["/crate", "/crate/sphere"])
        self.assertFalse((self.folder / "other.json").exists())

    def test_saving_a_scene_on_the_way_out_saves_the_prefab_that_it_was_applied_to(self):
        self.write("part.json", {"color": "#ff0000", "behaviours": ["Visual"]})
        self.write("scene.json", {"actors": [{"prefab": "part.json", "color": "#0000ff"}]})
        editor = Editor(self)
        editor.keys("Down", "ctrl+shift+a", "ctrl+q", "Return")
        editor.wait_for_end()
        self.assertEqual(self.read("part.json")["color"], "#0000ff")
        self.assertEqual(self.read("scene.json")["actors"], [{"prefab": "part.json"}])

    def test_steps_are_added_in_the_graph_where_delete_removes_only_a_step(self):
        self.write("scene.json", {"actors": [{"name": "target", "behaviours": ["Health"]}]})
        editor = Editor(self)
        editor.ask("ctrl+n", "trainer")
        editor.ask("ctrl+b", "Procedure")
        editor.keys("ctrl+g")
        editor.ask("ctrl+shift+g", "hurt", "a condition", "/target", "Health.current",
                   "current <", " 50")
        editor.ask("ctrl+shift+g", "kill", "a message", "/target", "Died")
        editor.ask("ctrl+shift+g", "again", "a message", "/target", "Died")
        editor.keys("Delete")
        editor.save()
        hits = [{"step": step, "to": "/target", "send": "Damage", "with": {"amount": 60}}
                for step in (1, 3)]
        procedure = self.play("scene.json", 5, hits).behaviour("/trainer", "Procedure")
        self.assertEqual((procedure["stage"], list(procedure["times"])), ("done", ["hurt", "kill"]))

    @needs_modules("physics", "audio", "ui", "net", "script")
    def test_a_debrief_goes_from_mark_to_mark_through_the_trainees_eyes(self):
        changes = plan.with_a_mistake()
        end = len(changes) + 22
        self.play(lockout_test.SCENE, end, lockout_test.inputs_for(changes), "--record",
                  "run.jsonl", "--trace", "trace.jsonl")
        trace = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        mistake = next(line["step"] for line in trace if line["type"] == "Mistake")
        results = self.folder / "data/troupe/games/lockout/results.csv"
        rows = results.read_bytes()

        editor = Editor(self, arguments=(lockout_test.SCENE, "--input", "run.jsonl"))
        editor.wait_for("the mistake's mark", lambda: editor.pixels(MISTAKE))
        editor.keys("F10")
        editor.wait_for_title(f"lockout.json (paused at step {mistake})")
        editor.wait_for("the wall to hide the background, as it does from the trainee's place",
                        lambda: len(editor.pixels(BACKGROUND)) < 20000)
        editor.keys("F5")
        editor.wait_for_title(f"lockout.json (paused at step {end})")
        self.assertEqual(results.read_bytes(), rows)


if __name__ == "__main__":
    unittest.main()
