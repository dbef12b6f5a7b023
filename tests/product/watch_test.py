"""`troupe run --watch`, while its files are edited."""

import json
import signal
import struct
import subprocess
import time
import unittest

from swatch import swatch
from workbench import BUILD, Dump, Workbench


def scene(*actors):
    return json.dumps({"actors": actors})


def healthy(most):
    return scene({"name": "a", "behaviours": [{"type": "Health", "max": most}, "Visual"]})


def sliding_triangle(width, end):
    """A model, and its buffer: the clip moves a triangle of that width to x = `end`."""
    data = struct.pack("17f", 0, 0, 0, width, 0, 0, 0, 1, 0, 0, 1, end, 0, 0, end, 0, 0)
    parts = [(0, 3, "VEC3", {"min": [0, 0, 0], "max": [9, 1, 0]}),
             (36, 2, "SCALAR", {"min": [0], "max": [1]}), (44, 2, "VEC3", {})]
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "flag", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"uri": "m.bin", "byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": count,
                       "type": kind, **more} for at, count, kind, more in parts],
        "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}), data


class Watch(Workbench):
    def log(self):
        return (self.folder / "log").read_text()

    def wait_for(self, part, count=1):
        deadline = time.monotonic() + 120
        while self.log().count(part) < count:
            self.assertIsNone(self.process.poll(), self.log())
            self.assertLess(time.monotonic(), deadline, self.log())
            time.sleep(0.01)

    def start(self, file, *options):
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [BUILD / "troupe", "run", file, "--watch", "--headless", "--dump", "dump",
                 *options], cwd=self.folder, env=self.env, stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.wait_for("with no --steps")

    def finish(self, status=0):
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(120), status, self.log())
        return Dump((self.folder / "dump").read_text())

    def test_a_mended_error_is_logged_once_and_leaves_the_status_at_0(self):
        self.write("s.json", healthy(1))
        self.start("s.json")
        (self.folder / "s.json").rename(self.folder / "s.json~")
        self.wait_for("cannot open")
        self.write("s.json", healthy(2)[:30])
        self.wait_for("s.json:1:")
        self.write("draft", healthy(2))
        (self.folder / "draft").rename(self.folder / "s.json")
        self.wait_for("reloaded")
        self.assertEqual(self.finish().behaviour("/a", "Health")["max"], 2)
        self.assertEqual([self.log().count(part) for part in ("cannot open", "reloaded")], [1, 1])

    def test_an_error_is_on_screen_until_it_is_mended(self):
        pictures = []
        for texts, status in ([], 0), (["Helth"], 1), (["Helth", "Health"], 0):
            self.write("s.json", healthy(1))
            self.start("s.json", "--screenshot", "s.png", "--size", "320x180")
            for text in ["Health"] + texts:
                reloads = self.log().count("reloaded")
                self.write("s.json", healthy(1).replace("Health", text))
                self.wait_for(*(("reloaded", reloads + 1) if text == "Health" else (text,)))
            self.finish(status)
            pictures.append((self.folder / "s.png").read_bytes())
        self.assertNotEqual(pictures[1], pictures[0])
        self.assertEqual(pictures[2], pictures[0])

    def test_a_vertex_shader_follows_its_file(self):
        self.write("a.glsl", "void move(inout Vertex vertex) {}")
        self.write("s.json", scene({"behaviours": [
            "Visual", {"type": "Material", "vertex_shader": "a.glsl"}]}))
        self.start("s.json", "--screenshot", "s.png", "--size", "32x18")
        self.write("a.glsl", "void move(inout Vertex vertex) {\nnonsense; }")
        self.wait_for("reloaded")
        self.finish(1)
        self.assertEqual(self.log().count("a.glsl:2"), 1)

    def test_a_model_keeps_its_variant_when_its_file_changes(self):
        self.write("m.gltf", swatch())
        self.write("s.json", scene({"name": "m", "behaviours": [
            {"type": "Model", "file": "m.gltf", "variant": "blue", "shadows": False}]}))
        self.start("s.json")
        self.write("m.gltf", {**swatch(), "nodes": [{"name": "other", "mesh": 0}]})
        self.wait_for("reloaded")
        visual = self.finish().behaviour("/m/other", "Visual")
        self.assertEqual((visual["variant"], visual["shadows"]), ("blue", False))

    def test_a_shader_that_does_not_compile_is_an_error(self):
        self.write("a.glsl", "void shade(inout Surface surface) {}")
        self.write("s.json", scene({"behaviours": ["Visual", {"type": "Material",
                                                              "shader": "a.glsl"}]}))
        self.start("s.json", "--screenshot", "s.png", "--size", "32x18")
        self.write("a.glsl", "void shade(inout Surface surface) { nonsense; }")
        self.wait_for("reloaded")
        self.finish(1)
        self.assertEqual(self.log().count("a.glsl:1"), 1)

    def test_a_models_buffer_reaches_its_mesh_and_its_clip(self):
        model, data = sliding_triangle(1, 2)
        self.write("m.gltf", model)
        self.write("m.bin", data)
        self.write("s.json", scene({"name": "m", "behaviours": [
            {"type": "Model", "file": "m.gltf"}, {"type": "Animator", "clip": "slide"}]}))
        self.start("s.json")
        self.write("m.bin", data[:20])
        self.wait_for("cannot import")
        self.write("m.bin", sliding_triangle(3, 5)[1])
        self.wait_for("reloaded")
        dump = self.finish()
        self.assertEqual(dump.position("/m/flag"), [5, 0, 0])
        self.assertEqual(dump.whole["visuals"]["max"][0], 8)

    def test_a_model_and_a_baked_folder_can_be_watched(self):
        triangle = "o lid\nv 0 0 0\nv {} 0 0\nv 0 1 0\nf 1 2 3\n"
        self.write("m.obj", triangle.format(1))
        self.start("m.obj")
        self.write("m.obj", triangle.format(4))
        self.wait_for("reloaded")
        self.assertEqual(self.finish().whole["visuals"]["max"][0], 4)

        self.write("s.json", healthy(1))
        self.troupe("bake", "s.json", "-o", "out")
        self.start("out")
        self.write("s.json", healthy(2))
        self.troupe("bake", "s.json", "-o", "out")
        self.wait_for("reloaded")
        self.assertEqual(self.finish().behaviour("/a", "Health")["max"], 2)

    def test_a_recording_and_a_save_are_refused(self):
        self.write("s.json", healthy(1))
        run = BUILD / "troupe", "run", "--headless", "--steps", "1"
        refused = self.attempt(*run, "s.json", "--watch", "--record", "r.jsonl")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("a recording cannot hold a reload", refused.stderr)
        self.output_of(*run, "s.json", "--save", "game.json")
        refused = self.attempt(*run, "game.json", "--watch")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("this is a save", refused.stderr)


if __name__ == "__main__":
    unittest.main()
