"""Drives round scenes/playground.json with the keys."""

import json
import math
import unittest

from workbench import ROOT, Dump, Workbench, press

SCENE = ROOT / "scenes/playground.json"


def hold(button, first, last):
    return [press(first, button), press(last, button, False)]


def put_car(x, z):
    return {"step": 1, "to": "/car", "send": "Set",
            "with": {"property": "position", "value": [x, 0.7, z]}}


def in_order(*inputs):
    return sorted(inputs, key=lambda line: line["step"])


class Playground(Workbench):
    def moved(self, dump, group, distance=1.0):
        start = self.play(SCENE, 0)
        return [path for path in dump.actors
                if path.rpartition("/")[0] == group
                and math.dist(dump.position(path), start.position(path)) > distance]

    def assert_upright(self, dump):
        self.assertGreater(dump.actors["/car"]["world"][5], 0.95)

    def test_left_alone_nothing_falls_and_the_car_stays(self):
        dump = self.play(SCENE, 600)
        for group in ["/crates", "/pins", "/balls"]:
            self.assertEqual(self.moved(dump, group, 0.02), [])
        self.assertLess(math.dist(dump.position("/car"), [0, 0.7, 20]), 0.01)

    def test_the_car_knocks_the_crates_over_with_the_camera_behind_it(self):
        dump = self.play(SCENE, 250, hold("w", 1, 200))
        self.assertGreater(len(self.moved(dump, "/crates")), 7)
        self.assertLess(dump.position("/car")[2], -10)
        self.assertTrue(7 < dump.position("/boom")[2] - dump.position("/car")[2] < 11)
        self.assert_upright(dump)

    def test_the_car_jumps_and_lands_among_the_pins(self):
        inputs = in_order(put_car(-10, 25), *hold("w", 1, 260), *hold("space", 260, 500))
        flying = self.play(SCENE, 205, inputs)
        self.assertGreater(flying.position("/car")[1], 3)
        landed = self.play(SCENE, 450, inputs)
        self.assertGreater(len(self.moved(landed, "/pins")), 3)
        self.assert_upright(landed)

    def test_the_car_tips_the_see_saw(self):
        inputs = [put_car(10, 12), *hold("w", 2, 85)]
        dumps = [self.play(SCENE, steps, inputs) for steps in range(60, 300, 20)]
        angles = [dump.behaviour("/see_saw/plank/pivot", "Joint")["angle"] for dump in dumps]
        self.assertLess(min(angles), -10)

    def test_back_brakes_and_then_reverses(self):
        inputs = in_order(*hold("w", 1, 60), *hold("s", 60, 200))
        self.assertEqual(self.play(SCENE, 70, inputs).behaviour("/car", "Vehicle")["brake"], 1)
        self.assertLess(self.play(SCENE, 180, inputs).behaviour("/car", "Vehicle")["speed"], -5)

    def test_r_puts_the_car_back(self):
        inputs = in_order(*hold("w", 1, 90), *hold("d", 30, 90), *hold("r", 100, 101))
        self.assertGreater(self.play(SCENE, 99, inputs).position("/car")[0], 2)
        dump = self.play(SCENE, 220, inputs)
        self.assertLess(math.dist(dump.position("/car"), [0, 0.7, 20]), 0.05)
        self.assertGreater(dump.actors["/car"]["world"][0], 0.999)

    def test_o_switches_the_overlay(self):
        inputs = [*hold("o", 2, 3), *hold("o", 6, 7)]
        self.play(SCENE, 9, inputs, "--trace", "trace.jsonl")
        lines = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        switches = [line["with"]["value"] for line in lines
                    if line["to"] == "@physics" and line["step"] > 1]
        self.assertEqual(switches, [True, False])

    def test_a_drive_replays_to_the_same_hash_on_one_thread_and_four(self):
        inputs = in_order(*hold("w", 1, 300), *hold("a", 170, 260), *hold("o", 20, 21))
        driven = self.play(SCENE, 400, inputs, "--record", "drive.jsonl")
        self.assertGreater(len(self.moved(driven, "/crates")), 7)
        for threads in ["1", "4"]:
            replay = Dump(self.troupe("run", SCENE, "--headless", "--steps", "400", "--input",
                                      "drive.jsonl", "--threads", threads, "--dump", "-"))
            self.assertEqual(replay.whole["hash"], driven.whole["hash"])


if __name__ == "__main__":
    unittest.main()
