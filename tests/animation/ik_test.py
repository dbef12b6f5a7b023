"""TwoBoneIK and LookAtIK."""

import math
import unittest

from makers import ARM, ELBOW, HAND, HEAD, SPINE, Gltf, Stage, change, holder, send, skeleton


class Limbs(Stage):
    def dump(self, target, steps=1, inputs=(), pole=(1, 1.5, -5), clip="", more=None, **fields):
        ik = holder("hand", "TwoBoneIK", bone="hand", target="/cup", **fields,
                    **({"pole": "/pole"} if pole else {}))
        return self.play(self.scene(self.figure(children=[ik], clip=clip, more=more),
                                    {"name": "cup", "position": target, "rotation": [0, 0, 90]},
                                    {"name": "pole", "position": pole or [0, 0, 0]}), steps, inputs)

    def test_the_hand_reaches_its_target_with_the_elbow_towards_the_pole(self):
        for pole, elbow in [([1, 1.5, -5], [0.8, 1.5, -0.4]), ([0, 9, 0], [0.8, 1.9, 0])]:
            dump = self.dump([1.1, 1.5, 0], pole=pole)
            self.assert_near(dump.position(HAND) + dump.position(ELBOW), [1.1, 1.5, 0, *elbow])

    def test_it_reaches_in_any_direction_from_any_pose_at_any_scale(self):
        for target in ([0.5, 1.2, 0.6], [-0.1, 1.5, 0], [0.5, 2.2, 0], [0.5, 1.5, 0]):
            for options in ({"pole": None}, {"clip": "wave", "steps": 20},
                            {"more": {"scale": [-1.5, 1, 1.2], "rotation": [0, 170, 0]}}):
                with self.subTest(target=target, **options):
                    self.assert_near(self.dump(target, **options).position(HAND), target, 1e-3)

    def test_it_stretches_towards_what_it_cannot_reach(self):
        self.assert_near(self.dump([0.5, 1.5, 7]).position(HAND), [0.5, 1.5, 1])

    def test_the_elbow_keeps_within_its_limits(self):
        self.assert_near(self.dump([7, 1.5, 0], max_angle=60).position(HAND), [1, 1.5, 0])
        self.assert_near(self.dump([0.6, 1.5, 0], min_angle=60).position(HAND), [1, 1.5, 0])

    def test_the_hand_can_take_an_offset_and_the_target_s_rotation(self):
        hand = self.dump([1, 1.5, 0], align=1, offset=[0.2, 0, 0]).actors[HAND]["world"]
        self.assert_near(hand[:3] + hand[12:15], [0, 1, 0, 1, 1.7, 0])

    def test_a_partial_weight_does_not_add_up_on_bones_that_no_clip_writes(self):
        for steps in (1, 50):
            self.assert_near(self.dump([0.5, 9, 0], steps, pole=None, weight=0.5).position(HAND),
                             [1.20711, 2.20711, 0])

    def test_the_limb_returns_however_the_ik_ends(self):
        for end in [send(5, "Destroy", "/cup"), send(5, "Destroy", "/model/hand"),
                    change(5, "TwoBoneIK.weight", 0, "/model/hand"),
                    change(5, "TwoBoneIK.enabled", False, "/model/hand")]:
            self.assertEqual(self.dump([1, 1, 0], 5, [end]).position(HAND), [1.5, 1.5, 0])

    def test_a_bone_that_is_destroyed_is_no_error(self):
        dump = self.dump([1, 1, 0], 9, [send(5, "Destroy", HAND)])
        self.assertEqual(dump.position(ELBOW), [1, 1.5, 0])

    def test_two_on_one_limb_mix_without_drifting(self):
        children = [holder("up", "TwoBoneIK", bone="hand", target="/a"),
                    holder("ahead", "TwoBoneIK", bone="hand", target="/b", weight=0.5)]
        scene = self.scene(self.figure(children=children), {"name": "a", "position": [0.5, 9, 0]},
                           {"name": "b", "position": [0.5, 1.5, 9]})
        self.assert_near(self.play(scene, 30).position(HAND), [0.5, 2.20711, 0.70711])

    def test_a_faulty_limb_is_a_located_error(self):
        for fields, at, text in [({"bone": "hands"}, "bone", 'no bone "hands"; .* mean "hand"'),
                                 ({"bone": "rig"}, "bone", "length of 1, and needs 3"),
                                 ({"bone": "hand", "min_angle": 99, "max_angle": 9}, "min_angle",
                                  "not be greater")]:
            self.assert_fault(self.figure({"type": "TwoBoneIK", **fields}), at, text)

    def test_an_unknown_bone_is_answered_with_those_whose_names_contain_it(self):
        nodes = [{**node, "name": f"b_{node['name'].title()}_01"} for node in skeleton()]
        model = Gltf(*nodes, {"name": "Handle", "mesh": 0})
        model.mesh()
        actor = self.actor(model)
        actor["behaviours"].append({"type": "TwoBoneIK", "bone": "hand"})
        self.assert_fault(actor, "bone", 'no bone "hand"; choose from "Handle", "b_Hand_01"\n')


