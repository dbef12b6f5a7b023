"""The built command, with a scripted headset behind the real loader and the validation layer."""

import json
import math
import re
import sys
from pathlib import Path

from profiles import PROFILES, TOUCH

sys.path.append(str(Path(__file__).resolve().parents[1] / "product"))
from workbench import BUILD, ROOT, Dump, Workbench  # noqa: E402, F401

HERE = BUILD / "tests/openxr"
LAYER = "XR_APILAYER_LUNARG_core_validation"
LAYER_GREETING = "Core Validation output type: text, first time = true\n"

# The layer refuses the valid EGL binding and local floor, so neither is here.
EXTENSIONS = ["XR_KHR_opengl_enable", "XR_KHR_composition_layer_depth", "XR_EXT_hand_tracking",
              "XR_MND_headless", "XR_KHR_convert_timespec_time",
              *sorted({each["extension"] for each in PROFILES.values()
                       if each.get("extension", "").startswith("XR_")})]

DEVICE = {
    "extensions": EXTENSIONS,
    "form_factors": ["head_mounted"],
    "plugged_in": True,
    "tracks_hands": True,
    "has_cameras": True,
    "blend_modes": ["opaque"],
    "spaces": ["view", "local", "stage"],
    "formats": ["rgba16f", "rgba8", "srgb8_alpha8", "depth16", "depth24", "depth32f"],
    "refused_formats": [],
    "least_gl": [4, 3],
    "quirks": [],
    "size": [16, 16],
    "fov": [math.pi / 4] * 4,
    "rate": 60,
    "profiles": PROFILES,
}


def at(x, y, z, **more):
    return {"position": [x, y, z], **more}


START = {
    "state": "focused",
    "stage": at(0, 0, 0),
    "local": at(0, 1.5, 0),
    "local_floor": at(0, 0, 0),
    "head": at(0, 1.5, 0),
    "left": {"profile": TOUCH, "grip": at(-0.25, 1, -0.5), "aim": at(-0.25, 1, -0.625)},
    "right": {"profile": TOUCH, "grip": at(0.25, 1, -0.5), "aim": at(0.25, 1, -0.625)},
}


def without(*extensions):
    return [each for each in EXTENSIONS if each not in extensions]


def player(right_hand=None, **more):
    """A broadcast goes only where it is wanted, so the rig has a wire for each."""
    def hand(name, side, **fields):
        return {"name": name, "behaviours": [{"type": "XrController", "hand": side, **fields}]}

    right = hand("right", "right")
    right_hand = dict(right_hand or {})
    right["behaviours"] += right_hand.pop("behaviours", [])
    return {"name": "rig", "behaviours": ["XrRig"],
            "wires": [{"on": each, "to": "head"}
                      for each in ("XrSessionChanged", "XrFocus", "XrRecentered")],
            "children": [{"name": "head", "behaviours": ["XrHead"]}, hand("left", "left"),
                         {**right, **right_hand}], **more}


def send(step, to, message, **fields):
    return {"step": step, "to": to, "send": message, "with": fields}


def binding(name, kind, profile, *paths):
    return {"name": name, "type": kind,
            "paths": [{"profile": profile, "path": path} for path in paths]}


def hand_of_joints(x, y, z, gap):
    """Each joint is a centimetre beyond the last, but the index tip is `gap` from the thumb's."""
    joints = [at(x, y, z - index / 100) for index in range(26)]
    joints[10] = at(x + gap, *joints[5]["position"][1:])
    return joints


def lines_of(file):
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


