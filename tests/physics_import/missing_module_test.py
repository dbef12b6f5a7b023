import json
import unittest

from workbench import BUILD, ROOT
from yard import DRAWN, Yard, box, having, node, simple

HINT = "it comes with the module physics.so, which is not loaded"


class MissingModule(Yard):
    def setUp(self):
        super().setUp()
        self.without = self.hide("physics.so", "tests/product/album.so")

    def write(self, actor, **scene):
        (self.folder / "s.json").write_text(
            json.dumps({"actors": [{"name": "a", **actor}], **scene}))

    def assert_names_module(self, file, *arguments):
        self.troupe(*arguments)
        result = self.attempt(BUILD / "troupe", *arguments, *self.without)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, rf"{file}:\d+:\d+: error: .*{HINT}")

    def test_a_scene_without_physics_runs_to_the_same_hash(self):
        scene = ROOT / "scenes/showcase.json"
        self.assertEqual(self.play(scene, 5).whole["hash"],
                         self.play(scene, 5, (), *self.without).whole["hash"])

    def test_a_scene_with_physics_names_the_module(self):
        setting = {"send": "Set", "with": {"property": "Body.mass", "value": 2}}
        for actor, scene in [
                ({"behaviours": ["Body"]}, {}),
                ({"behaviours": ["troupe.Shape"]}, {}),
                ({"wires": [{"on": "Contact", "send": "Destroy"}]}, {}),
                ({"wires": [{"on": "Died", "send": "Impulse"}]}, {}),
                ({"wires": [{"on": "Died", "to": "@physics", "send": "Destroy"}]}, {}),
                ({"wires": [{"on": "Died", **setting}]}, {}),
                ({"bindings": [{"property": "position", "from": "@physics:gravity"}],
                  "position": [0, 0, 0]}, {}),
                ({}, {"subsystems": {"physics": {"gravity": [0, 0, 0]}}})]:
            with self.subTest(actor):
                self.write(actor, **scene)
                for verb in (["check"], ["run", "--headless", "--steps", "1"]):
                    result = self.attempt(BUILD / "troupe", *verb, "s.json", *self.without)
                    self.assertEqual(result.returncode, 1)
                    self.assertRegex(result.stderr, rf"s.json:1:\d+: error: .*{HINT}")

    def test_an_input_file_names_the_module(self):
        self.write({})
        gravity = {"property": "physics.gravity", "value": [0, 0, 0]}
        for line in ({"to": "/a", "send": "Impulse"},
                     {"to": "@physics", "send": "Set", "with": gravity}):
            (self.folder / "in.jsonl").write_text(json.dumps({"step": 1, **line}))
            self.assert_names_module("in.jsonl", "run", "s.json", "--headless", "--steps", "1",
                                     "--input", "in.jsonl")

    def test_a_save_names_the_module(self):
        for actor, scene in [({"behaviours": ["Body"]}, {}),
                             ({}, {"subsystems": {"physics": {"gravity": [0, 0, 0]}}})]:
            self.write(actor, **scene)
            self.play("s.json", 1, (), "--save", "save.json")
            self.assert_names_module("save.json", "run", "save.json", "--headless", "--steps", "1")
            self.assert_names_module("save.json", "check", "save.json")

    def test_a_misspelling_gets_a_guess_and_no_module(self):
        self.write({"behaviours": ["Helth"]})
        said = self.attempt(BUILD / "troupe", "check", "s.json", *self.without).stderr
        self.assertIn('"Health"', said)
        self.assertNotIn("module", said)

    def test_a_model_loads_as_visuals_with_one_warning(self):
        text = simple(node("a", "0 5 0", DRAWN) + node("b", "9 5 0", DRAWN), a=box(), b=box())
        dump = self.run_model(text, 30, *self.without)
        self.assertEqual((having(dump, "Visual"), having(dump, "Shape")), (["/m/a", "/m/b"], []))
        self.assert_near(dump.position("/m/a"), [0, 5, 0])
        self.assertEqual(len(self.said), 1, self.said)
        self.assertRegex(self.said[0], "m.dae: warning: the module physics.so is not loaded")

    def test_the_schema_and_the_reference_cover_the_module(self):
        words = "the fraction of its speed that the body keeps in a collision"
        self.assertIn(words, self.troupe("schema"))
        self.assertNotIn(words, self.troupe("schema", *self.without))
        reference = self.output_of(BUILD / "tools/reference/troupe-reference")
        self.assertRegex(reference, r"### Body\n\n.*\n\nFrom the module `physics.so`")


if __name__ == "__main__":
    unittest.main()
