"""Bent meshes are drawn where the dump's bounds say, and a window plays a model's first clip."""

import math
import struct
import unittest
import zlib

from makers import Stage, arm
from workbench import BUILD, ROOT, Dump

SIZE, DISTANCE = 128, 4


def green_rows(png):
    """The green of each pixel of an 8-bit RGB or RGBA picture."""
    width, _, _, kind = struct.unpack(">IIBB", png[16:26])
    step, at, packed = {2: 3, 6: 4}[kind], 8, b""
    while at < len(png):
        size, name = struct.unpack(">I4s", png[at:at + 8])
        packed += png[at + 8:at + 8 + size] if name == b"IDAT" else b""
        at += 12 + size
    data, rows = zlib.decompress(packed), [[0] * (width + 1)]
    for start in range(0, len(data), width * step + 1):
        row, above = [0], rows[-1]
        for x, byte in enumerate(data[start + 2:start + 1 + width * step:step]):
            left, up, corner = row[x], above[x + 1], above[x]
            nearest = min(left, up, corner, key=lambda each: abs(left + up - corner - each))
            row.append((byte + [0, left, up, (left + up) // 2, nearest][data[start]]) % 256)
        rows.append(row)
    return [row[1:] for row in rows[1:]]


class Pictures(Stage):
    def check_drawn(self, clip, seconds, low, high, area):
        """The camera sees 8 m across the plane z = 0."""
        flat = {"skin": {"behaviours": [{"type": "Visual", "lit": False}]}}
        scene = self.scene(
            self.actor(arm(), animator={"clip": clip, "time": seconds, "speed": 0}, overrides=flat),
            {"name": "camera", "position": [0, 0, DISTANCE],
             "behaviours": [{"type": "Camera", "field_of_view": 90}]},
            subsystems={"visuals": {"background": "#000000"}})
        dump = self.play(scene, 2, (), "--screenshot", "shot.png", "--size", f"{SIZE}x{SIZE}")
        self.assert_bounds(dump, [*low, 0], [*high, 0])
        pixel = 2 * DISTANCE / SIZE
        lit = [((x + 0.5) * pixel - DISTANCE, DISTANCE - (y + 0.5) * pixel)
               for y, row in enumerate(green_rows((self.folder / "shot.png").read_bytes()))
               for x, green in enumerate(row) if green > 180]
        self.assert_near([pick(axis) for pick in (min, max) for axis in zip(*lit)], low + high,
                         delta=1.5 * pixel)
        self.assertAlmostEqual(len(lit) * pixel ** 2, area, delta=0.25 * area)

    def test_a_skinned_mesh_is_drawn_where_its_joints_are(self):
        self.check_drawn("bend", 0.5, [0, 0], [1 + math.sqrt(0.5), 1.2 * math.sqrt(0.5)], 0.4)
        self.check_drawn("lift", 0.5, [0, 2], [2, 2.2], 0.4)

    def test_a_morphed_mesh_is_drawn_where_its_weights_put_it(self):
        self.check_drawn("widen", 0.75, [0, -0.75], [2, 0.2], 1.9)

    def test_a_window_plays_a_model_s_first_clip_and_a_headless_run_does_not(self):
        def elbow(*options):
            # Xvfb speaks on standard error when a display's number is taken.
            result = self.attempt(ROOT / "tests/support/with-display", BUILD / "troupe", "run",
                                  "arm.gltf", "--dump", "-", *options)
            self.assertEqual(result.returncode, 0, result.stderr)
            return Dump(result.stdout).actors["/arm/shoulder/elbow"]["world"][:2]

        (self.folder / "arm.gltf").write_text(str(arm()))
        self.assert_near(elbow("--steps", "20", "--size", "64x64"), [math.sqrt(0.75), 0.5])
        self.assert_near(elbow("--steps", "20", "--headless"), [1, 0])


if __name__ == "__main__":
    unittest.main()
