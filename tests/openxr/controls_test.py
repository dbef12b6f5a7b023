"""From a controller's own paths to the messages that actors get, and back to its motor.

`@xr` starts focused and tracked. A session has no focus in its first frame, so step 1 reports the
loss of the focus and of both hands.
"""

import unittest

from headset import Headset, at, binding, hand_of_joints, send, without
from profiles import (COSMOS, HAND, HP, INDEX, LEFT, PICO_4, PICO_NEO3, PROFILES, RIGHT, SIMPLE,
                      TOUCH, VIVE, WMR, XBOX)

TRIGGER = {"XrAxis trigger", "XrButton trigger"}
SQUEEZE = {"XrAxis squeeze", "XrButton squeeze"}

# What a component does on any device that has it. Each other one must be silent.
USUAL = {
    **{f"{letter}/{feature}": {f"{message} {button}"}
       for letter, button in zip("axby", ["primary"] * 2 + ["secondary"] * 2)
       for feature, message in (("click", "XrButton"), ("touch", "XrTouch"))},
    "menu/click": {"XrButton menu"},
    "select/click": TRIGGER,
    "trigger/value": TRIGGER,
    "trigger/touch": {"XrTouch trigger"},
    "squeeze/value": SQUEEZE,
    "thumbstick/x": {"XrAxis thumbstick_x"},
    "thumbstick/y": {"XrAxis thumbstick_y"},
    "thumbstick/click": {"XrButton thumbstick"},
    "thumbstick/touch": {"XrTouch thumbstick"},
}
UNUSUAL = {
    SIMPLE: {}, TOUCH: {}, INDEX: {}, HP: {}, PICO_NEO3: {}, PICO_4: {},
    HAND: {"pinch_ext/value": TRIGGER, "grasp_ext/value": SQUEEZE},
    COSMOS: {"squeeze/click": SQUEEZE},
    VIVE: {"squeeze/click": SQUEEZE,
           **{f"trackpad/{each}": USUAL[f"thumbstick/{each}"]
              for each in ("x", "y", "click", "touch")}},
    WMR: {"squeeze/click": SQUEEZE, "trackpad/click": {"XrButton primary"},
          "trackpad/touch": {"XrTouch primary"}},
}


def buttons(heard):
    return [(step, each["button"], each["pressed"], each["cancelled"]) for step, each in heard]


