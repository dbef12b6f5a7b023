"""tools/check-packages, in a copy of the checkout that has been given a fault."""

import shutil
import unittest

from workbench import BUILD, Workbench


@unittest.skipUnless(shutil.which("dpkg-query"), "there is no dpkg")
class Faults(Workbench):
    def complaint(self, name, right, wrong):
        copy = self.copy_checkout("troupe")
        text = (copy / name).read_text()
        self.assertIn(right, text)
        (copy / name).write_text(text.replace(right, wrong))
        result = self.attempt(copy / "tools/check-packages", "--build", BUILD)
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def test_the_first_command_may_not_need_a_package_of_the_tests(self):
        said = self.complaint("tools/setup.sh", "-Dtests=disabled", "-Dtests=auto")
        self.assertIn('Dependency "doctest" not found', said)
        self.assertIn("tools/run cannot configure its build with the packages of [run] alone", said)

    def test_headers_that_meson_finds_without_pkg_config_need_their_package(self):
        said = self.complaint("tools/packages.txt", "libboost1.81-dev | libboost-dev", "")
        self.assertRegex(said, r"tools/run needs /usr/include/boost/\S+, of libboost\S+-dev, which")


if __name__ == "__main__":
    unittest.main()
