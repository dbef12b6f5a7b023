"""Plays scenes/grids.json with keys and the mouse."""

import math
import unittest

from workbench import ROOT, Workbench, press

SCENE = ROOT / "scenes/grids.json"
GRIDS = ["/floor", "/shelf", "/wall"]


def tap(step, button):
    return [press(step, button), press(step + 1, button, False)]


class Grids(Workbench):
    def click(self, step, path):
        """Puts the cursor where the camera sees an actor, in a window of 16 by 9."""
        dump = self.play(SCENE, 0)
        camera = dump.actors["/camera"]["world"]
        way = [at - eye for at, eye in zip(dump.position(path), camera[12:15])]
        x, y, z = (sum(a * b for a, b in zip(way, camera[axis:axis + 3])) for axis in (0, 4, 8))
        angle = math.radians(dump.behaviour("/camera", "Camera")["field_of_view"])
        height = -2 * z * math.tan(angle / 2)
        cursor = [0.5 + x / (height * 16 / 9), 0.5 - y / height]
        self.assertTrue(all(0 < share < 1 for share in cursor))
        when = {"step": step, "to": "@input"}
        return [{**when, "send": "InputResize", "with": {"size": [1600, 900]}},
                {**when, "send": "InputPointer", "with": {"position": cursor}},
                *tap(step + 2, "mouse_left")]

    def test_the_scene_has_no_faults(self):
        self.troupe("check", SCENE)

    def test_hiding_leaves_snapping_and_the_tree_alone(self):
        shown = self.play(SCENE, 70)
        hidden = self.play(SCENE, 70, [*tap(2, "digit_1"), *tap(4, "digit_2"), *tap(6, "digit_3")])
        self.assertEqual({path: actor["world"] for path, actor in hidden.actors.items()},
                         {path: actor["world"] for path, actor in shown.actors.items()})
        self.assertEqual(hidden.position("/floor/peg"), [1, 0, 0])
        for grid in GRIDS:
            self.assertEqual((shown.actors[grid]["drawn"], hidden.actors[grid]["drawn"]),
                             (True, False))
            self.assertTrue(hidden.actors[grid + "/peg/foot"]["drawn"])

    def test_disabling_turns_off_one_grids_snapping_and_leaves_it_drawn(self):
        for key, off in zip(["digit_4", "digit_5", "digit_6"], GRIDS):
            dump = self.play(SCENE, 70, tap(2, key))
            for grid in GRIDS:
                gap = math.dist(dump.position(grid + "/peg"), dump.position("/orbit/marker"))
                self.assertEqual(gap < 1e-4, grid == off)
                self.assertTrue(dump.actors[grid]["drawn"])

    def test_the_mouse_works_the_same_switches_as_the_keys(self):
        clicks = [*self.click(1, "/camera/panel/shelf/show"),
                  *self.click(10, "/camera/panel/wall/snap")]
        dump = self.play(SCENE, 20, clicks)
        self.assertEqual([dump.actors[grid]["drawn"] for grid in GRIDS], [True, False, True])
        self.assertEqual([dump.behaviour(grid, "Grid")["snaps"] for grid in GRIDS],
                         [True, True, False])
        again = self.play(SCENE, 30, [*clicks, *tap(21, "digit_2")])
        self.assertTrue(again.actors["/shelf"]["drawn"])


if __name__ == "__main__":
    unittest.main()
