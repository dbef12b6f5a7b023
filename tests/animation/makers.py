"""Makes small animated models, and plays them."""

import base64
import json
import math
import struct

from workbench import BUILD, Workbench

TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def turn(degrees):
    """About Z."""
    return [0, 0, math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2)]


def yaw(degrees):
    return [0, math.sin(math.radians(degrees) / 2), 0, math.cos(math.radians(degrees) / 2)]


def moved(x, y, z):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


def send(step, message, to="/model", **fields):
    return {"step": step, "to": to, "send": message, "with": fields}


class Gltf:
    def __init__(self, *nodes):
        children = {child for node in nodes for child in node.get("children", [])}
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "nodes": nodes, "scene": 0, "accessors": [],
                     "scenes": [{"nodes": [i for i in range(len(nodes)) if i not in children]}],
                     "bufferViews": []}

    def add(self, kind, value):
        self.json.setdefault(kind, []).append(value)
        return len(self.json[kind]) - 1

    def accessor(self, rows, code="f", **more):
        rows = [row if isinstance(row, list) else [row] for row in rows]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        return self.add("accessors", {
            "bufferView": self.add("bufferViews", view), "count": len(rows),
            "componentType": {"f": 5126, "B": 5121, "h": 5122}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])], **more})

    def primitive(self, positions=TRIANGLE, influences=(), targets=()):
        """An influence is a vertex's {joint: weight}."""
        made = {"attributes": {"POSITION": self.accessor(positions)},
                "material": self.add("materials", {"doubleSided": True})}
        for start in range(0, max(map(len, influences), default=0), 4):
            fours = [([*each.items()] + [(0, 0)] * 8)[start:start + 4] for each in influences]
            for name, column, code in [("JOINTS", 0, "B"), ("WEIGHTS", 1, "f")]:
                made["attributes"][f"{name}_{start // 4}"] = self.accessor(
                    [[pair[column] for pair in four] for four in fours], code)
        if targets:
            made["targets"] = [{"POSITION": self.accessor(target)} for target in targets]
        return made

    def mesh(self, *primitives, **more):
        self.add("meshes", {"primitives": primitives or [self.primitive()], **more})

    def skin(self, joints, inverse_binds):
        self.add("skins", {"joints": joints, "inverseBindMatrices": self.accessor(inverse_binds)})

    def clip(self, name, *tracks):
        """A track is (node, path, interpolation, times, values)."""
        self.add("animations", {
            "name": name,
            "channels": [{"sampler": i, "target": {"node": track[0], "path": track[1]}}
                         for i, track in enumerate(tracks)],
            "samplers": [{"interpolation": kind, "input": self.accessor(times),
                          "output": self.accessor(values)}
                         for _, _, kind, times, values in tracks]})
        return self.json["animations"][-1]

    def __str__(self):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"byteLength": len(self.data), "uri": uri}]})


