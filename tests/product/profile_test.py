import json
import unittest

from workbench import Workbench

SCENE = {"actors": [
    {"name": "top", "behaviours": ["Spin"]},
    {"name": "gun", "lane": "far",
     "behaviours": ["Weapon", {"type": "Timer", "seconds": 0, "repeat": True}],
     "wires": [{"on": "Timeout", "send": "Fire"}]}]}


class Profile(Workbench):
    def setUp(self):
        super().setUp()
        (self.folder / "scene.json").write_text(json.dumps(SCENE))
        self.dump = self.play("scene.json", 3, (), "--profile", "profile.json")
        events = json.loads((self.folder / "profile.json").read_text())["traceEvents"]
        rows = {each["tid"]: each["args"]["name"] for each in events
                if each["name"] == "thread_name"}
        self.spans = [each | {"row": rows[each["tid"]]} for each in events if each["ph"] == "X"]

    def in_step(self, step, kind):
        return [each for each in self.spans if (each["args"]["step"], each["cat"]) == (step, kind)]

    def test_each_step_has_its_phases_and_each_lane_its_types(self):
        for step in (1, 2, 3):
            self.assertEqual([each["name"] for each in self.in_step(step, "phase")],
                             ["input", "update", "physics", "late"])
            self.assertEqual([(each["row"], each["name"])
                              for each in self.in_step(step, "updates")],
                             [("lane main", "Spin"), ("lane far", "Timer")])
            self.assertEqual([(each["row"], each["name"], each["args"]["calls"])
                              for each in self.in_step(step, "handlers")],
                             [("lane far", "Weapon", 1)])

    def test_a_types_time_lies_within_its_phase(self):
        phase = self.in_step(2, "phase")[1]
        for each in self.in_step(2, "updates") + self.in_step(2, "handlers"):
            self.assertLessEqual(phase["ts"], each["ts"])
            self.assertLessEqual(each["ts"] + each["dur"], phase["ts"] + phase["dur"] + 0.002)

    def test_loads_and_saves_are_spans(self):
        inputs = [{"step": 1, "to": "@world", "send": "SaveGame", "with": {"file": "a.save"}},
                  {"step": 2, "to": "@world", "send": "LoadGame", "with": {"file": "a.save"}}]
        self.play("scene.json", 3, inputs,  "--profile", "files.json")
        events = json.loads((self.folder / "files.json").read_text())["traceEvents"]
        spans = [each for each in events if each.get("cat") == "file"]
        self.assertEqual([each["name"] for each in spans], ["load scene", "save", "load save"])
        self.assertTrue(all(each["ts"] >= 0 and each["dur"] > 0 for each in spans))

    def test_profiling_does_not_change_the_run(self):
        self.assertEqual(self.play("scene.json", 3).whole, self.dump.whole)


if __name__ == "__main__":
    unittest.main()
