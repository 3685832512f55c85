"""Who may include what, as docs/architecture.md states it."""
import re
import unittest

from support.folders import ROOT

SOURCE = ROOT / "src"


def layers():
    """The folders of src, in the order of the page's first table."""
    page = (ROOT / "docs/architecture.md").read_text()
    table = page[page.index("| Folder |"):].split("\n\n")[0]
    return re.findall(r"^\| ([a-z]+) \|", table, re.MULTILINE)


def files_in(folder):
    files = [path for path in (SOURCE / folder).rglob("*") if path.suffix in (".c", ".h", ".cpp")]
    assert files, f"{folder} has no source"
    return files


def includes_of(path):
    """Those within src, such as "base/text.h"."""
    names = re.findall(r'^#include "(\w+/[^"]+)"', path.read_text(), re.MULTILINE)
    return [name for name in names if (SOURCE / name).exists()]


def all_includes_of(path):
    found = set()
    waiting = includes_of(path)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            waiting += includes_of(SOURCE / name)
    return found


def folder_of(name):
    return name.split("/")[0]


class Layers(unittest.TestCase):
    def test_the_page_lists_every_folder(self):
        folders = [path.name for path in SOURCE.iterdir() if path.is_dir()]
        self.assertCountEqual(layers(), folders)

    def test_a_folder_includes_only_those_above_it(self):
        order = layers()
        for index, folder in enumerate(order):
            for path in files_in(folder):
                with self.subTest(path.relative_to(SOURCE)):
                    included = {folder_of(name) for name in includes_of(path)}
                    self.assertEqual(included - set(order[:index + 1]), set())

    def test_no_pass_can_see_a_scene_or_a_stage(self):
        for path in files_in("render/raster") + files_in("render/trace") + files_in("render/post"):
            with self.subTest(path.relative_to(SOURCE)):
                seen = all_includes_of(path) & {"scene/scene.h", "stage/stage.h"}
                self.assertEqual(seen, set())

    def test_gpu_knows_nothing_of_scenes_or_diagnostics(self):
        for path in files_in("gpu"):
            with self.subTest(path.relative_to(SOURCE)):
                seen = all_includes_of(path)
                self.assertEqual({folder_of(name) for name in seen} - {"base", "shader", "gpu"},
                                 set())
                self.assertEqual(seen & {"base/diagnostics.h", "base/console.h"}, set())
