"""Keeps the Markdown pages joined up: to one another, to the index and to the list of packages."""

import re
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"),
         *(page for folder in ("docs", "samples", "tests", "tools")
           for page in (ROOT / folder).rglob("*.md"))]


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.S | re.M)


def links_of(page):
    """Each relative link, as its file and its anchor."""
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_of(page):
    """As GitHub makes them from the headings, with a number after one that is repeated."""
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
                     for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M))
    return {*counts, *(f"{anchor}-{n}" for anchor in counts for n in range(1, counts[anchor]))}


class Pages(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_to_its_heading(self):
        anchors = {page: anchors_of(page) for page in PAGES}
        links = [(page, *link) for page in PAGES for link in links_of(page)]
        self.assertGreater(len(links), len(PAGES))
        broken = [f"{page.relative_to(ROOT)}: {file.name}#{anchor}" for page, file, anchor in links
                  if not file.exists() or (anchor and anchor not in anchors.get(file, ()))]
        self.assertEqual(broken, [])

    def test_the_index_lists_every_page(self):
        index = DOCS / "README.md"
        listed = {index, *(file for file, _ in links_of(index))}
        self.assertEqual(set(DOCS.rglob("*.md")) - listed, set())

    def test_every_package_is_among_the_dependencies(self):
        lines = re.sub(r"#.*|^\[.*", "", (ROOT / "tools/packages.txt").read_text(), flags=re.M)
        described = re.findall(r"`(.*?)`", (DOCS / "dependencies.md").read_text())
        self.assertEqual(set(re.findall(r"[^\s|]+", lines)) - set(described), set(),
                         "add these to docs/dependencies.md")


if __name__ == "__main__":
    unittest.main()
