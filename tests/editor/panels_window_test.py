"""Uses the tree and the inspector in the editor's real window."""

import json
import unittest

from desktop import xdotool
from window_test import DIMMED_PANE, Editor
from workbench import Workbench

YARD = """{
  "actors": [
    { "name": "crane", "position": [1.50, 0, 0], "behaviours": ["Health"] },
    { "name": "sign", "behaviours": ["Label", "Follow", { "type": "Alien", "legs": 3.0 }] }
  ]
}
"""
SELECTED_ROW = (52, 78, 120)
REFUSAL = (255, 115, 107)


class PanelsTest(Workbench):
    def setUp(self):
        super().setUp()
        self.env["XDG_STATE_HOME"] = str(self.folder / ".state")
        self.scene = self.folder / "scene.json"
        self.scene.write_text(YARD)
        self.editor = Editor(self)

    def saved(self):
        self.editor.save()
        return json.loads(self.scene.read_text())

    def test_lists_bind_point_and_make_a_prefab(self):
        self.editor.ask("ctrl+f", "SIG")
        self.editor.ask("ctrl+shift+w", "Label.text", "crane", "Health.current")
        self.editor.ask("ctrl+e", "Follow.target", "crane")
        self.editor.ask("ctrl+shift+p", "board")
        self.editor.ask("ctrl+p", "board")
        self.editor.ask("ctrl+e", "Follow.speed", "4")
        self.editor.keys("ctrl+s")
        self.editor.wait_for("the save", lambda: "Follow.speed" in self.scene.read_text())
        scene = json.loads(self.scene.read_text())
        self.assertEqual(scene["prefabs"]["board"], {
            "behaviours": ["Label", {"type": "Follow", "target": "/crane"},
                           {"type": "Alien", "legs": 3}],
            "bindings": [{"property": "Label.text", "from": "/crane:Health.current",
                          "format": "{}"}]})
        self.assertEqual(scene["actors"][1], {"name": "sign", "prefab": "board"})
        self.assertEqual(scene["actors"][2]["Follow.speed"], 4)

    def test_a_refused_value_shows_why_and_an_abandoned_one_is_not_written(self):
        self.editor.keys("Down")
        self.editor.ask("ctrl+e", "Health.max", " -1")
        self.editor.wait_for("the reason", lambda: any(
            x > 900 for x, _ in self.editor.pixels(REFUSAL)))
        self.editor.ask("ctrl+e", "position")
        self.editor.keys("7", "Escape")
        self.editor.ask("F2", "hoist")
        self.editor.save()
        self.assertEqual(self.scene.read_text(), YARD.replace("crane", "hoist"))

    def test_a_number_takes_a_comma_and_arithmetic_and_refuses_the_rest(self):
        self.editor.keys("Down")
        self.editor.ask("ctrl+e", "Health.max", "2*30")
        self.editor.ask("ctrl+e", "Health.current", "0,25")
        self.editor.ask("ctrl+e", "Health.max", "7 kg")
        self.editor.wait_for("the reason", lambda: self.editor.pixels(REFUSAL))
        self.assertEqual(self.saved()["actors"][0]["behaviours"],
                         [{"type": "Health", "max": 60, "current": 0.25}])

    def test_saving_from_inside_a_field_saves_what_is_typed(self):
        self.editor.keys("Down")
        self.editor.ask("ctrl+e", "Health.max")
        self.editor.keys("4", "2", "ctrl+s")
        self.editor.wait_for("the save", lambda: '"max": 42' in self.scene.read_text())

    def test_quitting_from_inside_a_field_asks_first(self):
        self.editor.keys("Down")
        self.editor.ask("ctrl+e", "Health.max")
        self.editor.keys("4", "2", "ctrl+q")
        self.editor.wait_for("the question", lambda: self.editor.pixels(DIMMED_PANE))
        self.editor.keys("Return")
        self.editor.wait_for_end()
        self.assertIn('"max": 42', self.scene.read_text())

    def test_deleting_what_others_are_joined_to_asks_first(self):
        self.editor.ask("ctrl+f", "sign")
        self.editor.ask("ctrl+e", "Follow.target", "crane")
        self.editor.ask("ctrl+f", "crane")
        self.editor.ask("Delete", "Cancel")
        self.assertEqual(len(self.saved()["actors"]), 2)
        self.editor.ask("Delete", "Delete")
        self.assertEqual([actor["name"] for actor in self.saved()["actors"]], ["sign"])

    def test_a_row_that_is_dragged_onto_another_becomes_its_child_and_stays_put(self):
        self.editor.keys("Down")
        rows = self.editor.wait_for("the row", lambda: [
            y for x, y in self.editor.pixels(SELECTED_ROW) if x == 150])
        first, height = rows[len(rows) // 2], len(rows)
        self.editor.mouse(150, first + height, "mousedown", 1)
        for y in (first + height // 2, first + 1, first):
            self.editor.mouse(150, y)
        xdotool("mouseup", 1)
        [crane] = self.saved()["actors"]
        self.assertEqual(crane["children"][0]["position"], [-1.5, 0, 0])


if __name__ == "__main__":
    unittest.main()
