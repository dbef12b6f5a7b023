"""Clips that move their actor."""

import unittest

from makers import HAND, HIPS, MOVE, Gltf, Stage, change, holder, send, skeleton, track, turn
from workbench import needs_physics

FLOOR = {"name": "floor", "position": [0, -0.5, 0], "scale": [20, 1, 20], "behaviours": ["Shape"]}
WALL = {"name": "wall", "position": [0, 1, 2.5], "scale": [8, 2, 1], "behaviours": ["Shape"]}


class RootMotion(Stage):
    def dump(self, steps, inputs=(), root=None, more=None, **animator):
        return self.play(self.scene(self.figure({"type": "RootMotion", **(root or {})}, more=more,
                                                **animator)), steps, inputs)

    def place(self, *arguments, **options):
        return self.dump(*arguments, **options).position("/model")

    def test_the_actor_travels_across_loops_and_the_hips_stay_over_it(self):
        dump = self.dump(150, clip="walk")
        self.assert_near(dump.position("/model") + dump.position(HIPS), [0, 0, 2.5, 0, 1, 2.5])

    def test_the_distance_follows_the_speed_and_ends_with_the_clip(self):
        self.assert_near(self.place(150, clip="walk", speed=-1), [0, 0, -2.5])
        self.assert_near(self.place(2, clip="walk", speed=165), [0, 0, 5.5])
        self.assert_near(self.place(150, clip="walk", loop=False), [0, 0, 1])

    def test_seeking_and_starting_again_do_not_move_the_actor(self):
        inputs = [change(11, "Animator.time", 0.9), send(31, "PlayClip")]
        self.assert_near(self.place(60, inputs, clip="walk"), [0, 0, 1])

    def test_the_travel_is_in_the_actor_s_own_space(self):
        self.assert_near(self.place(90, clip="walk", more={"rotation": [0, 90, 0], "scale": 2}),
                         [3, 0, 0])

    def test_a_turning_clip_walks_round_a_square(self):
        self.assert_near(self.place(120, clip="corner"), [1, 0, 1])
        self.assert_near(self.place(1, clip="corner", speed=180), [1, 0, 0])
        self.assert_near(self.place(120, clip="corner", root={"turn": False}), [0, 0, 2])

    def test_the_bones_are_where_the_whole_clip_would_put_them(self):
        for more in ({}, {"scale": [-1, 1, 1]}):
            whole = self.play(self.scene(self.figure(clip="corner", more=more)), 40)
            self.assert_near(self.dump(40, clip="corner", more=more).actors[HAND]["world"],
                             whole.actors[HAND]["world"])

    def test_height_stays_in_the_pose_unless_it_is_asked_for(self):
        for vertical, wanted in [(False, [0, 1.5]), (True, [1.5, 2.5])]:
            dump = self.dump(90, clip="climb", root={"vertical": vertical})
            self.assert_near([dump.position("/model")[1], dump.position(HIPS)[1]], wanted)

    def test_a_fade_and_a_blend_mix_the_travel(self):
        # The share of "side" rises by a sixtieth in each step.
        self.assert_near(self.place(60, [send(1, "PlayClip", clip="side", fade=1)], clip="walk"),
                         [61 / 120, 0, 59 / 120])
        self.assert_near(self.place(135, clip="move", blends=MOVE, parameters={"speed": 2.5}),
                         [0, 0, 4.5])

    def test_a_layer_and_a_disabled_root_motion_play_in_place(self):
        layer = holder("all", "AnimationLayer", clip="walk")
        for dump in (self.dump(30, children=[layer]),
                     self.dump(30, clip="walk", root={"enabled": False})):
            self.assert_near(dump.position(HIPS), [0, 1, 0])

    def test_a_rig_in_other_units_and_axes_travels_in_metres(self):
        nodes = skeleton(unit=100)
        nodes[0].update(scale=[0.01] * 3, rotation=turn(90))
        model = Gltf(*nodes)
        model.clip("go", track("rig", "translation", 1, [0, 0, 0], [0, 0, 0]),
                   track("hips", "translation", 1, [0, 100, 0], [50, 300, 0]))
        actor = self.actor(model, animator={"clip": "go"})
        actor["behaviours"].append("RootMotion")
        self.assert_near(self.play(self.scene(actor), 90).position("/model"), [-3, 0, 0])

    @needs_physics
    def test_a_character_stops_at_a_wall_with_its_model_on_it_or_under_it(self):
        own = self.figure("RootMotion", "Character", clip="run")
        dump = self.play(self.scene(FLOOR, WALL, own), 120)
        self.assert_near(dump.position(HIPS), [0, 1, 1.69], 0.015)
        above = {"name": "player", "rotation": [0, 180, 0], "behaviours": ["Character"],
                 "children": [self.figure("RootMotion", clip="run",
                                          more={"rotation": [0, 180, 0]})]}
        dump = self.play(self.scene(FLOOR, WALL, above), 120)
        self.assert_near(dump.position("/player") + dump.position("/player" + HIPS),
                         [0, 0, 1.69, 0, 1, 1.69], 0.015)

    def test_a_bone_that_cannot_travel_is_a_located_error(self):
        self.assert_fault(self.figure({"type": "RootMotion", "bone": "hip"}), "bone", '"hips"')
        self.assert_fault(self.figure({"type": "RootMotion", "bone": "hand"}), "bone",
                          "no clip moves")


if __name__ == "__main__":
    unittest.main()
