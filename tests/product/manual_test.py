"""Follows the manual as a reader would.

A code block marked `file=NAME` is saved under that name. In a `console` block each `$` line is run,
and the lines under it must be in what it prints, in order. A run that would open a window is made
headless.
"""

import re
import shutil
import unittest

from workbench import BUILD, HAS_NET, ROOT, Workbench, needs_arena, needs_modules, needs_physics


class Manual(Workbench):
    def follow(self, page):
        commands = 0
        for info, body in re.findall(r"^```(.*?)\n(.*?)^```", (ROOT / page).read_text(),
                                     re.S | re.M):
            if name := re.search(r"file=(\S+)", info):
                (self.folder / name[1]).write_text(body)
            elif info == "console":
                for entry in re.split(r"^\$ ", body, flags=re.M)[1:]:
                    self.run_as_shown(*entry.splitlines())
                    commands += 1
        self.assertGreater(commands, 1)

    def run_as_shown(self, line, *shown):
        if re.match(r"(troupe|build/\S+) run ", line) and "--headless" not in line:
            line += " --headless --steps 60"
        result = self.attempt("meson", "devenv", "-C", BUILD, "--workdir", self.folder,
                              "bash", "-o", "pipefail", "-c", line)
        shows_error = any("error:" in each for each in shown)
        self.assertEqual(result.returncode, int(shows_error), f"{line}\n{result.stderr}")
        if not shows_error:
            self.assertEqual(result.stderr, "", line)
        rest = result.stdout + result.stderr
        for each in shown:
            self.assertIn(each, rest, line)
            rest = rest.split(each, 1)[1]

    def test_the_readme_works_as_written(self):
        self.follow("README.md")
        scene = (self.folder / "range.json").read_text()
        (self.folder / "scripted.json").write_text(
            scene.replace("{", '{"scripts": ["regenerate.lua"],', 1))
        self.run_as_shown("troupe run scripted.json --headless --steps 1 --trace -",
                          '"type": "Heal", "from": "/crate"')

    def test_the_tutorial_works_as_written(self):
        self.follow("docs/tutorial.md")

    @needs_arena
    def test_the_how_to_page_works_as_written(self):
        for name in ("samples", "scenes"):
            shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "build").symlink_to(BUILD)
        self.follow("docs/how_to.md")

    def test_the_page_on_behaviours_works_as_written(self):
        self.follow("docs/behaviours.md")

    def test_the_page_on_scripts_works_as_written(self):
        self.follow("docs/scripts.md")

    def test_the_page_on_grids_works_as_written(self):
        self.follow("docs/grids.md")

    def test_the_page_on_interaction_works_as_written(self):
        self.follow("docs/interaction.md")

    def test_the_page_on_lanes_works_as_written(self):
        self.follow("docs/lanes.md")

    def test_the_page_on_recordings_works_as_written(self):
        self.follow("docs/recordings.md")

    def test_the_page_on_saves_works_as_written(self):
        self.follow("docs/saves.md")

    def test_the_page_on_streaming_works_as_written(self):
        self.follow("docs/streaming.md")

    def test_the_page_on_xr_works_as_written(self):
        self.follow("docs/xr.md")

    def test_the_page_on_materials_works_as_written(self):
        self.follow("docs/materials.md")

    @needs_physics
    def test_the_page_on_physics_works_as_written(self):
        self.follow("docs/physics.md")

    @needs_physics
    def test_the_page_on_joints_works_as_written(self):
        self.follow("docs/joints.md")

    @needs_physics
    def test_the_page_on_characters_works_as_written(self):
        self.follow("docs/characters.md")

    @needs_modules("audio")
    def test_the_page_on_sound_works_as_written(self):
        shutil.copytree(ROOT / "scenes/sounds", self.folder / "sounds")
        self.follow("docs/sound.md")

    @needs_modules("ui")
    def test_the_page_on_interfaces_works_as_written(self):
        self.follow("docs/interfaces.md")

    def test_the_page_on_text_works_as_written(self):
        self.follow("docs/text.md")

    @needs_modules("particles")
    def test_the_page_on_particles_works_as_written(self):
        self.follow("docs/particles.md")

    @needs_modules("physics", "navigation")
    def test_the_page_on_navigation_works_as_written(self):
        self.follow("docs/navigation.md")

    @unittest.skipUnless(HAS_NET, "the network module is off")
    def test_the_page_on_shared_worlds_works_as_written(self):
        self.follow("docs/shared_worlds.md")

    def test_the_reference_is_what_the_descriptions_give(self):
        page = (ROOT / "docs/reference.md").read_text()
        for module in set(re.findall(r"From the module `(.*)`", page)):
            if module not in (BUILD / "src/modules/names.txt").read_text().split():
                self.skipTest(f"this build has no {module}")
        self.assertEqual(self.output_of(BUILD / "tools/reference/troupe-reference"), page,
                         "generate docs/reference.md again, as its first lines say")


if __name__ == "__main__":
    unittest.main()
