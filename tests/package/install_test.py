"""What `meson install` and tools/deb give."""

import json
import re
import shlex
import shutil
import unittest

from builder import BUILD, HAS_IMPORT, HAS_RENDERER, OPTIONS, Builder
from workbench import ROOT, Dump


class Installed(Builder):
    def setUp(self):
        super().setUp()
        self.tree = self.install()
        self.command = self.tree / "bin/troupe"
        self.env["PKG_CONFIG_PATH"] = str(self.tree / OPTIONS["libdir"] / "pkgconfig")

    def test_every_binary_finds_its_libraries_in_the_moved_tree(self):
        binaries = [self.command, *self.tree.rglob("*.so"), *self.tree.rglob("troupe-import")]
        self.assertGreater(len(binaries), 15)
        for binary in binaries:
            for path in self.libraries_of(binary).values():
                self.assertTrue(path.startswith(str(self.tree)), f"{binary} loads {path}")

    def test_no_text_file_names_the_checkout_or_the_build(self):
        texts = [*self.tree.rglob("*.pc"), *self.tree.rglob("*.cmake")]
        self.assertGreater(len(texts), 10)
        for file in texts:
            for folder in (ROOT, BUILD, OPTIONS["prefix"]):
                self.assertNotIn(str(folder), file.read_text(), file)

    def test_run_with_no_file_runs_the_showcase(self):
        options = ("--headless", "--steps", "5", "--dump", "-")
        self.assertEqual(
            Dump(self.output_of(self.command, "run", *options)).actors.keys(),
            Dump(self.troupe("run", ROOT / "scenes/showcase.json", *options)).actors.keys())

    @unittest.skipUnless(HAS_IMPORT and HAS_RENDERER, "the importer or the renderer is off")
    def test_a_sample_is_imported_and_drawn(self):
        dump = self.output_of(self.command, "run", self.tree / "share/troupe/scenes/animation.json",
                              "--headless", "--steps", "1", "--dump", "-", "--screenshot", "a.png")
        self.assertGreater(Dump(dump).whole["visuals"]["triangles"], 100)
        self.assertEqual((self.folder / "a.png").read_bytes()[1:4], b"PNG")

    def test_the_schema_is_the_one_that_the_command_prints(self):
        self.assertEqual(json.loads((self.tree / "share/troupe/troupe.schema.json").read_text()),
                         json.loads(self.output_of(self.command, "schema")))

    def test_the_packages_have_the_version_of_the_command(self):
        self.assertEqual(self.output_of(self.command, "--version"),
                         "Troupe " + self.output_of("pkg-config", "--modversion", "troupe"))

    def test_a_module_builds_with_pkg_config_and_loads(self):
        flags = shlex.split(self.output_of("pkg-config", "--cflags", "--libs", "troupe"))
        self.succeed("g++", "-shared", "-fPIC", "-Wl,--no-undefined",
                     ROOT / "tests/package/lighthouse.cpp", "-o", "lighthouse.so", *flags)
        self.assertIn('"Lighthouse"', self.output_of(self.command, "schema", "--modules", "."))

    @unittest.skipUnless(HAS_RENDERER, "the renderer is off")
    def test_the_platform_part_links_alone_with_its_gl_header(self):
        flags = shlex.split(self.output_of("pkg-config", "--cflags", "--libs", "troupe-platform"))
        self.succeed("g++", ROOT / "samples/window.cpp", "-o", "window", *flags)
        self.assertEqual(list(self.libraries_of("window")), ["libtroupe-platform.so"])

    def test_cmake_names_a_part_that_the_build_lacks(self):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\n"
            "find_package(troupe 0.1 REQUIRED COMPONENTS core sound)\n")
        result = self.attempt("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.tree}")
        self.assertIn("has no part sound", result.stderr)
        self.assertNotEqual(result.returncode, 0)


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "there is no dpkg-dev")
class Debian(Builder):
    def test_the_package_declares_what_it_links_and_runs_unpacked(self):
        package = self.succeed(ROOT / "tools/deb", BUILD).strip()
        depends = self.output_of("dpkg-deb", "--field", package, "Depends")
        self.assertLessEqual({"libc6", "libstdc++6", "libglm-dev", "libharfbuzz0b"},
                             {each.split()[0] for each in depends.split(",")})
        self.assertEqual(bool(re.search(r"libassimp\d", depends)), HAS_IMPORT)

        self.succeed("dpkg-deb", "--extract", package, "unpacked")
        dump = self.output_of("unpacked/usr/bin/troupe", "run", "--headless", "--steps", "1",
                              "--dump", "-")
        self.assertGreater(Dump(dump).whole["visuals"]["count"], 10)


if __name__ == "__main__":
    unittest.main()
