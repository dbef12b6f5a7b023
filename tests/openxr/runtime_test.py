"""The runtime's silence, and the layer's, mean something only if they speak up for a mistake."""

import unittest

from headset import HERE, Headset

# The result of each mistake, and the rule that it is logged under, if it breaks one.
MISTAKES = {
    "an input with no type": ("XR_ERROR_VALIDATION_FAILURE", "structs"),
    "an output with no type": ("XR_ERROR_VALIDATION_FAILURE", "structs"),
    "no requirements": ("XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING", "structs"),
    "half a binding": ("XR_ERROR_GRAPHICS_DEVICE_INVALID", "structs"),
    "a capital in a name": ("XR_ERROR_PATH_FORMAT_INVALID", "actions"),
    "a name used twice": ("XR_ERROR_NAME_DUPLICATED", "actions"),
    "Touch's trigger click": ("XR_ERROR_PATH_UNSUPPORTED", "paths"),
    "Touch's left a": ("XR_ERROR_PATH_UNSUPPORTED", "paths"),
    "HP with no extension": ("XR_ERROR_PATH_UNSUPPORTED", "paths"),
    "a sync before the attach": ("XR_ERROR_ACTIONSET_NOT_ATTACHED", "actions"),
    "a second attach": ("XR_ERROR_ACTIONSETS_ALREADY_ATTACHED", "actions"),
    "a late action": ("XR_ERROR_ACTIONSETS_ALREADY_ATTACHED", "actions"),
    "a late binding": ("XR_ERROR_ACTIONSETS_ALREADY_ATTACHED", "actions"),
    "a wait before the begin": ("XR_ERROR_SESSION_NOT_RUNNING", "lifecycle"),
    "a begin before READY": ("XR_ERROR_SESSION_NOT_READY", "lifecycle"),
    "a second begin": ("XR_ERROR_SESSION_RUNNING", "lifecycle"),
    "an end before STOPPING": ("XR_ERROR_SESSION_NOT_STOPPING", "lifecycle"),
    "a frame with no wait": ("XR_ERROR_CALL_ORDER_INVALID", "frame_order"),
    "a second wait": ("XR_ERROR_CALL_ORDER_INVALID", "frame_order"),
    "an end with no begin": ("XR_ERROR_CALL_ORDER_INVALID", "frame_order"),
    "time 0": ("XR_ERROR_TIME_INVALID", "poses"),
    "another time": ("XR_SUCCESS", "poses"),
    "a linear swapchain": ("XR_SUCCESS", "srgb"),
    "a wait with no acquire": ("XR_ERROR_CALL_ORDER_INVALID", "image_order"),
    "a layer with no image": ("XR_ERROR_LAYER_INVALID", "image_order"),
    "a release with no wait": ("XR_ERROR_CALL_ORDER_INVALID", "image_order"),
    "an invalid view": ("XR_ERROR_POSE_INVALID", "poses"),
    "layers that were not wanted": ("XR_SUCCESS", "frame_order"),
    "events left waiting": ("XR_SUCCESS", "lifecycle"),
    "a slow image": ("XR_TIMEOUT_EXPIRED", None),
    "a release after a timeout": ("XR_ERROR_CALL_ORDER_INVALID", "image_order"),
    "a held button with focus": ("active 1, down 1, changed 0", None),
    "a sync with no focus": ("XR_SESSION_NOT_FOCUSED", None),
    "a held button with no focus": ("active 0, down 0, changed 0", None),
    "a frame left open": ("XR_FRAME_DISCARDED", "frame_order"),
    "leaving without a word": ("XR_SUCCESS", "lifecycle"),
    "a stale handle": ("XR_ERROR_HANDLE_INVALID", "other"),
    "a headless frame": ("XR_SUCCESS", "headless"),
    "a lost instance": ("XR_ERROR_INSTANCE_LOST", "loss"),
}


class Checkers(Headset):
    def test_the_runtime_finds_each_mistake(self):
        self.plug_in({2: {"timeouts": 1, "left": {"x/click": 1}}, 3: {"state": "visible"},
                      7: {"lose_instance": "xrSyncActions"}}, validated=False)
        said = self.output_of(HERE / "careless-client")
        self.assertEqual(said.splitlines(),
                         [f"{mistake}: {result}" for mistake, (result, _) in MISTAKES.items()])
        self.assertEqual([each["rule"] for each in self.received("violation")],
                         [rule for _, rule in MISTAKES.values() if rule])

    def test_the_validation_layer_reports_a_mistake_before_the_runtime_sees_it(self):
        self.plug_in()
        said = self.attempt(HERE / "careless-client", "once")
        self.assertEqual(said.stdout, "an input with no type: XR_ERROR_VALIDATION_FAILURE\n")
        self.assertIn("VUID-XrSystemGetInfo-type-type", self.validation_errors())
        self.assertEqual(self.received("violation"), [])


if __name__ == "__main__":
    unittest.main()
