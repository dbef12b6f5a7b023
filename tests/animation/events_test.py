"""Events at times in a clip."""

import unittest

from makers import MOVE, Stage, change, events, holder, send
from workbench import BUILD

MARKED = {"walk": events(end=1, late=0.75, start=0, early=0.25)}
ORDER = ["start", "early", "late", "end"]


class Events(Stage):
    def heard(self, steps, inputs=(), clips=MARKED, **animator):
        scene = self.scene(self.figure(clips=clips, **{"clip": "walk", **animator}))
        return [(line["step"], line["with"]["name"])
                for line in self.messages(scene, steps, inputs)]

    def names(self, *arguments, **animator):
        return [name for _, name in self.heard(*arguments, **animator)]

    def test_each_event_comes_in_the_step_that_reaches_its_time(self):
        self.assertEqual(self.heard(80), [(1, "start"), (15, "early"), (45, "late"), (60, "end"),
                                          (60, "start"), (75, "early")])

    def test_a_clip_that_does_not_loop_sends_each_once_in_either_direction(self):
        for speed in (1, 1000, -1, -1000):
            self.assertEqual(self.names(150, loop=False, speed=speed),
                             ORDER[::1 if speed > 0 else -1])

    def test_every_pass_sends_every_event_in_order_at_any_speed(self):
        for steps, speed in [(310, 1), (31, 10), (5, 62), (1, 310)]:
            self.assertEqual(self.names(steps, speed=speed), 5 * ORDER + ["start"])
            self.assertEqual(self.names(steps, speed=-speed), 5 * ORDER[::-1] + ["end"])

    def test_an_absurd_speed_sends_a_thousand_passes_a_step(self):
        self.assertEqual(self.names(1, speed=1e300).count("late"), 1000)

    def test_turning_round_on_an_event_or_stopping_there_does_not_repeat_it(self):
        self.assertEqual(self.names(25, [change(16, "Animator.speed", -1)]), ["start", "early"])
        self.assertEqual(self.names(40, [change(16, "Animator.speed", 0),
                                         change(30, "Animator.speed", 1)]), ["start", "early"])

    def test_seeking_skips_the_events_on_the_way(self):
        self.assertEqual(self.heard(10, [change(5, "Animator.time", 0.75)]),
                         [(1, "start"), (5, "late")])

    def test_only_the_newest_clip_of_a_cross_fade_sends_events(self):
        clips = {**MARKED, "side": events(step=0.5)}
        self.assertEqual(self.heard(60, [send(11, "PlayClip", clip="side", fade=2)], clips),
                         [(1, "start"), (40, "step")])

    def test_a_blend_sends_each_event_once_a_cycle_however_its_lead_changes(self):
        clips = {"walk": events(left=0.2, right=0.8), "run": events(left=0.2, right=0.3)}
        for period in (1, 7, 11):
            inputs = [change(step, "Animator.parameters.speed", 1 if index % 2 else 4)
                      for index, step in enumerate(range(1, 600, period))]
            scene = self.scene(self.figure(clips=clips, blends=MOVE, clip="move"))
            cycles = self.messages(scene, 600, inputs, "ClipLooped")
            names = self.names(cycles[-1]["step"], inputs, clips, blends=MOVE, clip="move")
            self.assertGreater(len(cycles), 10)
            self.assertEqual(names, ["left", "right"] * len(cycles))

    def test_a_blend_falls_silent_at_a_clip_with_no_events(self):
        self.assertEqual(self.names(200, [change(20, "Animator.parameters.speed", 0)], blends=MOVE,
                                    clip="move", parameters={"speed": 1}), ["start", "early"])

    def test_an_offset_or_reversed_clip_sends_its_events_where_it_shows_them(self):
        clips = {"walk": events(early=0.25)}
        for point, step in [({"offset": 0.5}, 45), ({"speed": -1, "offset": 0.25}, 30)]:
            blends = {"move": {"x": "speed", "clips": [{"clip": "walk", **point}]}}
            self.assertEqual(self.heard(60, (), clips, blends=blends, clip="move"),
                             [(step, "early")])

    def test_a_wire_gets_the_events_of_a_layer_that_shows(self):
        wire = {"on": "ClipEvent", "when": {"name": "late"}, "send": "Count"}
        for weight, count in [(0.5, 2), (0, 0)]:
            layer = holder("legs", "AnimationLayer", clip="walk", weight=weight)
            scene = self.scene(self.figure("Counter", clips=MARKED, children=[layer],
                                           more={"wires": [wire]}))
            self.assertEqual(self.play(scene, 120).behaviour("/model", "Counter")["value"], count)

    def test_check_finds_a_faulty_event_and_a_misspelt_one(self):
        self.assert_fault(self.figure(clips={"run": events(step=0.6)}), "clips",
                          '"run", the event "step" is at 0.6 s, and the clip lasts 0.5 s')
        self.assert_fault(self.figure(clips={"jog": events(step=0)}), "clips", 'no clip "jog"')
        wire = {"on": "ClipEvent", "when": {"name": "lat"}, "send": "Destroy"}
        scene = self.scene(self.figure(clips=MARKED, more={"wires": [wire]}))
        self.assertRegex(self.attempt(BUILD / "troupe", "check", scene).stderr,
                         'warning: .*did you mean "late"')


if __name__ == "__main__":
    unittest.main()