def arm():
    """A strip 2 m long and 0.2 m wide, along X, whose outer half is on the elbow.

    In one second "bend" turns the elbow by 90 degrees, "lift" raises the shoulder by 4 m, and
    "widen" takes the morph, which lowers the strip's lower edge by 1 m, to 1.
    """
    gltf = Gltf({"name": "shoulder", "children": [1]}, {"name": "elbow", "translation": [1, 0, 0]},
                {"name": "skin", "mesh": 0, "skin": 0})
    corners = [[x + dx, y, 0] for x in (0, 1)
               for dx, y in [(0, 0), (1, 0), (1, 0.2), (0, 0), (1, 0.2), (0, 0.2)]]
    gltf.mesh(gltf.primitive(corners, [{i // 6: 1} for i in range(12)],
                             [[[0, -1 if y == 0 else 0, 0] for _, y, _ in corners]]))
    gltf.skin([0, 1], [moved(0, 0, 0), moved(-1, 0, 0)])
    gltf.clip("bend", (1, "rotation", "LINEAR", [0, 1], [turn(0), turn(90)]))
    gltf.clip("lift", (0, "translation", "LINEAR", [0, 1], [[0, 0, 0], [0, 4, 0]]))
    gltf.clip("widen", (2, "weights", "LINEAR", [0, 1], [0, 1]))
    return gltf


HIPS = "/model/rig/hips"
SPINE, LEG = HIPS + "/spine", HIPS + "/leg"
HEAD, ARM = SPINE + "/head", SPINE + "/arm"
ELBOW, HAND = ARM + "/elbow", ARM + "/elbow/hand"
BONES = ["rig", "hips", "leg", "spine", "head", "arm", "elbow", "hand"]


def skeleton(prefix="", unit=1):
    """The nodes of a figure that looks along +Z, with a straight arm of 1 m along +X."""
    places = [[0, 0, 0], [0, 1, 0], [0, -0.5, 0], [0, 0.5, 0], [0, 0.5, 0], [0.5, 0, 0],
              [0.5, 0, 0], [0.5, 0, 0]]
    nodes = [{"name": prefix + name, "translation": [unit * each for each in place]}
             for name, place in zip(BONES, places)]
    for parent, children in {0: [1], 1: [2, 3], 3: [4, 5], 5: [6], 6: [7]}.items():
        nodes[parent]["children"] = children
    return nodes


def track(bone, path, seconds, *values):
    """Linear, with its keys evenly spaced."""
    times = [seconds * key / max(len(values) - 1, 1) for key in range(len(values))]
    return BONES.index(bone), path, "LINEAR", times, list(values)


def figure():
    """Has no mesh. Its "walk" goes 1 m along Z in a second, and its "run" 2 m in half of one.

    Over a cycle those two swing the leg 1 m and 3 m along X. In a second "side" goes 1 m along X,
    "corner" goes 1 m along Z as it turns left by 90 degrees, "climb" goes 1 m up, and "wave" turns
    the arm up by 90 degrees and moves the head and the leg 1 m along Z.
    """
    gltf = Gltf(*skeleton())
    for name, seconds, metres, swing in [("walk", 1, 1, 1), ("run", 0.5, 2, 3)]:
        gltf.clip(name, track("hips", "translation", seconds, [0, 1, 0], [0, 1, metres]),
                  track("leg", "translation", seconds, [0, -0.5, 0], [swing, -0.5, 0]))
    gltf.clip("idle", track("hips", "translation", 1, [0, 1, 0], [0, 1, 0]))
    gltf.clip("side", track("hips", "translation", 1, [0, 1, 0], [1, 1, 0]))
    gltf.clip("climb", track("hips", "translation", 1, [0, 1, 0], [0, 2, 0]))
    gltf.clip("corner", track("hips", "translation", 1, [0, 1, 0], [0, 1, 1]),
              track("hips", "rotation", 1, yaw(0), yaw(90)))
    gltf.clip("wave", track("arm", "rotation", 1, turn(0), turn(90)),
              track("head", "translation", 1, [0, 0.5, 0], [0, 0.5, 1]),
              track("leg", "translation", 1, [0, -0.5, 0], [0, -0.5, 1]))
    gltf.clip("salute", track("arm", "rotation", 0, turn(30)))
    return gltf


MOVE = {"move": {"x": "speed", "clips": [{"clip": "run", "x": 4}, {"clip": "idle"},
                                         {"clip": "walk", "x": 1}]}}


def events(**times):
    return {"events": [{"name": name, "time": time} for name, time in times.items()]}


def holder(name, kind, **fields):
    return {"name": name, "behaviours": [{"type": kind, **fields}]}


def change(step, address, value, to="/model"):
    return send(step, "Set", to, property=address, value=value)


class Stage(Workbench):
    def actor(self, model, ending="gltf", animator=None, **more):
        (self.folder / f"model.{ending}").write_text(str(model))
        return {"name": "model", "behaviours": [{"type": "Model", "file": f"model.{ending}"},
                                                {"type": "Animator", **(animator or {})}], **more}

    def scene(self, *actors, **more):
        (self.folder / "scene.json").write_text(json.dumps({"troupe": 1, "actors": actors, **more}))
        return "scene.json"

    def pose(self, model, clip, seconds, ending="gltf"):
        scene = self.scene(self.actor(model, ending, {"clip": clip, "loop": False}))
        return self.play(scene, round(60 * seconds))

    def figure(self, *beside, children=(), more=None, **animator):
        actor = self.actor(figure(), animator=animator, children=children, **(more or {}))
        actor["behaviours"] += beside
        return actor

    def messages(self, scene, steps, inputs=(), kind="ClipEvent"):
        self.play(scene, steps, inputs, "--trace", "trace.jsonl")
        lines = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        return [line for line in lines if line["type"] == kind]

    def assert_fault(self, actor, at, text, severity="error"):
        """`check` must say the text, at the value of the last key named `at`."""
        scene = self.scene(actor)
        column = (self.folder / scene).read_text().rindex(f'"{at}": ') + len(at) + 5
        result = self.attempt(BUILD / "troupe", "check", scene)
        self.assertRegex(result.stderr, f"scene.json:1:{column}: {severity}: .*{text}")
        self.assertEqual(result.returncode, int(severity == "error"))

    def assert_near(self, seen, wanted, delta=2e-4):
        self.assertEqual(len(seen), len(wanted))
        for a, b in zip(seen, wanted):
            self.assertAlmostEqual(a, b, delta=delta, msg=f"{seen} is not {wanted}")

    def assert_bounds(self, dump, low, high):
        self.assert_near(dump.whole["visuals"]["min"] + dump.whole["visuals"]["max"], low + high)
