"""Builds other people's projects against this build of Troupe."""

import json
import shutil

from workbench import BUILD, Workbench

OPTIONS = {option["name"]: option["value"] for option in
           json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())}
HAS_RENDERER = (BUILD / "src/modules/renderer.so").exists()
HAS_IMPORT = (BUILD / "src/modules/troupe-import").exists()


class Builder(Workbench):
    def setUp(self):
        super().setUp()
        # `meson test` points these into the build folder, where a user's would not.
        for name in ("LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "TROUPE_MODULE_PATH"):
            self.env.pop(name, None)

    def succeed(self, *command):
        result = self.attempt(*command)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def install(self):
        """Gives the tree, which has been moved from where it was meant to be."""
        self.succeed("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir",
                     self.folder / "stage")
        tree = self.folder / "moved"
        shutil.move(self.folder / "stage" / OPTIONS["prefix"].lstrip("/"), tree)
        return tree

    def libraries_of(self, binary):
        """Each of Troupe's that it would load, with its path."""
        lines = [line.split() for line in self.succeed("ldd", binary).splitlines()]
        self.assertNotIn(["not", "found"], [words[-2:] for words in lines])
        return {words[0]: words[2] for words in lines if words[0].startswith("libtroupe")}
