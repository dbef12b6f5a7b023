"""Blends, and the layers that play over them."""

import unittest

from makers import ARM, HAND, HEAD, HIPS, LEG, MOVE, Stage, change, holder, send
from workbench import BUILD, needs_physics, needs_script

HALF = 0.5 ** 0.5


class Blends(Stage):
    def leg(self, steps, speed, inputs=(), blends=MOVE, **animator):
        scene = self.scene(self.figure(blends=blends, parameters={"speed": speed},
                                       **{"clip": "move", **animator}))
        return self.play(scene, steps, inputs).position(LEG)[0]

    def test_at_a_clip_s_point_or_beyond_the_last_the_clip_plays_alone(self):
        self.assert_near([self.leg(15, speed) for speed in (-3, 0, 1, 4, 1e300)],
                         [0, 0, 0.25, 1.5, 1.5])

    def test_between_two_points_the_clips_share_a_cycle_of_their_mean_length(self):
        # The cycle lasts 0.75 s, and over it the leg goes 2 m.
        self.assert_near([self.leg(steps, 2.5) for steps in (9, 36, 54)], [0.4, 1.6, 0.4])

    def test_a_change_of_parameter_keeps_the_phase(self):
        self.assertAlmostEqual(self.leg(33, 1, [change(31, "Animator.parameters.speed", 4)]),
                               3 * 0.6, places=4)

    def test_a_bone_rests_once_the_clip_that_moved_it_has_no_weight(self):
        self.assertEqual(self.leg(31, 1, [change(31, "Animator.parameters.speed", 0)]), 0)

    def test_smoothing_follows_two_thirds_of_a_change_in_its_time(self):
        blends = {"move": {**MOVE["move"], "smoothing": 0.5}}
        inputs = [change(16, "Animator.parameters.speed", 1)]
        self.assertAlmostEqual(self.leg(45, 0, inputs, blends), 0.75 * 0.63212, places=4)

    def test_a_clip_can_be_offset_or_reversed(self):
        for point, wanted in [({"offset": 0.9}, 0.15), ({"speed": -2}, 0.5), ({"speed": -1}, 0.75)]:
            blends = {"move": {"x": "speed", "clips": [{"clip": "walk", **point}]}}
            self.assertAlmostEqual(self.leg(15, 0, (), blends), wanted, places=4)

    def test_two_parameters_mix_the_clips_around_their_point(self):
        blends = {"strafe": {"x": "across", "y": "ahead", "clips": [
            {"clip": "idle"}, {"clip": "side", "x": 1}, {"clip": "walk", "y": 1},
            {"clip": "climb", "x": -1}]}}
        for across, ahead, wanted in [(1, 0, [0.5, 1, 0]), (0, 0.5, [0, 1, 0.25]),
                                      (1, 1, [0.25, 1, 0.25]), (-9, 0, [0, 1.5, 0])]:
            scene = self.scene(self.figure(blends=blends, clip="strafe",
                                           parameters={"across": across, "ahead": ahead}))
            self.assert_near(self.play(scene, 30).position(HIPS), wanted)

    def test_a_state_machine_plays_a_blend_and_a_tween_steers_it(self):
        machine = {"type": "StateMachine", "states": ["wave", "move"], "transitions": [
            {"from": "wave", "on": "ClipFinished", "to": "move"}]}
        tween = {"type": "Tween", "property": "Animator.parameters.speed", "to": 1, "seconds": 3}
        binding = {"property": "Animator.clip", "from": ".:StateMachine.state"}
        scene = self.scene(self.figure(machine, tween, blends=MOVE, clips={"wave": {"loop": False}},
                                       more={"bindings": [binding]}))
        self.assertAlmostEqual(self.play(scene, 90).position(LEG)[0], 0.5 * 89 / 180, places=4)

    @needs_script
    def test_a_script_sets_a_parameter(self):
        self.write("pace.lua", """local Pace = troupe.behaviour("Pace", { needs = { "Animator" } })
            function Pace:start() self.actor:get("Animator"):set_parameter("speed", 4) end""")
        scene = self.scene(self.figure("Pace", blends=MOVE, clip="move"), scripts=["pace.lua"])
        self.assertAlmostEqual(self.play(scene, 15).position(LEG)[0], 1.5, places=4)

    @needs_physics
    def test_a_speedometer_gives_a_character_s_walk_without_its_platform_s(self):
        def sliding(metres):
            return {"type": "Tween", "property": "position.z", "to": metres, "seconds": 4}

        floor = {"name": "floor", "position": [0, -0.5, 0], "scale": [90, 1, 90],
                 "behaviours": ["Shape", {"type": "Body", "kinematic": True}, sliding(8)]}
        binding = {"property": "Animator.parameters.speed", "from": ".:Speedometer.speed"}
        walking = {"type": "Tween", "property": "position.x", "to": 12, "seconds": 4}
        scene = self.scene(floor, self.figure("Character", "Speedometer", walking, blends=MOVE,
                                              clip="move", more={"bindings": [binding]}))
        dump = self.play(scene, 60)
        self.assertGreater(dump.position("/model")[2], 1.5)
        meter = dump.behaviour("/model", "Speedometer")
        self.assert_near([dump.behaviour("/model", "Animator")["parameters"]["speed"],
                          meter["right"], meter["forward"]], [3, 3, 0], 0.01)

    def test_a_faulty_blend_is_a_located_error(self):
        for name, blend, text in [
                ("move", {"clips": [{"clip": "wlak"}]}, 'no clip "wlak"; it has "walk"'),
                ("move", {"clips": []}, "from 1 to 64"),
                ("move", {"clips": [{"clip": "walk"}, {"clip": "run"}]}, "same point"),
                ("move", {"clips": [{"clip": "walk", "y": 1}]}, '"y" must name a parameter'),
                ("move", {"clips": [{"clip": "walk", "speed": 0}]}, "other than 0"),
                ("move", {"clips": [{"clip": "move"}]}, "is a blend"),
                ("move", {"x": "", "clips": [{"clip": "walk"}]}, '"x" must name'),
                ("walk", {"clips": [{"clip": "run"}]}, "name of a clip")]:
            with self.subTest(text):
                self.assert_fault(self.figure(blends={name: {"x": "speed", **blend}}),
                                  "blends", text)
        self.assert_fault(self.figure(blends=MOVE, parameters={"sped": 1}), "parameters",
                          'did you mean "speed"', "warning")

    def test_a_faulty_entry_is_not_also_reported_as_missing(self):
        for entries in [{"blends": {"move": {"x": "speed", "clips": [{"clip": "jog"}]}}},
                        {"clips": {"move": {"from": "jog"}}}]:
            scene = self.scene(self.figure(clip="move", **entries))
            said = self.attempt(BUILD / "troupe", "check", scene).stderr
            self.assertIn('no clip "jog"', said)
            self.assertNotIn('no clip "move"', said)

    def test_check_warns_of_an_animator_whose_model_is_elsewhere(self):
        child = self.figure()
        for misplaced in [{"behaviours": [{"type": "Animator", "clip": "walk"}],
                           "prefab": "model.gltf"},
                          {"behaviours": ["RootMotion"], "children": [child]}]:
            said = self.attempt(BUILD / "troupe", "check", self.scene(misplaced)).stderr
            self.assertRegex(said, r'scene.json:1:\d+: warning: .*needs a Model with a "file"')

    def test_check_finds_a_misspelt_parameter_in_a_binding(self):
        binding = {"property": "Animator.parameters.sped", "from": ".:Animator.speed"}
        scene = self.scene(self.figure(blends=MOVE, more={"bindings": [binding]}))
        self.assertRegex(self.attempt(BUILD / "troupe", "check", scene).stderr,
                         r'scene.json:1:\d+: error: .*"sped"; did you mean "speed"')


