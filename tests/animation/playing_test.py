"""What an Animator, a Skin and a Morph do in a world."""

import json
import unittest

from makers import Stage, arm, send
from workbench import BUILD, ROOT, Dump, press

SHOULDER, ELBOW = "/model/shoulder", "/model/shoulder/elbow"


class Playing(Stage):
    def height(self, steps, inputs=(), **animator):
        return self.play(self.scene(self.actor(arm(), animator=animator)), steps,
                         inputs).position(SHOULDER)[1]

    def heard(self, steps, inputs=(), **animator):
        self.play(self.scene(self.actor(arm(), animator=animator)), steps, inputs,
                  "--trace", "trace.jsonl")
        return [(line["step"], line["type"], line["with"]["clip"])
                for line in map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
                if line["type"].startswith("Clip")]

    def test_a_model_rests_until_it_is_asked_to_play(self):
        self.assertEqual(self.height(30), 0)
        self.assertAlmostEqual(self.height(30, [send(16, "PlayClip", clip="lift")]), 1)

    def test_speed_and_time_say_where_a_clip_is(self):
        self.assertAlmostEqual(self.height(0, clip="lift", time=0.25), 1)
        self.assertAlmostEqual(self.height(15, clip="lift", speed=2), 2)
        self.assertAlmostEqual(self.height(15, clip="lift", speed=-1), 3)
        self.assertAlmostEqual(self.height(75, clip="lift", speed=-1), 3)
        self.assertAlmostEqual(self.height(15, clip="lift", speed=0, time=0.5), 2)

    def test_a_clip_loops_and_says_so(self):
        self.assertAlmostEqual(self.height(135, clip="lift"), 1)
        self.assertEqual(self.heard(135, clip="lift"),
                         [(60, "ClipLooped", "lift"), (120, "ClipLooped", "lift")])

    def test_a_clip_that_does_not_loop_finishes_once_and_then_leaves_the_nodes_alone(self):
        once = [send(1, "PlayClip", clip="lift", loop=False)]
        self.assertEqual(self.heard(150, once), [(60, "ClipFinished", "lift")])
        self.assertEqual(self.height(150, once), 4)
        lowered = send(70, "Set", SHOULDER, property="position", value=[0, -1, 0])
        self.assertEqual(self.height(80, [*once, lowered]), -1)

    def test_a_clip_that_is_fading_out_says_nothing(self):
        self.assertEqual(self.heard(100, [send(51, "PlayClip", clip="bend", fade=1)], clip="lift"),
                         [])

    def test_stopping_goes_back_to_rest_at_once_or_over_a_fade(self):
        self.assertEqual(self.height(31, [send(31, "StopClip")], clip="lift"), 0)
        fading = [send(31, "StopClip", fade=0.5)]
        self.assertAlmostEqual(self.height(45, fading, clip="lift"), 3 / 2, places=5)
        self.assertEqual(self.height(60, fading, clip="lift"), 0)

    def test_a_cross_fade_mixes_two_running_clips_and_leaves_the_old_one_s_nodes_at_rest(self):
        scene = self.scene(self.actor(arm(), animator={"clip": "lift", "fade": 0.5}))
        change = [send(16, "Set", property="Animator.clip", value="bend")]
        half = self.play(scene, 30, change)
        self.assertAlmostEqual(half.position(SHOULDER)[1], 2 / 2, places=5)
        # Half of 22.5 degrees.
        self.assert_near(half.actors[ELBOW]["world"][:2], [0.98079, 0.19509])
        done = self.play(scene, 45, change)
        self.assertEqual(done.position(SHOULDER), [0, 0, 0])
        self.assert_near(done.actors[ELBOW]["world"][:2], [0.70711, 0.70711])
        self.assertEqual(len(done.behaviour("/model", "Animator")["layers"]), 1)

    def test_a_fade_that_is_interrupted_does_not_jump(self):
        inputs = [send(31, "PlayClip", clip="bend", fade=1), send(46, "StopClip", fade=0.25)]
        self.assertAlmostEqual(self.height(45, inputs, clip="lift"), 3 * 0.75, places=5)
        self.assertAlmostEqual(self.height(46, inputs, clip="lift"),
                               (4 * 46 / 60) * (44 / 60) * (14 / 15), places=5)

    def test_fades_do_not_pile_up_without_end(self):
        inputs = [send(step, "PlayClip", clip="bend", fade=100) for step in range(10, 50)]
        dump = self.play(self.scene(self.actor(arm(), animator={"clip": "lift"})), 50, inputs)
        self.assertEqual(len(dump.behaviour("/model", "Animator")["layers"]), 16)
        self.assertEqual(dump.position(SHOULDER), [0, 0, 0])

    def test_an_unknown_clip_is_an_error_that_lists_the_clips_and_the_animator_goes_on(self):
        scene = self.scene(self.actor(arm(), animator={"clip": "lift"}))
        for wrong in (send(5, "PlayClip", clip="run"),
                      send(5, "Set", property="Animator.clip", value="run")):
            (self.folder / "wrong.jsonl").write_text(json.dumps(wrong))
            result = self.attempt(BUILD / "troupe", "run", scene, "--headless", "--steps", "30",
                                  "--input", "wrong.jsonl", "--dump", "-")
            self.assertEqual(result.returncode, 1)
            self.assertIn('no clip "run"; it has "bend", "lift", "widen"', result.stderr)
            self.assertAlmostEqual(Dump(result.stdout).position(SHOULDER)[1], 2)

    def test_an_unknown_clip_in_a_scene_is_a_located_fault(self):
        scene = self.scene(self.actor(arm(), animator={"clip": "run"}))
        column = (self.folder / scene).read_text().index('"run"') + 1
        self.assertRegex(self.attempt(BUILD / "troupe", "check", scene).stderr,
                         f'scene.json:1:{column}: error: .*it has "bend", "lift", "widen"')

    def test_two_instances_animate_apart(self):
        dump = self.play(self.scene(
            self.actor(arm(), animator={"clip": "lift"}),
            self.actor(arm(), animator={"clip": "bend"}, name="other", position=[5, 0, 0])), 30)
        self.assert_near(dump.position(SHOULDER) + dump.position("/other/shoulder"),
                         [0, 2, 0, 5, 0, 0])
        self.assert_bounds(dump, [0, 0, 0], [6.70711, 2.2, 0])

    def test_an_actor_follows_the_bone_that_a_scene_or_a_message_parents_it_to(self):
        held = {"shoulder/elbow": {"children": [{"name": "cup", "position": [1, 0, 0]}]}}
        scene = self.scene(self.actor(arm(), animator={"clip": "bend", "loop": False},
                                      overrides=held), {"name": "pen", "position": [2, 0, 0]})
        dump = self.play(scene, 60, [send(1, "SetParent", "/pen", parent=ELBOW)])
        self.assert_near(dump.position(ELBOW + "/cup") + dump.position(ELBOW + "/pen"),
                         [1, 1, 0, 1, 2, 0])

    def test_what_hung_on_a_deleted_joint_follows_the_joint_above(self):
        scene = self.scene(self.actor(arm(), animator={"clip": "lift"}, position=[0, 0, 3]))
        self.assert_bounds(self.play(scene, 30, [send(5, "Destroy", ELBOW)]),
                           [0, 2, 3], [2, 2.2, 3])
        self.assert_bounds(self.play(scene, 30, [send(5, "Destroy", SHOULDER),
                                                 send(9, "PlayClip", clip="bend")]),
                           [0, 0, 3], [2, 0.2, 3])

    def test_a_skin_can_follow_another_model_s_skeleton(self):
        borrowed = {"skin": {"behaviours": [{"type": "Skin", "joints": [SHOULDER, ELBOW]}]}}
        scene = self.scene(self.actor(arm(), animator={"clip": "lift"}),
                           self.actor(arm(), name="sleeve", overrides=borrowed))
        self.assert_bounds(self.play(scene, 30), [0, 2, 0], [2, 2.2, 0])

    def test_morph_weights_can_be_set_in_a_scene_and_by_a_binding(self):
        given = {"skin": {"behaviours": [{"type": "Morph", "weights": [0.25]}]}}
        self.assert_bounds(self.play(self.scene(self.actor(arm(), overrides=given)), 0),
                           [0, -0.25, 0], [2, 0.2, 0])
        bound = {"skin": {"bindings": [{"property": "Morph.weight", "from": "/a:Health.current"}]}}
        scene = self.scene(self.actor(arm(), overrides=bound),
                           {"name": "a", "behaviours": [{"type": "Health", "max": 1}]})
        self.assert_bounds(self.play(scene, 2, [send(1, "Damage", "/a", amount=0.25)]),
                           [0, -0.75, 0], [2, 0.2, 0])

    def test_a_save_in_mid_fade_goes_on_to_the_same_hash_on_any_lane_and_thread_count(self):
        names = ["model", "east", "west"]
        scene = self.scene(*(self.actor(arm(), animator={"clip": "lift"}, name=name, lane=lane)
                             for name, lane in zip(names, ["main", "east", "west"])))
        inputs = [send(11, "PlayClip", "/" + name, clip="widen", fade=0.7) for name in names]
        inputs += [send(15, "Destroy", "/west/shoulder/elbow"),
                   send(21, "PlayClip", "/east", clip="bend", fade=0.6, loop=False)]
        self.play(scene, 30, inputs, "--save", "middle.json")
        for steps in (0, 10, 90):
            straight = self.play(scene, 30 + steps, inputs, "--threads", "1").whole
            for threads in ("1", "3"):
                resumed = self.play("middle.json", steps, (), "--threads", threads).whole
                self.assertEqual((resumed["hash"], resumed["visuals"]),
                                 (straight["hash"], straight["visuals"]))

    def test_without_the_driver_a_model_loads_in_its_bind_pose(self):
        # Of two drivers with one file name, only the first is loaded.
        (self.folder / "modules/drivers").mkdir(parents=True)
        (self.folder / "modules/drivers/animation.so").symlink_to(
            BUILD / "tests/animation/idle_driver.so")
        model = arm()
        model.json["nodes"][1]["translation"] = [1, 5, 0]
        scene = self.scene(self.actor(model))
        self.assert_bounds(self.play(scene, 0), [0, 0, 0], [2, 5.2, 0])
        dump = self.play(scene, 0, (), "--modules", "modules")
        self.assert_bounds(dump, [0, 0, 0], [2, 0.2, 0])
        self.assertEqual([each["type"] for each in dump.actors["/model/skin"]["behaviours"]],
                         ["Hierarchy", "Visual"])


