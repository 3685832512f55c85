"""The files of a release's folder here are what its users have, so they are never edited.

If a test of them fails, mend the program. A new release adds a folder and a list of sums:

    cd tests/promises && find 1.2 -type f | sort | xargs sha256sum > 1.2.sha256
"""
import hashlib
import unittest
from pathlib import Path

PROMISES = Path(__file__).resolve().parent


def listed_sums(release):
    lines = (PROMISES / f"{release}.sha256").read_text().splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def actual_sums(release):
    files = [path for path in (PROMISES / release).rglob("*") if path.is_file()]
    return {str(path.relative_to(PROMISES)): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in files}


class Frozen(unittest.TestCase):
    def test_no_file_of_a_release_is_edited_added_or_removed(self):
        releases = [folder.name for folder in PROMISES.glob("[0-9]*") if folder.is_dir()]
        self.assertIn("1.0", releases)
        for release in releases:
            with self.subTest(release):
                self.assertEqual(actual_sums(release), listed_sums(release))
