"""Other people's models, through the command."""

import json
import os
import unittest
from pathlib import Path

from workbench import BUILD, Dump, Workbench

PUBLIC = Path("/usr/share/assimp/models")
FORMATS = {"Collada": {".dae", ".zae"}, "FBX": {".fbx"}, "OBJ": {".obj"}, "PLY": {".ply"},
           "STL": {".stl"}, "glTF": {".glb", ".gltf"}, "glTF2": {".glb", ".gltf"}}

# These figures were computed from the files by a reader that shares no code with Troupe or Assimp.
# A figure copied from the output of either would check nothing.
FIGURES = Path(__file__).with_name("corpus_figures.json")

# The files that are faulty or obsolete, and what each error must say.
REFUSED = {
    "FBX/transparentTest.fbx": "block offset is out of range",  # Its zero bytes became spaces.
    "glTF/BoxTextured-glTF-Binary/BoxTextured.glb": "binary glTF 1 is not supported",
    "glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb": "is not finite",
    "glTF2/IndexOutOfRange/AllIndicesOutOfRange.gltf": "has no faces",
    "glTF2/MissingBin/BoxTextured.gltf": "the buffer 'BoxTextured0.bin' is missing",
    "glTF2/RecursiveNodes/RecursiveNodes.gltf": "recursive reference",
    "glTF2/SchemaFailures/sceneWrongType.gltf": 'its scene "hello" is not there',
    "glTF2/issue_3269/texcoord_crash.gltf": "TEXCOORD_1",
    "glTF2/wrongTypes/badArray.gltf": "'primitives' must be an array",
    "glTF2/wrongTypes/badString.gltf": 'was not of type "string"',
}


class Models(Workbench):
    def load(self, model):
        return self.attempt(BUILD / "troupe", "run", model, "--headless", "--steps", "0",
                            "--dump", "-")

    def check(self, model, expected):
        result = self.load(model)
        self.assertEqual(result.returncode, 0, result.stderr)
        drawn = Dump(result.stdout).whole["visuals"]
        if drawn["count"] == 0:
            self.assertIn("no triangles, lines or points", result.stderr)
        if expected is None:
            return
        self.assertEqual(drawn["triangles"], expected["triangles"])
        if "min" in expected:
            bounds = expected["min"] + expected["max"]
            for got, wanted in zip(drawn["min"] + drawn["max"], bounds, strict=True):
                self.assertAlmostEqual(got, wanted, delta=1e-4 * max(map(abs, bounds)))

    def check_folder(self, folder, figures_file, others=()):
        figures = json.loads(figures_file.read_text(encoding="utf-8"))
        self.assertTrue(figures)
        for name in sorted({*figures, *others}):
            with self.subTest(name):
                self.check(folder / name, figures.get(name))

    def test_a_folder_of_models_matches_its_expected_figures(self):
        names = {str(file.relative_to(PUBLIC)) for folder, endings in FORMATS.items()
                 for file in (PUBLIC / folder).rglob("*") if file.suffix.lower() in endings}
        self.assertGreater(len(names), 100)
        self.check_folder(PUBLIC, FIGURES, names - REFUSED.keys())
        if further := os.environ.get("TROUPE_TEST_MODELS"):
            folder = Path(further).resolve()
            self.check_folder(folder, folder / "expected.json")

    def test_a_faulty_model_gets_an_error_that_names_the_cause(self):
        for name, cause in REFUSED.items():
            with self.subTest(name):
                result = self.load(PUBLIC / name)
                self.assertEqual(result.returncode, 1, result.stderr)
                self.assertIn(Path(name).name, result.stderr)
                self.assertIn(cause, result.stderr)

    def test_a_scene_enables_a_models_camera_by_an_override(self):
        actor = {"behaviours": [{"type": "Model", "file": str(PUBLIC / "Collada/duck.dae")}]}
        on = {"camera1": {"behaviours": [{"type": "Camera", "enabled": True}]}}
        (self.folder / "pond.json").write_text(json.dumps({"troupe": 1, "actors": [
            {"name": "prop", **actor}, {"name": "set", **actor, "overrides": on}]}))
        dump = self.play("pond.json", 0)
        self.assertFalse(dump.behaviour("/prop/camera1", "Camera")["enabled"])
        self.assertTrue(dump.behaviour("/set/camera1", "Camera").get("enabled", True))


if __name__ == "__main__":
    unittest.main()