class Sample(Stage):
    SCENE = ROOT / "scenes/animation.json"

    def test_the_stalks_bow_with_their_lanterns_while_space_is_held(self):
        def lantern(steps):
            dump = self.play(self.SCENE, steps, [press(1, "space"), press(61, "space", False)])
            return dump.position("/centre/root/low/middle/high/tip/lantern")[1]

        self.assertGreater(lantern(0), 2)
        self.assertLess(lantern(60), 1.4)
        self.assertTrue(lantern(60) + 0.1 < lantern(15) < lantern(0) - 0.1)
        self.assertGreater(lantern(120), 2)

    def test_it_plays_the_same_when_baked(self):
        self.assertEqual(self.attempt(BUILD / "troupe", "bake", self.SCENE, "-o", "out").returncode,
                         0)
        self.assertEqual(self.play("out/animation.json", 40).whole["visuals"],
                         self.play(self.SCENE, 40).whole["visuals"])

    def test_the_stalk_at_the_back_puffs_on_its_layer(self):
        dump = self.play(self.SCENE, 85)
        self.assertEqual(dump.behaviour("/back", "Animator")["clip"], "weather")
        self.assertGreater(dump.behaviour("/back/stalk", "Morph")["weights"][0], 0.5)

    def test_a_puff_plays_once(self):
        clips = [self.play(self.SCENE, steps, [press(1, "enter")]).behaviour("/centre", "Animator")
                 for steps in (40, 60)]
        self.assertEqual([each["clip"] for each in clips], ["puff", "sway"])


if __name__ == "__main__":
    unittest.main()
