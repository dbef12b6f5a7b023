"""Headsets that come late, runtimes that come back, bare hands and pass-through."""

import json
import subprocess
import time
import unittest

from headset import BUILD, EXTENSIONS, Dump, Headset, at
from profiles import HAND

PRESS = {5: {"right": {"a/click": 1, "grip": at(1, 2, 3)}}, 9: {"state": "exiting"}}


class Returning(Headset):
    def change_device(self, **changes):
        """The runtime reads its script again for each instance."""
        script = self.folder / "script.json"
        self.write("next.json", {**json.loads(script.read_text()), **changes})
        (self.folder / "next.json").replace(script)

    def run_until_it_returns(self, *options, looks):
        """Plugs a headset in, once the run has looked for one in vain."""
        run = subprocess.Popen([BUILD / "troupe", "run", "scene.json", "--headless", "--trace",
                                "trace.jsonl", "--dump", "end.json", "--record", "run.jsonl",
                                *options],
                               cwd=self.folder, env=self.env, text=True, stderr=subprocess.PIPE)
        self.addCleanup(run.kill)
        for count, changes in looks:
            while len(self.received("instance_destroyed")) < count and run.poll() is None:
                time.sleep(0.01)
            self.change_device(**changes)
        said = run.communicate(timeout=120)[1]
        self.assertEqual(run.returncode, 0, said)
        self.assert_rules_kept()
        self.assertEqual(said.count("a headset is connected"), 1, said)
        self.assertEqual(self.heard("XrButton")[-1][1]["button"], "primary")
        end = Dump((self.folder / "end.json").read_text())
        self.assert_near(end.position("/rig/right"), [1, 2, 3])
        self.unplug()
        replay = self.troupe("run", "scene.json", "--headless", "--input", "run.jsonl",
                             "--dump", "-")
        self.assertEqual(Dump(replay).whole["hash"], end.whole["hash"])
        return said

    def test_a_headset_that_is_plugged_in_late_takes_over_from_the_simulator(self):
        self.write_scene()
        self.plug_in(PRESS, plugged_in=False)
        said = self.run_until_it_returns(looks=[(2, {"plugged_in": True})])
        self.assertEqual(said.count("using the XR simulator"), 1)

    def test_a_runtime_that_comes_back_is_connected_again(self):
        self.write_scene()
        self.plug_in({3: {"lose_instance": "xrWaitFrame"}})
        self.run_until_it_returns("--xr", "openxr", looks=[
            (1, {"plugged_in": False}), (2, {"plugged_in": True, "frames": PRESS})])
        statuses = [status for _, status in self.statuses()]
        self.assertIn("focused", statuses[statuses.index("ended"):])


class Extensions(Headset):
    def test_a_bare_hand_grabs_with_a_pinch_or_a_fist_and_has_no_model(self):
        for gesture, button in ("pinch_ext/value", "trigger"), ("grasp_ext/value", "squeeze"):
            with self.subTest(gesture):
                self.write_scene(right_hand={"behaviours": ["Grabber"]}, actors=[
                    {"name": "cup", "position": [0.25, 1, -0.5], "behaviours": ["Grabbable"]}])
                self.plug_in({0: {"left": {}}, 2: {"right": {"profile": HAND}},
                              4: {"right": {gesture: 1}}, 6: {"right": {"grip": at(0, 2, 0)}}})
                world = self.run_scene(8)
                self.assertEqual(self.heard("XrButton")[0][1]["button"], button)
                self.assert_near(world.position("/cup"), [0, 2, 0])
                self.assertEqual(world.whole["visuals"]["count"], 0)

    def test_ar_puts_a_layer_of_pass_through_under_the_world_only_if_no_blend_mode_will_do(self):
        for blend, modes, layers in (("ar", ["opaque"], 2), ("ar", ["opaque", "alpha_blend"], 1),
                                     ("vr", ["opaque"], 1)):
            with self.subTest(blend=blend, modes=modes):
                self.write_scene({"blend": blend})
                # The 1.0.20 validation layer does not know this kind of layer.
                self.plug_in(validated=layers == 1, blend_modes=modes,
                             extensions=[*EXTENSIONS, "XR_FB_passthrough"])
                self.run_scene(3)
                *under, world = self.layers()[3]
                self.assertEqual(under, [{"shows_room": True}] * (layers - 1))
                self.assertEqual(world["blended"], blend == "ar")

    def test_ar_is_refused_if_the_runtime_has_the_extension_and_the_device_no_cameras(self):
        self.write_scene({"blend": "ar"})
        self.plug_in(has_cameras=False, extensions=[*EXTENSIONS, "XR_FB_passthrough"])
        self.assertIn("no pass-through", self.attempt_scene(3).stderr)


if __name__ == "__main__":
    unittest.main()
