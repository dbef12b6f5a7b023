import json
import re
import unittest

from jsonschema import Draft7Validator
from workbench import BUILD, HAS_NET, HAS_PHYSICS, ROOT, Workbench

# The starter and the terrain have schemas of their own, which the packaging suites check.
SAMPLES = [file for file in (ROOT / "samples").rglob("*.json")
           if not file.relative_to(ROOT / "samples").parts[0].startswith(("starter", "terrain"))]
CATALOGS = set((ROOT / "scenes").glob("*/??.json"))
SHIPPED = [*sorted(set((ROOT / "scenes").rglob("*.json")) - CATALOGS), *SAMPLES,
           ROOT / "tests/product/example/scene.json"]


def read_scene(file):
    """Drops the comments and trailing commas that scenes may have."""
    text = file.read_text()
    for extra in (r"//[^\n]*", r",(?=\s*[\]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + extra, lambda found: found[1] or "", text)
    return json.loads(text)


def scene_with(**actor):
    return {"$schema": "troupe.schema.json", "actors": [{"children": [actor]}]}


class Schema(Workbench):
    def setUp(self):
        super().setUp()
        # This program has the stock types and one of its own, and is given a module.
        self.command = [BUILD / "samples/bob-sample"]
        self.modules = ["--modules", BUILD / "samples"]
        self.schema = json.loads(self.output_of(*self.command, "schema", *self.modules))
        self.validator = Draft7Validator(self.schema)

    def loader_accepts(self, scene):
        (self.folder / "scene.json").write_text(json.dumps(scene))
        return self.attempt(*self.command, "check", "scene.json", *self.modules).returncode == 0

    def test_it_is_a_valid_schema_with_docs_defaults_and_ranges(self):
        Draft7Validator.check_schema(self.schema)
        self.assertEqual(self.schema["definitions"]["behaviour.Drift"]["properties"]["share"],
                         {"type": "number", "minimum": 0, "maximum": 1, "default": 1,
                          "description": "Of the wind's speed"})

    def test_every_shipped_scene_is_valid_and_has_no_fault(self):
        self.assertGreater(len(SHIPPED), 6)
        for file in SHIPPED:
            with self.subTest(file=file.name):
                if not HAS_PHYSICS and re.search(r'"(Shape|Body)\b', file.read_text()):
                    self.skipTest("physics is off")
                if not HAS_NET and "Replicated" in file.read_text():
                    self.skipTest("the network module is off")
                self.validator.validate(read_scene(file))
                self.output_of(*self.command, "check", file, *self.modules)

    def test_it_accepts_the_other_spellings_that_the_loader_does(self):
        scene = scene_with(colour="#fff", scale=2, behaviors=["troupe.Health"],
                           **{"Health.max": 12.0})
        self.validator.validate(scene)
        self.assertTrue(self.loader_accepts(scene))

    def test_a_wrong_scene_fails_it_and_the_loader_alike(self):
        for scene in [
            {"actors": [], "actor": []},
            {"subsystems": {"weather": {"wind": [1, 2]}}},
            scene_with(postion=[0, 0, 0]),
            scene_with(position=5),
            scene_with(color="red"),
            scene_with(behaviours=["Helth"]),
            scene_with(behaviours=[{"max": 5}]),
            scene_with(behaviours=[{"type": "Health", "max": -1}]),
            scene_with(behaviours=[{"type": "Health", "max": "100"}]),
            scene_with(behaviours=[{"type": "Weapon", "shots": 1}]),
            scene_with(behaviours=[{"type": "Visual", "mesh": "cube"}]),
            scene_with(wires=[{"on": "Deid", "send": "Destroy"}]),
            scene_with(wires=[{"on": "Died", "send": "Damage", "with": {"amont": 1}}]),
            scene_with(wires=[{"on": "Damage", "when": {"amount": "a"}, "send": "Destroy"}]),
            scene_with(bindings=[{"property": "position"}]),
        ]:
            with self.subTest(scene=scene):
                self.assertFalse(self.validator.is_valid(scene))
                self.assertFalse(self.loader_accepts(scene))


if __name__ == "__main__":
    unittest.main()
