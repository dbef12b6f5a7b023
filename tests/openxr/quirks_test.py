"""What real runtimes do that the specification does not lead one to expect."""

import json
import signal
import time
import unittest

from headset import EXTENSIONS, Headset, at, binding, hand_of_joints
from profiles import QUEST_2, RIGHT, SIMPLE, TOUCH
from workbench import needs_physics

DPAD = ["XR_EXT_dpad_binding", "XR_KHR_binding_modification"]


class Loss(Headset):
    @needs_physics
    def test_the_player_stays_on_the_floor_when_the_runtime_is_lost(self):
        floor = {"name": "floor", "position": [0, -0.5, 0], "scale": [9, 1, 9],
                 "behaviours": ["Shape"]}
        self.write_scene(actors=[floor], behaviours=["XrRig", "Character"])
        self.plug_in({5: {"lose_instance": "xrWaitFrame"}})
        world = self.run_scene(20, says=["the world goes on without XR"])
        self.assert_near(world.position("/rig"), [0, 0, 0], 0.03)

    def test_a_headless_run_keeps_real_time_after_a_loss(self):
        self.write_scene()
        self.plug_in({3: {"lose_instance": "xrWaitFrame"}})
        start = time.monotonic()
        # That is too few steps for the run to look for the runtime again.
        self.run_scene(58, says=["the world goes on without XR"])
        # No machine is too slow for this: it is flat out that fails.
        self.assertGreater(time.monotonic() - start, 0.9)

    def test_the_outputs_are_whole_though_the_runtime_ends_the_process(self):
        self.write_scene()
        self.plug_in({4: {"state": "exiting"}}, quirks=["ends_the_process"])
        result = self.attempt_scene(100, "--save", "last.save", "--record", "run.jsonl")
        self.assertEqual(result.returncode, -signal.SIGKILL)
        dumped = json.loads(result.stdout)
        self.unplug()
        replayed = self.run_scene(dumped["step"], "--input", "run.jsonl", xr=None)
        self.assertEqual(replayed.whole["hash"], dumped["hash"])
        self.troupe("check", "last.save")


