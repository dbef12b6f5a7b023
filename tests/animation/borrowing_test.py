"""A clip from one file plays on the same rig from another."""

import unittest

from makers import ARM, HAND, HIPS, Gltf, Stage, skeleton, track, turn, yaw
from workbench import BUILD

HALF = 0.5 ** 0.5


def reaching(nodes, name="mixamo.com", unit=1):
    """In a second it goes 1 m along Z, and raises the arm by 90 degrees."""
    gltf = Gltf(*nodes)
    gltf.clip(name, track("hips", "translation", 1, [0, unit, 0], [0, unit, unit]),
              track("arm", "rotation", 1, turn(0), turn(90)))
    return gltf


class Borrowing(Stage):
    def body(self, source, nodes=None, **settings):
        self.write("clip.gltf", str(source))
        model = Gltf(*(nodes or skeleton()), {"name": "skin", "mesh": 0})
        model.mesh()
        return self.actor(model, animator={"clip": "reach",
                                           "clips": {"reach": {"file": "clip.gltf", **settings}}})

    def assert_reaches(self, source, nodes=None, hand=HAND, **settings):
        dump = self.play(self.scene(self.body(source, nodes, **settings)), 30)
        self.assert_near(dump.position(hand), [0.5 + HALF, 1.5 + HALF, 0.5])

    def test_clips_of_one_name_in_several_files_play_on_a_model_that_has_none(self):
        other = Gltf(*skeleton())
        other.clip("mixamo.com", track("hips", "translation", 1, [0, 1, 0], [2, 1, 0]))
        self.write("other.gltf", str(other))
        actor = self.body(reaching(skeleton()))
        animator = actor["behaviours"][1]
        animator["clips"]["side"] = {"file": "other.gltf"}
        animator.update(clip="both", parameters={"mix": 0.5}, blends={
            "both": {"x": "mix", "clips": [{"clip": "reach"}, {"clip": "side", "x": 1}]}})
        self.assert_near(self.play(self.scene(actor), 30).position(HIPS), [0.5, 1, 0.25])

    def test_an_empty_take_is_passed_over_and_from_picks_any_clip(self):
        source = reaching(skeleton())
        source.clip("Take 001", track("hips", "translation", 0, [0, 3, 0]))
        source.json["animations"].reverse()
        self.assert_reaches(source)
        scene = self.scene(self.body(source, **{"from": "Take 001"}))
        self.assert_near(self.play(scene, 30).position(HIPS), [0, 3, 0])

    def test_the_root_may_have_another_name_or_be_absent(self):
        nodes = skeleton()
        nodes[0]["name"] = "Armature.001"
        self.assert_reaches(reaching(nodes))
        rootless = skeleton()
        del rootless[0]["children"]
        self.assert_reaches(reaching(nodes), rootless, HAND.replace("/rig", ""))
        self.assert_reaches(reaching(rootless))

    def test_the_bones_may_have_another_prefix(self):
        self.assert_reaches(reaching(skeleton("mixamorig:")))
        self.assert_reaches(reaching(skeleton("mixamorig:")), skeleton("mixamorig7:"),
                            "/model" + HAND[len("/model"):].replace("/", "/mixamorig7_"))

    def test_a_prefix_may_come_before_one_that_both_rigs_have(self):
        for source, model in [("rig:b_", "b_"), ("b_", "rig_b_")]:
            self.assert_reaches(reaching(skeleton(source)), skeleton(model),
                                "/model" + HAND[len("/model"):].replace("/", "/" + model))

    def test_check_warns_if_the_name_picks_none_of_several_clips(self):
        source = reaching(skeleton(), "Idle")
        source.clip("Reach", track("arm", "rotation", 1, turn(0), turn(90)))
        self.assert_fault(self.body(source), "clips",
                          '"reach" plays "Idle"; set "from" to one of "Idle", "Reach"', "warning")
        scene = self.scene(self.body(source, **{"from": "Idle"}))
        self.assertEqual(self.attempt(BUILD / "troupe", "check", scene).stderr, "")

    def test_the_roots_may_have_other_units_and_axes(self):
        for name in ("rig", "Armature"):
            nodes = skeleton(unit=100)
            nodes[0].update(name=name, scale=[0.01] * 3, rotation=yaw(90))
            nodes[1]["rotation"] = yaw(-90)
            source = Gltf(*nodes)
            source.clip("go", track("hips", "translation", 1, [0, 100, 0], [-100, 100, 0]),
                        track("arm", "rotation", 1, turn(0), turn(90)))
            self.assert_reaches(source)

    def test_the_motion_of_a_root_with_another_name_carries_over(self):
        nodes = skeleton()
        nodes[0]["name"] = "Root"
        source = Gltf(*nodes)
        source.clip("go", track("rig", "translation", 1, [0, 0, 0], [0, 0, 1]),
                    track("arm", "rotation", 1, turn(0), turn(90)))
        self.assert_reaches(source)

    def test_a_bone_with_no_track_takes_the_file_s_pose_and_keeps_the_model_s_length(self):
        nodes = skeleton()
        nodes[6].update(rotation=turn(90), translation=[3, 0, 0])
        dump = self.play(self.scene(self.body(reaching(nodes))), 0)
        self.assert_near(dump.position(HAND), [1, 2, 0])

    def test_bones_that_share_a_name_are_told_apart_by_their_parents(self):
        nodes = skeleton()
        nodes[2]["name"] = "arm"
        dump = self.play(self.scene(self.body(reaching(nodes), nodes)), 30)
        self.assert_near(dump.actors[ARM]["world"][:2] + dump.actors[HIPS + "/arm"]["world"][:2],
                         [HALF, HALF, 1, 0])

    def test_check_names_what_does_not_fit(self):
        self.assert_fault(self.body(reaching(skeleton()), **{"from": "jog"}), "clips",
                          'clip.gltf has no clip "jog"; it has "mixamo.com"')
        still = Gltf({"name": "skin", "mesh": 0})
        still.mesh()
        self.assert_fault(self.body(still), "clips", "it has none")
        nodes = skeleton()
        nodes[5].update(name="wing", children=[])
        self.assert_fault(self.body(reaching(nodes)), "clips", "model lacks: wing", "warning")
        strangers = [{**node, "name": node["name"].upper()} for node in skeleton()]
        self.assert_fault(self.body(reaching(strangers)), "clips", "has another rig")
        self.assert_fault(self.body(reaching(nodes), file="gone.gltf"), "file", "gone.gltf")


if __name__ == "__main__":
    unittest.main()
