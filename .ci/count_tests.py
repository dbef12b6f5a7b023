"""Prints 'N passed, N failed' for meson's testlog.json, counting doctest's test cases."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

DOCTEST_TOTALS = re.compile(r"\[doctest\] test cases: *\d+ \| *(\d+) passed \| *(\d+) failed")


def count(result: str, output: str) -> Counter[str]:
    """The totals of one meson test. One that is not a doctest suite, or crashed, is one case."""
    if result == "SKIP":
        return Counter(skipped=1)
    succeeded = result in ("OK", "EXPECTEDFAIL")
    totals = DOCTEST_TOTALS.search(output)
    if totals is None:
        return Counter(passed=1) if succeeded else Counter(failed=1)
    return Counter(passed=int(totals[1]), failed=0 if succeeded else max(1, int(totals[2])))


def main() -> None:
    totals: Counter[str] = Counter()
    for line in Path(sys.argv[1]).read_bytes().splitlines():
        test = json.loads(line)
        totals += count(test["result"], test.get("stdout") or "")
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")


if __name__ == "__main__":
    main()