class Tracking(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene(right_hand={"behaviours": ["Grabber"]}, actors=[
            {"name": "cup", "position": [0.25, 1, -0.5], "behaviours": ["Grabbable"]}])

    def tracked(self):
        return [(step, each["hand"], each["tracked"]) for step, each in self.heard("XrTracking")
                if step > 2]

    def test_a_pose_that_is_valid_and_not_tracked_is_lost(self):
        self.plug_in({3: {"right": {"squeeze/value": 1}},
                      5: {"head": {"tracks": "nothing"},
                          "right": {pose: {"tracks": "nothing"} for pose in ("grip", "aim")}}})
        self.run_scene(7)
        self.assertEqual(self.tracked(), [(5, None, False), (5, "right", False)])
        self.assertTrue(self.heard("Released", to="/cup")[0][1]["cancelled"])
        self.assertEqual(len(self.layers()[7]), 1)

    def test_a_hand_whose_rotation_alone_is_tracked_keeps_what_it_holds(self):
        self.plug_in({3: {"right": {"squeeze/value": 1}},
                      5: {"right": {"grip": at(0.25, 2, 0.5, tracks="rotation")}}})
        world = self.run_scene(7)
        self.assertEqual(self.tracked(), [])
        self.assert_near(world.position("/cup"), [0.25, 2, 0.5])

    def test_joints_that_are_not_tracked_are_no_hand(self):
        joints = hand_of_joints(0, 1, 0, 0.05)
        self.plug_in({0: {"right": {"joints": joints}},
                      5: {"right": {"joints": [{**each, "tracks": "nothing"} for each in joints]}}})
        self.run_scene(6)
        self.assertEqual([len(self.samples()[step]["right"]["joints"]) for step in (4, 5)], [26, 0])

    def test_only_a_hand_with_no_squeeze_grabs_with_its_trigger(self):
        bare = {"joints": hand_of_joints(0.25, 1, -0.5, 0.05)}
        for profile, more, control, height in ((SIMPLE, {}, "select/click", 2),
                                               (SIMPLE, bare, "select/click", 2),
                                               (TOUCH, {}, "trigger/value", 1)):
            with self.subTest(profile=profile, bare=bool(more)):
                self.plug_in({2: {"right": {"profile": profile, **more}},
                              4: {"right": {control: 1}},
                              6: {"right": {"grip": at(0.25, 2, -0.5)}}})
                self.assert_near(self.run_scene(8).position("/cup"), [0.25, height, -0.5])


class Pictures(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene()

    def last_view(self):
        return self.layers()[4][0]["views"][0]

    def test_another_depth_format_is_tried_when_a_listed_one_is_refused(self):
        self.plug_in(refused_formats=["depth24"], quirks=["leaves_gl_errors"])
        self.run_scene(4)
        self.assertIn("depth", self.last_view())

    def test_pictures_go_on_without_depth_that_is_refused(self):
        for device in ({"refused_formats": ["depth24", "depth32f"]},
                       {"quirks": ["refuses_depth_layers"]}):
            with self.subTest(device):
                self.plug_in(**device)
                self.run_scene(4, says=["XR goes on without depth"])
                self.assertNotIn("depth", self.last_view())
                self.assertEqual(len(self.layers()[2]), 1)

    def test_planes_that_meet_are_moved_apart(self):
        self.write_scene({"near_plane": 1, "far_plane": 1})
        self.plug_in()
        self.run_scene(4)
        self.assertEqual([self.last_view()["depth"][plane] for plane in ("near", "far")], [1, 2])


class OptionalCalls(Headset):
    def test_none_ends_xr_and_each_is_reported_once(self):
        self.write_scene(right_hand={"wires": [{"on": "XrButton", "send": "Vibrate"}]})
        for call in ("xrApplyHapticFeedback", "xrCreateHandTrackerEXT", "xrLocateHandJointsEXT",
                     "xrGetSystemProperties", "xrGetCurrentInteractionProfile", "xrSyncActions",
                     "xrGetActionStateFloat", "xrCreateActionSpace", "xrAttachSessionActionSets"):
            with self.subTest(call):
                self.plug_in({0: {"fails": [call]}, 3: {"right": {"a/click": 1}},
                              4: {"right": {"a/click": 0}}})
                self.run_scene(6, says=[call.removesuffix("Float") + "); XR goes on without"])
                self.assertEqual(self.statuses()[-1], ("openxr", "focused"))
                self.assertEqual(len(self.layers()[6]), 1)

    def test_a_frame_whose_poses_fail_is_left_out_and_the_next_is_shown(self):
        self.write_scene()
        self.plug_in({3: {"fails": ["xrLocateViews"]}, 4: {"fails": None}})
        self.run_scene(5, says=["xrLocateViews"])
        self.assertEqual([len(each) for each in self.layers().values()], [0, 1, 0, 1, 1])

    def test_a_stage_that_is_listed_and_refused_is_done_without(self):
        self.write_scene()
        self.plug_in(quirks=["refuses_stage"])
        self.run_scene(3, says=["without the stage", '"local" is used'])


class LaterPaths(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene({"vendor_bindings": [
            binding("up", "bool", TOUCH, RIGHT + "/input/thumbstick/dpad_up")]})

    def test_a_dpad_path_brings_its_extensions(self):
        self.plug_in({3: {"right": {"thumbstick/dpad_up": 1}}}, extensions=[*EXTENSIONS, *DPAD],
                     validated=False)
        self.run_scene(4)
        self.assertEqual([each["value"] for _, each in self.heard("XrAction")], [True])

    def test_a_dpad_path_is_left_out_where_its_extension_is_missing(self):
        self.plug_in()
        self.run_scene(3, says=["lacks XR_EXT_dpad_binding"])

    def test_a_profile_of_a_later_openxr_is_left_out_where_that_is_missing(self):
        self.write_scene({"vendor_bindings": [
            binding("near", "bool", QUEST_2, RIGHT + "/input/trigger/proximity")]})
        self.plug_in(validated=False)
        self.run_scene(3, says=["lacks OpenXR 1.1"])
        self.assertEqual(self.statuses()[-1], ("openxr", "focused"))


if __name__ == "__main__":
    unittest.main()