class Layers(Stage):
    def dump(self, steps, *layers, inputs=(), clip="walk"):
        children = [holder(f"layer{index}", "AnimationLayer", **fields)
                    for index, fields in enumerate(layers)]
        return self.play(self.scene(self.figure(clip=clip, children=children)), steps, inputs)

    def arm(self, *arguments, **options):
        return self.dump(*arguments, **options).actors[ARM]["world"][:2]

    def test_the_upper_body_waves_while_the_legs_walk(self):
        dump = self.dump(30, {"clip": "wave", "mask": {"spine": 1}})
        self.assert_near(dump.position(LEG) + dump.position(HAND) + dump.position(HEAD),
                         [0.5, 0.5, 0.5, 0.5 + HALF, 1.5 + HALF, 0.5, 0, 2, 1])

    def test_the_nearest_entry_of_a_mask_is_multiplied_by_the_weight(self):
        dump = self.dump(30, {"clip": "wave", "weight": 0.5,
                              "mask": {"hips": 0.5, "spine/head": 1, "arm": 0}})
        self.assert_near(dump.position(LEG) + dump.position(HAND) + dump.position(HEAD),
                         [0.375, 0.5, 0.625, 1.5, 1.5, 0.5, 0, 2, 0.75])

    def test_a_later_layer_plays_over_an_earlier_one_or_adds_to_it(self):
        for mode, wanted in [("replace", [0.86603, 0.5]), ("add", [HALF, HALF]),
                             ("add_pose", [0.25882, 0.96593])]:
            self.assert_near(self.arm(30, {"clip": "wave"}, {"clip": "salute", "mode": mode}),
                             wanted)
        self.assert_near(self.dump(30, {"clip": "wave", "mode": "add"}).position(LEG),
                         [0.5, 0.5, 1])

    def test_a_layer_fades_in_from_the_pose_below_and_out_to_it(self):
        inputs = [send(1, "PlayClip", "/model/layer0", clip="wave"),
                  send(31, "StopClip", "/model/layer0")]
        self.assert_near([self.dump(steps, {"fade": 0.5}, inputs=inputs).position(LEG)[0]
                          for steps in (15, 30, 45, 75)], [0.125, 0, 0.375, 0.25])

    def test_a_clip_that_has_finished_fades_out_unless_it_is_held(self):
        once = {"clip": "wave", "loop": False, "fade": 0.25}
        self.assert_near(self.arm(60, once) + self.arm(65, once) + self.arm(75, once),
                         [0, 1, 0.5, 0.86603, 1, 0])
        self.assert_near(self.arm(90, {**once, "hold": True}), [0, 1])
        scene = self.scene(self.figure(children=[holder("arms", "AnimationLayer", **once)]))
        self.assertEqual([(each["step"], each["to"]) for each in
                          self.messages(scene, 150, kind="ClipFinished")], [(60, "/model/arms")])

    def test_bones_return_to_rest_however_a_layer_goes_away(self):
        for end in [send(20, "Destroy", "/model/layer0"),
                    *(change(20, "AnimationLayer." + name, value, "/model/layer0")
                      for name, value in [("enabled", False), ("weight", 0), ("clip", ""),
                                          ("mask", {"leg": 1})])]:
            with self.subTest(end):
                self.assertEqual(self.arm(20, {"clip": "wave"}, inputs=[end], clip=""), [1, 0])

    def test_a_faulty_layer_is_a_located_error(self):
        for field, value, text in [("mask", {"spin": 1}, 'no bone "spin"; did you mean "spine"'),
                                   ("clip", "wav", 'no clip "wav"')]:
            layer = holder("arms", "AnimationLayer", **{field: value})
            self.assert_fault(self.figure(children=[layer]), field, text)
        said = self.attempt(BUILD / "troupe", "check", self.scene(layer)).stderr
        self.assertRegex(said, r"scene.json:1:\d+: error: .*child of an actor that has an Animator")


if __name__ == "__main__":
    unittest.main()
