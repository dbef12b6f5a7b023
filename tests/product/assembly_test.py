"""Plays the assembly trainer, with simulated hands and with the mouse and the keyboard."""

import json
import math
import shutil
import unittest

from workbench import BUILD, ROOT, Dump, Workbench, ears_of, needs_modules, needs_openal, press

SCENE = ROOT / "scenes/assembly.json"
PARTS = ["tower", "generator", "rotor", "tail"]
HEAD = [0, 1.6, 0]


def part(name):
    return f"/bench/{name}/rest/part"


def socket(name):
    return f"/bench/jig/{name}"


def in_turn(lines):
    """One line in every other step."""
    return [{**line, "step": 2 * number} for number, line in enumerate(lines, 1)]


def hand(**fields):
    return {"to": "@xr", "send": "SimulateHand", "with": fields}


def cursor_on(point, head=HEAD):
    x, y, z = (a - b for a, b in zip(point, head))
    half = -z * math.tan(math.radians(35))
    position = [0.5 + x / (half * 16 / 9) / 2, 0.5 - y / half / 2]
    assert all(0.03 < each < 0.97 for each in position), f"{point} is out of sight"
    return {"to": "@input", "send": "InputPointer", "with": {"position": position}}


def tap(button):
    return [press(0, button), press(0, button, False)]


