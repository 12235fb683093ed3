"""The manual and the reference."""

import re
import unittest
from pathlib import Path

from tetra_tools.providers import CHECKOUT


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_heading_that_exist(self) -> None:
        pages = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")]
        links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
        broken = []
        for page, link in links:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(CHECKOUT)}: {link}")
        self.assertGreater(len(links), 600)
        self.assertEqual(broken, [])
