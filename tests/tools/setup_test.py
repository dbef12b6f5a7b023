"""The functions of tools/setup.sh, on a project that is quick to configure."""

import shutil
import unittest

from workbench import ROOT, Workbench

PROJECT = """
project('small')
test('first', find_program('true'))
configure_file(output: 'facts', configuration: {
  'source': meson.project_source_root(), 'tests': get_option('tests').enabled()})
"""


class Setup(Workbench):
    def setUp(self):
        super().setUp()
        self.root = self.folder.resolve() / "small"
        shutil.copytree(ROOT / "tools", self.root / "tools")
        shutil.copy(ROOT / "meson_options.txt", self.root)
        (self.root / "meson.build").write_text(PROJECT)

    def call(self, *words):
        return self.attempt("bash", "-euc", 'source "$0"; "$@"', self.root / "tools/setup.sh",
                            *words)

    def configure(self, *options):
        result = self.call("configure_build", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.root / "build/facts").read_text()

    def test_a_copied_or_moved_checkout_builds_its_own_sources(self):
        self.configure()
        self.root = shutil.copytree(self.root, self.root.with_name("a copy"))
        self.assertIn(f"source {self.root}\n", self.configure())
        self.root = self.root.rename(self.root.with_name("ещё"))
        self.assertIn(f"source {self.root}\n", self.configure("-Dtests=enabled"))

    def test_options_outlast_a_failure_to_configure(self):
        self.assertIn("#undef tests", self.configure())
        self.configure("-Dtests=enabled")
        (self.root / "meson.build").write_text(PROJECT + "error('broken')")
        self.assertNotEqual(self.call("configure_build").returncode, 0)
        (self.root / "meson.build").write_text(PROJECT)
        self.assertIn("#define tests", self.configure())

    def test_a_name_that_selects_no_suite_is_an_error(self):
        self.configure()
        self.assertIn("1 passed, 0 failed", self.call("run_suites", "first").stdout)
        for words in (["frist"], ["first", "second"], ["--suite", "first"]):
            result = self.call("run_suites", *words)
            self.assertEqual(result.returncode, 2, words)
            self.assertIn("selects no suite", result.stderr)


if __name__ == "__main__":
    unittest.main()