@needs_modules("physics", "audio", "ui")
class Assembly(Workbench):
    def setUp(self):
        super().setUp()
        self.start = self.play(SCENE, 1)

    def follow(self, lines, *options):
        return self.play(SCENE, 2 * len(lines) + 2, in_turn(lines), *options)

    def fit(self, name):
        return [hand(position=self.start.position(part(name)), squeeze=1),
                hand(position=self.start.position(socket(name))), hand(squeeze=0)]

    def whole_job(self):
        return [*self.fit("rotor"), *(line for name in PARTS for line in self.fit(name)),
                hand(position=[0.5, 1.5, -0.2], rotation=[8, -39, 0], thumbstick=[0, 1]),
                hand(thumbstick=[0, 0])]

    def step_shown(self, dump):
        return dump.behaviour("/bench/panel/step", "Label")["text"].splitlines()[0]

    def assert_at(self, dump, path, place):
        self.assertLess(math.dist(dump.position(path), self.start.position(place)), 1e-4)

    def test_a_part_out_of_order_is_refused_and_goes_back(self):
        dump = self.follow(self.fit("generator"))
        self.assert_at(dump, part("generator"), part("generator"))
        self.assertEqual(self.step_shown(dump), "Step 1 of 5")
        self.assertEqual(dump.behaviour("/bench/panel/score/mistakes", "Label")["text"],
                         "Mistakes 1")

    def throw(self, path, velocity):
        return [hand(position=self.start.position(path), squeeze=1),
                hand(position=[-0.4, 1.7, -0.2]), hand(linear_velocity=velocity, squeeze=0)]

    def test_a_thrown_part_lands_in_the_hall_comes_back_and_can_still_be_fitted(self):
        for name in PARTS:
            with self.subTest(name):
                lines = in_turn(self.throw(part(name), [-25, 1, 3]))
                x, y, _ = self.play(SCENE, 170, lines).position(part(name))
                self.assertTrue(-7.9 < x < -1 and 0 < y < 0.15, (x, y))
                self.assert_at(self.play(SCENE, 200, lines), part(name), part(name))
        later = [{**line, "step": 200 + line["step"]} for line in in_turn(self.fit("tower"))]
        dump = self.play(SCENE, 500, in_turn(self.throw(part("tower"), [0, 3, 3])) + later)
        self.assert_at(dump, part("tower"), socket("tower"))

    def test_a_ball_knocks_the_cartons_down_and_a_restart_stands_them_up(self):
        def height_of_top(dump):
            return dump.position("/cartons/top")[1]

        self.assertAlmostEqual(height_of_top(self.play(SCENE, 600)), 1.8, delta=0.01)
        lines = in_turn(self.throw("/bench/first_ball/ball", [-5.25, 1.6, -6.25]))
        dump = self.play(SCENE, 200, lines)
        self.assertLess(height_of_top(dump), 1.6)
        self.assertEqual(dump.behaviour("/trainer/mistakes", "Counter")["value"], 0)
        click = [cursor_on(self.start.position("/bench/restart/button")), *tap("mouse_left")]
        lines += [{**line, "step": 100 + line["step"]} for line in in_turn(click)]
        dump = self.play(SCENE, 110, lines)
        self.assertAlmostEqual(height_of_top(dump), 1.8, delta=0.01)
        self.assert_at(dump, "/bench/first_ball/ball", "/bench/first_ball/ball")

    def test_the_player_cannot_walk_through_the_bench(self):
        dump = self.play(SCENE, 120, [press(1, "w")])
        self.assertAlmostEqual(dump.position("/player/head")[2], -0.28, delta=0.01)

    def test_the_right_part_is_seated_with_a_buzz_and_stays(self):
        pull = [hand(squeeze=1), hand(position=[0, 2, 0]), hand(squeeze=0)]
        dump = self.follow(self.fit("tower") + pull, "--trace", "trace.jsonl")
        self.assert_at(dump, part("tower"), socket("tower"))
        self.assertEqual(self.step_shown(dump), "Step 2 of 5")
        self.assertEqual([name for name in PARTS if dump.actors[socket(name)]["visible"]],
                         ["generator"])
        trace = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        self.assertEqual([(line["step"], line["to"], line["outcome"])
                          for line in trace if line["type"] == "Vibrate"],
                         [(2, "/player/right", "handled"), (6, "/player/right", "handled")])

    @needs_openal
    def test_a_part_clicks_as_it_is_seated_and_a_refused_one_does_not(self):
        self.play(SCENE, 30, in_turn(self.fit("generator") + self.fit("tower")),
                  "--audio-out", "mix.wav")
        left, _ = ears_of(self.folder / "mix.wav")
        heard = [step for step in range(30) if max(left[step * 800:(step + 1) * 800]) > 300]
        self.assertEqual(heard[0], 12)
        self.assertLess(heard[-1], 19)

    def test_teleporting_to_the_pad_ends_the_job_and_stops_the_clock(self):
        job = self.whole_job()
        self.assertEqual(self.step_shown(self.follow(job[-2:])), "Step 1 of 5")
        self.assertEqual(self.step_shown(self.follow(job[:-1])), "Step 5 of 5")
        dump = self.play(SCENE, 300, in_turn(job))
        self.assertEqual(self.step_shown(dump), "Signed off")
        self.assertEqual(dump.behaviour("/sign_off/panel/score/time", "Label")["text"],
                         "Time 0.6 s")
        for name in PARTS:
            self.assert_at(dump, part(name), socket(name))
        blades = part("rotor") + "/shape"
        self.assertNotEqual(dump.behaviour(blades, "Hierarchy")["rotation"], [0, 0, 0, 1])

    def test_a_player_in_a_lane_of_its_own_gives_one_hash_on_any_threads(self):
        for name in ("assembly", "sounds"):
            shutil.copytree(SCENE.parent / name, self.folder / name)
        text = SCENE.read_text().replace('"name": "player",', '"name": "player", "lane": "p",')
        self.assertIn('"lane"', text)
        (self.folder / "lanes.json").write_text(text)
        one, four = (self.play("lanes.json", 60, in_turn(self.whole_job()), "--threads", threads)
                     for threads in ("1", "4"))
        self.assertEqual(self.step_shown(four), "Signed off")
        self.assertEqual(one.whole["hash"], four.whole["hash"])

    def test_a_whole_run_and_a_restart_replay_to_the_same_hash(self):
        job = self.whole_job()
        x, y, z = (a - b for a, b in zip(self.start.position("/sign_off/restart/button"),
                                         self.follow(job).position("/player")))
        push = [hand(position=[x, y, z + 0.2]), hand(position=[x, y, z + 0.02])]
        played = self.follow(job + push + self.fit("tower"), "--record", "run.jsonl")
        self.assertEqual(self.step_shown(played), "Step 2 of 5")
        self.assertEqual(played.position("/player"), [0, 0, 0])
        self.assert_at(played, part("rotor"), part("rotor"))
        replayed = Dump(self.output_of(BUILD / "troupe", "run", SCENE, "--headless",
                                       "--input", "run.jsonl", "--dump", "-"))
        self.assertEqual(replayed.whole["hash"], played.whole["hash"])

    def test_it_can_be_played_from_the_start_pose_with_the_mouse_and_two_keys(self):
        lines = []
        for name in PARTS:
            lines += [cursor_on(self.start.position(part(name))), press(0, "space"),
                      cursor_on(self.start.position(socket(name))), press(0, "space", False)]
        lines += [cursor_on([4.2, 2.1, -4.8]), *tap("up")]
        done = self.follow(lines)
        self.assertEqual(self.step_shown(done), "Signed off")
        self.assertEqual(done.behaviour("/trainer/mistakes", "Counter")["value"], 0)
        button = done.position("/sign_off/restart/button")
        lines += [cursor_on(button, done.position("/player/head")), *tap("mouse_left")]
        self.assertEqual(self.step_shown(self.follow(lines)), "Step 1 of 5")


if __name__ == "__main__":
    unittest.main()
