"""The terrain sample, built against an installed Troupe as a stranger would build it."""

import json
import shutil
import unittest

from builder import Builder
from jsonschema import Draft7Validator
from schema_test import read_scene
from workbench import HAS_PHYSICS, ROOT


@unittest.skipUnless(HAS_PHYSICS, "the sample's scene needs physics")
class Extension(Builder):
    def test_a_module_adds_an_asset_a_drawing_behaviour_and_a_subsystem_beside_physics(self):
        tree = self.install()
        shutil.copytree(ROOT / "samples/terrain", self.folder / "terrain")
        self.env["PKG_CONFIG_PATH"] = str(next(tree.rglob("troupe.pc")).parent)
        self.succeed("meson", "setup", "build", "terrain")
        self.succeed("ninja", "-C", "build")

        def troupe(*arguments):
            return self.succeed(tree / "bin/troupe", *arguments, "--modules", "build")

        def run(scene, steps, *options):
            return json.loads(
                troupe("run", scene, "--headless", "--steps", str(steps), "--dump", "-", *options))

        Draft7Validator(json.loads(troupe("schema"))).validate(
            read_scene(self.folder / "terrain/valley.json"))
        troupe("check", "terrain/valley.json")

        whole = run("terrain/valley.json", 120, "--record", "run.jsonl")
        ball = next(actor for actor in whole["actors"] if actor["path"] == "/ball")
        self.assertAlmostEqual(ball["world"][13], 0.5, delta=0.02)
        self.assertAlmostEqual(whole["metres"], 2.5, delta=0.05)
        self.assertEqual(whole["visuals"]["count"], 2)
        self.assertEqual(whole["visuals"]["min"], [-3, 0, -3])
        troupe("run", "terrain/valley.json", "--headless", "--input", "run.jsonl")

        run("terrain/valley.json", 20, "--save", "falling.save")
        self.assertEqual(run("falling.save", 100)["hash"], whole["hash"])

        self.write("lost.json", '{"actors": [{"tags": ["tracked"]}]}')
        checked = self.attempt(tree / "bin/troupe", "check", "lost.json", "--modules", "build")
        self.assertIn("lost.json:1:13: warning: the odometer cannot follow",
                      checked.stdout + checked.stderr)

        troupe("bake", "terrain/valley.json", "-o", "baked")
        shutil.rmtree(self.folder / "terrain")
        self.assertEqual(run("baked/valley.json", 120)["hash"], whole["hash"])