class Looks(Stage):
    def dump(self, target, steps=1, inputs=(), **fields):
        ik = {"type": "LookAtIK", "bone": "head", "target": "/bird", **fields}
        return self.play(self.scene(self.figure(ik), {"name": "bird", "position": target}), steps,
                         inputs)

    def angles(self, *arguments, bone=HEAD, **fields):
        x, y, z = self.dump(*arguments, **fields).actors[bone]["world"][8:11]
        return [math.degrees(math.atan2(x, z)), math.degrees(math.asin(y))]

    def test_the_head_faces_its_target_and_does_not_roll(self):
        head = self.dump([2, 4, -1]).actors[HEAD]["world"]
        self.assert_near(head[8:11] + head[1:2], [2 / 3, 2 / 3, -1 / 3, 0])
        self.assert_near(self.dump([0, 2, 5], forward=[2, 0, 0]).actors[HEAD]["world"][:3],
                         [0, 0, 1])

    def test_a_bone_that_looks_upward_turns_about_another_axis_without_twisting(self):
        head = self.dump([3, 5, 0], forward=[0, 1, 0], up=[0, 0, 1]).actors[HEAD]["world"]
        self.assert_near(head[4:7] + head[8:11], [0.70711, 0.70711, 0, 0, 0, 1])

    def test_the_limits_and_the_weight_cut_the_turn_short(self):
        self.assert_near(self.angles([-5, -9, 0], max_yaw=60, max_pitch=20), [-60, -20], 0.01)
        self.assert_near(self.angles([5, 7, 0], 40, weight=0.5), [45, 22.5], 0.01)

    def test_a_chain_shares_the_turn_and_the_head_still_faces_the_target(self):
        self.assert_near(self.angles([5, 2, 0], bones=2, bone=SPINE), [45, 0], 0.01)
        head = self.dump([1, 4, 2], bones=3).actors[HEAD]["world"]
        way = [to - at for to, at in zip([1, 4, 2], head[12:15])]
        self.assert_near(head[8:11], [each / math.hypot(*way) for each in way], 1e-3)

    def test_it_turns_at_its_speed_towards_a_target_and_back(self):
        gone = [send(91, "Destroy", "/bird")]
        self.assert_near([self.angles([5, 2, 0], steps, gone, degrees_per_second=90)[0]
                          for steps in (30, 90, 110, 170)], [45, 90, 60, 0], 0.01)

    def test_a_hand_stays_on_its_target_while_the_spine_turns(self):
        look = {"type": "LookAtIK", "bone": "head", "bones": 2, "target": "/cup"}
        scene = self.scene(self.figure(look, more={
            "overrides": {HAND[len("/model/"):]: {
                "behaviours": [{"type": "TwoBoneIK", "target": "/cup"}]}}}),
            {"name": "cup", "position": [0.6, 1.5, 0.3]})
        dump = self.play(scene, 3)
        self.assertLess(dump.position(ARM)[2], -0.2)
        self.assert_near(dump.position(HAND), [0.6, 1.5, 0.3])


if __name__ == "__main__":
    unittest.main()