class Headset(Workbench):
    maxDiff = None

    def plug_in(self, frames=None, validated=True, **device):
        """`frames` has the changes of each frame; those of 0 hold from the start."""
        frames = dict(frames or {})
        start = {**START, **frames.pop(0, {})}
        script = {**DEVICE, **device, "start": start, "frames": frames}
        (self.folder / "script.json").write_text(json.dumps(script))
        for name in "runtime.jsonl", "validation.txt":
            (self.folder / name).unlink(missing_ok=True)
        self.env.update(
            XR_RUNTIME_JSON=str(HERE / "runtime/manifest.json"),
            TROUPE_XR_SCRIPT=str(self.folder / "script.json"),
            TROUPE_XR_LOG=str(self.folder / "runtime.jsonl"),
            XR_ENABLE_API_LAYERS=LAYER,
            XR_CORE_VALIDATION_EXPORT_TYPE="text",
            XR_CORE_VALIDATION_FILE_NAME=str(self.folder / "validation.txt"),
        )
        if not validated:
            del self.env["XR_ENABLE_API_LAYERS"]

    def unplug(self):
        self.plug_in(validated=False)
        self.env["XR_RUNTIME_JSON"] = str(self.folder / "no-runtime.json")

    def received(self, what):
        """The runtime's log of the last run."""
        return [line for line in lines_of(self.folder / "runtime.jsonl") if line["what"] == what]

    def validation_errors(self):
        """Later layers also note there that they have started and ended."""
        file = self.folder / "validation.txt"
        text = file.read_text() if file.exists() else ""
        return re.sub(r".*\[VALID_DEBUG \| VUID-CoreValidation-.*\n", "", text)

    def write_scene(self, xr=None, actors=(), **rig):
        scene = {"subsystems": {"xr": xr or {}, "visuals": {"background": "#0000ff"}},
                 "actors": [player(**rig), *actors]}
        (self.folder / "scene.json").write_text(json.dumps(scene))

    def attempt_scene(self, steps, *options, xr="openxr", scene="scene.json"):
        result = self.attempt(BUILD / "troupe", "run", scene, "--headless", "--steps", str(steps),
                              *(["--xr", xr] if xr else []), "--trace", "trace.jsonl",
                              "--dump", "-", *options)
        result.stderr = self.without_greeting(result.stderr)
        return result

    def without_greeting(self, said):
        """The layer's one line shows that it really stood in front of the runtime."""
        if "XR_ENABLE_API_LAYERS" in self.env and self.received("instance"):
            self.assertIn(LAYER_GREETING, said)
        return said.replace(LAYER_GREETING, "")

    def assert_rules_kept(self):
        self.assertEqual(self.received("violation"), [])
        self.assertEqual(self.validation_errors(), "")
        self.assertEqual(len(self.received("instance_destroyed")), len(self.received("instance")))

    def run_scene(self, steps, *options, says=(), inputs=(), **how):
        """It must succeed, keep every rule, and say just one line for each of `says`."""
        if inputs:
            (self.folder / "inputs.jsonl").write_text("\n".join(map(json.dumps, inputs)))
            options = (*options, "--input", "inputs.jsonl")
        result = self.attempt_scene(steps, *options, **how)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assert_rules_kept()
        self.assertEqual(len(result.stderr.splitlines()), len(says), result.stderr)
        for words in says:
            self.assertIn(words, result.stderr)
        return Dump(result.stdout)

    def heard(self, *types, to=None):
        """The deliveries of those messages in the last run, as (step, fields)."""
        return [(line["step"], line["with"]) for line in lines_of(self.folder / "trace.jsonl")
                if line["type"] in types and (to is None or line["to"] == to)]

    def samples(self):
        """What the back end told `@xr`, by step."""
        return dict(self.heard("XrSample"))

    def statuses(self):
        return [(each["backend"], each["status"])
                for _, each in self.heard("XrSessionChanged", to="/rig")]

    def layers(self):
        """What was submitted, by frame."""
        return {each["frame"]: each["layers"] for each in self.received("frame")}

    def assert_near(self, got, wanted, delta=1e-4):
        self.assertEqual(len(got), len(wanted), got)
        for one, other in zip(got, wanted):
            self.assertAlmostEqual(one, other, delta=delta, msg=f"{got} is not {wanted}")
