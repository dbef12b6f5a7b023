#!/usr/bin/env python3
"""Writes stalk.gltf beside itself: a skinned stalk with one morph target and three clips."""

import base64
import json
import math
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

JOINTS = ["root", "low", "middle", "high", "tip"]
BONE, RINGS, SIDES = 0.5, 13, 8
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENTS = {"B": 5121, "f": 5126}

data = bytearray()
views: list[dict[str, Any]] = []
accessors: list[dict[str, Any]] = []


def accessor(rows: Sequence[Sequence[float]], code: str = "f", **more: Any) -> int:
    packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
    views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
    data.extend(packed + bytes(-len(packed) % 4))
    accessors.append({"bufferView": len(accessors), "componentType": COMPONENTS[code],
                      "count": len(rows), "type": TYPES[len(rows[0])], **more})
    return len(accessors) - 1


def bounded(rows: Sequence[Sequence[float]]) -> int:
    stored = [struct.unpack(f"{len(rows)}f", struct.pack(f"{len(rows)}f", *column))
              for column in zip(*rows)]
    return accessor(rows, min=[*map(min, stored)], max=[*map(max, stored)])


def primitive() -> dict[str, Any]:
    positions, normals, swellings, joints, weights = [], [], [], [], []
    for ring in range(RINGS):
        along = ring / (RINGS - 1)
        height, radius = along * BONE * (len(JOINTS) - 1), 0.03 + 0.15 * (1 - along) ** 1.5
        place = max(height / BONE - 0.5, 0)
        share = round(255 * (place % 1))
        for side in range(SIDES):
            x, z = math.cos(math.tau * side / SIDES), math.sin(math.tau * side / SIDES)
            swelling = 0.16 * math.exp(-(5 * along - 1.5) ** 2)
            positions.append([radius * x, height, radius * z])
            normals.append([x, 0, z])
            swellings.append([swelling * x, 0, swelling * z])
            joints.append([int(place), int(place) + 1 if share else 0, 0, 0])
            weights.append([255 - share, share, 0, 0])
    indices = [[(ring + up) * SIDES + (side + on) % SIDES]
               for ring in range(RINGS - 1) for side in range(SIDES)
               for up, on in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]]
    return {"attributes": {"POSITION": bounded(positions), "NORMAL": accessor(normals),
                           "JOINTS_0": accessor(joints, "B"),
                           "WEIGHTS_0": accessor(weights, "B", normalized=True)},
            "targets": [{"POSITION": bounded(swellings)}],
            "indices": accessor(indices, "B"), "material": 0}


def clip(name: str, seconds: float, degrees: Callable[[float, int], float],
         swelling: Callable[[float], float]) -> dict[str, Any]:
    """Both functions take the phase, from 0 to 2 pi. Joints bend about Z."""
    phases = [math.tau * key / 12 for key in range(13)]
    times = bounded([[seconds * phase / math.tau] for phase in phases])
    halves = [[math.radians(degrees(phase, joint)) / 2 for phase in phases] for joint in range(4)]
    outputs = [accessor([[0, 0, math.sin(half), math.cos(half)] for half in row]) for row in halves]
    outputs.append(accessor([[swelling(phase)] for phase in phases]))
    targets = [{"node": joint, "path": "rotation"} for joint in range(4)]
    targets.append({"node": len(JOINTS), "path": "weights"})
    return {"name": name, "samplers": [{"input": times, "output": each} for each in outputs],
            "channels": [{"sampler": i, "target": each} for i, each in enumerate(targets)]}


def main() -> None:
    nodes: list[dict[str, Any]] = [
        {"name": name, "translation": [0, BONE if i else 0, 0], "children": [i + 1]}
        for i, name in enumerate(JOINTS)]
    del nodes[-1]["children"]
    gltf = {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*nodes, {"name": "stalk", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive()]}],
        "materials": [{"pbrMetallicRoughness": {
            "baseColorFactor": [0.1, 0.42, 0.2, 1], "metallicFactor": 0, "roughnessFactor": 0.45}}],
        "skins": [{"joints": [*range(len(JOINTS))], "inverseBindMatrices": accessor(
            [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -BONE * i, 0, 1]
             for i in range(len(JOINTS))])}],
        "animations": [
            clip("sway", 3, lambda t, i: (3 + 4 * i) * math.sin(t - 0.8 * i), lambda t: 0),
            clip("bow", 2, lambda t, i: -(4 + 15 * i) * (1 + 0.08 * math.sin(t)), lambda t: 0.2),
            clip("puff", 0.8, lambda t, i: 9 * math.sin(2 * t) * (-1 if i % 2 else 1),
                 lambda t: 0.5 - 0.5 * math.cos(t))],
        "accessors": accessors, "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}]}
    text = json.dumps(gltf, separators=(",", ":"))
    Path(__file__).with_name("stalk.gltf").write_text(text + "\n")


if __name__ == "__main__":
    main()
