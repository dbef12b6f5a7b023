"""Variants, lamps, effects, shaders and camera textures look the same however a world is run."""

import json
import shutil
import unittest

from swatch import swatch
from workbench import BUILD, ROOT, Workbench, needs_modules


def model(**fields):
    return {"name": "m", "behaviours": [{"type": "Model", "file": "m.gltf", **fields}]}


def order(step, property, value):
    return {"step": step, "to": "/m", "send": "Set", "with": {"property": property, "value": value}}


@needs_modules("renderer")
class Looks(Workbench):
    def setUp(self):
        super().setUp()
        self.write("m.gltf", swatch())

    def picture(self, scene, steps=0, *options):
        self.troupe("run", scene, "--headless", "--steps", str(steps), "--size", "192x108",
                    "--screenshot", "shot.png", *options)
        return (self.folder / "shot.png").read_bytes()

    def picture_of(self, *actors):
        return self.picture(self.write("s.json", {"actors": actors}))

    def test_a_variant_is_chosen_changed_and_dropped(self):
        plain, red, blue = (self.picture_of(model(variant=name)) for name in ["", "red", "blue"])
        self.assertEqual(len({plain, red, blue}), 3)
        for name, expected in [("red", red), ("", plain)]:
            self.write("in.jsonl", json.dumps(order(1, "Model.variant", name)))
            self.assertEqual(self.picture("s.json", 2, "--input", "in.jsonl"), expected)

    def test_a_variant_yields_to_an_override_and_lies_under_a_material(self):
        red = self.picture_of(model(variant="red"))
        own = {"card": {"behaviours": [{"type": "Visual", "variant": "red"}]}}
        self.assertEqual(self.picture_of({**model(variant="blue"), "overrides": own}), red)
        under = {"behaviours": [{"type": "Material", "double_sided": True}],
                 "children": [model(variant="red")]}
        self.assertEqual(self.picture_of(under), red)

    def test_slips_are_errors_that_say_where_and_what(self):
        screen = {"behaviours": ["Visual", {"type": "Material", "camera": "/m"}]}
        slips = [([model(variant="rde")], 'no variant "rde": it has "red", "blue"'),
                 ([model(), screen], '/m needs a Camera with a "texture_size"'),
                 ([{"behaviours": [{"type": "Visual", "variant": "red"}]}], "has no variants")]
        for size, part in [([0, 8], "1 to 4096"), (9999, "1 to 4096"), ([1.5, 8], "whole number")]:
            slips.append(([{"behaviours": [{"type": "Camera", "texture_size": size}]}], part))
        for actors, part in slips:
            self.write("s.json", {"actors": actors})
            result = self.attempt(BUILD / "troupe", "check", "s.json")
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, r"s\.json:1:\d+: error: ")
            self.assertIn(part, result.stderr)

    def test_a_model_with_a_light_of_its_own_still_gets_the_studio(self):
        lit = swatch()
        lit["extensions"]["KHR_lights_punctual"] = {"lights": [{"type": "point", "intensity": 0}]}
        lit["nodes"][0]["extensions"] = {"KHR_lights_punctual": {"light": 0}}
        self.write("m.gltf", lit)
        studio = {"behaviours": [{"type": "Sky", "studio": True, "shown": False, "light": 0.6}]}
        self.assertEqual(self.picture("m.gltf"), self.picture_of(model(), studio))
        self.assertNotEqual(self.picture("m.gltf"), self.picture_of(model()))

    def write_yard(self):
        """The sample, with its monitor in a region, its camera on another lane, and a model."""
        shutil.copytree(ROOT / "scenes/lamps", self.folder / "lamps")
        lines = (ROOT / "scenes/lamps.json").read_text().splitlines()
        yard = json.loads("".join(line for line in lines if not line.startswith("//")))
        *rest, spy, monitor = yard["actors"]
        self.write("booth.json", {"actors": [monitor]})
        booth = {"name": "booth", "behaviours": [
            {"type": "Region", "file": "booth.json", "target": "/camera", "radius": 50}]}
        self.write("yard.json", {**yard, "actors": [*rest, {**spy, "lane": "far"}, booth, model()]})
        self.write("in.jsonl", json.dumps(order(3, "Model.variant", "blue")))

    def test_a_save_a_replay_and_a_bake_give_the_same_picture(self):
        self.write_yard()
        inputs = ["--input", "in.jsonl"]
        expected = self.picture("yard.json", 12, *inputs, "--record", "run.jsonl")
        self.assertNotEqual(self.picture("yard.json", 12), expected)
        self.assertEqual(self.picture("yard.json", 12, "--input", "run.jsonl"), expected)
        self.assertNotEqual(self.picture("yard.json", 6, *inputs, "--save", "slot.save"), expected)
        self.assertEqual(self.picture("slot.save", 6), expected)
        self.troupe("bake", "yard.json", "-o", "out")
        shutil.rmtree(self.folder / "lamps")
        self.assertEqual(self.picture("out", 12, *inputs), expected)

    def test_a_monitor_in_a_region_shows_a_camera_on_another_lane(self):
        self.write_yard()
        before = self.picture("yard.json", 6)
        self.write("in.jsonl", json.dumps({**order(1, "position", [0, 50, 0]), "to": "/spy"}))
        self.assertNotEqual(self.picture("yard.json", 6, "--input", "in.jsonl"), before)


if __name__ == "__main__":
    unittest.main()
