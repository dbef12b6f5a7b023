"""Reads meson's testlog.json, lists the skipped tests, and prints 'N passed, N failed, N skipped'.

It counts the cases inside each suite. A suite says why it skips one with a line `skipped: REASON`.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

DOCTEST_TOTALS = r"\[doctest\] test cases: *\d+ \| *(\d+) passed \| *(\d+) failed \| *(\d+) skipped"
PYTHON_TOTALS = r"\[unittest\] (\d+) passed, (\d+) failed, (\d+) skipped"


def count(result: str, output: str) -> Counter[str]:
    """The totals of one suite. A suite that printed none, as after a crash, is one case."""
    if result == "SKIP":
        return Counter(skipped=1)
    totals = re.search(DOCTEST_TOTALS, output) or re.search(PYTHON_TOTALS, output)
    succeeded = result in ("OK", "EXPECTEDFAIL")
    passed, failed, skipped = map(int, totals.groups()) if totals else (int(succeeded), 0, 0)
    return Counter(passed=passed, failed=0 if succeeded else max(1, failed), skipped=skipped)


def main() -> None:
    totals: Counter[str] = Counter()
    for line in Path(sys.argv[1]).read_bytes().splitlines():
        suite = json.loads(line)
        output = f"{suite.get('stdout') or ''}\n{suite.get('stderr') or ''}"
        counts = count(suite["result"], output)
        reasons = re.findall(r"^skipped: (.*)", output, re.M)
        for reason in reasons + ["no reason was given"] * (counts["skipped"] - len(reasons)):
            print(f"Skipped in {suite['name']}: {reason}")
        totals += counts
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")


if __name__ == "__main__":
    main()
