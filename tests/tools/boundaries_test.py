"""The rules of docs/architecture.md that include paths alone cannot enforce."""

import re
import subprocess
import unittest

from workbench import BUILD, ROOT


def lines_matching(pattern, *folders):
    """Each line of C++ under the folders that matches, as FILE:LINE."""
    files = [file for name in folders for file in (ROOT / name).rglob("*.[ch]pp")]
    assert files, f"{folders} hold no C++"
    return [
        f"{file.relative_to(ROOT)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]


class Boundaries(unittest.TestCase):
    def test_modules_and_stock_behaviours_do_not_use_detail(self):
        pattern = r"\bdetail(::|/)|::detail\b"
        self.assertTrue(lines_matching(pattern, "include/troupe/core"))
        parts = ["physics", "net", "script", "audio", "particles", "navigation", "ui"]
        modules = [f"src/{part}" for part in parts]
        self.assertEqual(lines_matching(pattern, *modules, "behaviours"), [])

    def test_no_part_includes_a_header_from_outside_its_path(self):
        pattern = r'#include ["<].*\.\./'
        self.assertEqual(lines_matching(pattern, "include", "src", "behaviours"), [])

    def test_the_scene_reader_includes_nothing_from_later_stages(self):
        pattern = r'#include "(create|inspect|live|replay|save|stream)/'
        self.assertTrue(lines_matching(pattern, "src/scene/create"))
        self.assertEqual(lines_matching(pattern, "src/scene/read", "src/scene/include"), [])

    def test_only_the_system_layer_includes_system_headers(self):
        pattern = r"#include <(sys/\w+|unistd|dlfcn|fcntl|poll|spawn|cxxabi|windows)\.h>"
        inside = lines_matching(pattern, "src/base/os")
        self.assertTrue(inside)
        everywhere = lines_matching(pattern, "include", "src", "behaviours", "tools")
        self.assertEqual(sorted(everywhere), sorted(inside))

    def test_a_library_exports_what_is_public_and_hides_what_is_private(self):
        hidden = set()
        for folder in BUILD.rglob("libtroupe-*.so.p"):
            listing = subprocess.check_output(["readelf", "-sWC", *folder.glob("*.o")], text=True)
            hidden.update(re.findall(r" GLOBAL +HIDDEN +\d+ troupe::([\w:]+)", listing))
        self.assertIn("core::Stepper::step", hidden)
        headers = "".join(file.read_text("utf-8") for file in ROOT.glob("include/**/*.hpp"))
        public = set(re.findall(r"^(?:class|struct) (?:TROUPE_API )?(\w+)(?!.*;$)", headers, re.M))
        self.assertIn("World", public)
        public.update(["detail", "ext", "meta"])
        unmarked = [name for name in hidden if "::" not in name or name.split("::")[0] in public]
        self.assertEqual(sorted(unmarked), [])
