"""A session from its start to its end, on runtimes that lack things and runtimes that fail."""

import unittest

from headset import EXTENSIONS, ROOT, Headset, at, binding, lines_of, send, without
from profiles import LEFT, RIGHT, TOUCH
from workbench import ears_of, needs_modules, needs_openal


class Lifecycle(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene()

    def story(self):
        return [line.get("state", line["what"]) for line in lines_of(self.folder / "runtime.jsonl")
                if line["what"] not in ("frame", "bindings")]

    def test_a_run_begins_a_session_draws_while_it_is_visible_and_asks_to_leave(self):
        self.plug_in()
        world = self.run_scene(4)
        self.assertEqual(self.story(), [
            "instance", "session", "idle", "ready", "begun", "synchronized", "visible", "focused",
            "exit_requested", "visible", "synchronized", "stopping", "ended", "idle", "exiting",
            "session_destroyed", "instance_destroyed"])
        self.assertEqual(self.received("session")[0]["binding"], "glx")
        self.assertEqual([len(each) for each in self.layers().values()], [0, 1, 1, 1])
        self.assertEqual(self.statuses(), [("openxr", "idle"), ("openxr", "focused")])
        self.assert_near(world.position("/rig/head"), [0, 1.5, 0])
        self.assert_near(world.position("/rig/left"), [-0.25, 1, -0.5])

    def test_the_outputs_are_written_before_the_runtime_is_let_go_of(self):
        self.plug_in(validated=False)
        self.env["TROUPE_XR_LOG"] = "/dev/stdout"
        said = self.attempt_scene(4).stdout
        self.assertLess(said.index('"hash"'), said.index("exit_requested"))

    def test_the_world_is_told_the_predicted_times(self):
        self.plug_in(rate=30)
        self.run_scene(6)
        self.assert_near([each["time"] for each in self.samples().values()], [0, 1 / 30, 2 / 30])
        self.assert_near([each["period"] for each in self.samples().values()], [1 / 30] * 3)

    def test_a_headset_that_is_put_down_and_picked_up_begins_again(self):
        self.plug_in({3: {"state": "idle"}, 6: {"state": "focused"}, 12: {"state": "exiting"}})
        self.run_scene(10 ** 6)
        self.assertEqual([each for each in self.story() if each in ("begun", "ended")],
                         ["begun", "ended"] * 2)
        self.assertEqual(len(self.layers()[11]), 1)

    def test_a_user_who_quits_from_the_runtime_ends_the_run(self):
        self.plug_in({4: {"state": "exiting"}})
        self.assertLess(self.run_scene(1000).whole["step"], 1000)
        self.assertEqual(self.story()[-6:], ["stopping", "ended", "idle", "exiting",
                                             "session_destroyed", "instance_destroyed"])
        self.assertNotIn("exit_requested", self.story())

    def test_the_world_goes_on_whichever_call_finds_the_instance_lost(self):
        for call in ("xrPollEvent", "xrWaitFrame", "xrSyncActions", "xrGetActionStateFloat",
                     "xrLocateSpace", "xrLocateHandJointsEXT", "xrLocateViews", "xrBeginFrame",
                     "xrAcquireSwapchainImage", "xrWaitSwapchainImage", "xrReleaseSwapchainImage",
                     "xrEndFrame"):
            with self.subTest(call):
                self.lose({"lose_instance": call})
                self.assertEqual(self.received("loss")[0]["call"], call)

    def test_the_world_goes_on_after_each_other_kind_of_loss(self):
        for loss in ({"lose_session": "xrWaitFrame"}, {"state": "loss_pending"},
                     {"warn_of_loss": True}):
            with self.subTest(loss):
                self.lose(loss)

    def lose(self, how):
        self.plug_in({2: {"right": {"a/click": 1}}, 3: how})
        world = self.run_scene(20, says=["the world goes on without XR"])
        self.assertEqual(world.whole["step"], 20)
        self.assertEqual(self.statuses()[-1], ("openxr", "ended"))
        self.assertEqual([(each["pressed"], each["cancelled"])
                          for _, each in self.heard("XrButton")],
                         [(True, False), (False, True)])

    def test_tracking_only_makes_no_frame_calls_and_needs_no_display(self):
        self.write_scene({"mode": "tracking_only"})
        self.plug_in({3: {"right": {"a/click": 1, "grip": at(1, 2, 3)}}, 6: {"state": "exiting"}})
        del self.env["DISPLAY"]
        world = self.run_scene(10 ** 6)
        self.assertEqual(self.received("session")[0]["binding"], "headless")
        self.assertEqual(self.layers(), {})
        self.assertEqual(self.heard("XrButton")[0][1]["button"], "primary")
        self.assert_near(world.position("/rig/right"), [1, 2, 3])

    def test_a_recording_replays_to_the_same_hash_with_no_runtime(self):
        self.write_scene(right_hand={"behaviours": ["Counter"], "wires": [
            {"on": "XrButton", "when": {"pressed": True}, "send": "Count"}]})
        frames = {frame: {"right": {"grip": at(frame / 7, 1, -0.3, orientation=[frame, 2, 3, 4]),
                                    "trigger/value": frame // 3 % 2 * 0.9}}
                  for frame in range(2, 20)}
        self.plug_in({**frames, 14: {"state": "visible"}, 16: {"state": "focused"}}, rate=72)
        live = self.run_scene(20, "--record", "run.jsonl")
        self.assertGreater(live.behaviour("/rig/right", "Counter")["value"], 1)
        self.unplug()
        del self.env["DISPLAY"]
        replay = self.run_scene(20, "--input", "run.jsonl", xr=None)
        self.assertEqual(replay.whole, live.whole)

    @needs_openal
    def test_a_headset_hears_from_its_head_with_hrtf(self):
        sound = {"type": "Sound", "file": str(ROOT / "scenes/sounds/click.wav")}
        self.write_scene(actors=[{"name": "bell", "position": [0, 1.5, -1], "behaviours": [sound]}])
        # The head has turned to the left, so the bell is on its right.
        self.plug_in({0: {"head": at(0, 1.5, 0, orientation=[0, 1, 0, 1])}})
        self.run_scene(20, "--audio-out", "mix.wav", inputs=[send(8, "/bell", "PlaySound")])
        left, right = ears_of(self.folder / "mix.wav")
        self.assertGreater(max(right), 1.5 * max(left))
        left_hears, right_hears = (
            next(index for index, sample in enumerate(ear) if sample > max(ear) / 2)
            for ear in (left, right))
        self.assertTrue(10 < left_hears - right_hears < 60, (left_hears, right_hears))

    @needs_modules("physics", "audio", "ui")
    def test_a_ball_in_the_assembly_trainer_flies_at_the_speed_that_the_runtime_gives(self):
        scene, ball = ROOT / "scenes/assembly.json", "/bench/first_ball/ball"
        start = self.play(scene, 0, (), "--xr", "off")
        self.plug_in({2: {"right": {"grip": at(*start.position(ball))}},
                      4: {"right": {"squeeze/value": 1}},
                      6: {"right": {"grip": at(1, 1.8, 0, linear_velocity=[3, 0, -4])}},
                      8: {"right": {"squeeze/value": 0}}})
        live = self.run_scene(12, scene=scene)
        self.assert_near(live.behaviour(ball, "Body")["velocity"][::2], [3, -4])
        self.assertGreater(live.position(ball)[0], 1.15)

    @needs_modules("physics", "audio", "ui")
    def test_the_assembly_trainer_buzzes_the_hand_that_seats_a_part_and_replays(self):
        scene = ROOT / "scenes/assembly.json"
        start = self.play(scene, 0, (), "--xr", "off")
        part, socket = "/bench/tower/rest/part", "/bench/jig/tower"
        self.plug_in({2: {"right": {"grip": at(*start.position(part))}},
                      4: {"right": {"squeeze/value": 1}},
                      6: {"right": {"grip": at(*start.position(socket))}},
                      8: {"right": {"squeeze/value": 0}}})
        live = self.run_scene(12, "--record", "run.jsonl", scene=scene)
        self.assert_near(live.position(part), start.position(socket))
        self.assertEqual([(each["frame"], each["path"]) for each in self.received("haptic")],
                         [(frame, RIGHT + "/output/haptic") for frame in (4, 8)])
        self.unplug()
        replay = self.run_scene(12, "--input", "run.jsonl", xr=None, scene=scene)
        self.assertEqual(replay.whole["hash"], live.whole["hash"])


class Errors(Headset):
    def assert_refused(self, *words):
        result = self.attempt_scene(3)
        self.assertEqual(result.returncode, 1)
        for each in words:
            self.assertIn(each, result.stderr)
        self.assertEqual(self.received("session"), [])

    def test_no_runtime(self):
        self.write_scene()
        self.unplug()
        self.assert_refused("no OpenXR runtime", "XR_RUNTIME_JSON", "--xr sim")

    def test_no_headset(self):
        self.write_scene()
        self.plug_in(plugged_in=False)
        self.assert_refused("connect a headset", "--xr sim")
        self.assert_rules_kept()

    def test_ar_without_pass_through(self):
        self.write_scene({"blend": "ar"})
        self.plug_in()
        self.assert_refused("no pass-through", 'set "blend" to "vr"')
        self.assert_rules_kept()

    def test_tracking_only_without_headless_sessions(self):
        self.write_scene({"mode": "tracking_only"})
        self.plug_in(extensions=without("XR_MND_headless"))
        self.assert_refused("XR_MND_headless", 'set "mode" to "display"')
        self.assert_rules_kept()

    def refuse_binding(self, profile, path, advice):
        """Only the runtime knows its profiles, so it has to be asked, and to refuse."""
        self.write_scene({"vendor_bindings": [
            binding("good", "bool", TOUCH, RIGHT + "/input/thumbrest/touch"),
            binding("fire", "bool", profile, path)]})
        self.plug_in()
        self.assert_refused('"fire"', profile, path, advice)
        self.assertEqual({(each["call"], each["result"]) for each in self.received("violation")},
                         {("xrSuggestInteractionProfileBindings", "XR_ERROR_PATH_UNSUPPORTED")})
        self.assertEqual(self.validation_errors(), "")

    def test_a_binding_with_a_bad_profile(self):
        self.refuse_binding("/interaction_profiles/oculus/tuoch", RIGHT + "/input/a/click",
                            "spelling of the profile")

    def test_a_binding_with_a_bad_path(self):
        self.refuse_binding(TOUCH, LEFT + "/input/a/click", "for that profile and hand")

    def test_a_binding_with_a_bad_type(self):
        for kind, path, advice in (("pose", "/input/a/click", "bool or float"),
                                   ("vector", "/input/trigger/value", "bool or float"),
                                   ("bool", "/output/haptic", "must be haptic"),
                                   ("vector", "/input/trigger", "bool or float"),
                                   ("pose", "/input/thumbstick", "vector"),
                                   ("button", "/input/a/click", "haptic")):
            with self.subTest(kind=kind, path=path):
                self.write_scene({"vendor_bindings": [binding("fire", kind, TOUCH, RIGHT + path)]})
                self.plug_in()
                self.assert_refused("scene.json:1:", kind, advice)


class MakingDo(Headset):
    def test_auto_uses_a_runtime_where_there_is_one(self):
        self.write_scene()
        self.plug_in()
        self.run_scene(3, xr=None)
        self.assertEqual(self.statuses()[-1], ("openxr", "focused"))

    def test_auto_falls_back_to_the_simulator_and_says_why(self):
        self.write_scene()
        move = [send(2, "@xr", "SimulateHand", hand="right", position=[1, 2, 3])]
        self.plug_in(plugged_in=False)
        world = self.run_scene(3, xr="auto", inputs=move,
                               says=["simulator, since the OpenXR runtime has no device"])
        self.assert_near(world.position("/rig/right"), [1, 2, 3])
        self.unplug()
        self.run_scene(3, xr=None, says=["simulator, since no OpenXR runtime"])

    def test_the_other_kind_of_viewer_is_used(self):
        for wanted, offered, views in (("head_mounted", "hand_held", 1),
                                       ("hand_held", "head_mounted", 2)):
            with self.subTest(wanted):
                self.write_scene({"viewer": wanted})
                self.plug_in(form_factors=[offered])
                self.run_scene(2, says=[offered.replace("_", "-") + " one is used"])
                self.assertEqual(len(self.layers()[2][0]["views"]), views)

    def test_the_preferred_viewer_is_used_where_there_are_both(self):
        self.write_scene({"viewer": "hand_held"})
        self.plug_in(form_factors=["head_mounted", "hand_held"])
        self.run_scene(2)
        self.assertEqual(self.received("session")[0]["form_factor"], "hand_held")

    def test_ar_takes_the_place_of_vr_only_where_there_is_none(self):
        self.write_scene()
        for modes, says in ((["additive"], ["AR takes the place of VR"]),
                            (["alpha_blend", "opaque"], [])):
            self.plug_in(blend_modes=modes)
            self.run_scene(2, says=says)
            self.assertEqual(self.received("frame")[-1]["blend"], modes[-1])

    def test_with_no_stage_the_origin_is_at_the_head_and_no_floor_is_made_up(self):
        self.write_scene()
        self.plug_in(spaces=["view", "local"])
        world = self.run_scene(3, says=['no "stage" tracking reference'])
        self.assertEqual(self.samples()[3]["references"], ["local"])
        self.assert_near(world.position("/rig/head"), [0, 0, 0])

    def test_with_no_stage_the_local_floor_is_used(self):
        self.write_scene()
        self.plug_in(spaces=["view", "local", "local_floor"], validated=False,
                     extensions=[*EXTENSIONS, "XR_EXT_local_floor"])
        world = self.run_scene(3, says=['"gravity_aligned" is used'])
        self.assert_near(world.position("/rig/head"), [0, 1.5, 0])

    def test_with_no_controllers_the_hands_are_untracked(self):
        self.write_scene()
        self.plug_in({0: {"left": {}, "right": {}}})
        world = self.run_scene(4)
        self.assertEqual(self.heard("XrButton", "XrTouch", "XrAxis"), [])
        self.assertEqual(self.heard("XrTracking"),
                         [(1, {"hand": hand, "tracked": False}) for hand in ("left", "right")])
        self.assertEqual(set(self.samples()[4]["right"]["grip"].values()), {None})
        self.assertEqual(world.position("/rig/right"), [0, 0, 0])

    def test_a_runtime_with_nothing_but_opengl_is_enough(self):
        self.write_scene()
        self.plug_in({2: {"left": {"x/click": 1}}}, extensions=["XR_KHR_opengl_enable"])
        self.run_scene(3)
        self.assertNotIn("depth", self.layers()[3][0]["views"][0])
        self.assertEqual(len(self.heard("XrButton")), 1)

    def test_a_system_that_tracks_no_hands_is_not_asked_to(self):
        self.write_scene()
        self.plug_in(tracks_hands=False)
        self.run_scene(3)
        self.assertEqual(self.samples()[3]["left"]["joints"], [])


if __name__ == "__main__":
    unittest.main()
