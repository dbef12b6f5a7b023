"""What `troupe new` writes."""

import json
import shutil
import unittest

import jsonschema

from builder import BUILD, Builder
from workbench import Dump, press


class Starter(Builder):
    def check_scene_against_schema(self, project):
        settings = json.loads((project / ".vscode/settings.json").read_text())
        schema = json.loads((project / settings["json.schemas"][0]["url"]).read_text())
        scene = (project / "scenes/main.json").read_text()
        jsonschema.validate(json.loads(scene), schema)
        with self.assertRaises(jsonschema.ValidationError):
            jsonschema.validate(json.loads(scene.replace('"speed"', '"sped"')), schema)

    def build_and_play(self, command):
        project = self.folder / "it's a game"
        self.succeed(command, "new", project)
        self.check_scene_against_schema(project)
        self.succeed("meson", "setup", project / "build", project, "--warnlevel=2", "--werror",
                     "--buildtype=plain")
        self.assertRegex(self.succeed("meson", "test", "-C", project / "build"), r"Ok: +2 ")

        (self.folder / "keys.jsonl").write_text(json.dumps(press(1, "space")))
        dump = self.output_of(project / "build/game", "run", project / "scenes/main.json",
                              "--headless", "--steps", "90", "--input", "keys.jsonl", "--dump", "-")
        self.assertEqual(Dump(dump).behaviour("/score", "Label")["text"], "Press Space. Hops: 1")

        self.succeed("meson", "compile", "-C", project / "build")
        self.assertIn("At take-off", (project / "troupe.schema.json").read_text())
        self.check_scene_against_schema(project)

    def test_it_works_at_once_from_the_build_folder(self):
        self.build_and_play(BUILD / "troupe")

    def test_it_works_at_once_from_an_installed_tree(self):
        self.build_and_play(self.install() / "bin/troupe")

    def test_it_takes_an_empty_folder_and_refuses_any_other(self):
        (self.folder / "empty").mkdir()
        self.succeed(BUILD / "troupe", "new", "empty/")
        self.assertIn("'empty'", (self.folder / "empty/meson.build").read_text())

        (self.folder / "used").mkdir()
        (self.folder / "used/.notes").write_text("mine")
        for name, fault in (("used", "used is not empty"), ("used/.notes", "is not a folder"),
                            ("used/.notes/game", "cannot make")):
            result = self.attempt(BUILD / "troupe", "new", name)
            self.assertEqual(result.returncode, 1)
            self.assertIn(fault, result.stderr)
        self.assertEqual([file.read_text() for file in (self.folder / "used").iterdir()], ["mine"])

    @unittest.skipUnless(shutil.which("git"), "there is no git")
    def test_troupe_is_a_subproject_from_a_git_url(self):
        """As far as the build's plan, since carrying that out would compile all of Troupe again."""
        origin = self.copy_checkout("origin")
        git = ("git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost")
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
            self.succeed(*git, *words)

        self.succeed(BUILD / "troupe", "new", "game")
        (self.folder / "game/subprojects").mkdir()
        (self.folder / "game/subprojects/troupe.wrap").write_text(
            f"[wrap-git]\nurl = {origin.as_uri()}\nrevision = main\n\n"
            "[provide]\ndependency_names = troupe\n")
        self.succeed("meson", "setup", "game/build", "game", "--force-fallback-for=troupe")
        plan = self.succeed("ninja", "-C", "game/build", "-t", "commands", "game")
        self.assertIn("subprojects/troupe/src/core/libtroupe-core.so", plan.splitlines()[-1])
        own = next(line for line in plan.splitlines() if line.endswith("src/hop.cpp"))
        self.assertIn("-I../subprojects/troupe/include", own)
        self.assertIn("-ffp-contract=off", own)
        self.assertNotIn("subprojects/troupe/src", own)


if __name__ == "__main__":
    unittest.main()
