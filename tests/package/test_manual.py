"""The manual's links lead somewhere, and its gallery has every sample."""
import re
import unittest

from support.folders import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    return [link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", prose)]


class Manual(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for path, _, anchor in links_of(page):
                with self.subTest(page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_each_page_is_listed_in_the_readme_and_each_picture_is_shown(self):
        listed = {path for path, _, _ in links_of(PAGES[0])}
        self.assertEqual({f"docs/{page.name}" for page in PAGES[1:]} - listed, set())
        shown = {(page.parent / path).resolve() for page in PAGES for path, _, _ in links_of(page)}
        self.assertEqual(set(ROOT.glob("docs/pictures/*")) - shown, set())

    def test_the_gallery_lists_every_sample(self):
        listed = re.findall(r"(?m)^\| \[(\w+\.json)\]", (ROOT / "docs/gallery.md").read_text())
        samples = [path.name for path in ROOT.glob("scenes/[a-z]*.json")]
        samples.remove("diorama.schema.json")
        self.assertCountEqual(listed, samples)
