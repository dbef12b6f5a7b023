"""Runs a file of Python tests, and prints its skips and totals for tools/count_tests.py."""

import sys
import unittest
from pathlib import Path


def case_of(test):
    """A subtest counts as the test that holds it."""
    return getattr(test, "test_case", test).id()


def main():
    file = Path(sys.argv[1])
    sys.path.insert(0, str(file.parent))
    result = unittest.main(file.stem, argv=sys.argv[1:], exit=False).result

    failed = {case_of(test) for test, _ in result.failures + result.errors}
    skipped = {case_of(test) for test, _ in result.skipped}
    for test, reason in result.skipped:
        print(f"skipped: {test.id().removeprefix(file.stem + '.')}: {reason}")
    passed = max(0, result.testsRun - len(failed | skipped))
    print(f"[unittest] {passed} passed, {len(failed)} failed, {len(result.skipped)} skipped")
    return 0 if result.wasSuccessful() and (result.testsRun or skipped) else 1


if __name__ == "__main__":
    sys.exit(main())
