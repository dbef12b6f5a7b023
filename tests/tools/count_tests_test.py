"""What tools/test prints last, from the output of the suites."""

import json
import sys
import unittest

from workbench import ROOT, Workbench

SUITE = """
import unittest

class Mixed(unittest.TestCase):
    def test_passes(self):
        self.assertTrue(1)

    def test_fails_twice(self):
        for number in (1, 2):
            with self.subTest(number):
                self.assertEqual(number, 0)

    def test_skips_a_part(self):
        with self.subTest("arena"):
            self.skipTest("physics is off")

@unittest.skip("there is no headset")
class Skipped(unittest.TestCase):
    def test_one(self):
        self.fail()
"""


class Counting(Workbench):
    def run_suite(self, text):
        (self.folder / "made_test.py").write_text(text)
        return self.attempt(sys.executable, ROOT / "tests/support/run_suite.py", "made_test.py")

    def summary(self, *suites):
        (self.folder / "log.json").write_text("\n".join(map(json.dumps, suites)))
        printed = self.output_of(sys.executable, ROOT / "tools/count_tests.py", "log.json")
        return printed.splitlines()

    def test_the_cases_of_a_python_suite_are_counted_and_its_skips_have_their_reasons(self):
        result = self.run_suite(SUITE)
        self.assertEqual(result.returncode, 1)
        suite = {"name": "made", "result": "FAIL", "stdout": result.stdout}
        self.assertEqual(self.summary(suite), [
            "Skipped in made: Mixed.test_skips_a_part [arena]: physics is off",
            "Skipped in made: Skipped.test_one: there is no headset",
            "1 passed, 1 failed, 2 skipped"])

    def test_a_python_suite_with_no_test_fails(self):
        self.assertEqual(self.run_suite("").returncode, 1)

    def test_a_skipped_suite_and_a_skipped_doctest_case_are_listed_and_a_crash_fails(self):
        totals = "[doctest] test cases:  7 |  7 passed | 0 failed | 1 skipped"
        self.assertEqual(self.summary(
            {"name": "window", "result": "SKIP", "stderr": "skipped: Xvfb is not installed\n"},
            {"name": "core", "result": "OK", "stdout": totals},
            {"name": "scene", "result": "FAIL", "stdout": ""},
        ), ["Skipped in window: Xvfb is not installed", "Skipped in core: no reason was given",
            "7 passed, 1 failed, 2 skipped"])


if __name__ == "__main__":
    unittest.main()
