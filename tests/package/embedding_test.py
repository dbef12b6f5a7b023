"""The samples that embed a world, built with CMake against an installed tree."""

import json
import unittest

from builder import Builder
from desktop import Program
from workbench import ROOT

RED, GREEN = (255, 0, 0), (0, 255, 0)
SCENE = {
    "subsystems": {"input": {"actions": {"paint": ["space"]}}},
    "actors": [
        {"name": "camera", "position": [0, -1, 5], "behaviours": ["Camera"]},
        {"name": "box", "color": "#ff0000", "behaviours": [{"type": "Visual", "lit": False}],
         "wires": [{"on": "Action", "send": "Set",
                    "with": {"property": "color", "value": "#00ff00"}}]},
    ],
}


class Embedding(Builder):
    def start(self, sample, title):
        self.succeed("cmake", "-S", ROOT / "samples" / sample, "-B", "build", "-G", "Ninja",
                     f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.succeed("cmake", "--build", "build")
        (self.folder / "scene.json").write_text(json.dumps(SCENE))
        return Program(self, [f"build/{sample}", "scene.json"], title)

    def check_box(self, program, color, middle):
        """The box is 129 pixels across in 540, and its middle is 129 above that of the view."""
        found = program.wait_for("the box", lambda: program.pixels(color))
        self.assertGreater(len(found), 100 * 100)
        for axis in (0, 1):
            mean = sum(place[axis] for place in found) / len(found)
            self.assertAlmostEqual(mean, middle[axis], delta=15)

    def test_a_program_draws_the_lists_itself_with_no_gl_part_of_troupe(self):
        program = self.start("embed_draw_lists", "Draw lists")
        linked = self.libraries_of("build/embed_draw_lists")
        self.assertIn("libtroupe-visuals.so", linked)
        self.assertFalse({"libtroupe-platform.so", "libtroupe-renderer.so"} & linked.keys())

        self.check_box(program, RED, (480, 145))
        program.keys("space")
        self.check_box(program, GREEN, (480, 145))
        program.keys("Escape")
        program.wait_for_end()

    def test_the_renderer_draws_into_a_programs_own_framebuffer(self):
        program = self.start("embed_renderer", "A panel")
        self.check_box(program, RED, (570, 155))
        self.assertIn((100, 100), program.pixels((204, 204, 204)))
        program.keys("Escape")
        program.wait_for_end()


if __name__ == "__main__":
    unittest.main()