class GenericController(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene()

    def effects(self, hand):
        """By step, what came on at that hand's actor."""
        found = {}
        for message, name, level in (("XrButton", "button", "pressed"),
                                     ("XrTouch", "button", "touched"),
                                     ("XrAxis", "axis", "value")):
            for step, fields in self.heard(message, to="/rig/" + hand):
                self.assertEqual(fields["hand"], hand)
                if fields[level] == 1:
                    found.setdefault(step, set()).add(f"{message} {fields[name]}")
        return found

    def test_each_component_of_each_profile_arrives_as_its_generic_control_or_not_at_all(self):
        for profile, unusual in UNUSUAL.items():
            with self.subTest(profile):
                frames = {2: {"left": {"profile": profile}, "right": {"profile": profile}}}
                wanted = {"left": {}, "right": {}}
                frame = 3
                for user, components in PROFILES[profile]["components"].items():
                    hand = user.split("/")[-1]
                    for component in components:
                        frames[frame] = {hand: {component: 1}}
                        frames[frame + 1] = {hand: {component: 0}}
                        if effect := {**USUAL, **unusual}.get(component):
                            wanted[hand][frame] = effect
                        frame += 2
                self.plug_in(frames, size=[1, 1])
                self.run_scene(frame)
                self.assertEqual({hand: self.effects(hand) for hand in wanted}, wanted)
                for hand in wanted:
                    sample = self.samples()[frame][hand]
                    self.assertEqual(sample["profile"], profile)
                    self.assertEqual([sample[pose]["position"][2] for pose in ("grip", "aim")],
                                     [-0.5, -0.625])

    def test_a_trembling_trigger_presses_once(self):
        levels = [0.25, 0.75, 0.5, 0.75, 0.5, 0.25, 0.5]
        self.plug_in({frame: {"right": {"trigger/value": level}}
                      for frame, level in enumerate(levels, 2)})
        self.run_scene(9)
        self.assertEqual([each["value"] for _, each in self.heard("XrAxis")], levels)
        self.assertEqual(buttons(self.heard("XrButton")),
                         [(3, "trigger", True, False), (7, "trigger", False, False)])

    def test_a_press_in_a_frame_with_no_step_is_not_lost(self):
        self.plug_in({6: {"right": {"a/click": 1}}, 7: {"right": {"a/click": 0}}}, rate=240)
        self.run_scene(4)
        self.assertEqual([each["pressed"] for _, each in self.heard("XrButton")], [True, False])

    def test_losing_focus_with_a_button_down_gives_one_cancelled_release(self):
        self.plug_in({2: {"right": {"squeeze/value": 1}}, 4: {"state": "visible"},
                      6: {"state": "focused"}, 8: {"right": {"squeeze/value": 0}}})
        self.run_scene(9)
        self.assertEqual(buttons(self.heard("XrButton")),
                         [(2, "squeeze", True, False), (4, "squeeze", False, True)])
        self.assertEqual([(step, each["focused"])
                          for step, each in self.heard("XrFocus", to="/rig")],
                         [(1, False), (2, True), (4, False), (6, True)])
        self.assertEqual(len(self.layers()[5]), 1)

    def test_a_controller_that_dies_with_a_button_down_gives_one_cancelled_release(self):
        self.plug_in({2: {"left": {"y/click": 1}}, 4: {"left": None}})
        self.run_scene(6)
        self.assertEqual(buttons(self.heard("XrButton")),
                         [(2, "secondary", True, False), (4, "secondary", False, True)])

    def test_the_motor_gets_what_was_asked_and_is_stopped(self):
        self.plug_in()
        self.run_scene(6, inputs=[
            send(3, "/rig/left", "Vibrate", seconds=0.25, frequency=160, amplitude=0.5),
            send(4, "/rig/right", "Vibrate", seconds=8),
            send(5, "/rig/right", "Vibrate", amplitude=0)])
        self.assertEqual(self.received("haptic") + self.received("haptic_stopped"), [
            {"what": "haptic", "frame": 3, "path": LEFT + "/output/haptic",
             "nanoseconds": 250_000_000, "frequency": 160, "amplitude": 0.5},
            {"what": "haptic", "frame": 4, "path": RIGHT + "/output/haptic",
             "nanoseconds": 8_000_000_000, "frequency": 0, "amplitude": 1},
            {"what": "haptic_stopped", "frame": 5, "path": RIGHT + "/output/haptic"}])

    def test_each_controller_has_its_motor_and_a_bare_hand_has_none(self):
        self.plug_in({frame: {"left": {"profile": each}} for frame, each in enumerate(UNUSUAL, 2)})
        steps = list(range(2, 2 + len(UNUSUAL)))
        self.run_scene(steps[-1], inputs=[send(step, "/rig/left", "Vibrate") for step in steps])
        self.assertEqual([each["frame"] for each in self.received("haptic")],
                         [step for step, profile in zip(steps, UNUSUAL) if profile != HAND])


class VendorBindings(Headset):
    def actions(self, to):
        return [(step, each["name"], each["value"]) for step, each in self.heard("XrAction", to=to)]

    def test_each_type_of_input_arrives_as_an_action(self):
        self.write_scene({"vendor_bindings": [
            binding("rest", "bool", INDEX, RIGHT + "/input/trackpad/touch"),
            binding("crush", "float", INDEX, RIGHT + "/input/squeeze/force"),
            binding("swipe", "vector", INDEX, RIGHT + "/input/trackpad"),
            binding("tip", "pose", INDEX, LEFT + "/input/aim/pose")]})
        self.plug_in({2: {"right": {"profile": INDEX, "trackpad/touch": 1}},
                      3: {"right": {"squeeze/force": 0.25}},
                      4: {"right": {"trackpad/x": -0.5, "trackpad/y": 0.75}},
                      5: {"left": {"profile": INDEX, "squeeze/force": 1}}})
        self.run_scene(6)
        self.assertEqual(self.actions("/rig/right"),
                         [(2, "rest", True), (3, "crush", 0.25), (4, "swipe", [-0.5, 0.75])])
        [(step, name, motion)] = self.actions("/rig/left")
        self.assertEqual((step, name, motion["position"]), (5, "tip", [-0.25, 1, -0.625]))

    def test_a_device_in_no_hand_reaches_both_and_its_motor_can_be_named(self):
        self.write_scene({"vendor_bindings": [
            binding("jump", "bool", XBOX, "/user/gamepad/input/a/click"),
            binding("rumble", "haptic", XBOX, "/user/gamepad/output/haptic_left")]})
        self.plug_in({2: {"gamepad": {"profile": XBOX, "a/click": 1}}})
        self.run_scene(4, inputs=[send(3, "/rig/right", "Vibrate", action="rumble")])
        for hand in "/rig/left", "/rig/right":
            self.assertEqual(self.actions(hand), [(2, "jump", True)])
        self.assertEqual([each["path"] for each in self.received("haptic")],
                         ["/user/gamepad/output/haptic_left"])

    def test_a_generic_name_overrides_that_control_on_its_own_profile_and_hand(self):
        self.write_scene({"vendor_bindings": [
            binding("primary", "bool", TOUCH, RIGHT + "/input/thumbrest/touch")]})
        self.plug_in({2: {"right": {"a/click": 1}}, 3: {"right": {"thumbrest/touch": 1}},
                      4: {"right": {"thumbrest/touch": 0}}, 5: {"left": {"x/click": 1}},
                      6: {"right": {"profile": INDEX}}})
        self.run_scene(7)
        self.assertEqual([(step, each["hand"], each["pressed"])
                          for step, each in self.heard("XrButton")],
                         [(3, "right", True), (4, "right", False), (5, "left", True),
                          (6, "right", True)])

    def test_with_generic_controllers_off_only_vendor_bindings_report(self):
        self.write_scene({"generic_controllers": False, "vendor_bindings": [
            binding("fire", "bool", TOUCH, RIGHT + "/input/b/click")]})
        self.plug_in({2: {"right": {"a/click": 1, "b/click": 1, "trigger/value": 1}}})
        world = self.run_scene(3)
        self.assertEqual([each["paths"] for each in self.received("bindings")],
                         [[RIGHT + "/input/b/click"]])
        self.assertEqual(self.actions("/rig/right"), [(2, "fire", True)])
        self.assertEqual(self.heard("XrButton", "XrTouch", "XrAxis"), [])
        self.assertEqual(world.position("/rig/right"), [0, 0, 0])

    def test_a_session_needs_no_controls_at_all(self):
        self.write_scene({"generic_controllers": False})
        self.plug_in()
        self.assert_near(self.run_scene(3).position("/rig/head"), [0, 1.5, 0])
        self.assertEqual(self.received("bindings"), [])

    def test_a_binding_for_a_device_that_the_runtime_lacks_is_left_out(self):
        self.write_scene({"vendor_bindings": [binding("bump", "bool", COSMOS,
                                                      LEFT + "/input/shoulder/click")]})
        extension = PROFILES[COSMOS]["extension"]
        self.plug_in(extensions=without(extension))
        self.run_scene(2, says=[extension])
        self.assertNotIn(COSMOS, [each["profile"] for each in self.received("bindings")])


class Tracking(Headset):
    def setUp(self):
        super().setUp()
        self.write_scene()

    def tracking_of(self, actor):
        return [(step, each["tracked"]) for step, each in self.heard("XrTracking", to=actor)]

    def test_only_the_valid_parts_of_a_pose_are_reported(self):
        whole = at(1, 2, 3, orientation=[0, 1, 0, 0], linear_velocity=[4, 5, 6],
                   angular_velocity=[0, 2, 0])
        self.plug_in({2: {"right": {"grip": whole}},
                      3: {"right": {"grip": {"position": None, "linear_velocity": None}}}})
        world = self.run_scene(3)
        sample = {"position": [1, 2, 3], "rotation": [0, 1, 0, 0], "linear_velocity": [4, 5, 6],
                  "angular_velocity": [0, 2, 0]}
        self.assertEqual(self.samples()[2]["right"]["grip"], sample)
        self.assertEqual(self.samples()[3]["right"]["grip"],
                         {**sample, "position": None, "linear_velocity": None})
        self.assert_near(world.position("/rig/right"), [1, 2, 3])

    def test_what_loses_tracking_says_so_and_stays_where_it_was(self):
        self.plug_in({3: {"right": {"grip": None, "aim": None}}, 4: {"head": None},
                      5: {"right": {"grip": at(1, 2, 3)}}})
        world = self.run_scene(6)
        for actor, changes in (("/rig/right", [(1, False), (2, True), (3, False), (5, True)]),
                               ("/rig/left", [(1, False), (2, True)]), ("/rig/head", [(4, False)])):
            self.assertEqual(self.tracking_of(actor), changes)
        self.assert_near(world.position("/rig/head"), [0, 1.5, 0])
        self.assert_near(world.position("/rig/right"), [1, 2, 3])

    def test_a_bare_hand_has_26_joints_and_its_pinch_is_the_trigger(self):
        def gap(metres):
            return {"right": {"joints": hand_of_joints(0.25, 1, -0.25, metres)}}

        self.plug_in({0: gap(0.125), 4: gap(0.005), 6: gap(0.125), 7: gap(0.005),
                      8: {"right": {"joints": None}}})
        self.run_scene(9)
        for got, wanted in zip(self.samples()[3]["right"]["joints"], gap(0.125)["right"]["joints"],
                               strict=True):
            self.assert_near(got["position"], wanted["position"])
        self.assertEqual(buttons(self.heard("XrButton")), [
            (4, "trigger", True, False), (6, "trigger", False, False),
            (7, "trigger", True, False), (8, "trigger", False, True)])
        self.assertEqual(self.tracking_of("/rig/right"), [(1, False), (2, True), (8, False)])

    def test_each_tracking_reference_has_its_own_origin(self):
        self.plug_in({0: {"local": at(1, 1.25, 2), "head": at(1, 1.5, 3)}})
        self.run_scene(8, inputs=[
            send(step, "@xr", "Set", property="xr.tracking_reference", value=value)
            for step, value in ((3, "local"), (6, "gravity_aligned"))])
        self.assertEqual([(self.samples()[step]["reference"],
                           self.samples()[step]["viewer"]["position"])
                          for step in (2, 5, 8)],
                         [("stage", [1, 1.5, 3]), ("local", [0, 0.25, 1]),
                          ("gravity_aligned", [0, 1.5, 1])])
        self.assertEqual([step for step, _ in self.heard("XrRecentered", to="/rig")], [4, 7])

    def test_recentering_is_announced_at_its_change_time_and_only_for_the_space_in_use(self):
        self.plug_in({2: {"announce": {"space": "local", "frame": 4}},
                      3: {"announce": {"space": "stage", "frame": 6}}, 6: {"stage": at(2, 0, 0)}})
        self.run_scene(8)
        self.assertEqual([step for step, _ in self.heard("XrRecentered", to="/rig")], [6])
        self.assertEqual([self.samples()[step]["viewer"]["position"][0] for step in (5, 6)],
                         [0, -2])


if __name__ == "__main__":
    unittest.main()
